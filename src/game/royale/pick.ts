import { range } from '../lists.js';
import type { Person } from '../match/seat.js';
import { ok, type Result, refused } from '../result.js';
import { rulesOf } from '../rules/rulesets.js';
import { type Headcount, NOBODY, ROYALE_SIZE, type Royale, type RoyalePlayer } from './royale.js';
import { standingOf } from './standing.js';

const LAST_FEW = 8;

export type PickRefusal = 'royale-over' | 'royale-full' | 'pick-late' | 'already-picked' | 'unknown-move';

/** A round waits for everyone who has a heart, and for everyone who picked in the round before. */
const isAwaited = (royale: Royale, player: RoyalePlayer): boolean =>
  standingOf(royale, player).hearts > 0 || !!player.picks[royale.rounds.length - 1];

function withPlayer(royale: Royale, headcount: Headcount, player: RoyalePlayer): Headcount {
  const { hearts } = standingOf(royale, player);
  const hasPicked = !!player.picks[royale.rounds.length];
  const left = headcount.left + Number(hearts > 0);
  const lastFew = hearts > 0 ? [...headcount.lastFew, { person: player.person, hearts }] : headcount.lastFew;
  return {
    joined: headcount.joined + 1,
    left,
    picked: headcount.picked + Number(hasPicked),
    awaited: headcount.awaited + Number(!hasPicked && isAwaited(royale, player)),
    lastFew: left > LAST_FEW ? [] : lastFew,
  };
}

/** Counts every player afresh. */
export const headcountOf = (royale: Royale, players: readonly RoyalePlayer[]): Headcount =>
  players.reduce((headcount, player) => withPlayer(royale, headcount, player), NOBODY);

/** The ids of those who will lose a heart unless they pick. */
export const yetToPick = (royale: Royale, players: readonly RoyalePlayer[]): string[] =>
  players
    .filter((player) => !player.picks[royale.rounds.length] && standingOf(royale, player).hearts > 0)
    .map(({ person }) => person.id);

export interface RoyalePick {
  by: Person;
  round: number;
  /** Of the move in the ruleset. */
  position: number;
}

/** Adds one pick, without looking at anyone else's. `known` is undefined for someone who joins by it. */
export function addPick(
  royale: Royale,
  known: RoyalePlayer | undefined,
  { by, round, position }: RoyalePick,
): Result<{ royale: Royale; player: RoyalePlayer }, PickRefusal> {
  const { headcount } = royale;
  const move = rulesOf(royale.rules).moves[position];
  if (royale.ending) return refused('royale-over');
  if (round !== royale.rounds.length) return refused('pick-late');
  if (!move) return refused('unknown-move');
  if (known?.picks[round]) return refused('already-picked');
  if (!known && headcount.joined >= ROYALE_SIZE.max) return refused('royale-full');

  const earlier = range(0, round).map((index) => known?.picks[index] ?? null);
  const player = { person: by, picks: [...earlier, move.id] };
  const counted = known
    ? { ...headcount, picked: headcount.picked + 1, awaited: headcount.awaited - Number(isAwaited(royale, known)) }
    : withPlayer(royale, headcount, player);
  return ok({ royale: { ...royale, headcount: counted }, player });
}
