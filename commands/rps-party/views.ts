import { subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  mentions,
  notice,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import { at } from '../../src/game/lists.js';
import { type EndedMatch, type MatchTerms, PARTY_SIZE, seatsStillIn } from '../../src/game/match/match.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { findsLoser, type ModeOf } from '../../src/game/match/modes.js';
import { matchOutcome, wasUnreached } from '../../src/game/match/outcome.js';
import { userIds } from '../../src/game/match/seat.js';
import { move } from '../match/buttons.js';
import { waitingParts } from '../match/card.js';
import { colourFor, noResult } from '../match/ending.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { nameOf, rulesText } from '../match/names.js';
import { nextStepButton } from '../match/next-step.js';
import { moveRows, prompt, rulesButton } from '../match/picker.js';
import { playBot } from '../rps/new-match-buttons.js';
import { join, leave, newParty, start } from './buttons.js';
import { partyRound, partyRounds } from './rounds.js';

const titleOf = (t: Translator, { title }: { title?: string }): string => (title ? plain(title) : t('party.name'));

const loserText = (t: Translator, { title }: MatchTerms, names: string, count: number): string =>
  `👉 ${t(title ? 'party.isItFor' : 'party.isIt', { names, count, stake: plain(title ?? '') })}`;

function partyResult(t: Translator, match: EndedMatch): string {
  const { leaders, seats } = match;
  const losers = seats.filter((_, seat) => matchOutcome(match, seat) === 'loss').map((seat) => nameOf(t, seat));
  if (findsLoser(match)) return loserText(t, match, t.list(losers), losers.length);
  const names = leaders.map((seat) => nameOf(t, seats[seat]));
  return names.length === 1 ? t('party.wins', { name: at(names, 0) }) : t('party.shared', { names: t.list(names) });
}

export function partyHeadline(t: Translator, match: EndedMatch): string {
  if (match.leaders.length === 0) return noResult(t, match);
  return `### ${findsLoser(match) ? '' : match.leaders.length === 1 ? '🏆 ' : '🤝 '}${partyResult(t, match)}`;
}

/** False where there is nothing to say to this player that is not said to all. */
function ownHeading(t: Translator, match: EndedMatch, seat: number): string | false {
  if (match.leaders.length === 0) return false;
  const outcome = matchOutcome(match, seat);
  if (findsLoser(match)) return t(outcome === 'win' ? 'party.youAreSafe' : 'party.youAreIt');
  return outcome !== 'draw' && (outcome === 'win' ? `🏆 ${t('match.youWon')}` : t('party.youWentOut'));
}

function lobby(t: Translator, view: OpenView): View {
  const { id, seats } = view;
  const { min, max } = PARTY_SIZE;
  const names = seats.map((seat) => nameOf(t, seat));
  const host = t(seats.length < min ? 'party.host' : 'party.ready', { name: nameOf(t, seats[0]), min });
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(t, view)}`, t(findsLoser(view) ? 'party.invitationToLose' : 'party.invitation')),
    lines(`**${t('players', { count: seats.length, max })}**`, t.items(names)),
    subtext(dotted(host, rulesText(view.rules), t('match.expires', { time: relativeTime(view.deadline) }))),
    row(
      button(t('buttons.join'), join.id(id), 'yes'),
      button(t('buttons.leave'), leave.id(id)),
      button(t('buttons.start'), start.id(id), 'main'),
    ),
  );
}

function partyCard(t: Translator, { view }: VisibleMatch): View {
  if (view.phase === 'waiting') return lobby(t, view);
  if (view.phase === 'over') {
    const note = dotted(
      findsLoser(view) && view.title && view.leaders.length > 0 ? t('party.name') : titleOf(t, view),
      rulesText(view.rules),
    );
    const colour = view.leaders.length > 0 ? COLOURS.gold : COLOURS.closed;
    return panel(
      colour,
      lines(partyHeadline(t, view), subtext(note)),
      partyRounds(t, view),
      row(button(t('buttons.newParty'), newParty.id(findsLoser(view) ? 'loser' : 'winner'), 'main')),
    );
  }
  const status = dotted(
    t(findsLoser(view) ? 'party.notSafe' : 'party.stillIn', { count: seatsStillIn(view).length }),
    rulesText(view.rules),
  );
  return panel(
    COLOURS.open,
    lines(`### 🎉 ${titleOf(t, view)}`, subtext(status)),
    partyRounds(t, view),
    ...waitingParts(t, view),
  );
}

function partyPicker(t: Translator, { view, seat, ownPick, next }: VisibleMatch): View {
  if (seat < 0) return notice(t('party.left'));
  if (view.phase === 'waiting') return notice(t('party.joined'));
  if (wasUnreached(view, seat)) return notice(t('party.youWereUnreached'));
  const hasRunOut = view.drops?.some((drop) => drop.seat === seat && drop.reason === 'timeout') && t('party.youRanOut');
  const lastPlayed = view.rounds.findLastIndex((round) => round[seat]);
  const ownRound = lastPlayed >= 0 && partyRound(t, view, at(view.rounds, lastPlayed), lastPlayed);
  if (view.phase === 'over') {
    const heading = ownHeading(t, view, seat);
    const result = heading ? lines(`### ${heading}`, partyResult(t, view)) : partyHeadline(t, view);
    return panel(
      colourFor(view, seat),
      lines(result, hasRunOut),
      rowOf(nextStepButton(t, next) ?? button(t('buttons.playBot'), playBot.id())),
      ownRound,
    );
  }
  if (view.out.includes(seat))
    return panel(
      findsLoser(view) ? COLOURS.won : COLOURS.lost,
      lines(`### ${t(findsLoser(view) ? 'party.youAreSafe' : 'party.youWentOut')}`, hasRunOut, t('party.out')),
      ownRound,
    );
  return panel(
    ownPick ? COLOURS.closed : COLOURS.open,
    lines(
      `### 🎉 ${titleOf(t, view)}`,
      subtext(t(findsLoser(view) ? 'party.notSafe' : 'party.stillIn', { count: seatsStillIn(view).length })),
      ownRound,
    ),
    prompt(t, view, ownPick),
    ...moveRows(t, view, move, ownPick),
    rowOf(rulesButton(t, view)),
  );
}

/** A card with 25 names would not fit in a message that pings. */
function partyEnding(t: Translator, match: EndedMatch, seats: number[]): View {
  const isIt = (seat: number): boolean =>
    findsLoser(match) && match.leaders.length > 0 && matchOutcome(match, seat) === 'loss';
  const losers = mentions(userIds(seats.filter(isIt).map((seat) => match.seats[seat])));
  return notice(losers.length > 0 ? loserText(t, match, t.list(losers), losers.length) : partyHeadline(t, match));
}

export const partyViews: ModeViews<ModeOf<'party'>> = {
  card: partyCard,
  picker: partyPicker,
  title: titleOf,
  ending: partyEnding,
};
