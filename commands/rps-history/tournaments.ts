/** `/rps-history show:tournaments` */

import { bold, subtext } from 'discord.js';
import { csvFile } from '../../src/app/csv.js';
import {
  findPastTournament,
  type NumberedTournament,
  type TournamentPage,
  tournamentPage,
} from '../../src/app/records/past-tournaments.js';
import { count, defineButton, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { type Repliable, refuse, update } from '../../src/discord/reply.js';
import { english, type Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { marked, oneLine } from '../../src/discord/ui/user-text.js';
import {
  type Attachment,
  button,
  COLOURS,
  dotted,
  fullTime,
  lines,
  menu,
  panel,
  row,
  rowOf,
  type View,
  withFiles,
} from '../../src/discord/ui/view.js';
import { placeOf } from '../../src/game/tournament/standings.js';
import { type Side, type Tournament, winnerOf } from '../../src/game/tournament/tournament.js';
import { nameOf, rawName } from '../match/names.js';
import { podiumText, withBracket } from '../rps-tournament/bracket.js';
import { roundName } from '../rps-tournament/round-names.js';
import { endingOf, prizeText, titleOf } from '../rps-tournament/texts.js';

/** `userId` is set on a list of one player's. */
const listOfTournaments = defineButton('cups', [count, snowflake.optional()], (interaction, context, page, userId) =>
  showTournaments(interaction, context, page, userId, (view) => update(interaction, view)),
);

const openTournament = defineSelect(
  'cup-open',
  [count, snowflake.optional()],
  async (interaction, { app, caller, t }, page, userId) => {
    const found = await findPastTournament(app, caller.place, Number(interaction.values[0]));
    if (!found.ok) return refuse(interaction, found.reason);
    return update(
      interaction,
      tournamentView(t, found.value, listOfTournaments.id(page, userId), canAttach(interaction)),
    );
  },
);

export async function showTournaments(
  interaction: Repliable,
  { app, caller, t }: Context,
  page: number,
  userId: string | undefined,
  answer: (view: View) => Promise<unknown>,
): Promise<unknown> {
  const found = await tournamentPage(app, caller.place, page, userId);
  return found.ok ? answer(listView(t, found.value)) : refuse(interaction, found.reason);
}

const aboutText = (t: Translator, { tournament, endedAt }: NumberedTournament): string =>
  dotted(
    fullTime(endedAt),
    t(`tournament.formats.${tournament.format}`),
    t('party.several', { count: tournament.entrants.length }),
  );

function listView(t: Translator, { of, page, pages, tournaments }: TournamentPage): View {
  const entry = (past: NumberedTournament): string => {
    const place = of && placeOf(past.tournament, past.players.indexOf(of.player));
    const title = dotted(bold(titleOf(t, past.tournament)), !!place && t('history.place', { place }));
    return lines(title, endingOf(t, past.tournament), subtext(aboutText(t, past)));
  };
  const options = tournaments.map(({ tournament: { title }, endedAt, number }) => ({
    label: title ? marked(oneLine(title)) : t('tournament.name'),
    description: t.date(endedAt),
    value: `${number}`,
  }));
  return panel(
    COLOURS.open,
    `### ${dotted(t('history.tournaments'), of && nameOf(t, of.person))}`,
    lines(...tournaments.map(entry)),
    pages > 1 && subtext(t('page', { page: page + 1, pages })),
    options.length > 0 && menu(openTournament.id(page, of?.person.id), t('history.chooseTournament'), options),
    rowOf(...pagingButtons(t, page, pages, (to) => listOfTournaments.id(to, of?.person.id))),
  );
}

/** Like an export, the file is in English whoever asks. */
function resultsFile(tournament: Tournament): Attachment {
  const name = (side: Side | undefined): string | undefined => {
    const seat = typeof side === 'number' ? tournament.entrants[side] : undefined;
    return seat && (seat.kind === 'person' ? oneLine(seat.name) : rawName(english, seat));
  };
  const rows = tournament.games.flatMap((game) => {
    const { sides, result } = game;
    const by = result && (result.played ? (result.by ?? 'score') : 'not played');
    return result
      ? [
          [
            roundName(english, tournament, game),
            ...sides.map(name),
            ...result.score,
            result.played ? name(winnerOf(game)) : undefined,
            by,
          ],
        ]
      : [];
  });
  return csvFile('results.csv', [
    ['round', 'first', 'second', 'first_score', 'second_score', 'winner', 'decided_by'],
    ...rows,
  ]);
}

function tournamentView(t: Translator, past: NumberedTournament, backId: string, mayAttach: boolean): View {
  const { tournament } = past;
  const heading = lines(
    `### ${titleOf(t, tournament)}`,
    subtext(aboutText(t, past)),
    podiumText(t, tournament) || endingOf(t, tournament),
    prizeText(t, tournament),
  );
  return withBracket(t, tournament, mayAttach, (text) => {
    const view = panel(COLOURS.gold, heading, text, row(button(t('buttons.back'), backId)));
    return mayAttach ? withFiles(view, [resultsFile(tournament)]) : view;
  });
}

export const tournamentComponents = [listOfTournaments, openTournament];
