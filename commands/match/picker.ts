/** The parts of a picker: a player's private message, where they pick their moves. */

import { ButtonStyle, bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine } from '../../src/discord/ui/user-text.js';
import {
  type Button,
  button,
  buttonWith,
  COLOURS,
  dotted,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { modeRules } from '../../src/game/match/modes.js';
import type { MoveId } from '../../src/game/rules/ruleset.js';
import { isBuiltIn, type MatchRules, rulesOf } from '../../src/game/rules/rulesets.js';
import { move, showRules } from './buttons.js';
import { clockText, pingPromise } from './card.js';
import { colourFor, headline } from './ending.js';
import type { VisibleMatch } from './mode-views.js';
import { builtInMoveName, moveText } from './names.js';
import { settlementText } from './ratings.js';
import { roundRows } from './recent-rounds.js';
import { lastRoundParts, ownScore } from './score.js';

/** The card is for the room. This has what one player needs in order to pick. */
export function pickerForTwo(
  t: Translator,
  view: OpenView,
  { seat, ownPick, earlierRounds = [] }: VisibleMatch,
  wayOut?: Button,
): View {
  const last = lastRoundParts(t, view, { seat, isYou: true });
  const beforeFirst = t(earlierRounds.length > 0 ? 'match.earlierThrows' : 'match.secret');
  return panel(
    ownPick ? COLOURS.closed : COLOURS.open,
    ownScore(t, view, seat),
    lines(
      roundRows(t, view, [...earlierRounds, ...view.rounds], seat),
      subtext(last ? dotted(last.text, last.point) : beforeFirst),
    ),
    prompt(t, view, ownPick),
    ...moveRows(t, view, move, ownPick),
    rowOf(rulesButton(t, view), wayOut),
  );
}

/** The result, the last throw and the next step. A match with no card has its rating here too. */
export function endedPicker(
  t: Translator,
  match: EndedMatch,
  { seat, settlement }: VisibleMatch,
  ...next: Part[]
): View {
  // Someone who has declined, or has erased their data, has no seat.
  const you = seat < 0 ? undefined : seat;
  const last = lastRoundParts(t, match, { seat: you ?? 0 });
  const result = lines(headline(t, match, you), last && subtext(dotted(last.throws, last.text)));
  const rating = modeRules(match.mode).isInTournament && settlementText(t, match, settlement, you);
  return panel(colourFor(match, seat), result, ...next, rating);
}

/** What to do now, and the clock. */
export function prompt(t: Translator, view: OpenView, ownPick?: MoveId): string {
  const task = ownPick
    ? t('match.picked', { move: moveText(t, view.rules, ownPick) })
    : t('match.yourPick', { round: view.rounds.length + 1 });
  // A picker can be edited for only a quarter of an hour, so what it says of a longer wait must stay true.
  if (view.pausedUntil)
    return lines(
      bold(task),
      subtext(`⏸️ ${t('match.wasPaused', { time: relativeTime(view.pausedUntil) })} ${pingPromise(t, view)}`),
    );
  // This stays true when the challenge is accepted, which saves an edit.
  if (ownPick && modeRules(view.mode).isChallenge && !view.pace && view.rounds.length === 0)
    return lines(bold(task), subtext(t('match.hidden')));
  if (ownPick && view.pace) return lines(bold(task), subtext(pingPromise(t, view)));
  const clock =
    ownPick && view.countdown ? t('match.othersDue', { time: relativeTime(view.countdown) }) : clockText(t, view);
  return lines(bold(task), subtext(`⏱️ ${clock}`), view.pace && subtext(t('match.mayBeOld')));
}

export const rulesButton = (t: Translator, { id, rules }: OpenView): Button | false =>
  rules !== 'classic' && button(t('buttons.rules'), showRules.id(id));

/** Discord rejects a whole message over a button emoji that it does not know, so an admin's goes in the label. */
function customLabel(name: string, emoji = ''): string {
  const withEmoji = oneLine(`${emoji} ${name}`);
  return withEmoji.length > 80 ? oneLine(name) : withEmoji;
}

/** After a pick they stay, switched off, so that nothing moves. */
export function moveRows(
  t: Translator,
  { id, rules, rounds }: { id: string; rules: MatchRules; rounds: readonly unknown[] },
  component: Pick<typeof move, 'id'>,
  ownPick?: MoveId,
): Part[] {
  const buttons = rulesOf(rules).moves.map(({ id: moveId, name, emoji }, position): Button => {
    return buttonWith({
      custom_id: component.id(id, rounds.length, position),
      style: !ownPick || ownPick === moveId ? ButtonStyle.Primary : ButtonStyle.Secondary,
      ...(isBuiltIn(rules)
        ? { label: builtInMoveName(t, moveId), emoji: { name: emoji } }
        : { label: customLabel(name, emoji) }),
      ...(ownPick && { disabled: true }),
    });
  });
  return chunks(buttons, 5).map((five) => row(...five));
}
