/** One player's path through a tournament, which the picture has no room for. */

import { subtext } from 'discord.js';
import { findTournament, whyNotPlaying } from '../../src/app/tournaments/tournaments.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, lines, panel, rowOf, type View } from '../../src/discord/ui/view.js';
import { seatOf } from '../../src/game/match/seat.js';
import type { Game, Tournament } from '../../src/game/tournament/tournament.js';
import { nameOf } from '../match/names.js';
import { MARKS } from '../match/score.js';
import { play } from './buttons.js';
import { roundName } from './round-names.js';
import { titleOf } from './texts.js';

export const myMatches = defineButton('cup-mine', [snowflake], async (interaction, { app, caller, t }, id) => {
  const found = await findTournament(app, caller, id);
  if (!found.ok) return refuse(interaction, found.reason);
  const { tournament } = found.value;
  if (seatOf(tournament.entrants, caller.person.id) < 0) return refuse(interaction, 'not-entered');
  return reply(interaction, pathView(t, tournament, caller.person.id));
});

function stepOf(t: Translator, { entrants }: Tournament, { sides, result, wave }: Game, entrant: number): string {
  const side = sides.indexOf(entrant);
  const other = sides[1 - side];
  if (typeof other !== 'number') return t(other === 'bye' ? 'tournament.path.bye' : 'tournament.path.open');
  const name = nameOf(t, entrants[other]);
  if (!result) return t(wave === undefined ? 'tournament.path.later' : 'tournament.path.now', { name });
  const outcome = result.winner === null ? 'draw' : result.winner === side ? 'win' : 'loss';
  const how = result.played ? (result.by ?? 'score') : 'unplayed';
  const score = `${result.score[side]}–${result.score[1 - side]}`;
  return `${MARKS[outcome]} ${t(`tournament.path.${how}`, { outcome, name, score })}`;
}

function pathView(t: Translator, tournament: Tournament, userId: string): View {
  const entrant = seatOf(tournament.entrants, userId);
  const games = tournament.games.filter(({ sides }) => sides.includes(entrant));
  const why = whyNotPlaying(tournament, userId);
  const isDue = games.some(({ wave, result }) => wave !== undefined && !result);
  return panel(
    COLOURS.open,
    lines(`### ${t('tournament.path.title')}`, subtext(titleOf(t, tournament))),
    lines(...games.map((game) => lines(subtext(roundName(t, tournament, game)), stepOf(t, tournament, game, entrant)))),
    why ? t(`refusals.${why}`) : !isDue && t('tournament.outlook.more'),
    rowOf(isDue && button(t('buttons.play'), play.id(tournament.id), 'main')),
  );
}
