import { at } from '../../game/lists.js';
import { type EndedMatch, roundsWon } from '../../game/match/match.js';
import { modeRules } from '../../game/match/modes.js';
import { matchOutcome } from '../../game/match/outcome.js';
import { seatOf } from '../../game/match/seat.js';
import { statsAfter, tallied, trailAfter } from '../../game/ratings/lifetime-stats.js';
import { isProvisional, rate } from '../../game/ratings/rating.js';
import { addTo, DAILY_MATCHES, streakAfter } from '../../game/ratings/season-stats.js';
import { isBuiltIn } from '../../game/rules/rulesets.js';
import { utcDay } from '../../game/time/calendar.js';
import { historyKey, memoryKey, resultKey, rivalryKey, titledKey } from '../../store/keys.js';
import type { Settlement } from '../../store/records.js';
import { asDamaged, DAMAGED, type Transaction } from '../../store/store.js';
import { withMatch } from '../opponents/master-memory.js';
import { withMatchCounted } from '../records/activity.js';
import { readPlace } from '../records/place.js';
import { findOrAddPlayers, type Player, savePlayers } from '../records/players.js';
import { countedBeforeErasure } from '../records/restrictions.js';
import { throwsAfter } from '../records/throws.js';
import { hasNewAccount } from './unrated.js';

interface Ending {
  tx: Transaction;
  place: string;
  match: EndedMatch;
  now: number;
  /** Who typed the match's title. */
  titleBy?: string;
  seals?: string[];
  language?: string;
}

/** Every match with a result is written into the records here, in the transaction that ends it. */
export async function settle(ending: Ending): Promise<Settlement> {
  const { tx, place, match, now, titleBy, seals, language } = ending;
  const people = match.seats.filter((seat) => seat.kind === 'person');
  const players = (await findOrAddPlayers(tx, place, people)).filter((player) => player !== undefined);
  for (const player of players) {
    tx.set(historyKey(place, player.number, player.lifetime.matches), match.id);
    player.lifetime = statsAfter(player.lifetime, match, seatOf(match.seats, player.person.id));
  }
  const other = match.seats[1];
  if (other?.kind === 'ai' && other.name === 'master' && players[0] && match.rounds.length > 0)
    await settleWithMaster(ending, players[0]);
  const isDuel = modeRules(match.mode).isRated && people.length === 2;
  const settlement = isDuel ? await settleDuel(ending, players) : { counted: true };
  const { season, played } = await readPlace(tx, place);
  await savePlayers(tx, place, players, { playedAt: now, played: withMatchCounted(played, match.mode.kind, now) });

  const { phase: _phase, ...terms } = match;
  const seats = match.seats.map((seat) => {
    if (seat.kind === 'ai') return seat.name;
    return players.find(({ person }) => person === seat)?.number ?? null;
  });
  const hasTitleKey = match.title && titleBy ? true : undefined;
  if (hasTitleKey && titleBy) tx.set(titledKey(titleBy, place, match.id), true);
  tx.set(resultKey(place, match.id), {
    ...terms,
    seats,
    endedAt: now,
    season,
    settlement,
    hasTitleKey,
    seals,
    language,
  });
  return settlement;
}

async function settleWithMaster({ tx, place, match, now }: Ending, player: Player): Promise<void> {
  player.season.ai = addTo(player.season.ai, roundsWon(match, 0) - roundsWon(match, 1), now);
  const key = memoryKey(player.person.id, place);
  const memory = await tx.get(key).catch(asDamaged);
  if (memory !== DAMAGED) tx.set(key, withMatch(memory ?? [], match));
}

function whyNotCounted({ rounds }: EndedMatch, players: readonly Player[]): Settlement['unrated'] {
  // Otherwise throwaway accounts could accept and give up, and put anyone first.
  if (rounds.length === 0) return 'no-rounds';
  if (players.some(({ isSeasonDamaged }) => isSeasonDamaged)) return 'damaged';
  return players.some(({ season }) => season.removed) ? 'removed' : undefined;
}

async function settleDuel({ tx, place, match, now }: Ending, players: readonly Player[]): Promise<Settlement> {
  if (players.length < 2) return { counted: false, unrated: 'damaged' };
  const keys = players.map(({ number }, seat) => rivalryKey(place, number, at(players, 1 - seat).number));
  const rivalries = await Promise.all(keys.map((key) => tx.get(key).catch(asDamaged)));
  const day = utcDay(now);
  const sound = rivalries.find((rivalry) => typeof rivalry === 'object');
  const people = players.map(({ person }) => person);
  const earlierToday =
    sound?.day === day ? sound.countedOnDay : await countedBeforeErasure(tx, place, people, now).catch(asDamaged);
  if (earlierToday === DAMAGED) return { counted: false, unrated: 'damaged' };
  const unrated =
    whyNotCounted(match, players) ??
    (hasNewAccount(people, await readPlace(tx, place), now) ? 'new-account' : undefined);
  const counted = earlierToday < DAILY_MATCHES && !unrated;
  for (const [seat, rivalry] of rivalries.entries()) {
    if (rivalry === DAMAGED) continue;
    const tally = tallied(rivalry?.tally, matchOutcome(match, seat));
    const throws = throwsAfter(rivalry, match, seat);
    tx.set(at(keys, seat), { tally, day, countedOnDay: earlierToday + Number(counted), throws });
  }
  for (const [seat, { season, lifetime }] of unrated === 'no-rounds' ? [] : players.entries()) {
    const outcome = matchOutcome(match, seat);
    for (const stats of [season, lifetime]) stats.streak = streakAfter(stats.streak, outcome, counted);
    if (counted) season.wins = addTo(season.wins, Number(outcome === 'win'), now);
  }
  if (!counted) return { counted, unrated };
  if (!isBuiltIn(match.rules)) return { counted };

  const before = players.map(({ season }) => season.rating);
  const ratings = players.map((player, seat) => {
    const rating = rate(at(before, seat), [{ against: at(before, 1 - seat), outcome: matchOutcome(match, seat) }], now);
    player.season.rating = rating;
    player.lifetime.trail = trailAfter(player.lifetime.trail, rating.matches, rating.value);
    return {
      before: Math.round(at(before, seat).value),
      after: Math.round(rating.value),
      provisional: isProvisional(rating),
      matches: rating.matches,
    };
  });
  return { counted, ratings };
}
