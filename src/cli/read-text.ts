import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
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
];
const ENCODINGS = ['UTF-8', 'UTF-16', 'UTF-16LE', 'UTF-16BE', 'UTF-32', 'windows-1252'];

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

const load = (): NodeJS.Require => createRequire(import.meta.url);

/** The detector's tables take 12 MB, which a bot that has read its `.env` should not keep. */
export function unloadDetector(): void {
  delete load().cache[load().resolve('jschardet')];
}

/** Text in whichever encoding an editor or spreadsheet saved it. */
export function decodeText(bytes: Buffer, name: string): string {
  const what = SIGNATURES.find(([start]) => bytes.toString('latin1', 0, 8).startsWith(start))?.[1];
  if (what) throw new UserError(`${name} is ${what}.`);
  const { detect }: typeof import('jschardet') = load()('jschardet');
  const { decode }: typeof import('iconv-lite') = load()('iconv-lite');
  const { encoding } = detect(bytes, { detectEncodings: ENCODINGS, minimumThreshold: 0 });
  const text = encoding && decode(bytes, encoding).replace(/(?<!\0)\0+$/, '');
  if (text === null || text.includes('\0')) throw new UserError(`${name} is not a text file.`);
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
