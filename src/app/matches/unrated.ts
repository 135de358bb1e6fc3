import type { Match } from '../../game/match/match.js';
import type { ModeOf } from '../../game/match/modes.js';
import type { Person } from '../../game/match/seat.js';
import { DAILY_MATCHES } from '../../game/ratings/season-stats.js';
import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import type { Place } from '../../store/records.js';
import type { GameTransaction } from '../active-games/games.js';
import { readPlace } from '../records/place.js';
import { rivalryBetween, tryFindPlayer } from '../records/players.js';
import { countedBeforeErasure, restrictionOn } from '../records/restrictions.js';

const DISCORD_EPOCH = Date.UTC(2015, 0);

/** An id holds the time at which its account was made: https://discord.com/developers/docs/reference#snowflakes */
export const hasNewAccount = (people: readonly Person[], { minAccountDays }: Place, now: number): boolean =>
  !!minAccountDays &&
  people.some(({ id }) => now - DISCORD_EPOCH - Number(BigInt(id) >> 22n) < minAccountDays * DAY_MS);

/** Why a duel between these people would earn no rating, as far as their records say now. */
export async function whyUnrated(tx: GameTransaction, people: readonly Person[]): Promise<ModeOf<'duel'>['unrated']> {
  const found = await Promise.all(people.map(({ id }) => tryFindPlayer(tx, tx.place, id)));
  const [first, second] = found.filter((player) => typeof player === 'object');
  if (first?.season.removed || second?.season.removed) return 'removed';
  const { season } = await readPlace(tx, tx.place);
  // A removal outlasts an erasure.
  for (const { id } of people.filter((_, index) => !found[index]))
    if ((await restrictionOn(tx, tx.place, id, 'removed'))?.season === season) return 'removed';
  if (hasNewAccount(people, await readPlace(tx, tx.place), tx.now)) return 'new-account';
  const rivalry = await rivalryBetween(tx, tx.place, people);
  const counted =
    rivalry?.day === utcDay(tx.now) ? rivalry.countedOnDay : await countedBeforeErasure(tx, tx.place, people, tx.now);
  return counted >= DAILY_MATCHES ? 'daily' : undefined;
}

/** An open challenge could not say this before it knew who would accept. */
export async function withUnrated(tx: GameTransaction, match: Match, joiner: Person): Promise<Match> {
  const isUnrated = match.mode.kind === 'duel' && hasNewAccount([joiner], await readPlace(tx, tx.place), tx.now);
  return isUnrated ? { ...match, mode: { kind: 'duel', unrated: 'new-account' } } : match;
}
