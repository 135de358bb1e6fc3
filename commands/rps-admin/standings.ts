import { csvFile } from '../../src/app/csv.js';
import { standingsOf } from '../../src/app/records/standings.js';
import type { Command } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { oneLine } from '../../src/discord/ui/user-text.js';
import { dotted, notice, withFiles } from '../../src/discord/ui/view.js';

const HEADER = [
  'rank',
  'name',
  'rating',
  'rated_matches',
  'wins',
  'best_streak',
  'titles',
  'against_master',
  'username',
];

/** Like an export, the file is in English whoever asks. */
export const sendStandings: Command['execute'] = async (interaction, { app, caller, t }) => {
  if (!canAttach(interaction)) return refuse(interaction, 'needs-attach');
  const found = await standingsOf(app, caller.place, interaction.options.getInteger('season') ?? undefined);
  if (!found.ok) return refuse(interaction, found.reason);
  const { season, rows } = found.value;
  const cells = rows.map((row) => [
    row.rank,
    oneLine(row.name),
    row.rating,
    row.ratedMatches,
    row.wins,
    row.bestStreak,
    row.titles,
    row.againstMaster,
    row.username,
  ]);
  const summary = dotted(t('board.season', { season }), t('party.several', { count: rows.length }));
  return reply(interaction, withFiles(notice(summary), [csvFile(`season-${season}.csv`, [HEADER, ...cells])]));
};
