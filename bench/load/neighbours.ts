import { setTimeout } from 'node:timers/promises';
import { at, range } from '../../src/game/lists.js';
import type { Values } from '../../src/playground/fake-discord/actions.js';

import { median, percentile, printTable, ratio } from '../report.js';
import { newPair, playDuel } from './duel.js';
import { hasAnswer, Rig, showing } from './rig.js';

const BURST_PAUSE_MS = 500;
/** At a human pace, 1,000 rounds in one match after another would take ten minutes. */
const MATCHES_AT_ONCE = 5;

/** Times 100 duels' clicks, played while `nuisance` runs over and over. */
async function clickTimes(
  rig: Rig,
  nuisance?: () => Promise<unknown>,
): Promise<{ times: number[]; nuisances: number }> {
  let isPlaying = true;
  let nuisances = 0;
  const bothering = (async (): Promise<void> => {
    for (; nuisance && isPlaying; nuisances++) await nuisance();
  })();
  rig.answers = [];
  await Promise.all(range(0, 100).map((index) => playDuel(rig, newPair(rig, index, 2000))));
  isPlaying = false;
  await bothering;
  return { times: rig.answers.map((time) => time ?? Infinity), nuisances };
}

/** Whether slow work for one person delays the clicks of others. */
export async function benchNeighbours(): Promise<void> {
  const rig = await Rig.create();
  const { world, actions } = rig.discord;
  await rig.launch('bot');
  const channel = rig.channelFor(0);
  const run = async (
    path: string,
    values: Values,
    text: string,
    user = world.addUser('Busy'),
  ): Promise<ReturnType<typeof showing>> => {
    const interaction = actions.run(user, channel, path, values);
    return rig.until(interaction.channel, () => showing(text, interaction.original, ...interaction.followUps));
  };

  // Each of these has a full memory, which `master` must learn again for every match.
  const veterans = range(0, 12).map((index) => world.addUser(`Veteran ${index}`));
  await Promise.all(
    range(0, MATCHES_AT_ONCE)
      .flatMap(() => veterans)
      .map(async (user) => {
        for (let [rounds, move] = [0, 0]; rounds < 1000 / MATCHES_AT_ONCE; ) {
          const picker = await run('rps', { ai: 'master', first_to: 20 }, 'pick your move', user);
          for (; picker && showing('pick your move', picker); rounds++) {
            move = (move + 1 + Math.floor(Math.random() * 2)) % 3;
            await rig.press(user, picker, at(['Rock', 'Paper', 'Scissors'], move));
          }
        }
      }),
  );
  let turn = 0;
  /** One person sends a command 30 times at once, and waits for every result or refusal. */
  const burst = (path: string, values: Values, user = at(veterans, turn++ % veterans.length)): Promise<unknown> =>
    Promise.all(
      range(0, 30).map(() => {
        const interaction = actions.run(user, channel, path, values);
        return rig.until(channel, () => hasAnswer(interaction));
      }),
    ).then(() => setTimeout(BURST_PAUSE_MS));
  await clickTimes(rig);
  const cases = {
    Nothing: await clickTimes(rig),
    'Charts are drawn without pause': await clickTimes(rig, () =>
      run('rps-watch', { first: 'easy', second: 'mix', rounds: 100 }, 'rounds'),
    ),
    'Bursts of `/rps-watch master master rounds:1000`': await clickTimes(rig, () =>
      burst('rps-watch', { first: 'master', second: 'master', rounds: 1000 }, world.addUser('Busy')),
    ),
    'Bursts of `/rps-stats`': await clickTimes(rig, () => burst('rps-stats', {})),
    'Bursts of `/rps-me export`': await clickTimes(rig, () => burst('rps-me export', {})),
    '`master` relearns 1,000 rounds without pause': await clickTimes(rig, async () => {
      const user = at(veterans, turn++ % veterans.length);
      const picker = await run('rps', { ai: 'master' }, 'pick your move', user);
      const forfeit = picker && JSON.stringify(picker.components).match(/give-up:\d+/)?.[0];
      if (!picker || !forfeit) return;
      const asked = await rig.answered(actions.press(user, picker, forfeit));
      if (asked.original) await rig.press(user, asked.original, 'Confirm');
    }),
  };
  await rig.close();
  printTable("Time to answer the clicks of 100 duels, beside someone else's slow work", [
    ['Meanwhile', 'Times done', 'Median, ms', 'Ratio', '99th percentile, ms'],
    ...Object.entries(cases).map(([label, { times, nuisances }]) => [
      label,
      nuisances,
      median(times).toFixed(1),
      ratio(median(times), median(cases.Nothing.times)),
      percentile(times, 0.99).toFixed(1),
    ]),
  ]);
}
