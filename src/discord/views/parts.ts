/** The pieces that match messages are made of. Views take a `MatchView`, which cannot hold an unrevealed pick. */
import { at, chunks } from '../../game/lists.js';
import { type EndedMatch, type Moves, roundLeaders, roundsWon } from '../../game/match.js';
import type { MatchView, OpenView } from '../../game/match-view.js';
import { type MoveId, moveOf, verbFor } from '../../game/ruleset.js';
import { isBuiltIn, type MatchRules, rulesName, rulesOf } from '../../game/rulesets.js';
import type { Seat } from '../../game/seat.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, lines, type Part, row, small } from '../message.js';
import { oneLine, plain } from '../plain.js';

const ROUNDS_SHOWN = 6;

export const dotted = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join(' · ');

/** For places that draw no markdown. */
export function rawName(seat: Seat | undefined): string {
  if (seat?.kind === 'person') return oneLine(seat.name);
  return seat?.kind === 'ai' ? words.match.namedBot(seat.name) : words.match.former;
}

export function nameOf(seat: Seat | undefined): string {
  if (seat?.kind === 'person') return plain(seat.name);
  return seat?.kind === 'ai' ? words.match.bot : words.match.former;
}

/** A custom ruleset's words were typed by a user. */
export const wordOf = (rules: MatchRules, text: string): string => (isBuiltIn(rules) ? text : plain(text));

export const emojiOf = (rules: MatchRules, id: MoveId): string => {
  const { emoji } = moveOf(rulesOf(rules), id);
  return emoji ? `${wordOf(rules, emoji)} ` : '';
};

export const moveText = (rules: MatchRules, id: MoveId): string =>
  emojiOf(rules, id) + wordOf(rules, moveOf(rulesOf(rules), id).name);

export const rulesText = (rules: MatchRules): string | false => rules !== 'classic' && wordOf(rules, rulesName(rules));

export function termsText({ firstTo, rules, seats }: Pick<MatchView, 'firstTo' | 'rules' | 'seats'>): string {
  const ai = seats.find(({ kind }) => kind === 'ai');
  return dotted(words.match.firstTo(firstTo), ai && rawName(ai), rulesText(rules));
}

export const scoreFor = (view: MatchView, seat: number): string =>
  `${roundsWon(view, seat)}–${roundsWon(view, 1 - seat)}`;

export const scoreline = (view: MatchView): string =>
  `${nameOf(view.seats[0])} ${scoreFor(view, 0)} ${nameOf(view.seats[1])}`;

export function roundLine({ rules, seats }: MatchView, round: Moves, index: number): string {
  const [winner = 0, level] = roundLeaders(rulesOf(rules), round);
  const [won, lost] = [winner, 1 - winner].map((seat) => moveOf(rulesOf(rules), round[seat] ?? ''));
  if (!won || !lost || level !== undefined) {
    return `**${index + 1}** · ${emojiOf(rules, round[0] ?? '')}${words.match.bothPicked(wordOf(rules, won?.name ?? ''))}`;
  }
  const sentence = wordOf(rules, `${won.name} ${verbFor(won, lost)} ${lost.name}`);
  return `**${index + 1}** · ${emojiOf(rules, won.id)}${sentence} · **${nameOf(seats[winner])}**`;
}

export function recentRounds(view: MatchView, shown = ROUNDS_SHOWN): string {
  const hidden = Math.max(0, view.rounds.length - shown);
  return lines(
    hidden > 0 && shown > 1 && small(words.match.earlier(hidden)),
    ...view.rounds.slice(hidden).map((round, index) => roundLine(view, round, hidden + index)),
  );
}

/** The heading of a match that ended with no result. */
export function noResult({ reason, invited }: EndedMatch): string {
  if (reason === 'declined') return `### ${words.match.declined(nameOf(invited))}`;
  return reason === 'expired'
    ? lines(`### ${words.match.expired}`, words.match.unplayed)
    : `### ${words.match.cancelled}`;
}

/** How a match between two ended. */
export function headline(match: EndedMatch): string {
  const { leaders, reason, seats, rounds } = match;
  if (leaders.length === 0) return noResult(match);
  const why = reason === 'round-limit' && words.match.roundLimit(rounds.length);
  if (leaders.length > 1)
    return lines(`### 🤝 ${words.match.drawn(scoreFor(match, 0))}`, why || words.match.bothRanOut);
  const winner = at(leaders, 0);
  const [name, loser] = [nameOf(seats[winner]), nameOf(seats[1 - winner])];
  if (reason === 'score' || why) return lines(`### 🏆 ${words.match.wins(name, scoreFor(match, winner))}`, why);
  const how = reason === 'forfeit' ? words.match.gaveUp : words.match.ranOut;
  return lines(`### 🏆 ${words.match.winsByForfeit(name)}`, how(loser, scoreFor(match, 1 - winner)));
}

/** Discord rejects a whole message over a button emoji that it does not know, so an admin's go in the label. */
export function moveRows({ id, kind, rules, rounds }: OpenView): Part[] {
  const buttons = rulesOf(rules).moves.map(({ name, emoji }, position) => {
    const customId = controlId(kind === 'solo' ? 'solo-move' : 'move', id, rounds.length, position);
    if (isBuiltIn(rules)) return { ...button(name, customId, 'main'), emoji: { name: emoji } };
    const label = oneLine(`${emoji ?? ''} ${name}`);
    return button(label.length > 80 ? oneLine(name) : label, customId, 'main');
  });
  return chunks(buttons, 5).map((five) => row(...five));
}
