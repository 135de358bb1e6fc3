import { textOf } from './stage.js';

export async function startTournament(host, players, options = {}) {
  await host.run('rps-tournament', { first_to: 1, ...options });
  const card = host.withButton('Join');
  await Promise.all(players.map((player) => player.press('Join', card)));
  await host.press('Start', card);
  return card;
}

export const bracketOf = (stage) =>
  stage.public.findLast((message) => /Single|Double|Round robin/.test(textOf(message)) && !message.command);
export const callsOf = (stage) => stage.public.filter(({ pings, command }) => pings.length > 0 && !command);

/** The pairs that the latest round's message pinged, each in the order of `players`. */
export function pairsDue(stage, players) {
  const lines = textOf(callsOf(stage).at(-1)).split('\n');
  return lines.filter((line) => line.includes(' vs ')).map((line) => players.filter(({ id }) => line.includes(id)));
}

export async function playGame(stage, player, move) {
  const call = callsOf(stage).at(-1);
  await player.press('Play', call);
  await player.press(move, player.private);
}

/** Plays every round to the end. In each game, whoever comes first in `players` wins. */
export async function playToTheEnd(stage, players) {
  for (let pairs = pairsDue(stage, players); pairs.length > 0; pairs = pairsDue(stage, players)) {
    await Promise.all(
      pairs.flatMap(([winner, loser]) => [playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]),
    );
  }
}
