import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { defineJob } from '../../src/app/jobs/job.js';
import { Scheduler } from '../../src/app/jobs/scheduler.js';
import { TestClock } from '../support/clock.js';
import { testStore } from '../support/databases.js';

const testJob = defineJob('test', z.object({ id: z.string() }), ({ app }, values) => app.handle(values));

async function start(handler) {
  const [store, clock] = [await testStore(), new TestClock()];
  const [ran, errors] = [[], []];
  const runner = {
    app: { handle: async (values) => ran.push(values.id) && handler?.(values) },
    covers: (place) => place !== 'elsewhere',
    onError: (_error, job) => errors.push(job.name),
  };
  const writer = new Scheduler(store, clock);
  const jobs = new Scheduler(store, clock);
  onTestFinished(() => jobs.stop());
  const add = (id, inMs, place = 'p') =>
    store.transaction(place, async (tx) => writer.schedule(tx, testJob.at(place, clock.now() + inMs, { id })));
  const pass = async (ms) => {
    clock.skip(ms);
    do await setTimeout(1);
    while (!jobs.isIdle);
  };
  return { store, clock, jobs, runner, ran, errors, add, pass };
}

test("another process's job runs once, when it is due, in the process that covers its place", async () => {
  const { store, jobs, runner, ran, add, pass } = await start();
  await jobs.start(runner);
  await Promise.all([add('soon', 60_000), add('later', 3_600_000), add('not ours', 0, 'elsewhere')]);
  await pass(55_000);
  expect(ran).toEqual([]);
  for (const _minute of [1, 2]) await pass(60_000);
  expect(ran).toEqual(['soon']);
  expect(await store.list('job/')).toHaveLength(2);
});

test('a job whose transaction fails never runs', async () => {
  const { store, jobs, runner, ran, pass } = await start();
  await jobs.start(runner);
  const failing = store.transaction('p', async (tx) => {
    jobs.schedule(tx, testJob.at('p', 0, { id: 'lost' }));
    throw new Error('No.');
  });
  await expect(failing).rejects.toThrow('No.');
  await pass(60_000);
  expect(ran).toEqual([]);
});

test('one that keeps failing is reported, backs off, and blocks no other', async () => {
  const { jobs, runner, ran, errors, add, pass } = await start(
    ({ id }) => id === 'bad' && Promise.reject(new Error('No.')),
  );
  await Promise.all([add('bad', 0), add('good', 1000)]);
  await jobs.start(runner);
  for (let step = 0; step < 120; step++) await pass(5000);
  expect(ran.filter((id) => id === 'good')).toHaveLength(1);
  expect(errors.length > 5).toBe(true);
  expect(errors.length < 20).toBe(true);
  expect([...new Set(errors)]).toEqual(['test']);
});

test('starting reads only the jobs that are due soon', async () => {
  const { store, jobs, runner, add } = await start();
  await Promise.all([add('soon', 1000), ...Array.from({ length: 500 }, (_, index) => add(`${index}`, 86_400_000))]);
  const listing = vi.spyOn(store, 'keysBetween');
  await jobs.start(runner);
  expect(listing.mock.settledResults.map(({ value }) => value.length)).toEqual([1]);
});

test("a place with many jobs that wait holds up no other place's", async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { jobs, runner, ran, add } = await start(({ id }) => id !== 'other' && held);
  await Promise.all([...Array.from({ length: 200 }, (_, index) => add(`${index}`, -1000)), add('other', 0, 'q')]);
  await jobs.start(runner);
  await expect.poll(() => ran.includes('other')).toBe(true);
  release();
  expect(ran.indexOf('other')).toBeLessThan(20);
});
