/** What `/rps-admin settings` shows. */

import { bold, channelMention } from 'discord.js';
import { playedAsOf } from '../../src/app/records/activity.js';
import { type Place, readPlace } from '../../src/app/records/place.js';
import { type LiveBoard, type ServerSetup, setupOf } from '../../src/app/servers/setup.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { LANGUAGES, type Translator, translatorFor } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { COLOURS, dotted, fullTime, lines, type Part, panel, type View } from '../../src/discord/ui/view.js';
import { MODE_KINDS } from '../../src/game/match/modes.js';
import { isBuiltIn } from '../../src/game/rules/rulesets.js';
import { characterName } from '../match/characters.js';
import { kindName } from '../match/names.js';
import { titleOf } from '../rps-leaderboard/board.js';
import { inRankOrder, linkText } from './roles.js';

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

export async function settingsPanel(context: Context, problems: Part[]): Promise<View> {
  const { app, caller, t } = context;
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

export const liveBoardText = (t: Translator, { board, period, channelId }: LiveBoard): string =>
  t('admin.liveBoard.line', { board: titleOf(t, board, period), channel: channelMention(channelId) });
