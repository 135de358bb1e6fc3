import type { Settlement } from '../../app/matches/active-games.js';
import { type EndedMatch, matchOutcome } from '../../game/match.js';
import type { MatchView, OpenView } from '../../game/match-view.js';
import type { MoveId } from '../../game/ruleset.js';
import { DAILY_MATCHES } from '../../game/season-stats.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, type Message, panel, relativeTime, row, small } from '../message.js';
import { dotted, headline, moveRows, moveText, nameOf, recentRounds, scoreline, termsText } from './parts.js';

export const ratingText = (value: number, provisional: boolean): string => `${value}${provisional ? '?' : ''}`;

export const colourFor = (match: EndedMatch, seat: number): number =>
  match.leaders.length === 0
    ? COLOURS.closed
    : { win: COLOURS.won, loss: COLOURS.lost, draw: COLOURS.closed }[matchOutcome(match, seat)];

export function settlementText({ seats }: EndedMatch, settlement: Settlement | undefined): string | undefined {
  if (!settlement) return undefined;
  if (!settlement.counted) return small(words.match.notCounted(DAILY_MATCHES));
  const changes = settlement.ratings?.map(({ before, after, provisional }, seat) =>
    words.match.rating(nameOf(seats[seat]), ratingText(after, provisional), after - before),
  );
  const isProvisional = settlement.ratings?.some(({ provisional }) => provisional);
  return lines(
    small(changes ? dotted(...changes) : words.match.customRules),
    isProvisional && small(words.board.provisional),
  );
}

function challengeCard(view: OpenView): Message {
  const { id, invited } = view;
  const host = nameOf(view.seats[0]);
  const title =
    invited?.kind === 'person' ? words.match.challenges(host, `<@${invited.id}>`) : words.match.challengesAnyone(host);
  return panel(
    COLOURS.open,
    lines(`### ⚔️ ${title}`, dotted(termsText(view), words.match.expires(relativeTime(view.deadline)))),
    row(
      button(words.buttons.accept, controlId('accept', id), 'yes'),
      ...(invited ? [button(words.buttons.decline, controlId('decline', id))] : []),
      button(words.buttons.cancel, controlId('cancel', id)),
    ),
  );
}

export const waitingText = (view: OpenView): string =>
  lines(
    `⏳ ${words.match.waitingFor(view.waitingFor.map((seat) => nameOf(view.seats[seat])))}`,
    small(words.match.due(relativeTime(view.deadline))),
  );

export const pickOrForfeit = ({ id }: OpenView): ReturnType<typeof row> =>
  row(
    button(words.buttons.pick, controlId('pick', id), 'main'),
    button(words.buttons.forfeit, controlId('forfeit', id)),
  );

export function duelCard(view: MatchView, settlement?: Settlement): Message {
  if (view.phase === 'waiting') return challengeCard(view);
  if (view.phase !== 'over') {
    const heading = lines(
      `### ${scoreline(view)}`,
      small(dotted(words.match.round(view.rounds.length + 1), termsText(view))),
    );
    return panel(COLOURS.open, heading, recentRounds(view), waitingText(view), pickOrForfeit(view));
  }
  if (view.leaders.length === 0) {
    const other = view.seats[1] ?? view.invited;
    const host = nameOf(view.seats[0]);
    return panel(
      COLOURS.closed,
      lines(headline(view), small(other ? words.tournament.versus(host, nameOf(other)) : host)),
    );
  }
  return panel(
    COLOURS.gold,
    lines(
      headline(view),
      small(dotted(words.tournament.versus(nameOf(view.seats[0]), nameOf(view.seats[1])), termsText(view))),
    ),
    recentRounds(view),
    settlementText(view, settlement),
    row(button(words.buttons.rematch, controlId('rematch', view.id), 'main')),
  );
}

/** What one player of a duel or tournament game sees. `ownPick` is theirs alone. */
export function duelPicker(
  view: MatchView,
  seat: number,
  ownPick: MoveId | undefined,
  settlement?: Settlement,
): Message {
  const hasNoCard = view.kind === 'bracket';
  if (view.phase === 'over') {
    const isUndecided = view.leaders.length !== 1 && view.reason !== 'cancelled';
    const next =
      hasNoCard &&
      lines(
        settlementText(view, settlement),
        isUndecided && small(words.tournament.noWinner),
        small(words.tournament.afterGame),
      );
    return panel(colourFor(view, seat), headline(view), recentRounds(view, 1), next);
  }
  // A first picker says nothing that Accept would change, which saves an edit in every duel.
  const showsScore = hasNoCard || view.rounds.length > 0;
  const score =
    showsScore && lines(`### ${scoreline(view)}`, hasNoCard && small(termsText(view)), recentRounds(view, 1));
  if (ownPick)
    return panel(
      COLOURS.closed,
      score,
      lines(`**${words.match.picked(moveText(view.rules, ownPick))}**`, small(words.match.secret)),
    );
  return panel(
    COLOURS.open,
    score,
    lines(
      `**${words.match.yourPick(view.rounds.length + 1)}**`,
      small(showsScore ? words.match.due(relativeTime(view.deadline)) : words.match.secret),
    ),
    ...moveRows(view),
    hasNoCard && row(button(words.buttons.forfeit, controlId('give-up', view.id))),
  );
}
