import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { range } from '../../src/game/lists.js';
import { printTable, ratio } from '../report.js';
import { Rig } from './rig.js';

const OPEN_MATCHES = 20_000;
const COMMANDS = 200;
/** A restart looks again at the matches that changed in the half minute before it. */
const QUIET_MS = 35_000;

const openMatch = (rig: Rig, index: number): Promise<unknown> =>
  rig.answered(rig.discord.actions.run(rig.discord.world.addUser(`Player ${index}`), rig.channelFor(index), 'rps'));

/** Starts the bot, and sends it 20 commands a second from the moment that it is ready. */
async function restart(rig: Rig): Promise<Record<string, number>> {
  const startedAt = performance.now();
  await rig.launch('bot');
  const startUpMs = performance.now() - startedAt;
  await Promise.all(range(0, COMMANDS).map((index) => setTimeout(index * 50).then(() => openMatch(rig, index))));
  return {
    'Start-up, ms': startUpMs,
    'Peak memory, MB': (await rig.usage()).peakMb,
    'REST calls in the first 10 s': rig.requests,
    'Commands unanswered': rig.answers.filter((time) => time === undefined).length,
  };
}

export async function benchRestart(): Promise<void> {
  const rig = await Rig.create();
  await rig.launch('bot');
  const empty = await restart(rig);
  await pLimit(100).map(range(0, OPEN_MATCHES), (index) => openMatch(rig, index));
  await setTimeout(QUIET_MS);
  const full = await restart(rig);
  await rig.close();
  printTable(`A restart, and then ${COMMANDS} commands`, [
    ['Measure', 'No open match', '20,000 open', 'Ratio'],
    ...Object.entries(empty).map(([label, without]) => {
      const withMany = full[label] ?? 0;
      return [label, without.toFixed(0), withMany.toFixed(0), without > 0 ? ratio(withMany, without) : ''];
    }),
  ]);
}
