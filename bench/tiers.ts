import { at, range } from '../src/game/lists.js';
import { seededRandom, weightedIndex } from '../src/game/random.js';
import { NEW_RATING, rate } from '../src/game/ratings/rating.js';
import { TIER_FLOORS, TIERS, type Tier, tierOf } from '../src/game/ratings/tiers.js';
import { DAY_MS } from '../src/game/time/calendar.js';
import { printTable } from './report.js';

const SERVERS = 500;
const PLAYERS = 40;
const DAYS = 90;
const DUELS_A_DAY = 8;

/** Each placed player's last tier, and every tier that they held. */
function season(seed: number): { last: Tier; held: Set<Tier> }[] {
  const random = seededRandom(seed);
  const players = range(0, PLAYERS).map(() => ({
    rating: NEW_RATING,
    // One in ten reads people well enough to win 60% of their matches. The rest have luck alone.
    edge: random() < 0.1 ? 0.1 : 0,
    held: new Set<Tier>(),
  }));
  // A few regulars play most of the matches.
  const keenness = players.map((_, index) => 1 / (index + 1));
  for (const duel of range(0, DAYS * DUELS_A_DAY)) {
    const now = (duel / DUELS_A_DAY) * DAY_MS;
    const index = weightedIndex(keenness, random);
    const [first, second] = [at(players, index), at(players, weightedIndex(keenness.with(index, 0), random))];
    const firstWins = random() < 0.5 + first.edge - second.edge;
    [first.rating, second.rating] = [
      rate(first.rating, [{ against: second.rating, outcome: firstWins ? 'win' : 'loss' }], now),
      rate(second.rating, [{ against: first.rating, outcome: firstWins ? 'loss' : 'win' }], now),
    ];
    for (const { rating, held } of [first, second]) {
      const tier = tierOf(rating);
      if (tier) held.add(tier);
    }
  }
  return players.flatMap(({ rating, held }) => {
    const last = tierOf(rating);
    return last ? { last, held } : [];
  });
}

export function benchTiers(): void {
  const players = range(0, SERVERS).flatMap(season);
  const share = (count: number): string => `${((100 * count) / players.length).toFixed(1)}%`;
  printTable(`Tiers after ${DAYS} days, on ${SERVERS} simulated servers`, [
    ['Tier', 'From rating', 'End the season there', 'Hold it at some time'],
    ...TIERS.map((tier) => [
      tier,
      Number.isFinite(TIER_FLOORS[tier]) ? TIER_FLOORS[tier] : '',
      share(players.filter(({ last }) => last === tier).length),
      share(players.filter(({ held }) => held.has(tier)).length),
    ]),
  ]);
}
