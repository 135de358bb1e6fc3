import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { coalesce } from '../../src/store/coalesce.js';

/** Each read waits until the test ends it. */
function heldReads() {
  const calls = [];
  const read = coalesce(
    (names) =>
      new Promise((resolve, fail) => {
        calls.push({ names, fail, answer: () => resolve(names.map((name) => name.toUpperCase())) });
      }),
  );
  return { calls, read };
}

const twoTurns = () => setImmediate().then(() => setImmediate());

test('reads that arrive while one is under way share the next, and none overtakes another', async () => {
  const { calls, read } = heldReads();
  const answers = [];
  const ask = (...names) => read(names).then((values) => answers.push(values));
  const asked = [ask('a'), ask('b', 'c')];
  for (const name of ['d', 'e']) {
    await twoTurns();
    asked.push(ask(name));
  }
  await twoTurns();
  expect(calls.map(({ names }) => names)).toEqual([['a', 'b', 'c']]);
  calls[0].answer();
  await twoTurns();
  expect(calls[1].names).toEqual(['d', 'e']);
  calls[1].answer();
  await Promise.all(asked);
  expect(answers).toEqual([['A'], ['B', 'C'], ['D'], ['E']]);
});

test('a read that fails takes no later one with it', async () => {
  const { calls, read } = heldReads();
  const first = read(['a']);
  await twoTurns();
  const second = read(['b']);
  calls[0].fail(new Error('The disk failed.'));
  await expect(first).rejects.toThrow('The disk failed.');
  await twoTurns();
  calls[1].answer();
  expect(await second).toEqual(['B']);
});

test('with a patience, a read that hangs holds up no later one', async () => {
  const read = coalesce(async (names) => (names.includes('slow') ? new Promise(() => {}) : names), 5);
  void read(['slow']);
  await twoTurns();
  expect(await read(['quick'])).toEqual(['quick']);
});
