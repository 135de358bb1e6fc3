import { setTimeout } from 'node:timers/promises';
import { printTable, ratio } from '../report.js';
import { newPair, playAtFloor, playDuel } from './duel.js';
import { hasAnswer, Rig } from './rig.js';

const QUIET_MS = 100_000;

/** Plays a duel and asks for stats, which come with a picture if pictures are on. Returns memory then, and later. */
async function measure(program: 'bot' | 'floor', settings = {}): Promise<[busy: number, atRest: number]> {
  const rig = await Rig.create();
  // The floor registers no commands, so the bot does that for it.
  await rig.launch('bot', settings);
  const pair = newPair(rig, 0, 0);
  if (program === 'floor') {
    await rig.launch('floor');
    await playAtFloor(rig, pair);
  } else {
    await playDuel(rig, pair);
    const asked = rig.discord.actions.run(pair.players[0], rig.channelFor(0), 'rps-stats');
    await rig.until(asked.channel, () => hasAnswer(asked));
  }
  const busy = rig.residentMb();
  await setTimeout(QUIET_MS);
  const atRest = rig.residentMb();
  await rig.close();
  return [busy, atRest];
}

export async function benchAtRest(): Promise<void> {
  const [floor, off, on] = await Promise.all([measure('floor'), measure('bot', { PICTURES: 'off' }), measure('bot')]);
  const row = (label: string, [busy, atRest]: [number, number]): string[] => [
    label,
    busy.toFixed(0),
    atRest.toFixed(0),
    ratio(atRest, floor[1]),
  ];
  printTable('Resident memory, MB', [
    ['Program', 'Just after a duel and stats', `After ${QUIET_MS / 1000} quiet seconds`, 'Ratio at rest'],
    row('Floor', floor),
    row('`PICTURES=off`', off),
    row('Pictures on', on),
  ]);
}
