/** A match's public message. */

import type { Settlement, StoredMatch } from '../../src/app/games/active-games.js';
import { drawnFrom } from '../../src/discord/delivery/shown.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { type MatchView, type OpenView, viewOf } from '../../src/game/match-view.js';
import { isBuiltIn } from '../../src/game/rulesets.js';
import { countdownFor } from '../../src/game/turn.js';
import { partyCard } from '../rps-party/views.js';
import { accept, cancel, decline, forfeit, openPicker } from './buttons.js';
import { finalRounds, headline } from './ending.js';
import { nameOf, stakeText, termsText } from './names.js';
import { nextSteps } from './new-match-buttons.js';
import { settlementText, unratedText } from './ratings.js';
import { rematch } from './rematch-buttons.js';
import { scoreboard } from './score.js';

/** The views get only the part of a stored match that anyone may see. */
export const viewFor = (stored: StoredMatch, reader?: string): MatchView =>
  viewOf(stored.match, { countdown: countdownFor(stored, reader), canPing: stored.delivery.canPost });

/** The real deadline, or else how long a turn is. */
export const clockText = (t: Translator, { countdown, pickMs }: Pick<OpenView, 'countdown' | 'pickMs'>): string =>
  countdown
    ? t('match.due', { time: relativeTime(countdown) })
    : t('match.timeForPick', { duration: t.duration(pickMs) });

/** How the players of a slow match find out that it is their move. */
export const pingPromise = (t: Translator, { canPing }: OpenView): string =>
  t(canPing ? 'match.willPing' : 'match.cannotPing');

export const cardOf = (stored: StoredMatch): View => drawnFrom(stored, cardView(stored));

function cardView(stored: StoredMatch): View {
  const { match, settlement, unrated, language } = stored;
  const t = translatorFor(language);
  if (match.kind === 'duel' && match.phase === 'waiting') return challengeCard(t, viewFor(stored) as OpenView, unrated);
  return match.kind === 'party' ? partyCard(t, viewFor(stored)) : duelCard(t, viewFor(stored), settlement, unrated);
}

function challengeCard(t: Translator, view: OpenView, unrated: StoredMatch['unrated']): View {
  const why = unrated ?? (isBuiltIn(view.rules) ? undefined : 'custom');
  const { id, invited } = view;
  const name = nameOf(t, view.seats[0]);
  const title =
    invited?.kind === 'person'
      ? t('match.challenges', { name, other: `<@${invited.id}>` })
      : t('match.challengesAnyone', { name });
  return panel(
    COLOURS.open,
    lines(
      `### ⚔️ ${title}`,
      stakeText(t, view),
      dotted(termsText(t, view), t('match.expires', { time: relativeTime(view.deadline) })),
    ),
    view.pace && small(dotted(clockText(t, view), pingPromise(t, view))),
    why && unratedText(t, why),
    row(
      button(t('buttons.accept'), accept.id(id), 'yes'),
      ...(invited ? [button(t('buttons.decline'), decline.id(id))] : []),
      button(t('buttons.cancel'), cancel.id(id)),
    ),
  );
}

/** Who has yet to pick, and the buttons with which to. */
export const waitingParts = (t: Translator, view: OpenView): Part[] => [
  lines(
    `⏳ ${t('match.waitingFor', { names: t.list(view.waitingFor.map((seat) => nameOf(t, view.seats[seat]))) })}`,
    small(dotted(t('match.round', { round: view.rounds.length + 1 }), clockText(t, view))),
  ),
  row(button(t('buttons.pick'), openPicker.id(view.id), 'main'), button(t('buttons.forfeit'), forfeit.id(view.id))),
];

export function duelCard(
  t: Translator,
  view: MatchView,
  settlement?: Settlement,
  unrated?: StoredMatch['unrated'],
): View {
  if (view.phase !== 'over')
    return panel(
      COLOURS.open,
      lines(scoreboard(t, view, { seat: 0 }), stakeText(t, view), unrated === 'new-account' && unratedText(t, unrated)),
      ...waitingParts(t, view),
    );
  // The winner is on the left, as in the headline's score.
  const [seat = 0] = view.leaders;
  const other = view.seats[1 - seat] ?? view.invited;
  const first = nameOf(t, view.seats[seat]);
  const players = other ? t('versus', { first, second: nameOf(t, other) }) : first;
  if (view.leaders.length === 0) return panel(COLOURS.closed, lines(headline(t, view), small(players)), nextSteps(t));
  return panel(
    COLOURS.gold,
    lines(
      headline(t, view),
      stakeText(t, view),
      small(dotted(players, termsText(t, view))),
      finalRounds(t, view, { seat }),
    ),
    settlementText(t, view, settlement),
    row(button(t('buttons.rematch'), rematch.id(view.id), 'main')),
  );
}
