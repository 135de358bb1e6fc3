/**
 * Judges one game from outside. It imports nothing of the bot's, and reads only what the players pressed, were shown
 * and were pinged, and the exports that they asked for at the end.
 */
const MINUTE = 60_000;
/** Presses of one step of the simulation reach the bot in any order. */
const TOGETHER_MS = 3000;

const isTurnPing = ({ text }) => /it's your pick in/.test(text);
const isCall = ({ text }) => /Press Play and pick/.test(text);
const isEnding = ({ text }) => !/your pick in|Press Play|Check in|challenges|Single elim|Posting/.test(text);
/** To find a ping that may have landed unseen, the bot posts this under the ping's nonce, and deletes it at once. */
const isPlaceholder = ({ text }) => text === '…';
const roundIn = (text) => Number(/Round (\d+)(?::| of| ·)/.exec(text)?.[1]);

/** Who ran out of time, in which round from 1, and the earliest time at which anything said so. */
function timeoutsOf(game) {
  return game.players.flatMap((player) => {
    const firstSaid = (pattern, own = false) =>
      game.seen.find(({ text, to }) => (!own || to === player.id) && pattern.test(text))?.at;
    const said = [firstSaid(new RegExp(`Out of time: .*${player.name}\\b`)), firstSaid(/You ran out of time/, true)];
    const { matches } = player.exported;
    const found = matches.flatMap(({ id, kind, reason, result, rounds, endedAt, opponents }, index) => {
      const hasPickedLast = game.presses.some(
        (press) => press.by === player.id && press.match === id && press.round === rounds.length + 1,
      );
      const isOwn =
        kind === 'party' ? said.some(Boolean) : reason === 'timeout' && (result !== 'win' || !hasPickedLast);
      const isSpared = game.isSlow && result === 'win' && opponents.length === 1 && kind !== 'solo';
      const at = Math.min(Date.parse(endedAt), ...said.filter(Boolean));
      const after = index > 0 ? Date.parse(matches[index - 1].endedAt) : 0;
      return isOwn && !isSpared ? { player, match: id, round: rounds.length + 1, at, after } : [];
    });
    const isSeated = game.command !== 'rps-party' || said.some(Boolean);
    const unplayed =
      isSeated && matches.length === 0 && !game.isSlow && !game.isTournament && firstSaid(/Nobody played/);
    return unplayed ? [{ player, round: 1, at: unplayed, after: 0 }] : found;
  });
}

/** The round cannot have begun before this. */
function earliestStart(game, { match, round, after }) {
  // Someone who was out by then may have pressed a button that was left behind.
  const hasPlayed = ({ exported }) =>
    exported.matches.some(({ id, rounds }) => id === match && rounds.length >= round - 1);
  const firstPicks = game.players
    .filter(hasPlayed)
    .map(({ id }) =>
      game.presses.find((press) => press.by === id && press.match === match && press.round === round - 1),
    );
  const start = game.presses.find(({ label }) => label === 'Accept' || label === 'Start');
  return Math.max(after, game.openedAt, ...[start, ...firstPicks].map((press) => press?.at ?? 0));
}

function turnOf(game, { player }) {
  const start = game.presses.find(({ label }) => label === 'Accept' || label === 'Start');
  if (game.isTournament || !start) return game.turnMs;
  const own = game.presses.filter(({ by }) => by === player.id);
  const wasAway =
    start.at - (own.findLast(({ at }) => at <= start.at + TOGETHER_MS)?.at ?? game.openedAt) > MINUTE + TOGETHER_MS;
  const hasPicked = own.some(({ at, round }) => round && at >= start.at - TOGETHER_MS);
  return wasAway && !hasPicked ? Math.max(game.turnMs, 5 * MINUTE) : game.turnMs;
}

function whyUnfair(game, timeout, downtimes) {
  const { player, round, at } = timeout;
  const from = earliestStart(game, timeout);
  const told = game.seen.filter(
    (seen) =>
      seen.at >= from &&
      seen.at <= at &&
      (seen.answers === player.id
        ? roundIn(seen.text) === round
        : seen.pings?.includes(player.id) && (isTurnPing(seen) || isCall(seen))),
  );
  const toldAt = game.isPrivate ? from : told[0]?.at;
  if (toldAt === undefined) return 'was never told';
  const lost = downtimes.reduce((sum, [down, up]) => sum + Math.max(0, Math.min(up, at) - Math.max(down, toldAt)), 0);
  if (at - toldAt - lost < turnOf(game, timeout)) return `had only ${at - toldAt - lost} ms`;
  const promised = Math.max(...told.map(({ text }) => Number(/runs out <t:(\d+)/.exec(text)?.[1] ?? 0) * 1000));
  return promised > at + 1000 ? 'was shown a later deadline' : undefined;
}

function postProblems(game) {
  const posts = game.seen.filter((seen) => seen.pings && !seen.answers && !isPlaceholder(seen));
  const problems = game.remaining.filter(isPlaceholder).map(() => 'a placeholder was left in the channel');
  const stageOf = (post) => {
    if (/started without you/.test(post.text)) return 0.5;
    if (isEnding(post)) return 3;
    if (isCall(post)) return /· Final/.test(post.text) ? 2 : 1;
    return /Check in/.test(post.text) ? 0 : undefined;
  };
  for (const [index, post] of posts.entries()) {
    const earlier = posts.slice(0, index);
    const stage = stageOf(post) ?? (isTurnPing(post) ? 2.5 : Infinity);
    if (earlier.some((other) => stageOf(other) > stage)) problems.push(`"${post.text}" came out of order`);
    const isSameTurn = (other) =>
      post.at - other.at < game.turnMs &&
      other.pings.some((user) => post.pings.includes(user)) &&
      !game.presses.some(({ at }) => at > other.at - TOGETHER_MS && at <= post.at);
    const isTwin = (other) => (isTurnPing(post) ? isTurnPing(other) && isSameTurn(other) : stageOf(other) === stage);
    const twin = earlier.find(isTwin);
    if (twin) problems.push(`"${post.text}" was posted twice, ${post.at - twin.at} ms after "${twin.text}"`);
  }
  return problems;
}

export function check(game, downtimes) {
  const timeouts = timeoutsOf(game);
  const unfair = timeouts.flatMap((timeout) => {
    const why = whyUnfair(game, timeout, downtimes);
    return why ? `${timeout.player.name} timed out in round ${timeout.round}, and ${why}` : [];
  });
  const unfinished = game.players.flatMap(({ name, exported }) =>
    exported.inPlay.length > 0 ? `${name}'s game never ended` : [],
  );
  return {
    timeouts: timeouts.length,
    problems: [...unfair, ...postProblems(game), ...unfinished].map((problem) => `${game.kind}: ${problem}`),
  };
}
