/** A backup is gzipped JSON lines: a header, one `[key, value]` for each record, and a trailer with their checksum. */
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { type Connection, type Database, KEYS_PER_CALL, LAST_CHARACTER, readValues } from './database.js';
import { formatKey, META_PREFIX } from './keys.js';
import { FORMAT_VERSION, refuseNewerFormat } from './open-store.js';
import { parseRecord, StoreError } from './store.js';

const header = z.object({ backupOf: z.literal('rps-bot'), format: z.number() });
const record = z.tuple([z.string().max(255), z.unknown()]);
const trailer = z.object({ sha256: z.string() });

async function formatOf(connection: Connection): Promise<number> {
  const format = parseRecord(formatKey, (await readValues(connection, [formatKey.name]))[0]) ?? FORMAT_VERSION;
  refuseNewerFormat(format);
  return format;
}

async function* recordPages(connection: Connection): AsyncGenerator<string[]> {
  for (let after = ''; ; ) {
    const names = await connection.keysBetween(after, LAST_CHARACTER, KEYS_PER_CALL);
    if (names.length === 0) return;
    after = names.at(-1) ?? after;
    const values = await readValues(connection, names);
    yield names.flatMap((name, index) =>
      name.startsWith(META_PREFIX) ? [] : `${JSON.stringify([name, values[index]])}\n`,
    );
  }
}

/** Returns the number of records. The file appears only once it is whole. */
export async function writeBackup(database: Database, file: string): Promise<number> {
  const partial = `${file}.${process.pid}.partial`;
  let count = 0;
  async function* lines(connection: Connection): AsyncGenerator<string> {
    const hash = createHash('sha256');
    yield `${JSON.stringify({ backupOf: 'rps-bot', format: await formatOf(connection) })}\n`;
    for await (const page of recordPages(connection)) {
      count += page.length;
      hash.update(page.join(''));
      yield page.join('');
    }
    yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
  }
  try {
    // It holds user ids and live tokens, so only its owner may read it.
    await database.snapshot((connection) =>
      pipeline(lines(connection), createGzip(), createWriteStream(partial, { mode: 0o600, flush: true })),
    );
    if (count === 0 && (await hasRecords(file)))
      throw new StoreError('the store is empty and that backup is not, so check DATABASE_URL or choose another name');
    await rename(partial, file);
    return count;
  } finally {
    await rm(partial, { force: true });
  }
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const text = createGunzip().setEncoding('utf8');
  // A failure on either side also ends the loop below, which is where it is reported.
  pipeline(createReadStream(file), text).catch(() => {});
  let rest = '';
  for await (const chunk of text) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

export async function isBackup(file: string): Promise<boolean> {
  try {
    for await (const line of linesOf(file)) return header.safeParse(JSON.parse(line)).success;
  } catch {}
  return false;
}

/** False only for a file that is missing, or is a sound backup of nothing. A damaged one may still be of use. */
export async function hasRecords(file: string): Promise<boolean> {
  try {
    for await (const _record of readBackup(file)) return true;
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

/** Yields every record, and throws before the end unless the whole file is sound. */
async function* readBackup(file: string): AsyncGenerator<{ key: string; value: unknown }> {
  await (await open(file)).close();
  const hash = createHash('sha256');
  let started = false;
  let isWhole = false;
  try {
    for await (const line of linesOf(file)) {
      const parsed: unknown = JSON.parse(line);
      isWhole = false;
      if (!started) refuseNewerFormat(header.parse(parsed).format);
      else if (!Array.isArray(parsed)) isWhole = trailer.parse(parsed).sha256 === hash.digest('hex');
      else {
        const [key, value] = record.parse(parsed);
        hash.update(`${line}\n`);
        yield { key, value };
      }
      started = true;
    }
  } catch (error) {
    if (error instanceof StoreError) throw error;
    isWhole = false;
  }
  if (!isWhole)
    throw new StoreError(started ? 'it is damaged or cut short' : 'it is damaged, or is not a backup of rps-bot');
}

export async function verifyBackup(file: string): Promise<void> {
  for await (const _record of readBackup(file));
}

/** Loads a backup in one transaction, and returns the number of records. */
export function restoreBackup(database: Database, file: string): Promise<number> {
  return database.write('meta', async (connection) => {
    await formatOf(connection);
    const existing = await connection.keysBetween('', LAST_CHARACTER, KEYS_PER_CALL);
    if (existing.some((name) => !name.startsWith(META_PREFIX))) {
      throw new StoreError('the store already has data; point DATABASE_URL at an empty one');
    }
    let count = 0;
    const page = [{ key: formatKey.name, value: FORMAT_VERSION as unknown }];
    for await (const entry of readBackup(file)) {
      if (page.length === KEYS_PER_CALL) await connection.keyv.setMany(page.splice(0));
      page.push(entry);
      count++;
    }
    await connection.keyv.setMany(page);
    return count;
  });
}
