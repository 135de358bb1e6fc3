import { setTimeout } from 'node:timers/promises';
import { at, range } from '../../src/game/lists.js';
import { median, printTable, ratio } from '../report.js';
import { newPair, playDuel } from './duel.js';
import { BOTS, type Program, Rig } from './rig.js';

const RUNS = 3;
/** New duels a second, at a rate that every program holds, and for how long. */
const STEADY = { rate: 50, seconds: 20 };
/** The bot holds a rate if it turns nobody away and its median answer is within this. */
const BRISK_MS = 500;
const RATE_STEP = 25;

type Figures = Record<
  'admitted' | 'unfinished' | 'unanswered' | 'perCpuSecond' | 'peakMb' | 'calls' | 'answerMs' | 'duelSeconds',
  number
>;

/** A fresh process on a fresh store. A few seconds of play come first, so that its code is compiled. */
async function measure(program: Program, { rate, seconds }: typeof STEADY): Promise<Figures> {
  const rig = await Rig.create();
  // The bot registers the command that the bare client is sent.
  if (program === 'nineCalls') await rig.launch('bot');
  await rig.launch(program);
  let lengths: number[] = [];
  const timedDuel = async (index: number): Promise<boolean> => {
    const startedAt = performance.now();
    const isPlayed = await playDuel(rig, newPair(rig, index, 2000));
    if (isPlayed) lengths.push((performance.now() - startedAt) / 1000);
    return isPlayed;
  };
  const arrive = (perSecond: number, duels: number): Promise<PromiseSettledResult<boolean>[]> =>
    Promise.allSettled(
      range(0, duels).map((index) => setTimeout((1000 * index) / perSecond).then(() => timedDuel(index))),
    );
  await arrive(STEADY.rate, 4 * STEADY.rate);
  Object.assign(rig, { answers: [], requests: 0 });
  lengths = [];
  const before = await rig.usage();
  const duels = await arrive(rate, rate * seconds);
  const { cpuSeconds, peakMb } = await rig.usage();
  await rig.close();
  const busy = duels.filter((duel) => duel.status === 'fulfilled' && !duel.value).length;
  return {
    admitted: (duels.length - busy) / seconds,
    unfinished: duels.filter(({ status }) => status === 'rejected').length,
    unanswered: rig.answers.filter((time) => time === undefined).length,
    perCpuSecond: rig.answers.length / (cpuSeconds - before.cpuSeconds),
    peakMb,
    duelSeconds: median(lengths),
    calls: (rig.requests - busy) / (duels.length - busy),
    answerMs: median(rig.answers.map((time) => time ?? Infinity)),
  };
}

export async function benchCrowd(): Promise<void> {
  const programs: Program[] = ['nineCalls', ...BOTS];
  const runs: Figures[][] = programs.map(() => []);
  for (const _run of range(0, RUNS))
    for (const [index, program] of programs.entries()) at(runs, index).push(await measure(program, STEADY));
  const rowOf = (program: Program, index: number): string[] => {
    const figure = (name: keyof Figures, digits = 0): string =>
      median(at(runs, index).map((run) => run[name])).toFixed(digits);
    const ratios = (name: keyof Figures): string =>
      at(runs, index)
        .map((run, number) => ratio(run[name], at(at(runs, 0), number)[name]))
        .sort()
        .join(', ');
    return [
      program,
      figure('perCpuSecond'),
      ratios('perCpuSecond'),
      figure('peakMb'),
      ratios('peakMb'),
      figure('calls', 2),
      figure('answerMs'),
    ];
  };
  printTable(`${STEADY.rate} new duels a second (median of ${RUNS} runs)`, [
    [
      'Program',
      'Interactions per CPU-second',
      'Ratio in each run',
      'Peak memory, MB',
      'Ratio in each run',
      'Calls a duel',
      'Median answer, ms',
    ],
    ...programs.map(rowOf),
  ]);
}

/** Raises the rate until the bot no longer holds it, and then offers twice the last that it held. */
export async function benchOverload(): Promise<void> {
  const rows: (string | number)[][] = [];
  const offer = async (program: Program, rate: number): Promise<boolean> => {
    const { admitted, unfinished, unanswered, calls, answerMs, duelSeconds } = await measure(program, {
      rate,
      seconds: 12,
    });
    rows.push([
      program,
      rate,
      admitted.toFixed(0),
      calls.toFixed(1),
      answerMs.toFixed(0),
      duelSeconds.toFixed(1),
      unanswered + unfinished,
    ]);
    return admitted > 0.98 * rate && answerMs < BRISK_MS;
  };
  let held = STEADY.rate;
  while (await offer('bot', held + RATE_STEP)) held += RATE_STEP;
  for (const program of BOTS) await offer(program, 2 * held);
  printTable('More duels than the machine can hold', [
    [
      'Program',
      'Offered a second',
      'Admitted',
      'Calls a duel',
      'Median answer, ms',
      'Median duel, s',
      'Unanswered or unfinished',
    ],
    ...rows,
  ]);
}
