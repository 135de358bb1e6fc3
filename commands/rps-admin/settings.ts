import { channelMention, Routes } from 'discord.js';
import { z } from 'zod';
import { readPlace } from '../../src/app/records/place.js';
import type { Refusal } from '../../src/app/result.js';
import type { ServerChanges } from '../../src/app/servers/setup.js';
import { changeServer, type ServerSetup, setupOf } from '../../src/app/servers/setup.js';
import { findRules } from '../../src/app/settings/custom-rules.js';
import { changeSettings, settingsOf } from '../../src/app/settings/settings.js';
import type { Command, Context } from '../../src/discord/command.js';
import { channelProblem, isRefusal, succeeds } from '../../src/discord/errors.js';
import type { Repliable } from '../../src/discord/reply.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { LANGUAGES, type Translator, translatorFor } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import type { View } from '../../src/discord/ui/view.js';
import { COLOURS, fullTime, lines, notice, panel } from '../../src/discord/ui/view.js';
import { SEASON_LENGTHS } from '../../src/game/calendar.js';
import { isBuiltIn } from '../../src/game/rulesets.js';
import { zoneNamed } from '../../src/game/time-zones.js';
import { characterName } from '../match/characters.js';
import { choicesOf, optionsOf } from '../options.js';
import { titleOf } from '../rps-leaderboard/views.js';
import { seriesEndText } from '../rps-tournament/views.js';
import { noteDeletedBoards } from './live-board.js';
import { linksText } from './roles.js';
import { checkLinks } from './server-roles.js';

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

const liveBoardsText = (t: Translator, { liveBoards }: ServerSetup): string =>
  lines(
    ...liveBoards.map(({ board, period, channelId, problem }) =>
      lines(
        t('admin.liveBoard.line', { board: titleOf(t, board, period), channel: channelMention(channelId) }),
        problem && `⚠️ ${t(`admin.liveBoard.problems.${problem}`)}`,
      ),
    ),
  );

const stoppedText = (t: Translator, channelId: string, why: ServerSetup['stoppedCupWhy']): string =>
  why
    ? lines(t('admin.stoppedSeries', { channel: channelMention(channelId) }), seriesEndText(t, why))
    : t('admin.stoppedCup', { channel: channelMention(channelId) });

/** What the bot does here by itself, and whatever of that is broken. */
async function upkeepText(interaction: Repliable, { app, caller, t, messages }: Context): Promise<string> {
  await noteDeletedBoards(messages, caller.place);
  const [setup, { season, endsAt, minAccountDays = 0 }] = await Promise.all([
    setupOf(app.store, caller.place),
    readPlace(app.store, caller.place),
  ]);
  const { seasons = 'manual', announcements, stoppedCup } = setup;
  const [unseen, links = setup.roles] = await Promise.all([
    announcements &&
      messages.routes.get(caller.place, Routes.channel(announcements.channelId)).then(() => undefined, channelProblem),
    setup.roles.length > 0 ? checkLinks(messages, caller.place) : [],
  ]);
  const problem = unseen ?? announcements?.problem;
  return lines(
    t('admin.seasons', { seasons, season, time: fullTime(endsAt ?? 0) }),
    announcements && t('admin.announcements', { channel: channelMention(announcements.channelId) }),
    problem && `⚠️ ${t(`admin.channelProblems.${problem}`)}`,
    t('admin.dailyPost', { state: setup.dailyPost ? 'on' : 'off' }),
    t('admin.newAccounts', { days: minAccountDays }),
    liveBoardsText(t, setup),
    links.length > 0 && lines(t('admin.roles.heading'), linksText(t, interaction, links)),
    stoppedCup && `⚠️ ${stoppedText(t, stoppedCup, setup.stoppedCupWhy)}`,
  );
}

export async function settingsView(interaction: Repliable, context: Context): Promise<View> {
  const { app, caller, t } = context;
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
    await upkeepText(interaction, context),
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
    if (!(await succeeds(messages.routes.post({ place, channelId }, greeting, interaction.id), isRefusal)))
      return 'channel-refused';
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
  const choices = choicesOf(interaction);
  const timeZone = zone && zoneNamed(zone);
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
