/** The parts of a card, and the clock. */

import { subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, dotted, lines, type Part, relativeTime, row } from '../../src/discord/ui/view.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { forfeit, openPicker } from './buttons.js';
import { nameOf } from './names.js';

export const pausedText = (t: Translator, until: number): string =>
  `⏸️ ${t('match.paused', { time: relativeTime(until) })}`;

/** The real deadline, or else how long a turn is. */
export function clockText(
  t: Translator,
  { countdown, pausedUntil, pickMs }: Pick<OpenView, 'countdown' | 'pausedUntil' | 'pickMs'>,
): string {
  if (pausedUntil) return pausedText(t, pausedUntil);
  return countdown
    ? t('match.due', { time: relativeTime(countdown) })
    : t('match.timeForPick', { duration: t.duration(pickMs) });
}

/** How the players of a slow match find out that it is their move. */
export const pingPromise = (t: Translator, { canPing }: OpenView): string =>
  t(canPing ? 'match.willPing' : 'match.cannotPing');

/** Who has yet to pick, and the buttons with which to. */
export const waitingParts = (t: Translator, view: OpenView): Part[] => [
  lines(
    `⏳ ${t('match.waitingFor', { names: t.list(view.waitingFor.map((seat) => nameOf(t, view.seats[seat]))) })}`,
    subtext(dotted(t('match.round', { round: view.rounds.length + 1 }), clockText(t, view))),
  ),
  row(button(t('buttons.pick'), openPicker.id(view.id), 'main'), button(t('buttons.forfeit'), forfeit.id(view.id))),
];
