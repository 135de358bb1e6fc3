import type { Entry } from '../../game/ratings/ranking.js';
import { type BoardName, canWinMedal, hasPeriods, outlastsSeasons } from '../../game/ratings/season-stats.js';
import type { Period } from '../../game/time/calendar.js';
import { playerNumberKey, profileKey, seasonKey } from '../../store/keys.js';
import type { App, Caller } from '../app.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { readPlace } from './place.js';

export const BOARD_PAGE = 10;

export interface BoardRow {
  rank: number;
  name: string;
  value: number;
  provisional: boolean;
  /** This season's rated matches. */
  matches?: number;
  /** Whether a rank in the top three earns one. */
  canWinMedal: boolean;
  isCaller: boolean;
}

export interface BoardPage {
  board: BoardName;
  period: Period;
  season: number;
  isPast: boolean;
  endsAt?: number;
  /** From 0. */
  page: number;
  pages: number;
  rows: BoardRow[];
  /** In a past season: how many more share first place than its one page shows. */
  moreTied?: number;
}

/** A board that the bot posts by itself has no reader to pick out. */
export type Viewer = Pick<Caller, 'place'> & Partial<Pick<Caller, 'person'>>;

export async function boardPage(
  app: App,
  { place, person }: Viewer,
  board: BoardName,
  asked: Period,
  wanted: number | 'mine',
): Promise<Result<BoardPage>> {
  const period = hasPeriods(board) ? asked : 'all';
  const [own, boards] = await Promise.all([
    person && app.store.get(playerNumberKey(person.id, place)).catch(ignoreDamage),
    app.boards.of(place),
  ]);
  const ranking = boards.ranking(board, period, app.clock.now());
  const ownEntry = own === undefined ? undefined : boards.entryOf(own, board, period);
  const position = wanted === 'mine' ? ownEntry && ranking.positionOf(ownEntry) : wanted * BOARD_PAGE;
  if (position === undefined) return refused('not-ranked');

  const pages = Math.max(1, Math.ceil(ranking.size / BOARD_PAGE));
  const page = Math.min(Math.floor(position / BOARD_PAGE), pages - 1);
  const row = (entry: Entry): BoardRow => {
    const { player, value, provisional } = entry;
    const stats = boards.statsOf(player);
    const name = person && player === own ? person.name : (stats?.name ?? '');
    return {
      rank: ranking.rankOf(entry),
      name,
      value,
      provisional,
      matches: stats?.rating.matches,
      canWinMedal: canWinMedal(board, entry),
      isCaller: player === own,
    };
  };
  const rows = ranking.slice(page * BOARD_PAGE, (page + 1) * BOARD_PAGE).map(row);
  return ok({ board, period, season: boards.season, endsAt: boards.endsAt, isPast: false, page, pages, rows });
}

/** The top ten of a season that has ended, or a page of the present one. */
export async function seasonPage(
  app: App,
  caller: Viewer,
  board: BoardName,
  period: Period,
  season: number,
  wanted: number | 'mine' = 0,
): Promise<Result<BoardPage>> {
  const { place } = caller;
  if (outlastsSeasons(board) || season === (await readPlace(app.store, place)).season)
    return boardPage(app, caller, board, period, wanted);
  const past = await app.store.get(seasonKey(place, season));
  if (!past) return refused('unknown-season');
  const top = past.boards[board] ?? [];
  const profiles = await app.store.getMany(top.map(({ player }) => profileKey(place, player)));
  const rows = top.flatMap(({ rank, value, provisional }, index) => {
    const person = profiles[index]?.person;
    const isCaller = person?.id === caller.person?.id;
    // A season that release 1.1 ended keeps the medals that it gave.
    const mayWin = canWinMedal(past.decidedBy ? board : 'wins', { value, provisional });
    // Format 1 left an erased player's row in the store.
    return person
      ? { rank, value, provisional, name: ((isCaller && caller.person) || person).name, canWinMedal: mayWin, isCaller }
      : [];
  });
  return ok({
    board,
    period: 'all',
    season,
    isPast: true,
    page: 0,
    pages: 1,
    rows: rows.slice(0, BOARD_PAGE),
    moreTied: Math.max(0, rows.length - BOARD_PAGE),
  });
}
