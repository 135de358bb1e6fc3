import { bold, channelMention } from 'discord.js';
import { z } from 'zod';
import { playedAsOf } from '../../src/app/records/activity.js';
import { type Place, readPlace } from '../../src/app/records/place.js';
import type { Refusal } from '../../src/app/result.js';
import { changeServer, type ServerChanges, type ServerSetup, setupOf } from '../../src/app/servers/setup.js';
import { findRules } from '../../src/app/settings/custom-rules.js';
import { changeSettings, NO_TIME_ZONE, settingsOf } from '../../src/app/settings/settings.js';
import type { Command, Context } from '../../src/discord/command.js';
import { channelProblem } from '../../src/discord/errors.js';
import { type Repliable, refuse, reply } from '../../src/discord/reply.js';
import { LANGUAGES, type Translator, translatorFor } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, dotted, fullTime, lines, notice, panel, type View } from '../../src/discord/ui/view.js';
import { MODE_KINDS } from '../../src/game/match/modes.js';
import { isBuiltIn } from '../../src/game/rules/rulesets.js';
import { SEASON_LENGTHS } from '../../src/game/time/calendar.js';
import { zoneNamed } from '../../src/game/time/time-zones.js';
import { characterName } from '../match/characters.js';
import { kindName } from '../match/names.js';
import { choicesOf, opponentName, optionsOf } from '../options.js';
import { liveBoardText, problemParts } from './problems.js';
import { inRankOrder, linkText } from './roles.js';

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

function activityText(t: Translator, { played }: Place, now: number): string {
  const weeks = playedAsOf(played, now);
  const line = (week: 'thisWeek' | 'lastWeek'): string => {
    const counts = MODE_KINDS.map(
      (kind) =>
        !!weeks[week][kind] && t('stats.fact', { caption: kindName(t, kind), value: t.number(weeks[week][kind]) }),
    );
    return `${bold(t(`admin.played.${week}`))} ${dotted(...counts) || t.number(0)}`;
  };
  return lines(line('thisWeek'), line('lastWeek'));
}

/** What the bot does here by itself, as far as that works. */
function upkeepText(t: Translator, setup: ServerSetup, { season, endsAt, minAccountDays = 0 }: Place): string {
  const { seasons = 'manual', announcements, dailyPost, liveBoards, roles } = setup;
  const working = inRankOrder(roles).filter(({ problem, isRefused }) => !problem && !isRefused);
  return lines(
    t('admin.seasons', { seasons, season, time: fullTime(endsAt ?? 0) }),
    announcements && t('admin.announcements', { channel: channelMention(announcements.channelId) }),
    t('admin.dailyPost', { state: dailyPost ? 'on' : 'off' }),
    t('admin.newAccounts', { days: minAccountDays }),
    ...liveBoards.map((live) => !live.problem && liveBoardText(t, live)),
    working.length > 0 && lines(t('admin.roles.heading'), ...working.map((link) => linkText(t, link))),
  );
}

export async function settingsView(interaction: Repliable, context: Context): Promise<View> {
  const { app, caller, t } = context;
  const problems = await problemParts(interaction, context);
  const [setup, place] = await Promise.all([setupOf(app.store, caller.place), readPlace(app.store, caller.place)]);
  const {
    rules,
    ai,
    pace = 'live',
    firstTo,
    pickSeconds,
    language,
    timeZone,
  } = await settingsOf(app.store, caller.place);
  const defaults = t('admin.settings', {
    firstTo,
    pickSeconds,
    ai: `${characterName(t, ai)} (${ai})`,
    pace: t(`paces.${pace}`),
    rules: plain(rules),
    language: language ? LANGUAGES[translatorFor(language).language].name : t('commands.choices.auto'),
  });
  return panel(
    COLOURS.closed,
    lines(
      defaults,
      timeZone && t('admin.timeZone', { name: plain(timeZone) }),
      !isBuiltIn(rules) && t('admin.customDefault'),
    ),
    upkeepText(t, setup, place),
    activityText(t, place, app.clock.now()),
    ...problems,
  );
}

/** Permissions can say that the bot may post where it cannot, so a channel is taken only once a post there has worked. */
export async function setUpServer(
  interaction: Repliable,
  { app, caller: { place, hasBot }, tPublic, messages }: Context,
  changes: ServerChanges,
): Promise<Refusal | undefined> {
  const { channelId } = changes;
  if (channelId) {
    if (!hasBot) return 'needs-bot';
    const greeting = notice(tPublic('admin.willAnnounce'));
    const posted = await messages.routes.post({ place, channelId }, greeting, interaction.id).catch(channelProblem);
    if (typeof posted === 'string') return `channel-${posted}`;
    messages.closed.notePosted(channelId);
  }
  await changeServer(app, place, { ...changes, language: translatorFor(interaction.guildLocale).language });
  return undefined;
}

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
