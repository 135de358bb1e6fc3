import { subtext } from 'discord.js';
import type { App } from '../../src/app/app.js';
import { type BoardPage, seasonPage } from '../../src/app/records/leaderboard.js';
import { readPlace } from '../../src/app/records/place.js';
import { currentSeason, decidingBoard, endSeason, pastSeason, seasonPost } from '../../src/app/servers/seasons.js';
import { setupOf } from '../../src/app/servers/setup.js';
import { count, defineButton } from '../../src/discord/button.js';
import type { Command } from '../../src/discord/command.js';
import { showPost } from '../../src/discord/delivery/views.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { button, COLOURS, lines, notice, panel, relativeTime, row, type View } from '../../src/discord/ui/view.js';
import { NEW_RATING } from '../../src/game/ratings/rating.js';
import { challengeAnyone } from '../rps/new-match-buttons.js';
import { nameIn, podium, scoreText, titleOf } from '../rps-leaderboard/board.js';

const HIGHLIGHTS = ['wins', 'streak', 'titles', 'ai'] as const;

export const askToEndSeason: Command['execute'] = async (interaction, { app, caller, t }) => {
  const season = await currentSeason(app, caller.place);
  return reply(interaction, confirmView(t, t('admin.askSeason', { season }), newSeason.id(season)));
};

export const newSeason = defineButton('new-season', [count], async (interaction, { app, caller, t, tPublic }, last) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const isPresent = isBotPresent(interaction);
  const started = await endSeason(app, caller.place, last, isPresent ? caller : undefined);
  if (!started.ok) return refuse(interaction, started.reason);
  await update(interaction, notice(t('admin.seasonStarted', { season: started.value, last })));
  // Without the bot, this click is the only way to tell the server.
  const view = !isPresent && (await seasonView(app, tPublic, caller.place, last));
  return view ? reply(interaction, view, 'public') : undefined;
});

function highlight(t: Translator, { board, rows, moreTied }: BoardPage): string | false {
  const leaders = rows.filter(({ rank, value }) => rank === 1 && value > 0);
  const shown = leaders.map((entry) => nameIn(t, entry));
  const names = moreTied ? t('tournament.andMore', { names: t.items(shown), count: moreTied }) : t.list(shown);
  const values = { board: titleOf(t, board, 'all'), names };
  return !!leaders[0] && t('seasons.highlight', { ...values, score: scoreText(t, board, leaders[0].value) });
}

/** Undefined for a season in which nobody won anything. */
async function seasonView(app: App, t: Translator, place: string, season: number): Promise<View | undefined> {
  const past = await pastSeason(app, place, season);
  if (!past) return undefined;
  const board = decidingBoard(past);
  const found = await Promise.all(
    [board, ...HIGHLIGHTS.filter((other) => other !== board)].map((name) =>
      seasonPage(app, { place }, name, 'all', season),
    ),
  );
  const [main, ...others] = found.flatMap((page) => (page.ok ? page.value : []));
  const top = main ? podium(t, main) : '';
  const highlights = lines(...others.map((page) => highlight(t, page)));
  if (!top && !highlights) return undefined;
  const { endsAt } = await readPlace(app.store, place);
  return panel(
    COLOURS.gold,
    `### 🏁 ${t('seasons.over', { season })}`,
    lines(top, !!top && board === 'wins' && subtext(t('seasons.byWins', { rating: `${NEW_RATING.value}` }))),
    highlights,
    subtext(
      lines(t(endsAt ? 'seasons.nextEnds' : 'seasons.next', { season: season + 1, time: relativeTime(endsAt ?? 0) })),
    ),
    row(button(t('buttons.challengeAnyone'), challengeAnyone.id(), 'main')),
  );
}

export const seasonAnnouncement = showPost(seasonPost, {
  async render({ app, place, t }, _game, { season }) {
    return (await setupOf(app.store, place)).removedAt === undefined ? seasonView(app, t, place, season) : undefined;
  },
});
