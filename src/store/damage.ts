import { type Database, pagesUnder } from './database.js';
import { FORMAT_VERSION } from './format.js';
import { keyNamed } from './keys.js';
import { formatOf, migrated } from './migrations/index.js';
import { DamagedRecordError, parseRecord } from './store.js';

/** What is wrong with one record of a store in the given format, if anything. */
export function damageIn(name: string, value: unknown, format: number): DamagedRecordError | undefined {
  const key = keyNamed(name);
  const record = key && parseRecord(key, migrated(name, value, format));
  return record instanceof DamagedRecordError ? record : undefined;
}

/** Reads every record, and changes nothing. */
export function findDamage(database: Database): Promise<{ format: number; damaged: DamagedRecordError[] }> {
  return database.snapshot(async (connection) => {
    const format = (await formatOf(connection)) ?? FORMAT_VERSION;
    const damaged: DamagedRecordError[] = [];
    for await (const page of pagesUnder(connection, ''))
      damaged.push(...page.flatMap(([name, value]) => damageIn(name, value, format) ?? []));
    return { format, damaged };
  });
}
