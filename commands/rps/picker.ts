/** A player's private message, where they pick their moves. */

import type { StoredMatch } from '../../src/app/games/active-games.js';
import { sealedHash } from '../../src/app/matches/proof.js';
import { drawnFrom } from '../../src/discord/delivery/shown.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine } from '../../src/discord/ui/user-text.js';
import {
  type Button,
  bold,
  button,
  COLOURS,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  rowOf,
  small,
  type View,
  withNote,
} from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { EndedMatch } from '../../src/game/match.js';
import type { OpenView } from '../../src/game/match-view.js';
import type { MoveId } from '../../src/game/ruleset.js';
import { isBuiltIn, rulesOf } from '../../src/game/rulesets.js';
import { seatOf } from '../../src/game/seat.js';
import { puzzleMove } from '../rps-daily/buttons.js';
import { puzzleView } from '../rps-daily/views.js';
import { rungEnding, rungView } from '../rps-ladder/views.js';
import { partyPicker } from '../rps-party/views.js';
import { giveUp, move, showRules, soloMove } from './buttons.js';
import { clockText, pingPromise, viewFor } from './card.js';
import { colourFor, finalRounds, headline, highlight } from './ending.js';
import { builtInMoveName, moveText, stakeText } from './names.js';
import { nextSteps, playBot } from './new-match-buttons.js';
import { settlementText } from './ratings.js';
import { rematch } from './rematch-buttons.js';
import { answerChallenge } from './resume.js';
import { scoreboard } from './score.js';
import { endedSoloView, soloView } from './solo.js';

export const pickerOf = (t: Translator, stored: StoredMatch, userId: string): View =>
  drawnFrom(stored, pickerView(t, stored, userId));

/** The views get the part of a stored match that anyone may see, and this one player's pick. */
function pickerView(t: Translator, stored: StoredMatch, userId: string): View {
  const { match } = stored;
  const view = viewFor(stored, userId);
  const seat = seatOf(match.seats, userId);
  const ownPick = (match.phase !== 'over' && match.picks[seat]) || undefined;
  if (view.kind === 'party') return partyPicker(t, view, seat, ownPick);
  if (stored.daily) return puzzleView(t, view, stored.daily, stored.shared);
  if (view.ladder) return view.phase === 'over' ? rungEnding(t, view) : rungView(t, view, sealedHash(stored));
  if (view.phase === 'over')
    return view.kind === 'solo' ? endedSoloView(t, view, stored.shared) : endedPicker(t, view, seat, stored);
  const picker =
    view.kind === 'solo' ? soloView(t, view, sealedHash(stored), stored.resumes) : duelPicker(t, view, seat, ownPick);
  const ignored = stored.opener === userId && view.rounds.length === 0 && stored.ignored;
  return ignored ? withNote(picker, ignored.map((option) => t('match.ignored', { option })).join(' ')) : picker;
}

const duelPicker = (t: Translator, view: OpenView, seat: number, ownPick: MoveId | undefined): View =>
  panel(
    ownPick ? COLOURS.closed : COLOURS.open,
    scoreboard(t, view, { seat, isYou: true }),
    prompt(t, view, ownPick),
    ...moveRows(t, view, ownPick),
    // A tournament's match has no card to hold Forfeit, and a slow duel's is far away.
    rowOf(
      rulesButton(t, view),
      !!view.pace && view.phase === 'waiting' && button(t('buttons.cancel'), answerChallenge.id(view.id, 'cancel')),
      (view.kind === 'bracket' || (!!view.pace && view.phase === 'playing')) &&
        button(t('buttons.forfeit'), giveUp.id(view.id)),
    ),
  );

function endedPicker(t: Translator, match: EndedMatch, seat: number, { settlement, outlooks }: StoredMatch): View {
  // Someone who has declined, or has erased their data, has no seat.
  const you = seat < 0 ? undefined : seat;
  const result = lines(
    headline(t, match, you),
    stakeText(t, match),
    finalRounds(t, match, { seat: you ?? 0, isYou: seat >= 0 }),
  );
  const rating = settlementText(t, match, settlement, you);
  if (match.kind === 'duel') {
    const next = settlement ? row(button(t('buttons.rematch'), rematch.id(match.id), 'main')) : nextSteps(t);
    // With text below it, Rematch is not where the last pick's second tap would land.
    return panel(colourFor(match, seat), result, seat >= 0 && highlight(t, match, seat), next, rating);
  }
  const outlook = outlooks?.[seat];
  const isByRemoval = match.reason === 'cancelled' && outlooks?.includes('removed');
  const isUndecided = match.leaders.length !== 1 && match.reason !== 'cancelled';
  const next = lines(
    isByRemoval && outlook !== 'removed' && t('tournament.opponentRemoved'),
    outlook && t(`tournament.outlook.${outlook}`),
    isUndecided && small(t('tournament.noWinner')),
  );
  const playOn = rowOf(outlook !== 'more' && button(t('buttons.playBot'), playBot.id()));
  return panel(colourFor(match, seat), result, next, playOn, rating);
}

/** What to do now, and the clock. */
export function prompt(t: Translator, view: OpenView, ownPick?: MoveId): string {
  const task = ownPick
    ? t('match.picked', { move: moveText(t, view.rules, ownPick) })
    : t('match.yourPick', { round: view.rounds.length + 1 });
  // This stays true when the challenge is accepted, which saves an edit.
  if (ownPick && view.kind === 'duel' && !view.pace && view.rounds.length === 0)
    return lines(bold(task), small(t('match.hidden')));
  if (ownPick && view.pace) return lines(bold(task), small(pingPromise(t, view)));
  const clock =
    ownPick && view.countdown ? t('match.othersDue', { time: relativeTime(view.countdown) }) : clockText(t, view);
  return lines(bold(task), small(`⏱️ ${clock}`));
}

export const rulesButton = (t: Translator, { id, rules }: OpenView): Button | false =>
  rules !== 'classic' && button(t('buttons.rules'), showRules.id(id));

/** Discord rejects a whole message over a button emoji that it does not know, so an admin's goes in the label. */
function customLabel(name: string, emoji = ''): string {
  const withEmoji = oneLine(`${emoji} ${name}`);
  return withEmoji.length > 80 ? oneLine(name) : withEmoji;
}

/** After a pick they stay, switched off, so that nothing moves. */
export function moveRows(t: Translator, { id, kind, rules, rounds, puzzle }: OpenView, ownPick?: MoveId): Part[] {
  const component = puzzle !== undefined ? puzzleMove : kind === 'solo' ? soloMove : move;
  const buttons = rulesOf(rules).moves.map(({ id: moveId, name, emoji }, position): Button => {
    const customId = component.id(id, rounds.length, position);
    const style = !ownPick || ownPick === moveId ? 'main' : 'plain';
    const face = button(isBuiltIn(rules) ? builtInMoveName(t, moveId) : customLabel(name, emoji), customId, style);
    if (isBuiltIn(rules)) face.emoji = { name: emoji };
    if (ownPick) face.disabled = true;
    return face;
  });
  return chunks(buttons, 5).map((five) => row(...five));
}
