/** A match's public message. */
import type { Settlement, StoredMatch } from '../../src/app/matches/active-games.js';
import type { Translator } from '../../src/discord/translator.js';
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
import { partyCard } from '../rps-party/views.js';
import { accept, cancel, decline, forfeit, openPicker } from './buttons.js';
import { headline, nameOf, recentRounds, scoreline, settlementText, termsText, unratedText } from './parts.js';
import { rematch } from './rematch-buttons.js';

/** The views get only the part of a stored match that anyone may see. */
export function cardOf(t: Translator, { match, settlement, unrated }: StoredMatch): View {
  if (match.kind === 'duel' && match.phase === 'waiting') return challengeCard(t, viewOf(match) as OpenView, unrated);
  return match.kind === 'party' ? partyCard(t, viewOf(match)) : duelCard(t, viewOf(match), settlement);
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
    lines(`### ⚔️ ${title}`, dotted(termsText(t, view), t('match.expires', { time: relativeTime(view.deadline) }))),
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
    small(t('match.due', { time: relativeTime(view.deadline) })),
  ),
  row(button(t('buttons.pick'), openPicker.id(view.id), 'main'), button(t('buttons.forfeit'), forfeit.id(view.id))),
];

export function duelCard(t: Translator, view: MatchView, settlement?: Settlement): View {
  if (view.phase !== 'over') {
    const status = dotted(t('match.round', { round: view.rounds.length + 1 }), termsText(t, view));
    return panel(
      COLOURS.open,
      lines(`### ${scoreline(t, view)}`, small(status)),
      recentRounds(t, view),
      ...waitingParts(t, view),
    );
  }
  const other = view.seats[1] ?? view.invited;
  const first = nameOf(t, view.seats[0]);
  const players = other ? t('versus', { first, second: nameOf(t, other) }) : first;
  if (view.leaders.length === 0) return panel(COLOURS.closed, lines(headline(t, view), small(players)));
  return panel(
    COLOURS.gold,
    lines(headline(t, view), small(dotted(players, termsText(t, view)))),
    recentRounds(t, view),
    settlementText(t, view, settlement),
    row(button(t('buttons.rematch'), rematch.id(view.id), 'main')),
  );
}
