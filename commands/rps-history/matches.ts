/** A player's list of matches and one match's rounds, with their buttons. */

import { subtext } from 'discord.js';
import {
  asSeenBy,
  findPastMatch,
  type HistoryPage,
  historyPage,
  type PastMatch,
} from '../../src/app/records/history.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import { type ComponentInteraction, count, definePaging, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  MAX_TEXT,
  menu,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import { findsLoser, isGroup, isPrivate, modeRules } from '../../src/game/match/modes.js';
import { isForfeit, matchOutcome, wasUnreached } from '../../src/game/match/outcome.js';
import { seatOf } from '../../src/game/match/seat.js';
import { headline } from '../match/ending.js';
import { kindName, nameOf, rawName, rulesText, stakeText, termsText } from '../match/names.js';
import { asSettled, ratingNote, settlementText } from '../match/ratings.js';
import { MARKS, roundLine, scoreFor } from '../match/score.js';
import { puzzleSummary, puzzleValues } from '../rps-daily/puzzle.js';
import { dropsIn, partyRound } from '../rps-party/rounds.js';
import { partyHeadline } from '../rps-party/views.js';

const ROUNDS_PER_PAGE = 25;
const PAGE_BUDGET = MAX_TEXT - 1000;

function summary(t: Translator, match: EndedMatch, seat: number, personName: typeof nameOf): string {
  const outcome = matchOutcome(match, seat);
  if (match.mode.kind === 'daily') return t('history.puzzle', puzzleValues(t, match));
  if (match.mode.kind === 'rung') {
    const [rung, name] = [match.mode.rung + 1, rawName(t, match.seats[1])];
    if (match.mode.isReplay && outcome === 'win') return dotted(t('ladder.clearedAgain', { rung }), name);
    return t('history.rung', { outcome, rung, name });
  }
  if (wasUnreached(match, seat)) return t('history.unreached', { players: match.seats.length });
  if (isGroup(match))
    return t(findsLoser(match) ? 'history.partyToLose' : 'history.party', { outcome, players: match.seats.length });
  const name = personName(t, match.seats[1 - seat]);
  return t(isForfeit(match) ? 'history.forfeit' : 'history.duel', { outcome, name, score: scoreFor(match, seat) });
}

const kindText = (t: Translator, { mode, pace }: EndedMatch): string =>
  modeRules(mode).isChallenge && pace ? t('history.kinds.slow') : kindName(t, mode.kind);

/** The time starts a line of its own, where it cannot be split. */
function listRow(t: Translator, { match, result }: PastMatch, seat: number): string {
  const change = ratingNote(t, asSettled(result).ratings?.[seat]);
  return lines(
    `${MARKS[matchOutcome(match, seat)]} ${summary(t, match, seat, nameOf)}`,
    subtext(dotted(relativeTime(result.endedAt), kindText(t, match), change)),
    !!stakeText(t, match) && subtext(`${stakeText(t, match)}`),
  );
}

export function historyView(t: Translator, { person, page, pages, matches }: HistoryPage, timeZone?: string): View {
  const options = matches.map(({ match, result }) => ({
    label: clip(summary(t, match, seatOf(match.seats, person.id), rawName), 100),
    description: t.date(result.endedAt, timeZone),
    value: match.id,
  }));
  return panel(
    COLOURS.open,
    `### ${t('history.title', { name: nameOf(t, person) })}`,
    lines(...matches.map((past) => listRow(t, past, seatOf(past.match.seats, person.id)))),
    pages > 1 && subtext(t('page', { page: page + 1, pages })),
    options.length > 0 && menu(openMatch.id(person.id, page), t('history.choose'), options),
    rowOf(...pagingButtons(t, page, pages, (to) => listPage.id(person.id, to))),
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
  const back = button(t('buttons.back'), listPage.id(userId, fromPage));
  const { hasSecretMoves, isWonOrLost } = modeRules(match.mode);
  // Others can read this history, and may have that puzzle still to play.
  if (hasSecretMoves) return panel(COLOURS.open, puzzleSummary(t, match), row(back));
  const isParty = isGroup(match);
  const heading = !isWonOrLost ? `### ${summary(t, match, 0, nameOf)}` : (isParty ? partyHeadline : headline)(t, match);
  const pages = paginate(
    match.rounds.map((round, index) => (isParty ? partyRound : roundLine)(t, match, round, index)),
  );
  const about = dotted(
    match.title && plain(match.title),
    !isParty && t('versus', { first: nameOf(t, match.seats[0]), second: nameOf(t, match.seats[1]) }),
    isParty || !isWonOrLost ? rulesText(match.rules) : termsText(t, match),
    relativeTime(result.endedAt),
  );
  return panel(
    COLOURS.open,
    lines(heading, subtext(about)),
    lines(...(pages[page] ?? [t('history.noRounds')])),
    isParty && page === Math.max(0, pages.length - 1) && dropsIn(t, match, match.rounds.length),
    !isParty && !isPrivate(match) && settlementText(t, match, asSettled(result)),
    row(back, ...pagingButtons(t, page, pages.length, (to) => roundsPage.id(userId, fromPage, match.id, to))),
  );
}

export const listPage = definePaging(
  'history',
  [snowflake, count],
  async (interaction, { app, caller, t }, userId, page) => {
    const found = await historyPage(app, caller, userId, page, userId === caller.person.id ? caller.person : undefined);
    return found.ok
      ? update(interaction, historyView(t, found.value, (await settingsOf(app.store, caller.place)).timeZone))
      : refuse(interaction, found.reason);
  },
);

/** `userId` and `fromPage` say which page of whose history Back leads to. */
async function showRounds(
  interaction: ComponentInteraction,
  { app, caller, t }: Context,
  userId: string,
  fromPage: number,
  matchId: string,
  page: number,
): Promise<unknown> {
  const past = await findPastMatch(app.store, caller.place, matchId);
  return past.ok
    ? update(interaction, roundsView(t, asSeenBy(caller.person.id, past.value), page, userId, fromPage))
    : refuse(interaction, past.reason);
}

export const openMatch = defineSelect('history-open', [snowflake, count], (interaction, context, userId, page) =>
  showRounds(interaction, context, userId, page, interaction.values[0] ?? '', 0),
);

export const roundsPage = definePaging('rounds', [snowflake, count, snowflake, count], showRounds);

export const historyComponents = [listPage, openMatch, roundsPage];
