import { type Connection, pagesUnder, readValues, writeValues } from '../database.js';
import { FORMAT_VERSION, refuseNewerFormat } from '../format.js';
import { formatKey } from '../keys.js';
import { orThrow, parseRecord } from '../store.js';
import { toFormat2 } from './format-2.js';
import { toFormat3 } from './format-3.js';
import { toFormat4 } from './format-4.js';

/** A migration works on plain JSON and never on today's schemas, so that it keeps working when those change. */
export interface Migration {
  to: number;
  /** By key prefix: what to write for one record. Undefined deletes a key, and a damaged record is left as it is. */
  rewrite: Record<string, (name: string, value: unknown) => [name: string, value: unknown][]>;
}

/** Oldest first. */
const MIGRATIONS: readonly Migration[] = [toFormat2, toFormat3, toFormat4];

/**
 * Format 1's release looks at the format only when it starts, so the database must refuse its games, its erasures and
 * its health check. Stores already have a guard of this name, which would refuse today's games and has to be replaced.
 */
const GUARD = {
  name: 'upgraded_to_format_2',
  writes: `key = 'meta/probe' OR key LIKE 'erasing/%'
    OR ((key LIKE 'table/%' OR key LIKE 'venue/%') AND value LIKE '{"value":{"place":%}' AND value NOT LIKE '%"users":%')`,
};

/** Lets format 1's records in again, for a restore. `migrate` then puts the guard back. */
export const liftGuard = (connection: Connection): Promise<void> => connection.forbid(GUARD.name, 'false');

const after = (format: number): Migration[] => MIGRATIONS.filter(({ to }) => to > format);

/** Undefined for a store that has only just been created. Throws for one that is newer than this release. */
export async function formatOf(connection: Connection): Promise<number | undefined> {
  const format = orThrow(parseRecord(formatKey, (await readValues(connection, [formatKey.name]))[0]));
  refuseNewerFormat(format ?? FORMAT_VERSION);
  return format;
}

/** Brings the records up to today's format. Call it in a transaction, so that it happens whole or not at all. */
export async function migrate(connection: Connection, from: number): Promise<void> {
  if (from < FORMAT_VERSION) await connection.forbid(GUARD.name, GUARD.writes);
  for (const { rewrite } of after(from)) {
    for (const [prefix, changesFor] of Object.entries(rewrite)) {
      for await (const page of pagesUnder(connection, prefix))
        await writeValues(connection, new Map(page.flatMap(([name, value]) => changesFor(name, value))));
    }
  }
  await writeValues(connection, [[formatKey.name, FORMAT_VERSION]]);
}

/** What one record's value would be after migrating, so that it can be checked without changing the store. */
export function migrated(name: string, value: unknown, from: number): unknown {
  return after(from).reduce((old, { rewrite }) => {
    const changes = new Map(rewrite[name.slice(0, name.indexOf('/') + 1)]?.(name, old));
    return changes.has(name) ? changes.get(name) : old;
  }, value);
}
