/** The message that pings those who are due to play a round. */

import { bold, subtext, userMention } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, panel, row, type View } from '../../src/discord/ui/view.js';
import {
  entrantsOf,
  type Game,
  type GameResult,
  isStillIn,
  type Tournament,
  winnerOf,
} from '../../src/game/tournament/tournament.js';
import { clockText } from '../match/card.js';
import { emojiOf, moveName, moveText, nameOf } from '../match/names.js';
import { play } from './buttons.js';
import { roundName, roundNames } from './round-names.js';
import { titleOf } from './texts.js';

export function mention(t: Translator, { entrants }: Tournament, entrant: number): string {
  const seat = entrants[entrant];
  return seat?.kind === 'person' ? userMention(seat.id) : t('match.former');
}

export const usersCalled = ({ entrants }: Tournament, games: Game[]): string[] =>
  games
    .filter(({ result }) => !result)
    .flatMap(entrantsOf)
    .flatMap((entrant) => {
      const seat = entrants[entrant];
      return seat?.kind === 'person' ? seat.id : [];
    });

const isFinal = (tournament: Tournament): boolean =>
  tournament.format !== 'round-robin' &&
  tournament.entrants.filter((_, entrant) => isStillIn(tournament, entrant)).length <= 2;

/** The score and the latest throws, for those who are watching. */
function latestText(t: Translator, tournament: Tournament, game: Game): string | false {
  if (!game.latest) return false;
  const { rules, entrants } = tournament;
  const { score, throws } = game.latest;
  const [first = '', second = ''] = entrantsOf(game).map((entrant) =>
    winnerOf(game) === entrant ? `🏆 ${nameOf(t, entrants[entrant])}` : nameOf(t, entrants[entrant]),
  );
  const moves = throws.map((move) => moveText(t, rules, move ?? ''));
  const clash = throws[0] === throws[1] ? ' 🤝 ' : ' 💥 ';
  const emoji = throws.map((move) => emojiOf(rules, move ?? ''));
  if (isFinal(tournament))
    return lines(
      `### ${t('match.score', { first, score: score.join('–'), second })}`,
      emoji.every(Boolean) && `# ${emoji.join(clash)}`,
      throws.map((move) => moveName(t, rules, move ?? '')).join(clash),
    );
  return lines(
    bold(t('match.score', { first, score: score.join('–'), second })),
    dotted(moves.join(clash), game.result?.by && t(`tournament.endings.${game.result.by}`)),
  );
}

function whyDecider(t: Translator, { entrants }: Tournament, [game]: Game[]): string | false {
  if (game?.section !== 'final' || game.round === 1) return false;
  const [first = '', second = ''] = entrantsOf(game).map((entrant) => nameOf(t, entrants[entrant]));
  return t('tournament.whyDecider', { first, second });
}

/** For a game that ended with no throw to show. */
function resultText(
  t: Translator,
  tournament: Tournament,
  game: Game,
  { played, by, score, winner }: GameResult,
): string {
  const [first = '', second = ''] = entrantsOf(game).map((entrant) => nameOf(t, tournament.entrants[entrant]));
  const [name, other] = winner === 1 ? [second, first] : [first, second];
  if (by === 'forfeit') return t('tournament.forfeitWin', { name, other });
  const line = played
    ? t('match.score', { first, score: score.join('–'), second })
    : dotted(t('versus', { first, second }), t('tournament.endings.unplayed'));
  return dotted(line, winner !== null && score[0] === score[1] && t('tournament.seedGoesThrough', { name }));
}

function pairing(t: Translator, tournament: Tournament, game: Game): string | false {
  const { result } = game;
  const [first = '', second = ''] = entrantsOf(game).map((entrant) => mention(t, tournament, entrant));
  if (result?.by !== 'walkover')
    return (
      latestText(t, tournament, game) ||
      (result ? resultText(t, tournament, game, result) : t('versus', { first, second }))
    );
  const winner = winnerOf(game);
  const isStaying = typeof winner === 'number' && !tournament.withdrawn.includes(winner);
  return isStaying && t('tournament.walkover', { name: mention(t, tournament, winner) });
}

/** With byes, or in a double elimination, one call can hold games of several rounds. */
export function callView(t: Translator, tournament: Tournament, games: Game[]): View {
  const names = roundNames(t, tournament, games);
  const groups = names.map((name) =>
    lines(
      names.length > 1 && `**${name}**`,
      ...games.filter((game) => roundName(t, tournament, game) === name).map((game) => pairing(t, tournament, game)),
    ),
  );
  return panel(
    COLOURS.open,
    `### ${dotted(titleOf(t, tournament), names.length === 1 && names[0])}`,
    lines(whyDecider(t, tournament, games), ...groups),
    games.some(({ latest, result }) => !latest && !result) &&
      subtext(dotted(t('tournament.call'), clockText(t, tournament))),
    row(button(t('buttons.play'), play.id(tournament.id), 'main')),
  );
}
