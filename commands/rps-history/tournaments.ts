/** `/rps-history show:tournaments` */

import { bold, subtext } from 'discord.js';
import { csvFile } from '../../src/app/csv.js';
import {
  findPastTournament,
  type NumberedTournament,
  type TournamentPage,
  tournamentPage,
} from '../../src/app/records/past-tournaments.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import { count, definePaging, defineSelect, snowflake } from '../../src/discord/button.js';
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
import type { Seat } from '../../src/game/match/seat.js';
import { placeOf } from '../../src/game/tournament/standings.js';
import { type GameResult, type Side, type Tournament, winnerOf } from '../../src/game/tournament/tournament.js';
import { nameOf, rawName } from '../match/names.js';
import { podiumText, withBracket } from '../rps-tournament/bracket.js';
import { roundName } from '../rps-tournament/round-names.js';
import { endingOf, prizeText, titleOf } from '../rps-tournament/texts.js';

/** `userId` is set on a list of one player's. */
const listOfTournaments = definePaging('cups', [count, snowflake.optional()], (interaction, context, page, userId) =>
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
  return found.ok
    ? answer(listView(t, found.value, (await settingsOf(app.store, caller.place)).timeZone))
    : refuse(interaction, found.reason);
}

const aboutText = (t: Translator, { tournament, endedAt }: NumberedTournament): string =>
  dotted(
    fullTime(endedAt),
    t(`tournament.formats.${tournament.format}`),
    t('party.several', { count: tournament.entrants.length }),
  );

function listView(t: Translator, { of, page, pages, tournaments }: TournamentPage, timeZone?: string): View {
  const entry = (past: NumberedTournament): string => {
    const place = of && placeOf(past.tournament, past.players.indexOf(of.player));
    const title = dotted(bold(titleOf(t, past.tournament)), !!place && t('history.place', { place }));
    return lines(title, endingOf(t, past.tournament), subtext(aboutText(t, past)));
  };
  const options = tournaments.map(({ tournament: { title }, endedAt, number }) => ({
    label: title ? marked(oneLine(title)) : t('tournament.name'),
    description: t.date(endedAt, timeZone),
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

const RESULTS_HEADER = [
  'round',
  'first',
  'second',
  'first_score',
  'second_score',
  'winner',
  'decided_by',
  'first_username',
  'second_username',
  'winner_username',
];

function decidedBy({ by, played, score, winner }: GameResult): string {
  if (played && by) return by;
  if (winner !== null && score[0] === score[1] && by !== 'walkover') return 'seed';
  return played ? 'score' : 'not played';
}

/** Like an export, the file is in English whoever asks. */
function resultsFile(tournament: Tournament): Attachment {
  const seatAt = (side: Side | null | undefined): Seat | undefined =>
    typeof side === 'number' ? tournament.entrants[side] : undefined;
  const name = (seat: Seat | undefined): string | undefined =>
    seat && (seat.kind === 'person' ? oneLine(seat.name) : rawName(english, seat));
  const username = (seat: Seat | undefined): string | undefined =>
    seat?.kind === 'person' ? seat.username : undefined;
  const rows = tournament.games.flatMap((game) => {
    if (!game.result) return [];
    const [first, second] = game.sides.map(seatAt);
    const winner = seatAt(winnerOf(game));
    const cells = [roundName(english, tournament, game), name(first), name(second), ...game.result.score, name(winner)];
    return [[...cells, decidedBy(game.result), ...[first, second, winner].map(username)]];
  });
  return csvFile('results.csv', [RESULTS_HEADER, ...rows]);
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
