import { ComponentType } from 'discord.js';
import type { HistoryPage, PastMatch } from '../../src/app/records/history.js';
import type { Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  MAX_TEXT,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { type EndedMatch, isForfeit, matchOutcome } from '../../src/game/match.js';
import { seatOf } from '../../src/game/seat.js';
import { headline, nameOf, rawName, roundLine, rulesText, scoreFor, settlementText, termsText } from '../rps/parts.js';
import { dropsIn, partyHeadline, partyRound } from '../rps-party/views.js';
import { listPage, openMatch, roundsPage } from './buttons.js';

const MARKS = { win: '🟢', loss: '🔴', draw: '⚪' };
const ROUNDS_PER_PAGE = 25;
const PAGE_BUDGET = MAX_TEXT - 1000;

function summary(t: Translator, match: EndedMatch, seat: number, personName: typeof nameOf): string {
  const outcome = matchOutcome(match, seat);
  if (match.kind === 'party') return t('history.party', { outcome, players: match.seats.length });
  const other = match.seats[1 - seat];
  const name = (other?.kind === 'ai' ? rawName : personName)(t, other);
  return t(isForfeit(match) ? 'history.forfeit' : 'history.duel', { outcome, name, score: scoreFor(match, seat) });
}

export function historyView(t: Translator, { person, page, pages, matches }: HistoryPage): View {
  const entries = matches.map(({ match, result }) => ({
    match,
    endedAt: result.endedAt,
    seat: seatOf(match.seats, person.id),
  }));
  const list = entries.map(({ match, endedAt, seat }) =>
    dotted(`${MARKS[matchOutcome(match, seat)]} ${summary(t, match, seat, nameOf)}`, relativeTime(endedAt)),
  );
  const options = entries.map(({ match, endedAt, seat }) => ({
    label: clip(summary(t, match, seat, rawName), 100),
    description: `${new Date(endedAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    value: match.id,
  }));
  return panel(
    COLOURS.open,
    lines(
      `### ${t('history.title', { name: nameOf(t, person) })}`,
      ...list,
      small(t('page', { page: page + 1, pages })),
    ),
    options.length > 0 &&
      row({
        type: ComponentType.StringSelect,
        custom_id: openMatch.id(person.id, page),
        placeholder: t('history.choose'),
        options,
      }),
    pages > 1 && row(...pagingButtons(t, page, pages, (to) => listPage.id(person.id, to))),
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

export function roundsView(
  t: Translator,
  { match, result }: PastMatch,
  page: number,
  userId: string,
  fromPage: number,
): View {
  const isParty = match.kind === 'party';
  const pages = paginate(
    match.rounds.map((round, index) => (isParty ? partyRound : roundLine)(t, match, round, index)),
  );
  const about = dotted(
    match.title && plain(match.title),
    isParty ? rulesText(match.rules) : termsText(t, match),
    relativeTime(result.endedAt),
  );
  return panel(
    COLOURS.open,
    lines((isParty ? partyHeadline : headline)(t, match), small(about)),
    lines(...(pages[page] ?? [t('history.noRounds')])),
    isParty && page === Math.max(0, pages.length - 1) && dropsIn(t, match, match.rounds.length),
    !isParty && match.kind !== 'solo' && settlementText(t, match, result.settlement),
    row(
      button(t('buttons.back'), listPage.id(userId, fromPage)),
      ...(pages.length > 1
        ? pagingButtons(t, page, pages.length, (to) => roundsPage.id(userId, fromPage, match.id, to))
        : []),
    ),
  );
}
