import type { Actor } from './actor.js';
import { type Stage, textOf } from './stage.js';

/** Opens a lobby, and gives the organiser's private answer. */
export const openRoyale = (organiser: Actor, options = {}) => organiser.run('rps-royale', options);

/** Everyone presses at once, on the newest message. `moves` has a letter for each player: R, P, S, or - to sit out. */
export function pickAll(stage: Stage, players: Actor[], moves: string) {
  const labels = { R: 'Rock', P: 'Paper', S: 'Scissors' };
  const presses = players.map((player, index) =>
    moves[index] in labels ? player.aim(labels[moves[index]], stage.card) : undefined,
  );
  return Promise.all(presses.map((press) => press?.()));
}

/** The first player opens it and starts it, after these first picks. */
export async function startRoyale(stage: Stage, players: Actor[], moves: string, options = {}) {
  await openRoyale(players[0], options);
  await pickAll(stage, players, moves);
  await players[0].press('Start');
}

/** The round's time, and then the second that it waits for picks on their way. */
export async function runOut(stage: Stage, seconds = 20) {
  await stage.pass(seconds * 1000);
  await stage.pass(1000);
}

export const screenOf = (stage: Stage) => textOf(stage.card);

export const royaleKeys = async ({ store }) =>
  (await store.list('')).filter((name) => /^(by-place\/\w+\/)?(in-)?royale|^opened/.test(name));

/**
 * Works out a classic royale from its picks alone, sharing no code with the bot. `rounds` has each round's picks, as
 * labels by player. It gives each round's counts, and every player's hearts at the end.
 */
export function recountRoyale(rounds: Map<unknown, string>[], startingHearts: number) {
  const beats = { Rock: 'Scissors', Paper: 'Rock', Scissors: 'Paper' };
  const hearts = new Map(rounds.flatMap((picks) => [...picks.keys()].map((player) => [player, startingHearts])));
  const counts = rounds.map((picks) => {
    const crowd = [...picks].filter(([player]) => hearts.get(player) > 0).map(([, move]) => move);
    const score = (move) =>
      crowd.filter((other) => beats[move] === other).length - crowd.filter((other) => beats[other] === move).length;
    const best = Math.max(...[...new Set(crowd)].map(score));
    for (const [player, had] of crowd.length > 0 ? hearts : [])
      if (had > 0 && !(picks.has(player) && score(picks.get(player)) === best)) hearts.set(player, had - 1);
    return Object.keys(beats).map((move) => crowd.filter((other) => other === move).length);
  });
  return { counts, hearts };
}
