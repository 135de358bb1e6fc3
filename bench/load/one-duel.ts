import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { at, range } from '../../src/game/lists.js';
import { median, printTable, ratio } from '../report.js';
import { beginDuel, newPair, playDuel } from './duel.js';
import { BOTS, type Program, Rig, ROUND_TRIP_MS, type Usage } from './rig.js';

/** Long enough for a finished match's record to be cleared. */
const CLEARED_MS = 37_000;
const SETTLED_MS = 2000;

/** Between two people who have met before, so that it makes no new records. */
async function queriesOf(program: Program): Promise<number[]> {
  const rig = await Rig.create();
  await rig.launch(program, { COUNT_QUERIES: 'true' });
  const pair = newPair(rig, 0, 2000);
  const totals: Usage['queries'][] = [];
  for (const _duel of [1, 2]) {
    await playDuel(rig, pair);
    await setTimeout(CLEARED_MS);
    totals.push((await rig.usage()).queries);
  }
  await rig.close();
  return (['transactions', 'reads', 'keys', 'rows'] as const).map((name) => at(totals, 1)[name] - at(totals, 0)[name]);
}

/** The duels' deciding picks are all made in one instant. */
async function revealTimes(rig: Rig, duels: number): Promise<number[]> {
  const lastPicks = await pLimit(50).map(range(0, duels), (index) => beginDuel(rig, newPair(rig, index, 0)));
  await setTimeout(SETTLED_MS);
  return Promise.all(lastPicks.map((lastPick) => lastPick?.() ?? Infinity));
}

async function revealsOf(program: Program): Promise<string[]> {
  const rig = await Rig.create();
  await rig.launch(program);
  const [alone, together]: [number[], number[]] = [[], []];
  for (const _run of range(0, 3)) together.push(median(await revealTimes(rig, 200)));
  for (const _run of range(0, 3)) alone.push(median(await revealTimes(rig, 1)));
  await rig.close();
  return [alone, together].map((times) => ratio(median(times), ROUND_TRIP_MS));
}

export async function benchOneDuel(): Promise<void> {
  const queries = await Promise.all(BOTS.map(queriesOf));
  const rows = [];
  for (const [index, program] of BOTS.entries())
    rows.push([program, ...at(queries, index), ...(await revealsOf(program))]);
  printTable('A first-to-1 duel', [
    [
      'Program',
      'Transactions',
      'Read queries',
      'Keys read',
      'Rows written or deleted',
      'Round trips until the result shows',
      'The same, for 200 at once',
    ],
    ...rows,
  ]);
}
