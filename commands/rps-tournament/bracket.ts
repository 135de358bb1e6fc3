/** The message that shows where a tournament stands, and the one that announces its end. */

import { bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, dotted, lines, panel, type View, withPicture } from '../../src/discord/ui/view.js';
import { podiumOf } from '../../src/game/tournament/standings.js';
import {
  entrantsOf,
  type Game,
  gamesInPlay,
  isUnderway,
  type Tournament,
  whySeriesEnds,
  willRepeat,
} from '../../src/game/tournament/tournament.js';
import { pausedText } from '../match/card.js';
import { nameOf, rawName } from '../match/names.js';
import { MEDALS } from '../rps-leaderboard/board.js';
import { mention } from './call.js';
import { knockoutPicture } from './knockout.js';
import { leaguePicture, leagueText, tieBreaks } from './league.js';
import { roundNames } from './round-names.js';
import { endingOf, headingOf, prizeText, seriesEndText, titleOf } from './texts.js';
import { againRow, runningControls } from './views.js';

const latestGames = ({ games, wave }: Tournament): Game[] => games.filter((game) => game.wave === wave);

/** The latest round, and a league's table. */
function textForm(t: Translator, tournament: Tournament): string {
  const games = latestGames(tournament);
  const length = games.length > 32 ? 16 : 32;
  const name = (entrant: number): string => plain(clip(rawName(t, tournament.entrants[entrant]), length));
  const gameLine = (game: Game): string => {
    const [first = '', second = ''] = entrantsOf(game).map((entrant, side) =>
      game.result?.played && game.result.winner === side ? bold(name(entrant)) : name(entrant),
    );
    const { result } = game;
    if (result?.played && !result.by) return t('match.score', { first, score: result.score.join('–'), second });
    return dotted(
      t('versus', { first, second }),
      (result || !isUnderway(tournament)) && t(`tournament.endings.${(result?.played && result.by) || 'unplayed'}`),
    );
  };
  return lines(
    ...games.map(gameLine),
    tournament.format === 'round-robin' && lines(leagueText(t, tournament), tieBreaks(t, tournament)),
  );
}

const progressOf = (t: Translator, tournament: Tournament): string =>
  dotted(
    t.list(roundNames(t, tournament, latestGames(tournament))),
    t('tournament.left', { games: gamesInPlay(tournament).length }),
  );

function keyOf(t: Translator, tournament: Tournament): string | false {
  if (tournament.format === 'round-robin')
    return lines(subtext(t('tournament.leagueKey', { left: tournament.withdrawn.length })), tieBreaks(t, tournament));
  return (
    tournament.games.some(({ result }) => result && (result.by || !result.played)) && subtext(t('tournament.marks.key'))
  );
}

/** `around` makes the message from the text that goes with the picture, or that takes its place. */
export function withBracket(
  t: Translator,
  tournament: Tournament,
  canAttach: boolean,
  around: (text: string | false) => View,
): View {
  const { format, entrants } = tournament;
  const asText = around(textForm(t, tournament));
  if (!canAttach) return asText;
  const pairs = gamesInPlay(tournament).map((game) => entrantsOf(game).map((entrant) => rawName(t, entrants[entrant])));
  const status = isUnderway(tournament)
    ? dotted(
        progressOf(t, tournament),
        t.items(pairs.map(([first = '', second = '']) => t('versus', { first, second }))),
      )
    : endingOf(t, tournament, rawName);
  const alt = dotted(t(`tournament.formats.${format}`), t('party.several', { count: entrants.length }), status);
  const drawing =
    format === 'round-robin'
      ? { module: '#commands/rps-tournament/league-picture.js', data: leaguePicture(t, tournament) }
      : { module: '#commands/rps-tournament/bracket-picture.js', data: knockoutPicture(t, tournament) };
  return withPicture(around(keyOf(t, tournament)), { ...drawing, language: t.language }, clip(alt, 1000), asText, 1);
}

export function bracketView(t: Translator, tournament: Tournament, canAttach: boolean): View {
  const isRunning = isUnderway(tournament);
  return withBracket(t, tournament, canAttach, (text) =>
    panel(
      isRunning ? COLOURS.open : COLOURS.gold,
      lines(
        headingOf(t, tournament),
        bold(isRunning ? progressOf(t, tournament) : endingOf(t, tournament)),
        !!tournament.pausedUntil && pausedText(t, tournament.pausedUntil),
        seriesEndText(t, whySeriesEnds(tournament)),
      ),
      text,
      isRunning && runningControls(t, tournament),
    ),
  );
}

export const podiumText = (t: Translator, tournament: Tournament): string =>
  lines(
    ...podiumOf(tournament).map(
      (place, index) =>
        place.length > 0 &&
        `${MEDALS[index]} ${t.list(place.map((entrant) => nameOf(t, tournament.entrants[entrant])))}`,
    ),
  );

/** A new message, since an edit pings nobody. */
export function endingView(t: Translator, tournament: Tournament, canAttach: boolean): View {
  const { champion, entrants } = tournament;
  const title = titleOf(t, tournament);
  const heading =
    champion === undefined
      ? dotted(title, endingOf(t, tournament))
      : `🏆 ${t('tournament.crowned', { name: mention(t, tournament, champion), title, players: entrants.length, hasTitle: tournament.title ? 'yes' : 'no' })}`;
  // A message that pings holds 2,000 characters, so the table's text stays on the bracket.
  const notes = tournament.format === 'round-robin' && tieBreaks(t, tournament);
  const view = panel(
    COLOURS.gold,
    lines(`### ${heading}`, podiumText(t, tournament), champion !== undefined && prizeText(t, tournament), notes),
    !willRepeat(tournament) && againRow(t, tournament),
  );
  const seat = entrants[champion ?? -1];
  return {
    ...withBracket(t, tournament, canAttach, () => view),
    ping: seat?.kind === 'person' ? [seat.id] : undefined,
  };
}
