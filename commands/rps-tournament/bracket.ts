import type { Label } from '../../src/discord/images/sheet.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, dotted, lines, panel, small, type View, withPicture } from '../../src/discord/ui/view.js';
import {
  entrantsOf,
  type Game,
  type GameResult,
  gamesInPlay,
  isUnderway,
  leagueTable,
  type Section,
  type Side,
  type Tournament,
} from '../../src/game/tournament.js';
import { rawName } from '../rps/parts.js';
import type { Box, BracketPicture } from './bracket-picture.js';
import type { LeaguePicture } from './league-picture.js';
import { columnName, endingOf, headingOf, removeRow, roundNames, runningControls } from './views.js';

/** A finished round with more games than this leaves the picture, so that a big bracket gets easier to read. */
const TALL_ROUND = 8;

const isSettled = (game: Game): boolean => game.result !== undefined || game.sides.includes('bye');

function labelOf(t: Translator, { entrants }: Tournament, entrant: number): Label {
  const seat = entrants[entrant];
  return { name: rawName(t, seat), fallback: seat?.kind === 'person' ? seat.username : '' };
}

function boxOf(t: Translator, tournament: Tournament, { sides, result, wave }: Game): Box {
  const line = (side: Side, index: 0 | 1): Box['lines'][number] => {
    if (typeof side !== 'number')
      return { label: { name: side === 'bye' ? t('tournament.bye') : '', fallback: '' }, isOut: true };
    const score = result && markOf(t, result, index);
    return {
      label: labelOf(t, tournament, side),
      seed: side + 1,
      score,
      isWinner: result?.played && result.winner === index && !tournament.withdrawn.includes(side),
      isOut: result?.winner === 1 - index,
    };
  };
  return {
    lines: [line(sides[0], 0), line(sides[1], 1)],
    isLive: wave !== undefined && !result && isUnderway(tournament),
  };
}

/** What one side of a finished game shows. Only a game that the score decided has one. */
function markOf(t: Translator, { played, by, winner, score }: GameResult, side: number): string {
  if (!played) return '–';
  if (!by) return `${score[side]}`;
  return t(winner === side ? 'tournament.marks.won' : `tournament.marks.${by}`);
}

function knockoutPicture(t: Translator, tournament: Tournament): BracketPicture {
  const columnsOf = (section: Section): BracketPicture['bands'][number]['columns'] => {
    const games = tournament.games.filter((game) => game.section === section);
    const rounds = [...new Set(games.map(({ round }) => round))].map((round) => ({
      round,
      games: games.filter((game) => game.round === round),
    }));
    const first = rounds.findIndex(({ games }) => games.length <= TALL_ROUND || !games.every(isSettled));
    return rounds.slice(first).map((column) => ({
      title: columnName(t, tournament, { section, round: column.round }),
      boxes: column.games.map((game) => boxOf(t, tournament, game)),
    }));
  };
  if (tournament.format === 'single') return { bands: [{ columns: columnsOf('winners') }] };
  return {
    bands: [
      { title: t('tournament.winners'), columns: [...columnsOf('winners'), ...columnsOf('final')] },
      { title: t('tournament.losers'), columns: columnsOf('losers') },
    ],
  };
}

function leaguePicture(t: Translator, tournament: Tournament): LeaguePicture {
  const table = leagueTable(tournament);
  const cell = (entrant: number, other: number): LeaguePicture['rows'][number]['cells'][number] => {
    const game = tournament.games.find(
      ({ sides }) => entrant !== other && sides.includes(entrant) && sides.includes(other),
    );
    if (!game?.result) return { text: '', tone: !game ? 'self' : game.wave === undefined ? 'none' : 'live' };
    const side = game.sides.indexOf(entrant);
    const { score, winner, by, played } = game.result;
    return {
      text: by || !played ? markOf(t, game.result, side) : `${score[side]}–${score[1 - side]}`,
      tone: winner === null ? 'none' : winner === side ? 'won' : 'lost',
    };
  };
  const rows = table.map(({ entrant, points, difference }) => ({
    label: labelOf(t, tournament, entrant),
    note: tournament.withdrawn.includes(entrant) ? t('tournament.hasLeft') : undefined,
    totals: [`${points}`, t.signed(difference)],
    cells: table.map((other) => cell(entrant, other.entrant)),
  }));
  return { headings: [t('tournament.points'), t('tournament.difference')], rows };
}

/** The latest round, and a league's table. */
function textForm(t: Translator, tournament: Tournament): string {
  const games = tournament.games.filter(({ wave }) => wave === tournament.wave);
  const length = games.length > 32 ? 16 : 32;
  const name = (entrant: number): string => plain(clip(rawName(t, tournament.entrants[entrant]), length));
  const gameLine = (game: Game): string => {
    const [first = '', second = ''] = entrantsOf(game).map((entrant, side) =>
      game.result?.played && game.result.winner === side ? `**${name(entrant)}**` : name(entrant),
    );
    const { result } = game;
    if (result?.played && !result.by) return `${first} ${result.score.join('–')} ${second}`;
    return dotted(
      t('versus', { first, second }),
      result && t(`tournament.endings.${(result.played && result.by) || 'unplayed'}`),
    );
  };
  const table = tournament.format === 'round-robin' ? leagueTable(tournament) : [];
  return lines(
    ...games.map(gameLine),
    table.length > 0 && `**${t('tournament.table')}**`,
    ...table.map(({ entrant, points, difference }, index) =>
      dotted(
        `#${index + 1} ${name(entrant)}`,
        tournament.withdrawn.includes(entrant) && t('tournament.hasLeft'),
        t('tournament.leagueRow', { points, difference: t.signed(difference) }),
      ),
    ),
  );
}

export function bracketView(t: Translator, tournament: Tournament, canAttach: boolean): View {
  const { format, entrants, wave } = tournament;
  const isRunning = isUnderway(tournament);
  const progress = dotted(
    t.list(
      roundNames(
        t,
        tournament,
        tournament.games.filter((game) => game.wave === wave),
      ),
    ),
    t('tournament.left', { games: gamesInPlay(tournament).length }),
  );
  const around = (text?: string): View =>
    panel(
      isRunning ? COLOURS.open : COLOURS.gold,
      lines(headingOf(t, tournament), `**${isRunning ? progress : endingOf(t, tournament)}**`),
      text,
      isRunning && runningControls(t, tournament),
      isRunning && removeRow(t, tournament),
    );
  const hasMarks = tournament.games.some(({ result }) => result && (result.by || !result.played));
  const asText = around(textForm(t, tournament));
  if (!canAttach) return asText;
  const pairs = gamesInPlay(tournament).map((game) => entrantsOf(game).map((entrant) => rawName(t, entrants[entrant])));
  const status = isRunning
    ? `${progress}: ${pairs.map(([first = '', second = '']) => t('versus', { first, second })).join(', ')}`
    : endingOf(t, tournament, rawName);
  const alt = clip(
    t('tournament.alt', { format: t(`tournament.formats.${format}`), players: entrants.length, status }),
    1000,
  );
  return withPicture(
    around(hasMarks ? small(t('tournament.marks.key')) : undefined),
    format === 'round-robin'
      ? { module: '#commands/rps-tournament/league-picture.js', data: leaguePicture(t, tournament) }
      : { module: '#commands/rps-tournament/bracket-picture.js', data: knockoutPicture(t, tournament) },
    alt,
    asText,
  );
}
