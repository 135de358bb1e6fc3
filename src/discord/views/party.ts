import { type EndedMatch, type Moves, PARTY_SIZE, pointsIn, roundLeaders, seatsStillIn } from '../../game/match.js';
import type { MatchView, OpenView } from '../../game/match-view.js';
import { type MoveId, moveIds } from '../../game/ruleset.js';
import { rulesOf } from '../../game/rulesets.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, type Message, notice, panel, relativeTime, row, small } from '../message.js';
import { plain } from '../plain.js';
import { colourFor, pickOrForfeit, waitingText } from './duel.js';
import { dotted, moveRows, moveText, nameOf, noResult, rulesText } from './parts.js';

const ROUNDS_BUDGET = 2400;

const titleOf = ({ title }: MatchView): string => (title ? plain(title) : words.party.name);

/** One round's picks, grouped by move, the best first. */
export function partyRound({ rules, seats }: MatchView, round: Moves, index: number): string {
  const ruleset = rulesOf(rules);
  const survivors = roundLeaders(ruleset, round);
  const isLevel = survivors.length === round.filter(Boolean).length;
  const groups = moveIds(ruleset)
    .map((move) => ({ move, first: round.indexOf(move), players: seats.filter((_, seat) => round[seat] === move) }))
    .filter(({ first }) => first >= 0)
    .sort((a, b) => pointsIn(ruleset, round, b.first) - pointsIn(ruleset, round, a.first));
  return lines(
    `**${dotted(words.match.round(index + 1), isLevel && words.party.level)}**`,
    ...groups.map(
      ({ move, first, players }) =>
        `${survivors.includes(first) ? '✅' : '❌'} ${moveText(rules, move)}: ${players.map(nameOf).join(', ')}`,
    ),
  );
}

/** As many of the latest rounds as fit. */
function partyRounds(view: MatchView): string {
  const shown: string[] = [];
  for (const [index, round] of [...view.rounds.entries()].reverse()) {
    const text = partyRound(view, round, index);
    if (shown.length > 0 && (shown.length === 8 || shown.join('').length + text.length > ROUNDS_BUDGET)) break;
    shown.unshift(text);
  }
  const hidden = view.rounds.length - shown.length;
  return lines(hidden > 0 && small(words.match.earlier(hidden)), ...shown);
}

export function partyHeadline(match: EndedMatch): string {
  const names = match.leaders.map((seat) => nameOf(match.seats[seat]));
  if (names.length === 0) return noResult(match);
  return names.length === 1 ? `### 🏆 ${words.party.wins(`${names[0]}`)}` : `### 🤝 ${words.party.shared(names)}`;
}

function lobby(view: OpenView): Message {
  const { id, seats } = view;
  const host = (seats.length < PARTY_SIZE.min ? words.party.host : words.party.ready)(nameOf(seats[0]));
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(view)}`, words.party.invitation),
    lines(`**${words.party.players(seats.length, PARTY_SIZE.max)}**`, seats.map(nameOf).join(', ')),
    small(dotted(host, rulesText(view.rules), words.match.expires(relativeTime(view.deadline)))),
    row(
      button(words.buttons.join, controlId('join', id), 'yes'),
      button(words.buttons.leave, controlId('leave', id)),
      button(words.buttons.start, controlId('start', id), 'main'),
    ),
  );
}

export function partyCard(view: MatchView): Message {
  if (view.phase === 'waiting') return lobby(view);
  if (view.phase === 'over') {
    const note = dotted(titleOf(view), rulesText(view.rules), view.reason === 'timeout' && words.party.timedOut);
    return panel(
      view.leaders.length > 0 ? COLOURS.gold : COLOURS.closed,
      lines(partyHeadline(view), small(note)),
      partyRounds(view),
    );
  }
  const status = dotted(
    words.match.round(view.rounds.length + 1),
    words.party.stillIn(seatsStillIn(view).length),
    rulesText(view.rules),
  );
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(view)}`, small(status)),
    partyRounds(view),
    waitingText(view),
    pickOrForfeit(view),
  );
}

export function partyPicker(view: MatchView, seat: number, ownPick: MoveId | undefined): Message {
  if (seat < 0) return notice(words.party.left);
  if (view.phase === 'over') return panel(colourFor(view, seat), partyHeadline(view));
  if (view.phase === 'waiting') return notice(words.party.joined);
  if (view.out.includes(seat)) return panel(COLOURS.lost, words.party.out);
  if (ownPick)
    return notice(lines(`**${words.match.picked(moveText(view.rules, ownPick))}**`, small(words.match.secret)));
  const last = view.rounds.at(-1);
  return panel(
    COLOURS.open,
    last && partyRound(view, last, view.rounds.length - 1),
    lines(`**${words.match.yourPick(view.rounds.length + 1)}**`, small(words.match.due(relativeTime(view.deadline)))),
    ...moveRows(view),
  );
}
