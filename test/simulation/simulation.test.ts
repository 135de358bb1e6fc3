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
    if (process.env.DUMP)
      for (const [index, game] of simulation.games.entries())
        if (verdicts[index].problems.length)
          (await import('node:fs')).appendFileSync(
            process.env.DUMP,
            `\n#### ${seed} ${game.channel.kind} ${game.turnMs} ${verdicts[index].problems} down ${simulation.downtimes.map((d) => d.map((t) => (t - game.openedAt) / 1000))} ${game.players.map((p) => `${p.name}=${p.id.slice(-3)} ${JSON.stringify(p.exported.matches.map((m) => [m.result, m.reason, (Date.parse(m.endedAt) - game.openedAt) / 1000]))}`)}\n${[
              ...game.seen,
              ...game.presses,
            ]
              .sort((a, b) => a.at - b.at)
              .map(
                (e) =>
                  `${(e.at - game.openedAt) / 1000} ${e.label ? `PRESS ${e.by.slice(-3)} ${e.label} ${e.round}` : `${e.answers ? `ANS ${e.answers.slice(-3)}` : e.pings ? 'POST' : `edit ${e.to?.slice(-3)}`} ${e.text.replaceAll('\n', '|').replaceAll('100000000000000', '').slice(-110)}`}`,
              )
              .join('\n')}`,
          );
    expect(verdicts.flatMap(({ problems }) => problems)).toEqual([]);
    expect(timeouts).toBeGreaterThan(5);
    for (const prefix of ['table/', 'venue/', 'outbox/']) expect(await stage.app.store.list(prefix)).toEqual([]);
  },
  300_000,
);

afterAll(() => console.log(JSON.stringify(totals)));
