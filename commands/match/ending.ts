/** How a match ended. */

import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, lines } from '../../src/discord/ui/view.js';
import { at } from '../../src/game/lists.js';
import { highlightsOf } from '../../src/game/match/highlights.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import { modeRules } from '../../src/game/match/modes.js';
import { isForfeit, matchOutcome } from '../../src/game/match/outcome.js';
import { predictability } from '../../src/game/match/predictability.js';
import { moveText, nameOf } from './names.js';
import { lastRound, pipsLine, type Side, scoreFor, strip } from './score.js';

export const colourFor = (match: EndedMatch, seat: number): number =>
  match.leaders.length === 0
    ? COLOURS.closed
    : { win: COLOURS.won, loss: COLOURS.lost, draw: COLOURS.closed }[matchOutcome(match, seat)];

/** The heading of a match that ended with no result. */
export function noResult(t: Translator, { mode: { kind }, reason, invited, seats, drops }: EndedMatch): string {
  const name = nameOf(t, invited);
  if (reason === 'declined') return `### ${t('match.declined', { name })}`;
  if (reason === 'strategy-failed') return lines(`### ${t('match.cancelled')}`, t('refusals.strategy-failed'));
  const unreached = drops?.flatMap((drop) => (drop.reason === 'unreached' ? nameOf(t, seats[drop.seat]) : [])) ?? [];
  if (reason !== 'expired')
    return lines(
      `### ${t('match.cancelled')}`,
      unreached.length > 0 && t('match.unreached', { names: t.list(unreached) }),
    );
  const hadLobby = modeRules({ kind }).isGroup;
  const unanswered = invited ? 'match.neverAnswered' : 'match.neverAccepted';
  const neverBegun = hadLobby ? 'match.neverStarted' : unanswered;
  const hasBegun = drops !== undefined || (!hadLobby && seats.length > 1);
  return lines(`### ${t('match.expired')}`, t(hasBegun ? 'match.unplayed' : neverBegun, { name }));
}

/** "Ann wins 2–1", and why, if the score alone does not say. */
function resultOf(t: Translator, match: EndedMatch): [result: string, why: string | false] {
  const { leaders, reason, seats, rounds } = match;
  const why =
    reason === 'round-limit'
      ? t('match.roundLimit', { rounds: rounds.length })
      : reason === 'timeout' && t('match.bothRanOut');
  if (leaders.length > 1) return [t('match.drawn', { score: scoreFor(match, 0) }), why];
  const winner = at(leaders, 0);
  const name = nameOf(t, seats[winner]);
  if (!isForfeit(match)) return [t('match.wins', { name, score: scoreFor(match, winner) }), why];
  const loser = { name: nameOf(t, seats[1 - winner]), score: scoreFor(match, 1 - winner) };
  return [t('match.winsByForfeit', { name }), t(reason === 'forfeit' ? 'match.gaveUp' : 'match.ranOut', loser)];
}

/** For a match between two. With `you`, it speaks to the player in that seat. */
export function headline(t: Translator, match: EndedMatch, you?: number): string {
  if (match.leaders.length === 0) return noResult(t, match);
  const [result, why] = resultOf(t, match);
  if (match.leaders.length > 1) return lines(`### 🤝 ${result}`, why);
  if (you === undefined) return lines(`### 🏆 ${result}`, why);
  return lines(match.leaders[0] === you ? `### 🏆 ${t('match.youWon')}` : `### ${t('match.youLost')}`, result, why);
}

export const finalRounds = (t: Translator, match: EndedMatch, side: Side): string | false =>
  match.rounds.length > 0 && lines(pipsLine(t, match, side), lastRound(t, match, side), strip(t, match, side));

/** One true thing about how a seat played. Only `master` judges whether it was more than luck. */
export function highlight(t: Translator, match: EndedMatch, seat: number): string | false {
  const other = match.seats[1 - seat];
  const judged = other?.kind === 'ai' && other.name === 'master' && match.rounds.length > 0 && predictability(match);
  if (judged && judged.verdict === 'favourite')
    return `🧠 ${t('solo.favourite', { ...judged, move: moveText(t, match.rules, judged.move) })}`;
  const [found] = highlightsOf(match, seat);
  const move = found?.move === undefined ? '' : moveText(t, match.rules, found.move);
  return lines(
    found && `🔍 ${t(`highlights.${found.kind}`, { count: found.count, move })}`,
    judged && `🧠 ${t(judged.verdict === 'too-few' ? 'solo.tooFew' : `solo.${judged.verdict}`, judged)}`,
  );
}
