/** The pieces that match messages are made of. Views take a `MatchView`, which cannot hold an unrevealed pick. */
import type { Settlement } from '../../src/app/matches/active-games.js';
import type { Translator } from '../../src/discord/translator.js';
import { isolated, isVisible, oneLine, plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, dotted, lines, small } from '../../src/discord/ui/view.js';
import { at } from '../../src/game/lists.js';
import { type EndedMatch, isForfeit, type Moves, matchOutcome, roundLeaders, roundsWon } from '../../src/game/match.js';
import type { MatchView } from '../../src/game/match-view.js';
import { PROVISIONAL_MATCHES } from '../../src/game/rating.js';
import { type MoveId, moveOf } from '../../src/game/ruleset.js';
import { isBuiltIn, type MatchRules, rulesName, rulesOf } from '../../src/game/rulesets.js';
import { DAILY_MATCHES } from '../../src/game/season-stats.js';
import type { Person, Seat } from '../../src/game/seat.js';

const ROUNDS_SHOWN = 6;

const visibleName = ({ name, username }: Person): string => (isVisible(name) ? name : username);

/** For places that draw no markdown. */
export function rawName(t: Translator, seat: Seat | undefined): string {
  if (seat?.kind === 'person') return isolated(oneLine(visibleName(seat)));
  return seat?.kind === 'ai' ? t('match.namedBot', { name: seat.name }) : t('match.former');
}

export function nameOf(t: Translator, seat: Seat | undefined): string {
  if (seat?.kind === 'person') return plain(visibleName(seat));
  return t(seat?.kind === 'ai' ? 'match.bot' : 'match.former');
}

/** The same, but it says which AI. */
export const fullName = (t: Translator, seat: Seat | undefined): string =>
  (seat?.kind === 'ai' ? rawName : nameOf)(t, seat);

/** A custom ruleset's words were typed by a user. */
export const wordOf = (rules: MatchRules, text: string): string => (isBuiltIn(rules) ? text : plain(text));

export const emojiOf = (rules: MatchRules, id: MoveId): string => {
  const { emoji } = moveOf(rulesOf(rules), id);
  return emoji ? `${wordOf(rules, emoji)} ` : '';
};

export const moveText = (rules: MatchRules, id: MoveId): string =>
  emojiOf(rules, id) + wordOf(rules, moveOf(rulesOf(rules), id).name);

export const rulesText = (rules: MatchRules): string | false => rules !== 'classic' && wordOf(rules, rulesName(rules));

export function termsText(
  t: Translator,
  { firstTo, rules, seats }: Pick<MatchView, 'firstTo' | 'rules' | 'seats'>,
): string {
  const ai = seats.find(({ kind }) => kind === 'ai');
  return dotted(t('match.firstTo', { wins: firstTo }), ai && rawName(t, ai), rulesText(rules));
}

export const scoreFor = (view: MatchView, seat: number): string =>
  `${roundsWon(view, seat)}–${roundsWon(view, 1 - seat)}`;

export const scoreline = (t: Translator, view: MatchView): string =>
  `${nameOf(t, view.seats[0])} ${scoreFor(view, 0)} ${nameOf(t, view.seats[1])}`;

export const colourFor = (match: EndedMatch, seat: number): number =>
  match.leaders.length === 0
    ? COLOURS.closed
    : { win: COLOURS.won, loss: COLOURS.lost, draw: COLOURS.closed }[matchOutcome(match, seat)];

export function roundLine(t: Translator, { rules, seats }: MatchView, round: Moves, index: number): string {
  const [winner = 0, level] = roundLeaders(rulesOf(rules), round);
  const [won, lost] = [winner, 1 - winner].map((seat) => moveOf(rulesOf(rules), round[seat] ?? ''));
  if (!won || !lost || level !== undefined) {
    const move = wordOf(rules, won?.name ?? '');
    return `**${index + 1}** · ${emojiOf(rules, round[0] ?? '')}${t('match.bothPicked', { move })}`;
  }
  const verb = won.beats.find(({ id }) => id === lost.id)?.verb ?? t('match.beats');
  const sentence = t('match.throw', {
    winner: wordOf(rules, won.name),
    verb: wordOf(rules, verb),
    loser: wordOf(rules, lost.name),
  });
  return `**${index + 1}** · ${emojiOf(rules, won.id)}${sentence} · **${nameOf(t, seats[winner])}**`;
}

export function recentRounds(t: Translator, view: MatchView, shown = ROUNDS_SHOWN): string {
  const hidden = Math.max(0, view.rounds.length - shown);
  return lines(
    hidden > 0 && shown > 1 && small(t('match.earlier', { rounds: hidden })),
    ...view.rounds.slice(hidden).map((round, index) => roundLine(t, view, round, hidden + index)),
  );
}

/** The heading of a match that ended with no result. */
export function noResult(t: Translator, { kind, reason, invited, seats, drops }: EndedMatch): string {
  const name = nameOf(t, invited);
  if (reason === 'declined') return `### ${t('match.declined', { name })}`;
  if (reason !== 'expired') return `### ${t('match.cancelled')}`;
  const neverBegun = kind === 'party' ? 'match.neverStarted' : invited ? 'match.neverAnswered' : 'match.neverAccepted';
  const hasBegun = drops !== undefined || (kind !== 'party' && seats.length > 1);
  return lines(`### ${t('match.expired')}`, t(hasBegun ? 'match.unplayed' : neverBegun, { name }));
}

/** How a match between two ended. */
export function headline(t: Translator, match: EndedMatch): string {
  const { leaders, reason, seats, rounds } = match;
  if (leaders.length === 0) return noResult(t, match);
  const why =
    reason === 'round-limit'
      ? t('match.roundLimit', { rounds: rounds.length })
      : reason === 'timeout' && t('match.bothRanOut');
  if (leaders.length > 1) return lines(`### 🤝 ${t('match.drawn', { score: scoreFor(match, 0) })}`, why);
  const winner = at(leaders, 0);
  const name = nameOf(t, seats[winner]);
  if (!isForfeit(match)) return lines(`### 🏆 ${t('match.wins', { name, score: scoreFor(match, winner) })}`, why);
  const loser = { name: nameOf(t, seats[1 - winner]), score: scoreFor(match, 1 - winner) };
  return lines(
    `### 🏆 ${t('match.winsByForfeit', { name })}`,
    t(reason === 'forfeit' ? 'match.gaveUp' : 'match.ranOut', loser),
  );
}

export const ratingText = (value: number, provisional: boolean): string => `${value}${provisional ? '?' : ''}`;

export const provisionalNote = (t: Translator): string => t('board.provisional', { matches: PROVISIONAL_MATCHES });

export function settlementText(
  t: Translator,
  { seats }: EndedMatch,
  settlement: Settlement | undefined,
): string | undefined {
  if (!settlement) return undefined;
  const { ratings, counted, unrated = counted ? 'custom' : 'daily' } = settlement;
  if (!ratings) return unratedText(t, unrated);
  const changes = ratings.map(
    (rating, seat) =>
      rating !== null &&
      t('match.rating', {
        name: nameOf(t, seats[seat]),
        rating: ratingText(rating.after, rating.provisional),
        change: t.signed(rating.after - rating.before),
      }),
  );
  if (!changes.some(Boolean)) return undefined;
  return lines(small(dotted(...changes)), ratings.some((rating) => rating?.provisional) && small(provisionalNote(t)));
}

export const unratedText = (t: Translator, why: NonNullable<Settlement['unrated']> | 'custom' | 'daily'): string =>
  small(t(`match.unrated.${why}`, { limit: DAILY_MATCHES }));
