import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { UserError } from './user-error.js';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** How files that are not text begin, as Latin-1. */
const SIGNATURES: [start: string, what: string][] = [
  ['PK\x03\x04', 'a workbook or another zip file: save it as CSV or plain text'],
  ['\xD0\xCF\x11\xE0', 'an Excel workbook or Word document: save it as CSV or plain text'],
  ['\x1F\x8B', 'compressed with gzip: unpack it first'],
  ['%PDF', 'a PDF: save it as CSV or plain text'],
  ['{\\rtf', 'rich text: save it as plain text'],
  ['\xFF\xFE\0\0', 'UTF-32: save it as UTF-8'],
  ['\0\0\xFE\xFF', 'UTF-32: save it as UTF-8'],
];

export const fileProblem = (error: unknown): string | undefined =>
  FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];

/** Undefined past the limit. A pipe has no size to check, so the bytes are counted too. */
function readBytes(path: string, limit: number): Buffer | undefined {
  const file = openSync(path, 'r');
  try {
    if (fstatSync(file).size > limit) return undefined;
    const parts: Buffer[] = [];
    for (let total = 0; total <= limit; ) {
      const part = Buffer.allocUnsafe(1 << 16);
      const length = readSync(file, part);
      if (length === 0) return Buffer.concat(parts);
      parts.push(part.subarray(0, length));
      total += length;
    }
    return undefined;
  } finally {
    closeSync(file);
  }
}

/** UTF-16 shows by its byte order mark, or by the zero byte that goes with each ASCII character. */
function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 200);
  const zeros = (parity: number): number => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (Math.abs(zeros(0) - zeros(1)) <= head.length / 4) return 'utf-8';
  return zeros(1) > zeros(0) ? 'utf-16le' : 'utf-16be';
}

/** Text in whichever encoding an editor or spreadsheet saved it. */
export function decodeText(bytes: Buffer, name: string): string {
  const what = SIGNATURES.find(([start]) => bytes.toString('latin1', 0, 8).startsWith(start))?.[1];
  if (what) throw new UserError(`${name} is ${what}.`);
  const encoding = encodingOf(bytes);
  const isLegacy = encoding === 'utf-8' && !isUtf8(bytes);
  const text = new TextDecoder(isLegacy ? 'windows-1252' : encoding).decode(bytes).replace(/(?<!\0)\0+$/, '');
  if (text.includes('\0')) throw new UserError(`${name} is not a text file.`);
  return text;
}

export function readText(path: string, maxBytes: number): string {
  let bytes: Buffer | undefined;
  try {
    bytes = readBytes(path, maxBytes);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${fileProblem(error) ?? (error as NodeJS.ErrnoException).code}.`);
  }
  if (!bytes) throw new UserError(`${path} is larger than the limit of ${maxBytes / 1_000_000} MB.`);
  return decodeText(bytes, path);
}
