/** What messages call players, moves and rules. */

import type { MessageKey, Translator } from '../../src/discord/translator.js';
import { clip, isolated, isVisible, marked, oneLine, plain } from '../../src/discord/ui/user-text.js';
import { dotted } from '../../src/discord/ui/view.js';
import type { MatchTerms } from '../../src/game/match/match.js';
import { type ModeKind, modeRules } from '../../src/game/match/modes.js';
import type { Person, Seat } from '../../src/game/match/seat.js';
import { type MoveId, moveOf } from '../../src/game/rules/ruleset.js';
import { isBuiltIn, type MatchRules, rulesName, rulesOf } from '../../src/game/rules/rulesets.js';
import { characterName } from './characters.js';

const visibleName = ({ name, username }: Person): string => (isVisible(name) ? name : username);

/** For places that draw no markdown. */
export function rawName(t: Translator, seat: Seat | undefined): string {
  if (seat?.kind === 'person') return isolated(oneLine(visibleName(seat)));
  return seat?.kind === 'ai' ? characterName(t, seat.name) : t('match.former');
}

export const nameOf = (t: Translator, seat: Seat | undefined): string =>
  seat?.kind === 'person' ? plain(visibleName(seat)) : rawName(t, seat);

/** Short enough to share a button's label. */
export const buttonName = (t: Translator, seat: Seat | undefined): string => marked(clip(rawName(t, seat), 24));

const KINDS = {
  duel: 'duel',
  party: 'party',
  solo: 'solo',
  daily: 'puzzle',
  rung: 'ladder',
  bracket: 'bracket',
} as const;

export const kindName = (t: Translator, kind: ModeKind): string => t(`history.kinds.${KINDS[kind]}`);

/** A custom ruleset's words were typed by a user. */
export const wordOf = (rules: MatchRules, text: string): string => (isBuiltIn(rules) ? text : plain(text));

export const builtInMoveName = (t: Translator, id: MoveId): string => t(`moves.${id}` as MessageKey);

export const moveName = (t: Translator, rules: MatchRules, id: MoveId): string =>
  isBuiltIn(rules) ? builtInMoveName(t, id) : plain(moveOf(rules, id).name);

export function emojiOf(rules: MatchRules, id: MoveId): string | undefined {
  const { emoji } = moveOf(rulesOf(rules), id);
  return emoji && wordOf(rules, emoji);
}

/** "🪨 Rock" */
export const moveText = (t: Translator, rules: MatchRules, id: MoveId): string =>
  `${emojiOf(rules, id) ?? ''} ${moveName(t, rules, id)}`.trim();

/** "Paper wraps Rock" */
export function throwText(t: Translator, rules: MatchRules, winner: MoveId, loser: MoveId): string {
  if (isBuiltIn(rules)) return t(`throws.${winner}_${loser}` as MessageKey);
  const verb = moveOf(rules, winner).beats.find(({ id }) => id === loser)?.verb;
  const names = { winner: moveName(t, rules, winner), loser: moveName(t, rules, loser) };
  return verb ? t('match.throw', { ...names, verb: plain(verb) }) : t('match.beats', names);
}

export const rulesText = (rules: MatchRules): string | false => rules !== 'classic' && wordOf(rules, rulesName(rules));

/** A match's terms, or a tournament's, which have no mode. */
type Terms = Pick<MatchTerms, 'firstTo' | 'rules' | 'pace'> & Partial<Pick<MatchTerms, 'mode'>>;

/** What it takes to win. */
export function goalText(t: Translator, terms: Terms): string {
  return t('match.firstTo', { wins: terms.firstTo });
}

export const termsText = (t: Translator, terms: Terms): string =>
  dotted(goalText(t, terms), rulesText(terms.rules), terms.pace && t('match.slow'));

export const stakeText = (t: Translator, { title, mode }: MatchTerms): string | false =>
  !!title && !modeRules(mode).isInTournament && `🎯 ${t('match.stake', { stake: plain(title) })}`;
