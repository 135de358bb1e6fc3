import { ComponentType } from 'discord.js';
import type { HistoryPage, PastMatch } from '../../app/records/history.js';
import { type EndedMatch, matchOutcome } from '../../game/match.js';
import { type Seat, seatOf } from '../../game/seat.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, MAX_TEXT, type Message, panel, relativeTime, row, small } from '../message.js';
import { clip, plain } from '../plain.js';
import { settlementText } from './duel.js';
import { pagingButtons } from './paging.js';
import { dotted, headline, nameOf, rawName, roundLine, rulesText, scoreFor, termsText } from './parts.js';
import { partyHeadline, partyRound } from './party.js';

const MARKS = { win: '🟢', loss: '🔴', draw: '⚪' };
const ROUNDS_PER_PAGE = 25;
const PAGE_BUDGET = MAX_TEXT - 1000;

function summary(match: EndedMatch, seat: number, name: (seat: Seat | undefined) => string): string {
  const say = words.history;
  const score = match.reason === 'forfeit' || match.reason === 'timeout' ? say.forfeit : scoreFor(match, seat);
  const outcome = matchOutcome(match, seat);
  const what =
    match.kind === 'party'
      ? say.party(match.seats.length)
      : say.against(outcome === 'draw' ? scoreFor(match, seat) : score, name(match.seats[1 - seat]));
  return `${say.outcomes[outcome]} ${what}`;
}

export function historyView({ person, page, pages, matches }: HistoryPage): Message {
  const entries = matches.map(({ match, result }) => ({
    match,
    endedAt: result.endedAt,
    seat: seatOf(match.seats, person.id),
  }));
  const list = entries.map(({ match, endedAt, seat }) =>
    dotted(
      `${MARKS[matchOutcome(match, seat)]} ${summary(match, seat, (other) => (other?.kind === 'ai' ? rawName : nameOf)(other))}`,
      relativeTime(endedAt),
    ),
  );
  const options = entries.map(({ match, endedAt, seat }) => ({
    label: clip(summary(match, seat, rawName), 100),
    description: `${new Date(endedAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    value: match.id,
  }));
  return panel(
    COLOURS.open,
    lines(`### ${words.history.title(nameOf(person))}`, ...list, small(words.history.page(page, pages))),
    row({
      type: ComponentType.StringSelect,
      custom_id: controlId('history-open', person.id, page),
      placeholder: words.history.choose,
      options,
    }),
    pages > 1 && row(...pagingButtons(page, pages, (to) => controlId('history', person.id, to))),
  );
}

function paginate(texts: readonly string[]): string[][] {
  const pages: string[][] = [];
  for (const text of texts) {
    const last = pages.at(-1);
    if (last && last.length < ROUNDS_PER_PAGE && [...last, text].join('\n').length <= PAGE_BUDGET) last.push(text);
    else pages.push([text]);
  }
  return pages;
}

export function roundsView({ match, result }: PastMatch, page: number, userId: string, listPage: number): Message {
  const isParty = match.kind === 'party';
  const pages = paginate(match.rounds.map((round, index) => (isParty ? partyRound : roundLine)(match, round, index)));
  const about = dotted(
    match.title && plain(match.title),
    isParty ? rulesText(match.rules) : termsText(match),
    relativeTime(result.endedAt),
  );
  return panel(
    COLOURS.open,
    lines(isParty ? partyHeadline(match) : headline(match), small(about)),
    lines(...(pages[page] ?? [words.history.noRounds])),
    !isParty && match.kind !== 'solo' && settlementText(match, result.settlement),
    row(
      button(words.buttons.back, controlId('history', userId, listPage)),
      ...(pages.length > 1
        ? pagingButtons(page, pages.length, (to) => controlId('rounds', userId, listPage, match.id, to))
        : []),
    ),
  );
}
