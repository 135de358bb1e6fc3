import { best } from '../lists.js';
import type { Person } from '../match/seat.js';
import { type Group, type Podium, ROYALE_ROUNDS, type Royale, type RoyalePlayer } from './royale.js';
import { type Standing, standingOf } from './standing.js';

const MOST_NAMED = 10;
const LAST_RANK = 3;

type Finisher = Standing & { person: Person };

/** The best readers come first, so they are the ones named among equals. */
const finishersOf = (royale: Royale, players: readonly RoyalePlayer[]): Finisher[] =>
  players
    .map((player) => ({ person: player.person, ...standingOf(royale, player) }))
    .sort((a, b) => b.safeRounds - a.safeRounds);

/** A later exit ranks higher, and any heart that is left ranks above them all. */
const meritOf = ({ hearts, outIn }: Standing): number => outIn ?? ROYALE_ROUNDS + hearts;

const groupOf = (finishers: Finisher[]): Group => ({
  named: finishers.slice(0, MOST_NAMED).map(({ person }) => person),
  count: finishers.length,
});

export const winnersOf = (royale: Royale, players: readonly RoyalePlayer[]): Person[] =>
  best(finishersOf(royale, players), meritOf).map(({ person }) => person);

export function podiumOf(royale: Royale, players: readonly RoyalePlayer[]): Podium {
  const finishers = finishersOf(royale, players);
  const ranked = finishers.filter(({ hadHearts }) => hadHearts);
  const merits = [...new Set(ranked.map(meritOf))].sort((a, b) => b - a);
  const ranks = merits.map((merit) => ({
    rank: 1 + ranked.filter((finisher) => meritOf(finisher) > merit).length,
    ...groupOf(ranked.filter((finisher) => meritOf(finisher) === merit)),
  }));
  // A winner has lost fewer hearts than anyone else, and so has always been safe most often. The honour is for the rest.
  const rest = finishers.filter((finisher) => meritOf(finisher) !== merits[0]);
  const readers = best(rest, ({ safeRounds }) => safeRounds);
  const safeRounds = readers[0]?.safeRounds ?? 0;
  return {
    players: ranked.length,
    ranks: ranks.filter(({ rank }) => rank <= LAST_RANK),
    readers: safeRounds > 0 ? { safeRounds, ...groupOf(readers) } : undefined,
  };
}
