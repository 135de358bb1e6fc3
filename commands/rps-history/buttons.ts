import { asSeenBy, findPastMatch, historyPage } from '../../src/app/records/history.js';
import { type ComponentInteraction, count, defineButton, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, update } from '../../src/discord/reply.js';
import { historyView, roundsView } from './views.js';

export const listPage = defineButton(
  'history',
  [snowflake, count],
  async (interaction, { app, caller, t }, userId, page) => {
    const found = await historyPage(app, caller, userId, page, userId === caller.person.id ? caller.person : undefined);
    return found.ok ? update(interaction, historyView(t, found.value)) : refuse(interaction, found.reason);
  },
);

/** `userId` and `fromPage` say which page of whose history Back leads to. */
async function showRounds(
  interaction: ComponentInteraction,
  { app, caller, t }: Context,
  userId: string,
  fromPage: number,
  matchId: string,
  page: number,
): Promise<unknown> {
  const past = await findPastMatch(app.store, caller.place, matchId);
  return past.ok
    ? update(interaction, roundsView(t, asSeenBy(caller.person.id, past.value), page, userId, fromPage))
    : refuse(interaction, past.reason);
}

export const openMatch = defineSelect('history-open', [snowflake, count], (interaction, context, userId, page) =>
  showRounds(interaction, context, userId, page, interaction.values[0] ?? '', 0),
);

export const roundsPage = defineButton('rounds', [snowflake, count, snowflake, count], showRounds);
