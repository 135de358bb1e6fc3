import { best, sum } from './lists.js';
import type { Moves } from './match.js';
import type { Outcome } from './ruleset.js';
import type { MatchRules } from './rulesets.js';
import type { Seat } from './seat.js';

export const FORMATS = ['single', 'double', 'round-robin'] as const;
export type Format = (typeof FORMATS)[number];

export const MIN_ENTRANTS = 2;
export const MAX_ENTRANTS: Readonly<Record<Format, number>> = { single: 128, double: 128, 'round-robin': 16 };
/** A round with this many games or fewer is shown throw by throw. */
export const MOST_GAMES_FOLLOWED = 4;
export const CHECK_IN_MS = 10 * 60_000;
/** A weekly tournament stops once this many in a row have had too few players. */
export const MOST_MISSES = 3;
export const SIGN_UP_MS = 30 * 60_000;

export const SECTIONS = ['winners', 'losers', 'final', 'league'] as const;
export type Section = (typeof SECTIONS)[number];

/** An entrant's number, a bye, or a side that an earlier game has yet to fill. */
export type Side = number | 'bye' | 'open';

export interface GameResult {
  /** The side that won. Null is a draw or a double no-show, which only a league allows. */
  winner: 0 | 1 | null;
  score: [number, number];
  /** False when nobody turned up. */
  played: boolean;
  /** Set if the score did not decide it. In a walkover, one side had left or been removed. */
  by?: 'forfeit' | 'walkover';
  /** Whether it counted towards the boards. */
  counted?: boolean;
}

/** One position in the bracket. */
export interface Game {
  id: number;
  section: Section;
  round: number;
  sides: [Side, Side];
  /** The value of the tournament's `wave` when it was called. */
  wave?: number;
  result?: GameResult;
  /** What spectators see, in a round of few games. */
  latest?: { score: [number, number]; throws: Moves };
}

export interface Tournament {
  id: string;
  format: Format;
  rules: MatchRules;
  firstTo: number;
  pickMs: number;
  title?: string;
  pace?: 'slow';
  /** When it starts by itself, as it was asked for. A late check-in moves `deadline`, and not this. */
  startsAt?: number;
  /** Set if it repeats. `misses` is how many in a row have had too few players before this one. */
  weekly?: { misses: number };
  host: Seat;
  phase: 'sign-up' | 'running' | 'finished' | 'cancelled' | 'expired';
  /** In order of joining during sign-up, and of seeding after it. */
  entrants: Seat[];
  withdrawn: number[];
  /** Those of `withdrawn` who were removed, and the entrant who removed each, or -1 for someone who is not playing. */
  removals?: { entrant: number; by: number }[];
  games: Game[];
  /** How many rounds have been called. Each calls every game that is ready, in both halves of a double elimination. */
  wave: number;
  /** When sign-up closes. */
  deadline: number;
  champion?: number;
}

export const isUnderway = ({ phase }: Tournament): boolean => phase === 'sign-up' || phase === 'running';

/** For one that has ended. */
export const willRepeat = ({ weekly, phase }: Tournament): boolean =>
  !!weekly && (phase === 'finished' || (phase === 'expired' && weekly.misses + 1 < MOST_MISSES));

/** The players of a slow tournament are not awake at the same time, so it has none. */
export const hasCheckIn = ({ startsAt, pace }: Tournament): boolean => startsAt !== undefined && !pace;

export const entrantsOf = (game: Game): number[] => game.sides.filter((side) => typeof side === 'number');

export const gamesInPlay = (tournament: Tournament): Game[] =>
  tournament.games.filter((game) => game.wave !== undefined && !game.result);

/** The games to call next. A league plays one round at a time. */
export function readyGames(games: readonly Game[]): Game[] {
  const ready = games.filter((game) => !game.result && entrantsOf(game).length === 2);
  return best(ready, (game) => (game.section === 'league' ? -game.round : 0));
}

/** A knockout needs a winner, so after a draw or two no-shows the higher seed goes through. */
export function resultOf(game: Game, leaders: readonly number[], score: [number, number]): GameResult {
  const played = leaders.length > 0;
  if (leaders.length === 1) return { winner: leaders[0] === 0 ? 0 : 1, score, played };
  if (game.section === 'league') return { winner: null, score, played };
  return { winner: game.sides[0] < game.sides[1] ? 0 : 1, score, played };
}

export const winnerOf = ({ sides, result }: Game): Side | undefined =>
  result && result.winner !== null ? sides[result.winner] : undefined;

/** Whether an entrant has a match to come, or could have. */
export function isStillIn({ format, games, withdrawn }: Tournament, entrant: number): boolean {
  const own = games.filter(({ sides }) => sides.includes(entrant) && !sides.includes('bye'));
  if (withdrawn.includes(entrant)) return false;
  if (format === 'round-robin') return own.some(({ result }) => !result);
  return own.filter((game) => game.result && winnerOf(game) !== entrant).length < (format === 'double' ? 2 : 1);
}

