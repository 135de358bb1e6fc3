import { closeSync, createReadStream, fstatSync, openSync, readSync, statSync } from 'node:fs';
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
const ENCODINGS = ['ascii', 'UTF-8', 'UTF-16', 'UTF-16LE', 'UTF-16BE', 'UTF-32', 'windows-1252'];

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

const iconv = (): typeof import('iconv-lite') => load()('iconv-lite');

function refuseOtherFormats(start: Buffer, name: string): void {
  const what = SIGNATURES.find(([signature]) => start.toString('latin1', 0, 8).startsWith(signature))?.[1];
  if (what) throw new UserError(`${name} is ${what}.`);
}

function encodingOf(bytes: Buffer): string {
  const { detect }: typeof import('jschardet') = load()('jschardet');
  // It has no answer for an empty file, nor for ASCII with a terminal's colour codes.
  return detect(bytes, { detectEncodings: ENCODINGS, minimumThreshold: 0 }).encoding ?? 'ascii';
}

function checked(decoded: string, name: string): string {
  const text = decoded.replace(/(?<!\0)\0+$/, '');
  if (text.includes('\0')) throw new UserError(`${name} is not a text file.`);
  return text;
}

/** Text in whichever encoding an editor or spreadsheet saved it. */
export function decodeText(bytes: Buffer, name: string): string {
  refuseOtherFormats(bytes, name);
  return checked(iconv().decode(bytes, encodingOf(bytes)), name);
}

const cannotRead = (path: string, error: unknown): UserError =>
  new UserError(`Cannot read ${path}: ${fileProblem(error) ?? (error as NodeJS.ErrnoException).code}.`);
const tooLarge = (path: string, maxBytes: number): UserError =>
  new UserError(`${path} is larger than the limit of ${maxBytes / 1_000_000} MB.`);

/** The same text a piece at a time, for a file that may be large. The first that is not ASCII decides the encoding. */
export async function* streamText(path: string, maxBytes: number): AsyncGenerator<string> {
  let encoding = 'ascii';
  let decoder: ReturnType<ReturnType<typeof iconv>['getDecoder']> | undefined;
  try {
    if (statSync(path).size > maxBytes) throw tooLarge(path, maxBytes);
    const stream = createReadStream(path);
    for await (const bytes of stream) {
      if (stream.bytesRead > maxBytes) throw tooLarge(path, maxBytes);
      if (!decoder) refuseOtherFormats(bytes, path);
      if (!decoder || encoding === 'ascii') {
        encoding = encodingOf(bytes);
        decoder = iconv().getDecoder(encoding);
      }
      yield checked(decoder.write(bytes), path);
    }
  } catch (error) {
    throw error instanceof UserError ? error : cannotRead(path, error);
  }
  yield decoder?.end() ?? '';
}

export function readText(path: string, maxBytes: number): string {
  let bytes: Buffer | undefined;
  try {
    bytes = readBytes(path, maxBytes);
  } catch (error) {
    throw cannotRead(path, error);
  }
  if (!bytes) throw tooLarge(path, maxBytes);
  return decodeText(bytes, path);
}
