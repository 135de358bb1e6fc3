/** A player's private message, where they pick their moves. */
import type { StoredMatch } from '../../src/app/matches/active-games.js';
import { shownProof } from '../../src/app/matches/proof.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  small,
  type View,
  withNote,
} from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { EndedMatch } from '../../src/game/match.js';
import { type OpenView, viewOf } from '../../src/game/match-view.js';
import type { MoveId } from '../../src/game/ruleset.js';
import { isBuiltIn, rulesOf } from '../../src/game/rulesets.js';
import { seatOf } from '../../src/game/seat.js';
import { partyPicker } from '../rps-party/views.js';
import { giveUp, move, soloMove } from './buttons.js';
import { colourFor, headline, moveText, recentRounds, scoreline, settlementText, termsText } from './parts.js';
import { soloView } from './solo.js';

/** The views get the part of a stored match that anyone may see, and this one player's pick. */
export function pickerOf(t: Translator, stored: StoredMatch, userId: string): View {
  const { match } = stored;
  const view = viewOf(match);
  const seat = seatOf(match.seats, userId);
  const ownPick = (match.phase !== 'over' && match.picks[seat]) || undefined;
  if (view.kind === 'party') return partyPicker(t, view, seat, ownPick);
  if (view.kind !== 'solo' && view.phase === 'over') return endedPicker(t, view, seat, stored);
  const picker =
    view.kind === 'solo' || view.phase === 'over'
      ? soloView(t, view, shownProof(stored), stored.resumes)
      : duelPicker(t, view, ownPick);
  const ignored = stored.opener === userId && view.rounds.length === 0 && stored.ignored;
  return ignored ? withNote(picker, ignored.map((option) => t('match.ignored', { option })).join(' ')) : picker;
}

function duelPicker(t: Translator, view: OpenView, ownPick: MoveId | undefined): View {
  const hasNoCard = view.kind === 'bracket';
  // A first picker says nothing that Accept would change, which saves an edit in every duel.
  const showsScore = hasNoCard || view.rounds.length > 0;
  const score =
    showsScore && lines(`### ${scoreline(t, view)}`, hasNoCard && small(termsText(t, view)), recentRounds(t, view, 1));
  if (ownPick) return panel(COLOURS.closed, score, pickedText(t, view, ownPick));
  const note = showsScore ? t('match.due', { time: relativeTime(view.deadline) }) : t('match.secret');
  return panel(
    COLOURS.open,
    score,
    lines(yourPickText(t, view), small(note)),
    ...moveRows(view),
    hasNoCard && row(button(t('buttons.forfeit'), giveUp.id(view.id))),
  );
}

function endedPicker(t: Translator, match: EndedMatch, seat: number, { settlement, outlooks }: StoredMatch): View {
  const outlook = outlooks?.[seat];
  const isByRemoval = match.reason === 'cancelled' && outlooks?.includes('removed');
  const isUndecided = match.leaders.length !== 1 && match.reason !== 'cancelled';
  const next =
    match.kind === 'bracket' &&
    lines(
      isByRemoval && outlook !== 'removed' && t('tournament.opponentRemoved'),
      outlook && t(`tournament.outlook.${outlook}`),
      settlementText(t, match, settlement),
      isUndecided && small(t('tournament.noWinner')),
    );
  return panel(colourFor(match, seat), headline(t, match), recentRounds(t, match, 1), next);
}

export const yourPickText = (t: Translator, { rounds }: OpenView): string =>
  `**${t('match.yourPick', { round: rounds.length + 1 })}**`;

export const pickedText = (t: Translator, { rules }: OpenView, ownPick: MoveId): string =>
  lines(`**${t('match.picked', { move: moveText(rules, ownPick) })}**`, small(t('match.secret')));

/** Discord rejects a whole message over a button emoji that it does not know, so an admin's go in the label. */
export function moveRows({ id, kind, rules, rounds }: OpenView): Part[] {
  const buttons = rulesOf(rules).moves.map(({ name, emoji }, position) => {
    const customId = (kind === 'solo' ? soloMove : move).id(id, rounds.length, position);
    if (isBuiltIn(rules)) return { ...button(name, customId, 'main'), emoji: { name: emoji } };
    const label = oneLine(`${emoji ?? ''} ${name}`);
    return button(label.length > 80 ? oneLine(name) : label, customId, 'main');
  });
  return chunks(buttons, 5).map((five) => row(...five));
}
