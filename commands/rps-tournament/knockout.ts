/** Chooses the part of a bracket that matters now, so that its names stay large enough to read on a phone. */

import type { Label } from '../../src/discord/images/sheet.js';
import type { Translator } from '../../src/discord/translator.js';
import { at, range, sum } from '../../src/game/lists.js';
import { type Game, isUnderway, type Side, type Tournament, winnerOf } from '../../src/game/tournament/tournament.js';
import { rawName } from '../match/names.js';
import type { Band, Box, BracketPicture } from './bracket-picture.js';
import { roundName, roundNames } from './round-names.js';

/** What fits in a picture that a phone shows at full width. A heading takes about half a row. */
const ROWS = 9;
const HEADING_ROWS = 0.55;

export function labelOf(t: Translator, { entrants }: Tournament, entrant: number): Label {
  const seat = entrants[entrant];
  return { name: rawName(t, seat), fallback: seat?.kind === 'person' ? seat.username : undefined };
}

function boxOf(t: Translator, tournament: Tournament, { sides, result, wave }: Game): Pick<Box, 'lines' | 'isLive'> {
  const line = (side: Side, index: number): Box['lines'][number] => {
    if (typeof side !== 'number') return { label: { name: '…' }, isOut: true };
    const mark = result?.by && t(result.winner === index ? 'tournament.marks.won' : `tournament.marks.${result.by}`);
    return {
      label: labelOf(t, tournament, side),
      // Only a game that the score decided shows one.
      score: result && (result.played ? (mark ?? `${result.score[index]}`) : '–'),
      isWinner: result?.played && result.winner === index && !tournament.withdrawn.includes(side),
      isOut: result?.winner === 1 - index,
    };
  };
  return { lines: sides.map(line), isLive: wave !== undefined && !result && isUnderway(tournament) };
}

const isPlayed = ({ sides }: Game): boolean => !sides.includes('bye');

/** The game that a game's winner plays next, past any byes. */
function nextOf(games: Game[], game: Game): Game | undefined {
  const inRound = (round: number): Game[] =>
    games.filter((other) => other.section === game.section && other.round === round);
  const [own, following] = [inRound(game.round), inRound(game.round + 1)];
  const next =
    following[Math.floor((own.indexOf(game) * following.length) / own.length)] ??
    (game.section === 'final' ? undefined : games.find(({ section }) => section === 'final'));
  return next && !isPlayed(next) ? nextOf(games, next) : next;
}

/** Winners are seated in their next games when the whole round ends, but the picture need not wait for that. */
function withWinners(game: Game, feeders: Game[]): Game {
  const coming = feeders
    .map((feeder) => winnerOf(feeder) ?? 'open')
    .filter((side) => side === 'open' || !game.sides.includes(side));
  const fill = (side: Side): Side => (side === 'open' ? (coming.shift() ?? side) : side);
  return { ...game, sides: [fill(game.sides[0]), fill(game.sides[1])] };
}

/** Each game of one round, with the games that lead to it on its left. */
function treeOf(t: Translator, tournament: Tournament, round: Game[]): Band {
  const { games } = tournament;
  const boxes: Box[] = [];
  const feeders: Game[] = [];
  let top = 0;
  for (const game of round) {
    const own = games.filter((other) => isPlayed(other) && nextOf(games, other) === game);
    const row = top + Math.max(0, own.length - 1) / 2;
    boxes.push(
      ...own.map(
        (other, index): Box => ({ column: 0, row: top + index, leadsTo: row, ...boxOf(t, tournament, other) }),
      ),
    );
    boxes.push({ column: 1, row, ...boxOf(t, tournament, withWinners(game, own)) });
    feeders.push(...own);
    top += Math.max(1, own.length);
  }
  const name = roundName(t, tournament, at(round, 0));
  const before = roundNames(t, tournament, feeders);
  if (before.length === 0) return { titles: [name], boxes: boxes.map((box) => ({ ...box, column: 0 })) };
  return { titles: [before.length > 1 ? t('tournament.before') : at(before, 0), name], boxes };
}

/** The rounds that these games lead to. The last game leads nowhere, so it is drawn with those that led to it. */
function treesOf(t: Translator, tournament: Tournament, current: Game[]): Band[] {
  const { games } = tournament;
  const targets = current.map((game) => nextOf(games, game) ?? game);
  const isSameRound = (a: Game, b: Game): boolean => a.section === b.section && a.round === b.round;
  const rounds = targets.filter((game, index) => targets.findIndex((other) => isSameRound(game, other)) === index);
  const trees = rounds.map((first) => games.filter((game) => isSameRound(game, first) && isPlayed(game)));
  // With byes, two rounds can be in play at once, and then the earlier tree may show them all.
  const isShown = (game: Game): boolean =>
    trees[0]?.some((own) => own === game || own === nextOf(games, game)) ?? false;
  return (current.every(isShown) ? trees.slice(0, 1) : trees).map((round) => treeOf(t, tournament, round));
}

const rowsOf = (bands: Band[]): number =>
  sum(bands.map(({ boxes }) => HEADING_ROWS + Math.ceil(Math.max(...boxes.map(({ row }) => row)) + 1)));

/** Games two to a row, under their rounds' names. */
function gridOf(t: Translator, tournament: Tournament, games: Game[]): Band[] {
  return roundNames(t, tournament, games).map((name) => ({
    titles: [name],
    boxes: games
      .filter((game) => roundName(t, tournament, game) === name)
      .map((game, index) => ({ column: index % 2 ? 1 : 0, row: Math.floor(index / 2), ...boxOf(t, tournament, game) })),
  }));
}

export function knockoutPicture(t: Translator, tournament: Tournament): BracketPicture {
  const { games, wave, champion } = tournament;
  const current = games.filter((game) => game.wave === wave);
  const trees = current.length <= ROWS && treesOf(t, tournament, current);
  const crown = champion === undefined ? undefined : `🏆 ${rawName(t, tournament.entrants[champion])}`;
  if (trees && rowsOf(trees) <= ROWS) return { bands: trees, footer: crown };

  // Where not all fit, those that are still being played come first.
  const byNeed = current.toSorted((a, b) => Number(!!a.result) - Number(!!b.result));
  const grid = (count: number): Band[] =>
    gridOf(
      t,
      tournament,
      current.filter((game) => byNeed.indexOf(game) < count),
    );
  const count = range(1, Math.min(current.length, 2 * ROWS) + 1).findLast((shown) => rowsOf(grid(shown)) <= ROWS) ?? 1;
  const hidden = current.length - count;
  return { bands: grid(count), footer: hidden > 0 ? t('tournament.moreMatches', { count: hidden }) : undefined };
}
