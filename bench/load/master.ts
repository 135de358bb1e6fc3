import pLimit from 'p-limit';
import { at, range } from '../../src/game/lists.js';
import { percentile, printTable, ratio } from '../report.js';
import { Rig, showing } from './rig.js';

const ROUNDS = 15;
const CLICKS_AT_ONCE = 20;
const MOVES = ['Rock', 'Paper', 'Scissors'];

interface Cost {
  cpuMs: number;
  slowestMs: number;
  peakMb: number;
}

/** Everyone plays a round before anyone plays the next, which is the worst order for a cache. */
async function costOfAClick(players: number): Promise<Cost> {
  const rig = await Rig.create();
  const { world, actions } = rig.discord;
  const limit = pLimit(CLICKS_AT_ONCE);
  await rig.launch('bot');
  const matches = await limit.map(range(0, players), async (index) => {
    const user = world.addUser(`Player ${index}`);
    const command = actions.run(user, rig.channelFor(index), 'rps', { ai: 'master', first_to: 20 });
    return { user, picker: await rig.until(command.channel, () => showing('pick your move', command.original)) };
  });
  const before = await rig.usage();
  for (const _round of range(0, ROUNDS))
    await limit.map(matches, ({ user, picker }) => rig.press(user, picker, at(MOVES, Math.floor(Math.random() * 3))));
  const { cpuSeconds, peakMb } = await rig.usage();
  const times = rig.answers.map((time) => time ?? Infinity);
  await rig.close();
  return {
    cpuMs: (1000 * (cpuSeconds - before.cpuSeconds)) / times.length,
    slowestMs: percentile(times, 0.99),
    peakMb,
  };
}

export async function benchManyAgainstMaster(): Promise<void> {
  const [few, many] = [await costOfAClick(60), await costOfAClick(1000)];
  const row = (label: string, key: keyof Cost): string[] => [
    label,
    few[key].toFixed(1),
    many[key].toFixed(1),
    ratio(many[key], few[key]),
  ];
  printTable('Matches against `master` at the same time', [
    ['Measure', '60 players', '1,000 players', 'Ratio'],
    row('CPU ms a click', 'cpuMs'),
    row('99th percentile of time to answer, ms', 'slowestMs'),
    row('Peak memory, MB', 'peakMb'),
  ]);
}
