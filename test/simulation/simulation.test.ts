/** `SEEDS=1-400 npm run test:simulation` runs more of it. */

import { afterAll, expect, test } from 'vitest';
import { stageWithBot } from '../support/stage.js';
import { check } from './checker.js';
import { LIVE, Simulation, SLOW } from './simulation.js';

const [first, last = first] = (process.env.SEEDS ?? '1-3').split('-').map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);
const totals = { matches: 0, timeouts: 0, posts: 0, restarts: 0 };

test.each(seeds)(
  'with seed %i, nobody times out untold, no post comes twice or out of order, and every match ends',
  async (seed) => {
    const stage = await stageWithBot(undefined, { PICTURES: false });
    const simulation = new Simulation(stage, seed);
    await simulation.run(seed % 3 === 0 ? SLOW : LIVE, 50);
    const verdicts = simulation.games.map((game) => check(game, simulation.downtimes));
    const timeouts = verdicts.reduce((sum, verdict) => sum + verdict.timeouts, 0);
    totals.matches += simulation.matchIds.size;
    totals.timeouts += timeouts;
    totals.restarts += simulation.downtimes.length;
    for (const { kind, seen } of simulation.games) {
      totals[kind] = (totals[kind] ?? 0) + 1;
      totals.posts += seen.filter(({ pings, answers }) => pings && !answers).length;
    }
    expect(verdicts.flatMap(({ problems }) => problems)).toEqual([]);
    expect(timeouts).toBeGreaterThan(5);
    for (const prefix of ['table/', 'venue/', 'outbox/']) expect(await stage.app.store.list(prefix)).toEqual([]);
  },
  300_000,
);

afterAll(() => console.log(JSON.stringify(totals)));
