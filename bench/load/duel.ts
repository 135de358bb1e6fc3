import { setTimeout } from 'node:timers/promises';
import { seededRandom } from '../../src/game/random.js';
import type { Interaction } from '../../src/playground/fake-discord/interactions.js';
import type { Channel, User } from '../../src/playground/fake-discord/world.js';
import { millisecondsOf } from '../report.js';
import { type Rig, showing } from './rig.js';

export interface Pair {
  index: number;
  players: [User, User];
  channel: Channel;
  /** The longest pause before each action. */
  thinkMs: number;
}

export const newPair = (rig: Rig, index: number, thinkMs: number): Pair => ({
  index,
  channel: rig.newChannelFor(index),
  players: [rig.discord.world.addUser(`First ${index}`), rig.discord.world.addUser(`Second ${index}`)],
  thinkMs,
});

/** The same pauses for the bot and for the floor. */
function thinking({ index, thinkMs }: Pair): () => Promise<void> | undefined {
  const random = seededRandom(index);
  return () => (thinkMs > 0 ? setTimeout(random() * thinkMs) : undefined);
}

/** A duel in which only the deciding pick is left. It gives the time until the other player's picker shows the result. */
export type LastPick = () => Promise<number>;

/** Challenge, accept, and the first pick. Undefined if the bot was too busy to open the duel. */
export async function beginDuel(rig: Rig, pair: Pair): Promise<LastPick | undefined> {
  const { actions, world } = rig.discord;
  const [first, second] = pair.players;
  const think = thinking(pair);
  const messageOf = (interaction: Interaction, text: string): ReturnType<typeof showing> =>
    showing(text, interaction.original, ...interaction.followUps);

  await think();
  const opened = await rig.answered(actions.run(first, pair.channel, 'rps', { opponent: second.id, first_to: 1 }));
  const card = await rig.until(opened.channel, () => messageOf(opened, 'challenges') ?? messageOf(opened, 'busy'));
  if (showing('busy', card)) return undefined;
  await think();
  const accepted = await rig.press(second, card, 'Accept');
  await think();
  const firstPicker = await rig.until(opened.channel, () => messageOf(opened, 'pick your move'));
  await rig.press(first, firstPicker, 'Paper');
  const secondPicker = await rig.until(accepted.channel, () => messageOf(accepted, 'pick your move'));
  return async () => {
    await think();
    const ms = await millisecondsOf(() =>
      Promise.all([
        rig.press(second, secondPicker, 'Rock'),
        rig.until(opened.channel, () => showing('wins 1–0', firstPicker)),
      ]),
    );
    await rig.until(opened.channel, () => showing('wins 1–0', card));
    for (const message of [card, firstPicker, secondPicker]) world.remove(message);
    return ms;
  };
}

/** Resolves once the card shows the winner. It gives false if the bot was too busy to open the duel. */
export async function playDuel(rig: Rig, pair: Pair): Promise<boolean> {
  const lastPick = await beginDuel(rig, pair);
  await lastPick?.();
  return !!lastPick;
}

/** The floor has no game, so it gets a command and three button presses with the same pauses. */
export async function playAtFloor(rig: Rig, pair: Pair): Promise<void> {
  const { actions } = rig.discord;
  const [first, second] = pair.players;
  const think = thinking(pair);
  await think();
  const { original } = await rig.answered(
    actions.run(first, pair.channel, 'rps', { opponent: second.id, first_to: 1 }),
  );
  if (!original) throw new Error('The floor did not answer.');
  const button = {
    type: 1,
    components: [{ type: 2, style: 1, label: 'Rock', custom_id: 'x' }],
  } as (typeof original.components)[number];
  for (const _press of [1, 2, 3]) {
    await think();
    await rig.answered(actions.press(first, original, 'x', undefined, { components: [button] }));
  }
}
