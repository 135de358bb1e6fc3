import { setTimeout } from 'node:timers/promises';
import { LINGER_MS } from '../../src/app/active-games/games.js';
import { at, range } from '../../src/game/lists.js';
import { printTable, ratio } from '../report.js';
import { newPair, playDuel } from './duel.js';
import { Rig } from './rig.js';

const AT_ONCE = 150;
const STRETCH = 10_000;
const REPORTED = [20_000, 40_000, 60_000];

/** One process plays 60,000 duels among 10,000 people. */
export async function benchEndurance(): Promise<void> {
  const rig = await Rig.create();
  await rig.launch('bot');
  const pairs = range(0, 5000).map((index) => newPair(rig, index, 0));
  const rows: { played: number; cpuMs: number; heapMb: number; rssMb: number }[] = [];
  let played = 0;
  while (played < Math.max(...REPORTED)) {
    const before = await rig.usage();
    const end = played + STRETCH;
    await Promise.all(
      range(0, AT_ONCE).map(async () => {
        while (played < end) {
          const pair = at(pairs, played++ % pairs.length);
          // A pair that is told "busy" asks again, so that every duel that is counted is stored.
          while (!(await playDuel(rig, pair))) await setTimeout(1000);
        }
      }),
    );
    if (!REPORTED.includes(played)) continue;
    const cpuMs = (1000 * ((await rig.usage()).cpuSeconds - before.cpuSeconds)) / STRETCH;
    await setTimeout(LINGER_MS + 6000);
    rows.push({ played, cpuMs, ...(await rig.usage(true)) });
  }
  await rig.close();
  const first = at(rows, 0);
  printTable('One process, as matches pile up', [
    ['Stored matches', 'CPU ms a match', 'Ratio', 'Heap at rest, MB', 'Ratio', 'Resident, MB', 'Ratio'],
    ...rows.map((row) => [
      `${row.played - STRETCH} to ${row.played}`,
      ...(['cpuMs', 'heapMb', 'rssMb'] as const).flatMap((figure) => [
        row[figure].toFixed(1),
        ratio(row[figure], first[figure]),
      ]),
    ]),
  ]);
}
