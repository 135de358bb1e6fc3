import { textOf } from './stage.js';

/** Gives the bracket's message, or the sign-up if it did not start. */
export async function startTournament(host, players, options = {}) {
  await host.run('rps-tournament', { first_to: 1, ...options });
  const card = host.withButton('Join');
  await Promise.all(players.map((player) => player.press('Join', card)));
  await host.press('Start', card);
  return bracketOf(host.stage) ?? card;
}

export const bracketOf = (stage) =>
  stage.public.findLast((message) => /Single|Double|Round robin/.test(textOf(message)) && !message.command);
export const callsOf = (stage) =>
  stage.public.filter(
    (message) =>
      message.pings.length > 0 && !message.command && !/removed from|your pick|call for|field of/.test(textOf(message)),
  );

/** The pairs that the latest round's messages pinged, each in the order of `players`. */
export function pairsDue(stage, players) {
  const lines = callsOf(stage).flatMap((call) => textOf(call).split('\n'));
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
  await waitForBracket(stage);
}

/** Edits of the bracket are merged, so the last one comes a little later. */
export const waitForBracket = (stage) => stage.pass(3000);

export async function removePlayer(organiser, player, message?) {
  if (!message) await organiser.press('Manage');
  await organiser.press('Remove a player (organiser or managers)', message, [player.id]);
  return organiser.press('Confirm');
}
