/** A backup is gzipped JSON lines: a header, one `[key, value]` for each record, and a trailer with their checksum. */

import { createHash, randomInt } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { damageIn } from './damage.js';
import { type Connection, KEYS_PER_CALL, pagesUnder, Unreadable, writeValues } from './database.js';
import { FORMAT_VERSION, refuseNewerFormat } from './format.js';
import { readIdentity } from './identity.js';
import { belongsInBackup, isMeta, secretKey } from './keys.js';
import { formatOf, liftGuard, migrate } from './migrations/index.js';
import { type DamagedRecordError, StoreError } from './store.js';

/** Backups before format 4 have neither an id nor a time. */
const header = z.object({
  backupOf: z.literal('rps-bot'),
  format: z.number(),
  storeId: z.string().optional(),
  restoredAt: z.number().optional(),
  madeAt: z.number().optional(),
});
export type Header = z.infer<typeof header>;

/** A record that is not JSON has its text as a third item. */
const record = z.tuple([z.string().max(255), z.unknown(), z.string().optional()]);
const trailer = z.object({ sha256: z.string() });

const lineFor = ([name, value]: [string, unknown]): string =>
  `${JSON.stringify(value instanceof Unreadable ? [name, null, value.text] : [name, value])}\n`;

export interface Written {
  file: string;
  records: number;
  /** These are in the backup too, exactly as they are stored. */
  damaged: DamagedRecordError[];
}

/** Gives a finished backup its name, and returns that. Until then it is a `.partial` file, which nothing reads. */
export type Publish = (partial: string, records: number) => Promise<string>;

/** Call it in a snapshot or a transaction, so that every record is from one moment. */
export async function writeBackup(
  connection: Connection,
  { file, madeAt, publish }: { file: string; madeAt: number; publish: Publish },
): Promise<Written> {
  // Not the process id, which is the same in every container.
  const partial = `${file}.${randomInt(2 ** 40)}.partial`;
  const damaged: DamagedRecordError[] = [];
  let records = 0;
  async function* lines(): AsyncGenerator<string> {
    const hash = createHash('sha256');
    const format = (await formatOf(connection)) ?? FORMAT_VERSION;
    const { id: storeId, restoredAt } = (await readIdentity(connection)) ?? {};
    yield `${JSON.stringify({ backupOf: 'rps-bot', format, storeId, restoredAt, madeAt } satisfies Header)}\n`;
    for await (const page of pagesUnder(connection, '')) {
      const kept = page.filter(([name]) => belongsInBackup(name));
      records += kept.filter(([name]) => !isMeta(name)).length;
      damaged.push(...kept.flatMap(([name, value]) => damageIn(name, value, format) ?? []));
      const text = kept.map(lineFor).join('');
      hash.update(text);
      yield text;
    }
    yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
  }
  try {
    // A backup holds user ids and live tokens, so only its owner may read it.
    await pipeline(lines(), createGzip(), createWriteStream(partial, { mode: 0o600, flush: true }));
    return { file: await publish(partial, records), records, damaged };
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

/** Undefined for a file that is missing, or is no backup. */
export async function readHeader(file: string): Promise<Header | undefined> {
  try {
    for await (const line of linesOf(file)) return header.safeParse(JSON.parse(line)).data;
  } catch {}
  return undefined;
}

/** False only for a file that is missing, or is a sound backup of nothing. A damaged one may still be of use. */
export async function hasRecords(file: string): Promise<boolean> {
  try {
    for await (const [name] of readBackup(file)) if (!isMeta(name)) return true;
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

/** Yields every record, and throws before the end unless the whole file is sound. */
async function* readBackup(file: string): AsyncGenerator<[string, unknown]> {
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

export interface Verified extends Header {
  /** The secret that hashes ids. A store makes it when it first needs it, so a backup may have none. */
  secret?: string;
}

/** Reads the whole file, and throws unless it is sound. */
export async function verifyBackup(file: string): Promise<Verified> {
  const { name: secretName, schema } = secretKey('hashes');
  let secret: string | undefined;
  for await (const [name, value] of readBackup(file)) if (name === secretName) secret = schema.safeParse(value).data;
  return { ...header.parse(await readHeader(file)), secret };
}

export async function isEmpty(connection: Connection): Promise<boolean> {
  for await (const page of pagesUnder(connection, '')) if (page.some(([name]) => !isMeta(name))) return false;
  return true;
}

/** Makes the store what the backup holds, in today's format, and returns the number of records. Call it in a transaction. */
export async function loadBackup(connection: Connection, file: string, format: number): Promise<number> {
  for await (const page of pagesUnder(connection, '')) {
    // Another program may share the table. Keyv's own keys have a colon where ours have a slash.
    const ours = page.filter(([name]) => /^[a-z-]+\//.test(name));
    await writeValues(
      connection,
      ours.map(([name]) => [name, undefined]),
    );
  }
  if (format === 1) await liftGuard(connection);
  let records = 0;
  const page: [string, unknown][] = [];
  for await (const entry of readBackup(file)) {
    if (page.push(entry) === KEYS_PER_CALL) await writeValues(connection, page.splice(0));
    if (!isMeta(entry[0])) records++;
  }
  await writeValues(connection, page);
  await migrate(connection, format);
  return records;
}
