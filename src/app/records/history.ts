import { at, range } from '../../game/lists.js';
import { type EndedMatch, matchTermsOf } from '../../game/match/match.js';
import { FORMER, type Person, type Seat, seatOf } from '../../game/match/seat.js';
import { historyKey, profileKey, resultKey } from '../../store/keys.js';
import type { MatchResult } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { ok, type Result, refused } from '../result.js';
import { findPlayer } from './players.js';

export const HISTORY_PAGE = 10;

export interface PastMatch {
  match: EndedMatch;
  result: MatchResult;
}

export interface HistoryPage {
  person: Person;
  /** From 0. */
  page: number;
  pages: number;
  matches: PastMatch[];
}

/** Puts names back on results' player numbers. */
async function withPeople(reader: Reader, place: string, results: readonly MatchResult[]): Promise<PastMatch[]> {
  const numbers = [...new Set(results.flatMap(({ seats }) => seats.filter((seat) => typeof seat === 'number')))];
  const profiles = await reader.getMany(numbers.map((number) => profileKey(place, number)));
  const people = new Map<number | null, Person | undefined>(
    numbers.map((number, index) => [number, profiles[index]?.person]),
  );
  return results.map((result) => {
    const { rounds, drops, reason, leaders } = result;
    const seats = result.seats.map(
      (seat): Seat => (typeof seat === 'string' ? { kind: 'ai', name: seat } : (people.get(seat) ?? FORMER)),
    );
    return {
      result,
      match: { ...matchTermsOf(result), rounds, drops, reason, leaders, seats, phase: 'over' },
    };
  });
}

export async function findPastMatch(reader: Reader, place: string, matchId: string): Promise<Result<PastMatch>> {
  const result = await reader.get(resultKey(place, matchId));
  return result ? ok(at(await withPeople(reader, place, [result]), 0)) : refused('unknown-match');
}

/** A player's matches at these positions in their history. */
export async function matchesAt(
  reader: Reader,
  place: string,
  player: number,
  indices: readonly number[],
): Promise<PastMatch[]> {
  const ids = await reader.getMany(indices.map((index) => historyKey(place, player, index)));
  const results = await reader.getMany(ids.flatMap((id) => (id === undefined ? [] : resultKey(place, id))));
  return withPeople(
    reader,
    place,
    results.filter((result) => result !== undefined),
  );
}

/** A match's title may have been typed in a private channel, so in history only its players see it. */
export function asSeenBy(viewerId: string, { match, result }: PastMatch): PastMatch {
  if (seatOf(match.seats, viewerId) >= 0) return { match, result };
  return { match: { ...match, title: undefined }, result: { ...result, title: undefined } };
}

export async function historyPage(
  app: App,
  { place, person: viewer }: Pick<Caller, 'place' | 'person'>,
  userId: string,
  wanted: number,
  present?: Person,
): Promise<Result<HistoryPage>> {
  const player = await findPlayer(app.store, place, userId);
  if (!player?.lifetime.matches) return refused('no-record');
  const pages = Math.ceil(player.lifetime.matches / HISTORY_PAGE);
  const page = Math.min(wanted, pages - 1);
  const end = player.lifetime.matches - page * HISTORY_PAGE;
  const indices = range(Math.max(0, end - HISTORY_PAGE), end).reverse();
  const matches = await matchesAt(app.store, place, player.number, indices);
  return ok({
    person: present ?? player.person,
    page,
    pages,
    matches: matches.map((past) => asSeenBy(viewer.id, past)),
  });
}
