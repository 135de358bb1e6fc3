/** Checking in to a tournament that starts by itself. */

import type { StoredTournament } from '../../src/app/active-games/games.js';
import { isWaiting, joinTournament } from '../../src/app/tournaments/entrants.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, notice, panel, relativeTime, row, type View } from '../../src/discord/ui/view.js';
import { titleOf } from './texts.js';

export const checkIn = defineButton(
  'cup-check-in',
  [snowflake],
  async (interaction, { app, caller, t, messages }, id) => {
    const result = await joinTournament(app, caller, id);
    if (!result.ok) return refuse(interaction, result.reason);
    const time = relativeTime(result.value.tournament.deadline);
    const text = t(isWaiting(result.value, caller.person.id) ? 'tournament.youWait' : 'tournament.checkedIn', { time });
    await reply(interaction, notice(text));
    return messages.update(result.changed);
  },
);

export function checkInView(t: Translator, { tournament }: StoredTournament): View {
  const title = titleOf(t, tournament);
  return panel(
    COLOURS.open,
    t('tournament.checkIn', { title, time: relativeTime(tournament.deadline) }),
    row(button(t('buttons.checkIn'), checkIn.id(tournament.id), 'yes')),
  );
}