export interface LeagueRow {
  entrant: number;
  /** One for a win and a half for a draw. */
  points: number;
  /** Rounds won minus rounds lost. */
  difference: number;
  tally: Record<Outcome, number>;
  /** What put them above the next row, if the points are the same. */
  tieBreak?: 'head-to-head' | 'difference' | 'seed';
}

function leagueRow(games: readonly Game[], entrant: number): LeagueRow {
  const own = games.flatMap(({ sides, result }) =>
    result?.played && sides.includes(entrant) ? [{ side: sides.indexOf(entrant), ...result }] : [],
  );
  const count = (winner: (side: number) => number | null): number =>
    own.filter((game) => game.winner === winner(game.side)).length;
  return {
    entrant,
    tally: { win: count((side) => side), draw: count(() => null), loss: count((side) => 1 - side) },
    points: sum(own.map(({ side, winner }) => (winner === null ? 0.5 : Number(winner === side)))),
    difference: sum(own.map(({ side, score }) => (side === 0 ? 1 : -1) * (score[0] - score[1]))),
  };
}

/**
 * Those who have withdrawn come last. Otherwise it goes by points, then points in the games between those who are
 * level, then round difference, then seed.
 */
export function leagueTable({
  entrants,
  games,
  withdrawn,
}: Pick<Tournament, 'entrants' | 'games' | 'withdrawn'>): LeagueRow[] {
  const rows = entrants.map((_, entrant) => leagueRow(games, entrant));
  const headToHead = ({ entrant, points }: LeagueRow): number => {
    const between = games.filter((game) => entrantsOf(game).every((other) => rows[other]?.points === points));
    return leagueRow(between, entrant).points;
  };
  const table = rows.toSorted(
    (a, b) =>
      Number(withdrawn.includes(a.entrant)) - Number(withdrawn.includes(b.entrant)) ||
      b.points - a.points ||
      headToHead(b) - headToHead(a) ||
      b.difference - a.difference ||
      a.entrant - b.entrant,
  );
  return table.map((row, index) => {
    const next = table[index + 1];
    if (next?.points !== row.points || withdrawn.includes(next.entrant)) return row;
    if (headToHead(row) !== headToHead(next)) return { ...row, tieBreak: 'head-to-head' };
    return { ...row, tieBreak: row.difference === next.difference ? 'seed' : 'difference' };
  });
}

/** Whether an entrant removed someone who stood between them and the title. */
function clearedOwnWay({ games, removals = [], format }: Tournament, entrant: number): boolean {
  const isWalkover = (rival: number): boolean =>
    games.some(({ sides, result }) => result?.by === 'walkover' && sides.includes(entrant) && sides.includes(rival));
  const isAhead = (rival: number): boolean =>
    format === 'round-robin' && leagueRow(games, rival).points >= leagueRow(games, entrant).points;
  return removals.some(({ entrant: rival, by }) => by === entrant && (isWalkover(rival) || isAhead(rival)));
}

/** Who won, once no game is left. Walkovers and double no-shows alone earn no title, and nor does removing a rival. */
export function championOf(tournament: Tournament): number | undefined {
  const last = tournament.games.findLast((game) => game.result);
  const top = tournament.format === 'round-robin' ? leagueTable(tournament)[0]?.entrant : last && winnerOf(last);
  if (typeof top !== 'number' || tournament.withdrawn.includes(top) || clearedOwnWay(tournament, top)) return undefined;
  const hasWon = (game: Game): boolean =>
    !!game.result?.played && game.result.by !== 'walkover' && winnerOf(game) === top;
  return tournament.games.some(hasWon) ? top : undefined;
}

/** First, second and third, once there is a champion. Both beaten semi-finalists of a single elimination are third. */
export function podiumOf(tournament: Tournament): number[][] {
  const { champion, format, games, withdrawn } = tournament;
  if (champion === undefined) return [];
  const lastOf = (section: Section, back = 0): Game[] => {
    const inSection = games.filter((game) => game.section === section);
    return inSection.filter(({ round }) => round === (inSection.at(-1)?.round ?? 0) - back);
  };
  const losersOf = (found: Game[]): number[] =>
    found.flatMap((game) => entrantsOf(game).filter((side) => side !== winnerOf(game)));
  const places = {
    single: () => [losersOf(lastOf('winners')), losersOf(lastOf('winners', 1))],
    double: () => [losersOf(lastOf('final')), losersOf(lastOf('losers'))],
    'round-robin': () =>
      leagueTable(tournament)
        .slice(1, 3)
        .map(({ entrant }) => [entrant]),
  }[format]();
  const [second = [], third = []] = places.map((place) =>
    place.filter((entrant) => entrant !== champion && !withdrawn.includes(entrant)),
  );
  return [[champion], second, third.filter((entrant) => !second.includes(entrant))];
}
