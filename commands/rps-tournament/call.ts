/** The message that pings those who are due to play a round. */
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  notice,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { entrantsOf, type Game, type Tournament, winnerOf } from '../../src/game/tournament.js';
import { play } from './buttons.js';
import { roundName, roundNames, titleOf } from './views.js';

function mention(t: Translator, { entrants }: Tournament, entrant: number): string {
  const seat = entrants[entrant];
  return seat?.kind === 'person' ? `<@${seat.id}>` : t('match.former');
}

export const usersCalled = ({ entrants }: Tournament, games: Game[]): string[] =>
  games
    .filter(({ result }) => !result)
    .flatMap(entrantsOf)
    .flatMap((entrant) => {
      const seat = entrants[entrant];
      return seat?.kind === 'person' ? seat.id : [];
    });

function pairing(t: Translator, tournament: Tournament, game: Game): string | false {
  const [first = '', second = ''] = entrantsOf(game).map((entrant) => mention(t, tournament, entrant));
  if (game.result?.by !== 'walkover') return t('versus', { first, second });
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
    lines(...groups),
    small(t('tournament.call', { time: relativeTime(tournament.deadline) })),
    row(button(t('buttons.play'), play.id(tournament.id), 'main')),
  );
}

export const pastCallView = (t: Translator, tournament: Tournament, games: Game[]): View =>
  notice(
    dotted(titleOf(t, tournament), t('tournament.roundOver', { rounds: t.list(roundNames(t, tournament, games)) })),
  );
