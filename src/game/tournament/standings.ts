/** Who finished where in a tournament. */

import { sum } from '../lists.js';
import type { Outcome } from '../rules/ruleset.js';
import { entrantsOf, type Game, type Section, type Tournament, winnerOf } from './tournament.js';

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

/** A forfeit or a walkover counts as the heaviest defeat that there is, so that giving up never helps. */
function leagueRow({ games, firstTo }: Pick<Tournament, 'games' | 'firstTo'>, entrant: number): LeagueRow {
  const own = games.flatMap(({ sides, result }) =>
    result?.played && sides.includes(entrant) ? [{ side: sides.indexOf(entrant), ...result }] : [],
  );
  const count = (winner: (side: number) => number | null): number =>
    own.filter((game) => game.winner === winner(game.side)).length;
  return {
    entrant,
    tally: { win: count((side) => side), draw: count(() => null), loss: count((side) => 1 - side) },
    points: sum(own.map(({ side, winner }) => (winner === null ? 0.5 : Number(winner === side)))),
    difference: sum(
      own.map(({ side, score, by, winner }) =>
        by ? (winner === side ? firstTo : -firstTo) : (side === 0 ? 1 : -1) * (score[0] - score[1]),
      ),
    ),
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
  firstTo,
}: Pick<Tournament, 'entrants' | 'games' | 'withdrawn' | 'firstTo'>): LeagueRow[] {
  const rows = entrants.map((_, entrant) => leagueRow({ games, firstTo }, entrant));
  const headToHead = ({ entrant, points }: LeagueRow): number => {
    const between = games.filter((game) => entrantsOf(game).every((other) => rows[other]?.points === points));
    return leagueRow({ games: between, firstTo }, entrant).points;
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
function clearedOwnWay(tournament: Tournament, entrant: number): boolean {
  const { games, removals = [], format } = tournament;
  const isWalkover = (rival: number): boolean =>
    games.some(({ sides, result }) => result?.by === 'walkover' && sides.includes(entrant) && sides.includes(rival));
  const isAhead = (rival: number): boolean =>
    format === 'round-robin' && leagueRow(tournament, rival).points >= leagueRow(tournament, entrant).points;
  return removals.some(({ entrant: rival, by }) => by === entrant && (isWalkover(rival) || isAhead(rival)));
}

/** Who came top, once no game is left, and what keeps them from the title if anything does. */
export function whoCameTop(tournament: Tournament): { top?: number; bar?: 'unplayed' | 'left' | 'removed-rival' } {
  const last = tournament.games.findLast((game) => game.result);
  const top = tournament.format === 'round-robin' ? leagueTable(tournament)[0]?.entrant : last && winnerOf(last);
  if (typeof top !== 'number') return { bar: 'unplayed' };
  if (tournament.withdrawn.includes(top)) return { top, bar: 'left' };
  if (clearedOwnWay(tournament, top)) return { top, bar: 'removed-rival' };
  const hasWon = (game: Game): boolean =>
    !!game.result?.played && game.result.by !== 'walkover' && winnerOf(game) === top;
  return { top, bar: tournament.games.some(hasWon) ? undefined : 'unplayed' };
}

export function championOf(tournament: Tournament): number | undefined {
  const { top, bar } = whoCameTop(tournament);
  return bar ? undefined : top;
}

/** From 1, once there is a champion. In a knockout, those who went out in the same round share a place. */
export function placeOf(tournament: Tournament, entrant: number): number | undefined {
  const { champion, format, games, entrants } = tournament;
  if (champion === undefined) return undefined;
  if (format === 'round-robin') return leagueTable(tournament).findIndex((row) => row.entrant === entrant) + 1;
  const reached = entrants.map((_, other) => {
    const last = games.findLast(({ sides, result }) => result && sides.includes(other));
    return other === champion
      ? Infinity
      : games.findIndex(({ section, round }) => section === last?.section && round === last.round);
  });
  return reached.filter((other) => other > (reached[entrant] ?? 0)).length + 1;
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
