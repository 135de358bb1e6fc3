import type { Translator } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  notice,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { type EndedMatch, type Moves, PARTY_SIZE, pointsIn, roundLeaders, seatsStillIn } from '../../src/game/match.js';
import type { MatchView, OpenView } from '../../src/game/match-view.js';
import { type MoveId, moveIds } from '../../src/game/ruleset.js';
import { rulesOf } from '../../src/game/rulesets.js';
import { waitingParts } from '../rps/card.js';
import { colourFor, moveText, nameOf, noResult, rulesText } from '../rps/parts.js';
import { moveRows, pickedText, yourPickText } from '../rps/picker.js';
import { join, leave, start } from './buttons.js';

const ROUNDS_BUDGET = 2400;

export const titleOf = (t: Translator, { title }: { title?: string }): string =>
  title ? plain(title) : t('party.name');

/** Who went out of a round without picking, and why. */
export function dropsIn(t: Translator, { seats, drops = [] }: MatchView, round: number): string {
  const namesFor = (reason: 'timeout' | 'forfeit'): string[] =>
    drops.filter((drop) => drop.round === round && drop.reason === reason).map(({ seat }) => nameOf(t, seats[seat]));
  const line = (reason: 'timeout' | 'forfeit'): string | false =>
    namesFor(reason).length > 0 && t(`party.dropped.${reason}`, { names: namesFor(reason).join(', ') });
  return lines(line('timeout'), line('forfeit'));
}

/** One round's picks, grouped by move, the best first. */
export function partyRound(t: Translator, view: MatchView, round: Moves, index: number): string {
  const { rules, seats } = view;
  const ruleset = rulesOf(rules);
  const survivors = roundLeaders(ruleset, round);
  const isLevel = survivors.length === round.filter(Boolean).length;
  const groups = moveIds(ruleset)
    .map((move) => ({ move, first: round.indexOf(move), players: seats.filter((_, seat) => round[seat] === move) }))
    .filter(({ first }) => first >= 0)
    .sort((a, b) => pointsIn(ruleset, round, b.first) - pointsIn(ruleset, round, a.first));
  return lines(
    `**${dotted(t('match.round', { round: index + 1 }), isLevel && t('party.level'))}**`,
    ...groups.map(({ move, first, players }) => {
      const names = players.map((seat) => nameOf(t, seat)).join(', ');
      return `${survivors.includes(first) ? '✅' : '❌'} ${moveText(rules, move)}: ${names}`;
    }),
    dropsIn(t, view, index),
  );
}

/** As many of the latest rounds as fit. */
function partyRounds(t: Translator, view: MatchView): string {
  const shown: string[] = [];
  for (const [index, round] of [...view.rounds.entries()].reverse()) {
    const text = partyRound(t, view, round, index);
    if (shown.length > 0 && (shown.length === 8 || shown.join('').length + text.length > ROUNDS_BUDGET)) break;
    shown.unshift(text);
  }
  const hidden = view.rounds.length - shown.length;
  return lines(
    hidden > 0 && small(t('match.earlier', { rounds: hidden })),
    ...shown,
    dropsIn(t, view, view.rounds.length),
  );
}

export function partyHeadline(t: Translator, match: EndedMatch): string {
  const [name, ...others] = match.leaders.map((seat) => nameOf(t, match.seats[seat]));
  if (name === undefined) return noResult(t, match);
  if (others.length === 0) return `### 🏆 ${t('party.wins', { name })}`;
  return `### 🤝 ${t('party.shared', { names: t.list([name, ...others]) })}`;
}

function lobby(t: Translator, view: OpenView): View {
  const { id, seats } = view;
  const { min, max } = PARTY_SIZE;
  const names = seats.map((seat) => nameOf(t, seat));
  const host = t(seats.length < min ? 'party.host' : 'party.ready', { name: nameOf(t, seats[0]), min });
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(t, view)}`, t('party.invitation')),
    lines(`**${t('players', { count: seats.length, max })}**`, names.join(', ')),
    small(dotted(host, rulesText(view.rules), t('match.expires', { time: relativeTime(view.deadline) }))),
    row(
      button(t('buttons.join'), join.id(id), 'yes'),
      button(t('buttons.leave'), leave.id(id)),
      button(t('buttons.start'), start.id(id), 'main'),
    ),
  );
}

export function partyCard(t: Translator, view: MatchView): View {
  if (view.phase === 'waiting') return lobby(t, view);
  if (view.phase === 'over') {
    const note = dotted(titleOf(t, view), rulesText(view.rules));
    const colour = view.leaders.length > 0 ? COLOURS.gold : COLOURS.closed;
    return panel(colour, lines(partyHeadline(t, view), small(note)), partyRounds(t, view));
  }
  const status = dotted(
    t('match.round', { round: view.rounds.length + 1 }),
    t('party.stillIn', { count: seatsStillIn(view).length }),
    rulesText(view.rules),
  );
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(t, view)}`, small(status)),
    partyRounds(t, view),
    ...waitingParts(t, view),
  );
}

export function partyPicker(t: Translator, view: MatchView, seat: number, ownPick: MoveId | undefined): View {
  if (seat < 0) return notice(t('party.left'));
  const drop = view.drops?.find((found) => found.seat === seat);
  if (view.phase === 'over')
    return panel(colourFor(view, seat), partyHeadline(t, view), drop?.reason === 'timeout' && t('party.youRanOut'));
  if (view.phase === 'waiting') return notice(t('party.joined'));
  if (view.out.includes(seat))
    return panel(COLOURS.lost, lines(drop?.reason === 'timeout' && t('party.youRanOut'), t('party.out')));
  if (ownPick) return notice(pickedText(t, view, ownPick));
  const last = view.rounds.at(-1);
  return panel(
    COLOURS.open,
    last && partyRound(t, view, last, view.rounds.length - 1),
    lines(yourPickText(t, view), small(t('match.due', { time: relativeTime(view.deadline) }))),
    ...moveRows(view),
  );
}
