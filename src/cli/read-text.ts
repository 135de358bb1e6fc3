import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import { UserError } from './user-error.js';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** By the name that `magic-bytes.js` gives a kind of file. */
const NOT_TEXT: Record<string, string> = {
  zip: 'a workbook or another zip file: save it as CSV or plain text',
  xls: 'an Excel workbook or Word document: save it as CSV or plain text',
  gz: 'compressed with gzip: unpack it first',
  '7z': 'an archive: unpack it first',
  rar: 'an archive: unpack it first',
  pdf: 'a PDF: save it as CSV or plain text',
  rtf: 'rich text: save it as plain text',
};
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'cp1252'];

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

/** Text in whichever encoding an editor or spreadsheet saved it. */
export function decodeText(bytes: Buffer, name: string): string {
  // Most commands read no file, and need not wait for these.
  const load = createRequire(import.meta.url);
  const { filetypename }: typeof import('magic-bytes.js') = load('magic-bytes.js');
  const { chardet }: typeof import('jschardet') = load('jschardet');
  const { decode }: typeof import('iconv-lite') = load('iconv-lite');

  const [what] = filetypename(bytes.subarray(0, 100)).flatMap((kind) => NOT_TEXT[kind] ?? []);
  if (what) throw new UserError(`${name} is ${what}.`);
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 });
  const text = decode(bytes, encoding?.replace(/-sig$/i, '') ?? 'utf-8').replace(/(?<!\0)\0+$/, '');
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
