import {
  entrantsOf,
  type Game,
  gamesInPlay,
  isUnderway,
  leagueTable,
  type Section,
  type Side,
  type Tournament,
} from '../../game/tournament.js';
import { signed } from '../catalogue/grammar.js';
import { words } from '../catalogue/index.js';
import type { Box, BracketPicture, Label, LeaguePicture } from '../images/picture.js';
import { COLOURS, lines, type Message, panel, withPicture } from '../message.js';
import { clip, plain } from '../plain.js';
import { dotted, rawName } from './parts.js';
import { endingOf, headingOf, removeRow, runningControls } from './tournament.js';

/** A finished round with more games than this leaves the picture, so that a big bracket gets easier to read. */
const TALL_ROUND = 8;

const isSettled = (game: Game): boolean => game.result !== undefined || game.sides.includes('bye');

function labelOf({ entrants }: Tournament, entrant: number): Label {
  const seat = entrants[entrant];
  return { name: rawName(seat), fallback: seat?.kind === 'person' ? seat.username : '' };
}

function boxOf(tournament: Tournament, { sides, result, wave }: Game): Box {
  const line = (side: Side, index: 0 | 1): Box['lines'][number] => {
    if (typeof side !== 'number')
      return { label: { name: side === 'bye' ? words.tournament.bye : '', fallback: '' }, isOut: true };
    const score = result && (result.score[0] + result.score[1] > 0 ? `${result.score[index]}` : '–');
    return {
      label: labelOf(tournament, side),
      seed: side + 1,
      score,
      isWinner: result?.winner === index,
      isOut: result?.winner === 1 - index,
    };
  };
  return {
    lines: [line(sides[0], 0), line(sides[1], 1)],
    isLive: wave !== undefined && !result && isUnderway(tournament),
  };
}

function knockoutPicture(tournament: Tournament): BracketPicture {
  const columnsOf = (section: Section): BracketPicture['bands'][number]['columns'] => {
    const games = tournament.games.filter((game) => game.section === section);
    const rounds = [...new Set(games.map(({ round }) => round))].map((round) => ({
      round,
      games: games.filter((game) => game.round === round),
    }));
    const first = rounds.findIndex(({ games }) => games.length <= TALL_ROUND || !games.every(isSettled));
    return rounds.slice(first).map((column) => ({
      title: words.tournament.column(section, column.round, column === rounds.at(-1)),
      boxes: column.games.map((game) => boxOf(tournament, game)),
    }));
  };
  if (tournament.format === 'single') return { kind: 'bracket', bands: [{ columns: columnsOf('winners') }] };
  const { winners, losers } = words.tournament.sections;
  return {
    kind: 'bracket',
    bands: [
      { title: winners, columns: [...columnsOf('winners'), ...columnsOf('final')] },
      { title: losers, columns: columnsOf('losers') },
    ],
  };
}

function leaguePicture(tournament: Tournament): LeaguePicture {
  const table = leagueTable(tournament);
  const cell = (entrant: number, other: number): LeaguePicture['rows'][number]['cells'][number] => {
    const game = tournament.games.find(
      ({ sides }) => entrant !== other && sides.includes(entrant) && sides.includes(other),
    );
    if (!game?.result) return { text: '', tone: !game ? 'self' : game.wave === undefined ? 'none' : 'live' };
    const side = game.sides.indexOf(entrant);
    const { score, winner } = game.result;
    return {
      text: `${score[side]}–${score[1 - side]}`,
      tone: winner === null ? 'none' : winner === side ? 'won' : 'lost',
    };
  };
  const rows = table.map(({ entrant, points, difference }) => ({
    label: labelOf(tournament, entrant),
    totals: [`${points}`, signed(difference)],
    cells: table.map((other) => cell(entrant, other.entrant)),
  }));
  return { kind: 'league', headings: [words.tournament.points, words.tournament.difference], rows };
}

/** The latest round, and a league's table. */
function textForm(tournament: Tournament): string {
  const games = tournament.games.filter(({ wave }) => wave === tournament.wave);
  const length = games.length > 32 ? 16 : 32;
  const name = (entrant: number): string => plain(clip(rawName(tournament.entrants[entrant]), length));
  const gameLine = (game: Game): string => {
    const [first = '', second = ''] = entrantsOf(game).map((entrant, side) =>
      game.result?.winner === side ? `**${name(entrant)}**` : name(entrant),
    );
    return game.result ? `${first} ${game.result.score.join('–')} ${second}` : words.tournament.versus(first, second);
  };
  const table = tournament.format === 'round-robin' ? leagueTable(tournament) : [];
  return lines(
    ...games.map(gameLine),
    table.length > 0 && `**${words.tournament.sections.league}**`,
    ...table.map(
      ({ entrant, points, difference }, index) =>
        `#${index + 1} ${name(entrant)} · ${words.tournament.leagueRow(points, difference)}`,
    ),
  );
}

export function bracketView(tournament: Tournament, canAttach: boolean): Message {
  const { format, entrants, wave } = tournament;
  const isRunning = isUnderway(tournament);
  const progress = dotted(words.tournament.round(wave), words.tournament.left(gamesInPlay(tournament).length));
  const around = (text?: string): Message =>
    panel(
      isRunning ? COLOURS.open : COLOURS.gold,
      lines(
        headingOf(tournament),
        `**${isRunning ? progress : endingOf(tournament, (seat) => plain(rawName(seat)))}**`,
      ),
      text,
      isRunning && runningControls(tournament),
      isRunning && removeRow(tournament),
    );
  const asText = around(textForm(tournament));
  if (!canAttach) return asText;
  const pairs = gamesInPlay(tournament).map((game) => entrantsOf(game).map((entrant) => rawName(entrants[entrant])));
  const status = isRunning
    ? `${progress}: ${pairs.map(([a = '', b = '']) => words.tournament.versus(a, b)).join(', ')}`
    : endingOf(tournament, rawName);
  const alt = clip(words.tournament.alt(words.tournament.formats[format], entrants.length, status), 1000);
  return withPicture(
    around(),
    format === 'round-robin' ? leaguePicture(tournament) : knockoutPicture(tournament),
    alt,
    asText,
  );
}
