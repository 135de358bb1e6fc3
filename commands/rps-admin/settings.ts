import { type ChatInputCommandInteraction, channelMention, Routes } from 'discord.js';
import { z } from 'zod';
import { readPlace } from '../../src/app/records/place.js';
import { changeServer, type ServerSetup, setupOf } from '../../src/app/servers/setup.js';
import { changeSettings } from '../../src/app/settings/settings.js';
import type { Command, Context } from '../../src/discord/command.js';
import { channelProblem, isRefusal, succeeds } from '../../src/discord/errors.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { LANGUAGES, type Translator, translatorFor } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, fullTime, lines, notice, panel } from '../../src/discord/ui/view.js';
import { SEASON_LENGTHS } from '../../src/game/calendar.js';
import { isBuiltIn } from '../../src/game/rulesets.js';
import { characterName } from '../match/characters.js';
import { choicesOf, optionsOf } from '../options.js';
import { titleOf } from '../rps-leaderboard/views.js';
import { noteDeletedBoards } from './live-board.js';
import { linksText } from './roles.js';
import { checkLinks } from './server-roles.js';

const schema = z
  .object({ pick_seconds: z.int(), seasons: z.enum(SEASON_LENGTHS), channel: z.string(), min_account_days: z.int() })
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

/** What the bot does here by itself, and whatever of that is broken. */
async function upkeepText(
  interaction: ChatInputCommandInteraction,
  { app, caller, t, messages }: Context,
): Promise<string> {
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
    t('admin.newAccounts', { days: minAccountDays }),
    liveBoardsText(t, setup),
    links.length > 0 && lines(t('admin.roles.heading'), linksText(t, interaction, links)),
    stoppedCup && `⚠️ ${t('admin.stoppedCup', { channel: channelMention(stoppedCup) })}`,
  );
}

export const settings: Command['execute'] = async (interaction, context) => {
  const { app, caller, t, messages } = context;
  const { place } = caller;
  const {
    pick_seconds: pickSeconds,
    seasons,
    channel,
    min_account_days: minAccountDays,
  } = optionsOf(interaction, schema);
  const { announcements } = await setupOf(app.store, place);
  const needsChannel = seasons && seasons !== 'manual' && !announcements;
  const channelId = channel ?? (needsChannel ? caller.channelId : undefined);
  if (channelId && !isBotPresent(interaction)) return refuse(interaction, 'needs-bot');
  // Permissions can say that the bot may post where it cannot, so only a post shows it.
  const greeting = notice(context.tPublic('seasons.willAnnounce'));
  if (channelId && !(await succeeds(messages.routes.post({ place, channelId }, greeting, interaction.id), isRefusal)))
    return refuse(interaction, 'channel-refused');

  const result = await changeSettings(app, place, { ...choicesOf(interaction), pickSeconds });
  if (!result.ok) return refuse(interaction, result.reason);
  await changeServer(app, place, {
    seasons,
    channelId,
    minAccountDays,
    language: translatorFor(interaction.guildLocale).language,
  });
  const { rules, ai, pace = 'live', firstTo, language } = result.value;
  const defaults = t('admin.settings', {
    firstTo,
    pickSeconds: result.value.pickSeconds,
    ai: `${characterName(t, ai)} (${ai})`,
    pace: t(`paces.${pace}`),
    rules: plain(rules),
    language: language ? LANGUAGES[translatorFor(language).language].name : t('commands.choices.auto'),
  });
  return reply(
    interaction,
    panel(
      COLOURS.closed,
      lines(defaults, !isBuiltIn(rules) && t('admin.customDefault')),
      await upkeepText(interaction, context),
    ),
  );
};
