import { range } from '../../src/game/lists.js';
import { textOf } from '../../src/playground/fake-discord/message-rules.js';
import { median, millisecondsOf, percentile, printTable, ratio } from '../report.js';
import { newPair, type Pair, playAtFloor, playDuel } from './duel.js';
import { type Program, Rig } from './rig.js';

const DUELS = 1000;
const RUNS = 3;

type Figures = Record<'finished' | 'unanswered' | 'seconds' | 'perCpuSecond' | 'peakMb' | 'calls' | 'slowest', number>;

async function measure(rig: Rig, program: Program, play: (rig: Rig, pair: Pair) => Promise<void>): Promise<Figures> {
  await rig.launch(program);
  const pairs = range(0, DUELS).map((index) => newPair(rig, index, 2000));
  const before = await rig.usage();
  let finished = 0;
  const ms = await millisecondsOf(async () => {
    finished = (await Promise.allSettled(pairs.map((pair) => play(rig, pair)))).filter(
      ({ status }) => status === 'fulfilled',
    ).length;
  });
  const { cpuSeconds, peakMb } = await rig.usage();
  const times = rig.answers.filter((time) => time !== undefined);
  return {
    finished,
    unanswered: rig.answers.length - times.length,
    seconds: ms / 1000,
    perCpuSecond: rig.answers.length / (cpuSeconds - before.cpuSeconds),
    peakMb,
    calls: rig.requests / DUELS,
    slowest: percentile(times, 0.99),
  };
}

export async function benchCrowd(): Promise<void> {
  const runs: Record<Program, Figures>[] = [];
  for (const _run of range(0, RUNS)) {
    const rig = await Rig.create();
    runs.push({
      // The bot goes first, since it registers the command that the others are sent too.
      bot: await measure(rig, 'bot', playDuel),
      floor: await measure(rig, 'floor', playAtFloor),
      nineCalls: await measure(rig, 'nineCalls', playDuel),
    });
    await rig.close();
  }
  const row = (label: string, figure: keyof Figures, digits: number, summary = median): string[] => {
    const figureOf = (program: Program): string => summary(runs.map((run) => run[program][figure])).toFixed(digits);
    const ratiosOf = (program: Program): string => {
      const ratios = runs.map((run) => ratio(run[program][figure], run.floor[figure]));
      return summary === median ? ratios.sort((a, b) => Number(a) - Number(b)).join(', ') : '';
    };
    return [label, figureOf('floor'), figureOf('bot'), ratiosOf('bot'), figureOf('nineCalls'), ratiosOf('nineCalls')];
  };
  printTable(`${DUELS} simultaneous first-to-1 duels (median of ${RUNS} runs)`, [
    ['Measure', 'Floor', 'Bot', 'Ratio in each run', 'Nine calls', 'Ratio in each run'],
    row('Duels finished, in the worst run', 'finished', 0, (values) => Math.min(...values)),
    row('Unanswered at 3 s, in the worst run', 'unanswered', 0, (values) => Math.max(...values)),
    row('Seconds until all have finished', 'seconds', 1),
    row('Interactions per CPU-second', 'perCpuSecond', 0),
    row('Peak memory, MB', 'peakMb', 0),
    row('REST calls for one duel', 'calls', 2),
    row('99th percentile of time to answer, ms', 'slowest', 0),
  ]);
}

/** Far more commands in one instant than the bot will queue. */
export async function benchFlood(): Promise<void> {
  const rig = await Rig.create();
  const rows: (string | number)[][] = [];
  for (const program of ['bot', 'floor'] as const) {
    await rig.launch(program);
    const users = range(0, 2500).map((index) => rig.discord.world.addUser(`Flooder ${index}`));
    const flood = await Promise.all(
      users.map((user, index) => rig.answered(rig.discord.actions.run(user, rig.channelFor(index), 'rps'))),
    );
    const busy = flood.filter(({ original }) => original && textOf(original).includes('busy')).length;
    const unanswered = rig.answers.filter((time) => time === undefined).length;
    rows.push([program, flood.length - busy - unanswered, busy, unanswered]);
  }
  await rig.close();
  printTable('2,500 `/rps` commands in one instant', [
    ['Program', 'Served', 'Told "busy"', 'Unanswered at 3 s'],
    ...rows,
  ]);
}
