/** A backup is gzipped JSON lines: a header, one `[key, value]` for each record, and a trailer with their checksum. */
import { createHash, randomInt } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { damageIn } from './damage.js';
import { type Connection, type Database, KEYS_PER_CALL, pagesUnder, Unreadable, writeValues } from './database.js';
import { FORMAT_VERSION, refuseNewerFormat } from './format.js';
import { isMeta } from './keys.js';
import { formatOf, migrate } from './migrations/index.js';
import { type DamagedRecordError, StoreError } from './store.js';

const header = z.object({ backupOf: z.literal('rps-bot'), format: z.number() });
/** A record that is not JSON has its text as a third item. */
const record = z.tuple([z.string().max(255), z.unknown(), z.string().optional()]);
const trailer = z.object({ sha256: z.string() });

const lineFor = ([name, value]: [string, unknown]): string =>
  `${JSON.stringify(value instanceof Unreadable ? [name, null, value.text] : [name, value])}\n`;

export interface Written {
  records: number;
  /** These are in the backup too, exactly as they are stored. */
  damaged: DamagedRecordError[];
}

/** The file appears only once it is whole, when `publish` gives it its name. */
export async function writeBackup(database: Database, file: string, publish = rename): Promise<Written> {
  // Not the process id, which is the same in every container.
  const partial = `${file}.${randomInt(2 ** 40)}.partial`;
  const written: Written = { records: 0, damaged: [] };
  async function* lines(connection: Connection): AsyncGenerator<string> {
    const hash = createHash('sha256');
    const format = (await formatOf(connection)) ?? FORMAT_VERSION;
    yield `${JSON.stringify({ backupOf: 'rps-bot', format })}\n`;
    for await (const page of pagesUnder(connection, '')) {
      const kept = page.filter(([name]) => !isMeta(name));
      written.records += kept.length;
      written.damaged.push(...kept.flatMap(([name, value]) => damageIn(name, value, format) ?? []));
      const text = kept.map(lineFor).join('');
      hash.update(text);
      yield text;
    }
    yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
  }
  try {
    // A backup holds user ids and live tokens, so only its owner may read it.
    await database.snapshot((connection) =>
      pipeline(lines(connection), createGzip(), createWriteStream(partial, { mode: 0o600, flush: true })),
    );
    if (written.records === 0 && (await hasRecords(file)))
      throw new StoreError('the store is empty and that backup is not, so check DATABASE_URL or choose another name');
    await publish(partial, file);
    return written;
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
async function* readBackup(file: string, onFormat = refuseNewerFormat): AsyncGenerator<[string, unknown]> {
  await (await open(file)).close();
  const hash = createHash('sha256');
  let started = false;
  let isWhole = false;
  try {
    for await (const line of linesOf(file)) {
      const parsed: unknown = JSON.parse(line);
      isWhole = false;
      if (!started) onFormat(header.parse(parsed).format);
      else if (!Array.isArray(parsed)) isWhole = trailer.parse(parsed).sha256 === hash.digest('hex');
      else {
        const [name, value, text] = record.parse(parsed);
        hash.update(`${line}\n`);
        yield [name, text === undefined ? value : new Unreadable(text)];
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

/** Loads and migrates a backup in one transaction, and returns the number of records. */
export function restoreBackup(database: Database, file: string): Promise<number> {
  return database.writeAlone(async (connection) => {
    await formatOf(connection);
    for await (const page of pagesUnder(connection, '')) {
      if (page.some(([name]) => !isMeta(name)))
        throw new StoreError('the store already has data; point DATABASE_URL at an empty one');
    }
    let count = 0;
    let format = FORMAT_VERSION;
    const onFormat = (found: number): void => {
      refuseNewerFormat(found);
      format = found;
    };
    const page: [string, unknown][] = [];
    for await (const entry of readBackup(file, onFormat)) {
      if (page.push(entry) === KEYS_PER_CALL) await writeValues(connection, page.splice(0));
      count++;
    }
    await writeValues(connection, page);
    await migrate(connection, format);
    return count;
  });
}
