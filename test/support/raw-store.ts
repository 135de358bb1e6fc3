import { openDatabase } from '../../src/store/open-store.js';

async function withDatabase(url, work) {
  const database = await openDatabase(url);
  return database.write('test', work).finally(() => database.close());
}

/** Replaces the text of every record under a prefix, as a bad disk or a careless edit would. */
export const damage = (url, prefix, change = (text) => text.slice(0, -25)) =>
  withDatabase(url, async ({ keyv, keysBetween }) => {
    const names = (await keysBetween('', '\x7f', 1e6)).filter((name) => name.startsWith(prefix));
    if (names.length === 0) throw new Error(`There is nothing under ${prefix}.`);
    for (const name of names) await keyv.store.set(name, change(await keyv.store.get(name)));
  });

/** Every key with its text, exactly as stored. */
export const rawRecords = (url) =>
  withDatabase(url, async ({ keyv, keysBetween }) => {
    const records = {};
    for (const name of await keysBetween('', '\x7f', 1e6)) records[name] = await keyv.store.get(name);
    return records;
  });
