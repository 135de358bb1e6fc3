/** A round robin's table. */

import { bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import { leagueTable } from '../../src/game/tournament/standings.js';
import type { Tournament } from '../../src/game/tournament/tournament.js';
import { nameOf } from '../match/names.js';
import { labelOf } from './knockout.js';
import type { LeaguePicture } from './league-picture.js';

const COLUMNS = ['player', 'won', 'drawn', 'lost', 'difference', 'points'] as const;

export const leaguePicture = (t: Translator, tournament: Tournament): LeaguePicture => ({
  headings: COLUMNS.map((column) => t(`tournament.columns.${column}`)),
  rows: leagueTable(tournament).map(({ entrant, points, difference, tally }) => ({
    label: labelOf(t, tournament, entrant),
    hasLeft: tournament.withdrawn.includes(entrant),
    figures: [`${tally.win}`, `${tally.draw}`, `${tally.loss}`, t.signed(difference), t.number(points)],
  })),
});

export const leagueText = (t: Translator, tournament: Tournament): string =>
  lines(
    bold(t('tournament.table')),
    ...leagueTable(tournament).map(({ entrant, points, difference }, index) =>
      dotted(
        `#${index + 1} ${nameOf(t, tournament.entrants[entrant])}`,
        tournament.withdrawn.includes(entrant) && t('tournament.hasLeft'),
        t('tournament.leagueRow', { points, difference: t.signed(difference) }),
      ),
    ),
  );

/** Until the end most rows are level, so only then does it say what parted those near the top. */
export function tieBreaks(t: Translator, tournament: Tournament): string {
  if (tournament.phase !== 'finished') return subtext(t('tournament.tieOrder'));
  const table = leagueTable(tournament);
  const nameAt = (index: number): string => nameOf(t, tournament.entrants[table[index]?.entrant ?? -1]);
  const ties = table.flatMap(({ tieBreak }, index) =>
    tieBreak ? subtext(t(`tournament.tieBreaks.${tieBreak}`, { first: nameAt(index), second: nameAt(index + 1) })) : [],
  );
  return lines(...ties.slice(0, 5));
}
