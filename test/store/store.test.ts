import { expect, test } from 'vitest';
import { z } from 'zod';
import { range } from '../../src/game/lists.js';
import { BatchingStore } from '../../src/store/batching-store.js';
import { keyvOn, writeValues } from '../../src/store/database.js';
import { formatKey } from '../../src/store/keys.js';
import { openDatabase, openStore } from '../../src/store/open-store.js';
import { databaseUrl, testStore } from '../support/databases.js';

const counter = (name) => ({ name, place: 'p', schema: z.number() });
const increment = (store) =>
  store.transaction('p', async (tx) => tx.set(counter('n'), ((await tx.get(counter('n'))) ?? 0) + 1));

test('two stores on one database lose none of their competing updates, and closing waits for them', async () => {
  const url = await databaseUrl();
  const stores = [await openStore(url), await openStore(url)];
  await Promise.all(
    stores.map(async (store) => {
      for (const _turn of range(0, 50)) await increment(store);
    }),
  );
  for (const index of range(0, 500)) void increment(stores[index % 2]);
  await Promise.all(stores.map((store) => store.close()));
  expect(await (await testStore(url)).get(counter('n'))).toBe(600);
});

test('a transaction that throws leaves nothing, and does not undo those that share its commit', async () => {
  const store = await testStore();
  const told = [];
  const outcomes = await Promise.allSettled(
    range(0, 3).map((index) =>
      store.transaction('p', async (tx) => {
        tx.set(counter(`k/${index}`), index);
        tx.afterCommit(() => told.push(index));
        if (index === 1) throw new Error('No.');
        return tx.list('k/');
      }),
    ),
  );
  expect(outcomes.map(({ value }) => value)).toEqual([['0'], undefined, ['0', '2']]);
  expect(told).toEqual([0, 2]);
  expect(await store.list('k/')).toEqual(['0', '2']);
});

test('a transaction sees its own changes, and nobody else does until it commits', async () => {
  const store = await testStore();
  await increment(store);
  await store.transaction('p', async (tx) => {
    tx.delete(counter('n'));
    tx.set(counter('m'), 5);
    expect(await tx.getMany([counter('n'), counter('m')])).toEqual([undefined, 5]);
    expect(await store.getMany([counter('n'), counter('m')])).toEqual([1, undefined]);
  });
  expect(await store.getMany([counter('n'), counter('m')])).toEqual([undefined, 5]);
});

test('a prefix is matched by its bytes, and many keys are read in order', async () => {
  const store = await testStore();
  const names = [
    'a/1',
    'a/B',
    'a/_',
    'a/b',
    'a0',
    'A/1',
    'a%/1',
    "a'/1",
    ...range(0, 1000).map((index) => `z/${index}`),
  ];
  await store.transaction('p', async (tx) => names.map((name, index) => tx.set(counter(name), index)));
  expect(await store.list('a/')).toEqual(['1', 'B', '_', 'b']);
  expect(await store.list('a%')).toEqual(['/1']);
  expect(await store.getMany(names.map(counter))).toEqual([...names.keys()]);
});

test('a damaged record throws without quoting itself, and never reads as missing', async () => {
  const url = await databaseUrl();
  const database = await openDatabase(url);
  await database.write('p', async ({ keyv }) => {
    await keyv.set('n', 'secret');
    await keyv.store.set('m', '{"value":sec');
  });
  await database.close();
  const store = await testStore(url);
  const reads = await Promise.allSettled([increment(store), store.get(counter('m')), store.get(counter('other'))]);
  expect(reads.map(({ reason }) => reason?.message)).toEqual([
    ...['n', 'm'].map((name) => `A stored "${name}" record is damaged (the whole record).`),
    undefined,
  ]);
});

test("a write to another place's key, or after the transaction, is an error and changes nothing", async () => {
  const store = await testStore();
  for (const write of [(tx) => tx.set(counter('n'), 1), (tx) => tx.delete(counter('n'))])
    await expect(store.transaction('q', async (tx) => write(tx))).rejects.toThrow("another place's transaction");
  const leaked = await store.transaction('p', async (tx) => tx);
  expect(() => leaked.set(counter('n'), 1)).toThrow('after its transaction ended');
  expect(await store.get(counter('n'))).toBeUndefined();
});

test('an afterCommit callback that throws is reported, and the rest still run', async () => {
  const [errors, told] = [[], []];
  const store = await openStore(await databaseUrl(), { onError: (error) => errors.push(error.message) });
  await store.transaction('p', async (tx) => {
    tx.afterCommit(() => {
      throw new Error('No.');
    });
    tx.afterCommit(() => told.push('second'));
  });
  await store.close();
  expect(errors).toEqual(['No.']);
  expect(told).toEqual(['second']);
});

test('a store from a newer release is refused, untouched, also by a process that is already running', async () => {
  const url = await databaseUrl();
  const store = await testStore(url);
  await store.transaction('meta', async (tx) => tx.set(formatKey, 99));
  await expect(openStore(url)).rejects.toThrow('newer release');
  await expect(increment(store)).rejects.toThrow('newer release');
  expect(await store.list('')).toEqual(['meta/format', 'meta/store']);
  expect(await store.get(formatKey)).toBe(99);
});

test("a transaction's list leaves out what it has deleted", async () => {
  const store = await testStore();
  await store.transaction('p', async (tx) => [1, 2].map((index) => tx.set(counter(`k/${index}`), index)));
  const listed = await store.transaction('p', (tx) => {
    tx.delete(counter('k/1'));
    return tx.list('k/');
  });
  expect(listed).toEqual(['2']);
});

test('a failed read fails its whole commit, even if the work carries on', async () => {
  const database = await openDatabase(await databaseUrl());
  const keysBetween = () => Promise.reject(new Error('The disk failed.'));
  const store = new BatchingStore({
    ...database,
    write: (lock, work) => database.write(lock, (connection) => work({ keyv: connection.keyv, keysBetween })),
  });
  const saving = store.transaction('p', async (tx) => {
    await tx.list('k/').catch(() => {});
    tx.set(counter('n'), 1);
  });
  await expect(saving).rejects.toThrow('The disk failed.');
  expect(await store.get(counter('n'))).toBeUndefined();
  await store.close();
});

test("an adapter's failure is an error, and never a missing record or a write that seems done", async () => {
  const fail = () => Promise.reject(new Error('The disk failed.'));
  const keyv = keyvOn({ opts: {}, on: () => {}, get: fail, set: fail, delete: fail, clear: fail });
  await expect(keyv.get('n')).rejects.toThrow('The disk failed.');
  await expect(writeValues({ keyv }, [['n', 1]])).rejects.toThrow('The disk failed.');
});
