import { utcDay } from '../../game/calendar.js';
import { statsAfter, tallied, trailAfter } from '../../game/lifetime-stats.js';
import { at } from '../../game/lists.js';
import { type EndedMatch, matchOutcome, roundsWon } from '../../game/match.js';
import { isProvisional, rate } from '../../game/rating.js';
import { isBuiltIn } from '../../game/rulesets.js';
import { addTo, DAILY_MATCHES, streakAfter } from '../../game/season-stats.js';
import { seatOf } from '../../game/seat.js';
import { historyKey, memoryKey, resultKey, rivalryKey } from '../../store/keys.js';
import type { Settlement } from '../../store/records.js';
import type { Transaction } from '../../store/store.js';
import { withMatch } from '../opponents/master-memory.js';
import { findOrAddPlayers, type Player, readPlace, savePlayers } from '../records/players.js';

interface Ending {
  tx: Transaction;
  place: string;
  match: EndedMatch;
  now: number;
}

/** Every match with a result is written into the records here, in the transaction that ends it. */
export async function settle(ending: Ending): Promise<Settlement> {
  const { tx, place, match, now } = ending;
  const players = await findOrAddPlayers(
    tx,
    place,
    match.seats.filter((seat) => seat.kind === 'person'),
  );
  for (const player of players) {
    tx.set(historyKey(place, player.number, player.career.matches), match.id);
    player.career = statsAfter(player.career, match, seatOf(match.seats, player.person.id));
  }
  const other = match.seats[1];
  if (other?.kind === 'ai' && other.name === 'master') await settleWithMaster(ending, at(players, 0));
  const settlement =
    match.kind !== 'party' && players.length === 2 ? await settleDuel(ending, players) : { counted: true };
  await savePlayers(tx, place, players);

  const { phase: _phase, ...terms } = match;
  const seats = match.seats.map((seat) => {
    if (seat.kind === 'ai') return seat.name;
    return players.find(({ person }) => person === seat)?.number ?? null;
  });
  const { season } = await readPlace(tx, place);
  tx.set(resultKey(place, match.id), { ...terms, seats, endedAt: now, season, settlement });
  return settlement;
}

async function settleWithMaster({ tx, place, match, now }: Ending, player: Player): Promise<void> {
  player.standing.ai = addTo(player.standing.ai, roundsWon(match, 0) - roundsWon(match, 1), now);
  const key = memoryKey(player.person.id, place);
  if (match.rounds.length > 0) tx.set(key, withMatch((await tx.get(key)) ?? [], match));
}

async function settleDuel({ tx, place, match, now }: Ending, players: readonly Player[]): Promise<Settlement> {
  const keys = players.map(({ number }, seat) => rivalryKey(place, number, at(players, 1 - seat).number));
  const rivalries = await tx.getMany(keys);
  const day = utcDay(now);
  const earlierToday = rivalries[0]?.day === day ? rivalries[0].countedOnDay : 0;
  const counted = earlierToday < DAILY_MATCHES;
  for (const [seat, key] of keys.entries()) {
    const tally = tallied(rivalries[seat]?.tally, matchOutcome(match, seat));
    tx.set(key, { tally, day, countedOnDay: earlierToday + Number(counted) });
  }
  if (!counted) return { counted };

  for (const [seat, { standing }] of players.entries()) {
    standing.wins = addTo(standing.wins, Number(matchOutcome(match, seat) === 'win'), now);
    standing.streak = streakAfter(standing.streak, matchOutcome(match, seat));
  }
  if (!isBuiltIn(match.rules)) return { counted };

  const before = players.map(({ standing }) => standing.rating);
  const ratings = players.map((player, seat) => {
    const rating = rate(at(before, seat), [{ against: at(before, 1 - seat), outcome: matchOutcome(match, seat) }], now);
    player.standing.rating = rating;
    player.career.trail = trailAfter(player.career.trail, rating.matches, rating.value);
    return {
      before: Math.round(at(before, seat).value),
      after: Math.round(rating.value),
      provisional: isProvisional(rating),
    };
  });
  return { counted, ratings };
}
