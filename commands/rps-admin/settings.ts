import { z } from 'zod';
import { setupOf } from '../../src/app/servers/setup.js';
import { findRules } from '../../src/app/settings/custom-rules.js';
import { changeSettings, NO_TIME_ZONE } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { SEASON_LENGTHS } from '../../src/game/time/calendar.js';
import { zoneNamed } from '../../src/game/time/time-zones.js';
import { choicesOf, opponentName, optionsOf } from '../options.js';
import { setUpServer } from './change-server.js';
import { settingsView } from './problems.js';

const schema = z
  .object({
    pick_seconds: z.int(),
    seasons: z.enum(SEASON_LENGTHS),
    channel: z.string(),
    min_account_days: z.int(),
    daily_post: z.boolean(),
    time_zone: z.string(),
  })
  .partial();

export const settings: Command['execute'] = async (interaction, context) => {
  const { app, caller } = context;
  const {
    pick_seconds: pickSeconds,
    seasons,
    channel,
    min_account_days: minAccountDays,
    daily_post: dailyPost,
    time_zone: zone,
  } = optionsOf(interaction, schema);
  const choices = { ...choicesOf(interaction), ai: opponentName.safeParse(interaction.options.getString('ai')).data };
  const timeZone = zone && (/^(none|off|auto|unset)$/i.test(zone.trim()) ? NO_TIME_ZONE : zoneNamed(zone));
  if (zone && !timeZone) return refuse(interaction, 'unknown-zone');
  const { announcements } = await setupOf(app.store, caller.place);
  const needsChannel = !announcements && (dailyPost || (seasons && seasons !== 'manual'));
  const channelId = channel ?? (needsChannel ? caller.channelId : undefined);
  // Whatever can be refused comes first, so that a refusal changes nothing.
  const rules = choices.rules === undefined ? undefined : await findRules(app.store, caller.place, choices.rules);
  const refusal =
    rules?.ok === false
      ? rules.reason
      : await setUpServer(interaction, context, { seasons, channelId, minAccountDays, dailyPost });
  if (refusal) return refuse(interaction, refusal);
  const result = await changeSettings(app, caller.place, { ...choices, pickSeconds, timeZone });
  return result.ok ? reply(interaction, await settingsView(interaction, context)) : refuse(interaction, result.reason);
};
