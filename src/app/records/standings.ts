/** A season's whole standings: everyone who is on one of its boards. */

import { chunks } from '../../game/lists.js';
import { ok, refused } from '../../game/result.js';
import { profileKey, seasonKey, standingsKey } from '../../store/keys.js';
import type { Standing } from '../../store/records.js';
import type { Reader, Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import type { Result } from '../result.js';
import type { PlaceBoards } from './boards.js';

const PLAYERS_PER_PART = 500;
const partOf = (player: number): number => Math.floor(player / PLAYERS_PER_PART);

export type NamedStanding = Standing & { name: string; username?: string };

export function standingsAt(boards: PlaceBoards, time: number): Standing[] {
  const ranking = boards.rankingAt('rating', time);
  return boards.everyone.flatMap(([player, { rating, wins, streak, titles, ai, removed, banned }]) => {
    if (removed || banned || !(wins || ai || titles)) return [];
    const entry = boards.entryOf(player, 'rating', 'all');
    const rank = entry && !entry.provisional && entry.until > time ? ranking.rankOf(entry) : undefined;
    return {
      player,
      rank,
      rating: entry?.value,
      ratedMatches: rating.matches,
      wins: wins?.all ?? 0,
      bestStreak: streak.best,
      titles,
      againstMaster: ai?.all,
    };
  });
}

export function saveStandings(tx: Transaction, place: string, season: number, standings: Standing[]): void {
  const parts: Standing[][] = [];
  for (const standing of standings) {
    const part = parts[partOf(standing.player)] ?? [];
    parts[partOf(standing.player)] = part;
    part.push(standing);
  }
  parts.forEach((rows, part) => void tx.set(standingsKey(place, season, part), rows));
}

const PROFILES_AT_ONCE = 500;

async function withNames(reader: Reader, place: string, standings: Standing[]): Promise<NamedStanding[]> {
  const named: NamedStanding[] = [];
  for (const rows of chunks(standings, PROFILES_AT_ONCE)) {
    const people = (await reader.getMany(rows.map(({ player }) => profileKey(place, player)))).map(
      (found) => found?.person,
    );
    named.push(
      ...rows.map((row, index) => ({ ...row, name: people[index]?.name ?? '', username: people[index]?.username })),
    );
  }
  return named;
}

async function pastStandings({ store }: App, place: string, season: number): Promise<Result<NamedStanding[]>> {
  const past = await store.get(seasonKey(place, season));
  if (!past?.decidedBy) return refused(past ? 'no-standings' : 'unknown-season');
  const named: NamedStanding[] = [];
  for (const part of await store.list(standingsKey.under(place, season))) {
    const rows = (await store.get(standingsKey(place, season, Number(part)))) ?? [];
    named.push(...(await withNames(store, place, rows)));
  }
  return ok(named);
}

/** By rank, and then by wins. Without a season, it is the present one. */
export async function standingsOf(
  app: App,
  place: string,
  asked?: number,
): Promise<Result<{ season: number; rows: NamedStanding[] }>> {
  const boards = await app.boards.of(place);
  const season = asked ?? boards.season;
  const found =
    season === boards.season
      ? ok(await withNames(app.store, place, standingsAt(boards, app.clock.now())))
      : await pastStandings(app, place, season);
  const rankOf = ({ rank = Number.MAX_SAFE_INTEGER }: Standing): number => rank;
  return found.ok
    ? ok({ season, rows: found.value.sort((a, b) => rankOf(a) - rankOf(b) || b.wins - a.wins || a.player - b.player) })
    : found;
}

async function partsWith(
  reader: Reader,
  place: string,
  player: number,
): Promise<{ season: number; rows: Standing[] }[]> {
  const seasons = (await reader.list(seasonKey.under(place))).map(Number);
  const parts = await reader.getMany(seasons.map((season) => standingsKey(place, season, partOf(player))));
  return seasons
    .map((season, index) => ({ season, rows: parts[index] ?? [] }))
    .filter(({ rows }) => rows.some((row) => row.player === player));
}

export const standingsToExport = async (reader: Reader, place: string, player: number): Promise<object[]> =>
  (await partsWith(reader, place, player)).map(({ season, rows }) => ({
    season,
    ...rows.find((row) => row.player === player),
  }));

export async function eraseFromStandings(tx: Transaction, place: string, player: number): Promise<void> {
  for (const { season, rows } of await partsWith(tx, place, player))
    tx.set(
      standingsKey(place, season, partOf(player)),
      rows.filter((row) => row.player !== player),
    );
}
