import { bold, spoiler, subtext } from 'discord.js';
import { dailyPost } from '../../src/app/servers/daily-post.js';
import { setupOf } from '../../src/app/servers/setup.js';
import { puzzleOn } from '../../src/app/solo/daily.js';
import { showPost } from '../../src/discord/delivery/views.js';
import { button, COLOURS, dotted, lines, panel, row } from '../../src/discord/ui/view.js';
import { puzzleNumber } from '../../src/game/solo/puzzle.js';
import { playPuzzle, ruleLines } from '../rps-daily/puzzle.js';
import { MEDALS, nameIn } from '../rps-leaderboard/board.js';

export const dailyResults = showPost(dailyPost, {
  async render({ app, place, t }, _game, { day, best, run }) {
    const [boards, { puzzle, par }, setup] = await Promise.all([
      app.boards.of(place),
      puzzleOn(app, day),
      setupOf(app.store, place),
    ]);
    const rows = best.flatMap(({ player, rank, value }) => {
      const stats = boards.statsOf(player);
      if (!stats || stats.removed || stats.banned) return [];
      return `${MEDALS[rank - 1] ?? `#${rank}`} ${dotted(nameIn(t, stats), t.signed(value))}`;
    });
    if (rows.length === 0 || !setup.dailyPost || setup.removedAt !== undefined) return undefined;
    return panel(
      COLOURS.gold,
      lines(
        `### 🧩 ${t('daily.post.title', { number: `${puzzleNumber(day)}` })}`,
        ...rows,
        subtext(t('daily.par', { score: t.signed(par) })),
      ),
      lines(bold(t('daily.post.rule')), spoiler(ruleLines(t, puzzle).replaceAll('\n', ' '))),
      `🔥 ${t('daily.post.run', { days: run })}`,
      row(button(t('buttons.todaysPuzzle'), playPuzzle.id(), 'main')),
    );
  },
});
