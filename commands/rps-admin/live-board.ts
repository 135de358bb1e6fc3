import { hash } from 'node:crypto';
import { Routes, subtext } from 'discord.js';
import { z } from 'zod';
import type { App } from '../../src/app/app.js';
import { boardPage } from '../../src/app/records/leaderboard.js';
import type { Refusal } from '../../src/app/result.js';
import {
  addLiveBoard,
  claimEdit,
  hasRoomFor,
  noteEdit,
  stopLiveBoards,
  workingBoards,
} from '../../src/app/servers/live-boards.js';
import { type LiveBoard, setupOf } from '../../src/app/servers/setup.js';
import type { Command, Context } from '../../src/discord/command.js';
import type { MessageSync } from '../../src/discord/delivery/message-sync.js';
import { channelProblem, isRefusal, succeeds } from '../../src/discord/errors.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, jsonOf, notice, panel, row, type View } from '../../src/discord/ui/view.js';
import { BOARDS, hasPeriods } from '../../src/game/ratings/season-stats.js';
import { PERIODS } from '../../src/game/time/calendar.js';
import { optionsOf } from '../options.js';
import { playBot } from '../rps/new-match-buttons.js';
import { playPuzzle } from '../rps-daily/puzzle.js';
import { boardHeading, boardRows, findMeNow, seasonText } from '../rps-leaderboard/board.js';

const schema = z.object({ board: z.enum(BOARDS), period: z.enum(PERIODS), stop: z.boolean() }).partial();

const digestOf = (view: View): string => hash('sha1', jsonOf(view), 'base64');

async function liveView(
  app: App,
  t: Translator,
  place: string,
  { board, period }: Pick<LiveBoard, 'board' | 'period'>,
): Promise<View> {
  const page = await boardPage(app, { place }, board, period, 0);
  return panel(
    COLOURS.gold,
    ...(page.ok
      ? [
          boardHeading(t, page.value),
          ...boardRows(t, page.value),
          subtext(dotted(t('board.live'), seasonText(t, page.value))),
        ]
      : []),
    row(
      button(t('buttons.me'), findMeNow.id(board, period)),
      button(t('buttons.play'), (board === 'daily' ? playPuzzle : playBot).id(), 'main'),
    ),
  );
}

/** A board that is no longer kept current would mislead. This gives false if Discord leaves one of them up. */
export async function takeDown(
  { routes }: MessageSync,
  place: string,
  boards: Pick<LiveBoard, 'channelId' | 'messageId'>[],
): Promise<boolean> {
  const problems = await Promise.all(
    boards.map(({ channelId, messageId }) =>
      routes.changeInChannel({ place, channelId }, messageId, undefined).then(() => 'deleted', channelProblem),
    ),
  );
  return problems.every((problem) => problem === 'deleted');
}

/** Posts a board and keeps it current, in place of its twin. It gives the reason if it could not. */
export async function postLiveBoard(
  { app, caller: { place, requestId }, tPublic, messages }: Context,
  which: Pick<LiveBoard, 'channelId' | 'board' | 'period'>,
  replaces?: string,
): Promise<Refusal | undefined> {
  // One of those that seem to fill the limit may have been deleted.
  if (!(await hasRoomFor(app, place, which, replaces))) await checkLiveBoards(messages, place);
  if (!(await hasRoomFor(app, place, which, replaces))) return 'too-many-live-boards';
  const view = await liveView(app, tPublic, place, which);
  const posted = await messages.routes
    .post({ place, channelId: which.channelId }, view, `l${requestId}`)
    .catch(channelProblem);
  if (typeof posted !== 'object') return `channel-${posted}`;
  const live = {
    ...which,
    language: tPublic.language,
    messageId: posted.id,
    shown: digestOf(view),
    editedAt: app.clock.now(),
  };
  const added = await addLiveBoard(app, place, live, replaces);
  await takeDown(messages, place, added.ok ? added.value : [live]);
  return added.ok ? undefined : added.reason;
}

export const liveBoard: Command['execute'] = async (interaction, context) => {
  const { app, caller, t, messages } = context;
  const { place, channelId } = caller;
  const given = optionsOf(interaction, schema);
  if (given.stop) {
    const stopped = await stopLiveBoards(app, place, { ...given, channelId });
    const done = (await takeDown(messages, place, stopped))
      ? t('admin.liveBoard.stopped', { count: stopped.length })
      : t('refusals.board-still-up');
    return stopped.length > 0 ? reply(interaction, notice(done)) : refuse(interaction, 'no-live-board');
  }
  const board = given.board ?? ((given.period ?? 'all') === 'all' ? 'rating' : 'wins');
  const period = (hasPeriods(board) && given.period) || 'all';
  const refusal = caller.hasBot ? await postLiveBoard(context, { channelId, board, period }) : 'needs-bot';
  return refusal ? refuse(interaction, refusal) : reply(interaction, notice(t('admin.liveBoard.started')));
};

/** We do not hear of a deletion or of a mended permission, so this asks after each board, and tries those that failed. */
export async function checkLiveBoards({ app, routes }: MessageSync, place: string): Promise<void> {
  for (const live of (await setupOf(app.store, place)).liveBoards) {
    const { channelId, messageId, problem: old } = live;
    // Reading it also takes Read Message History, so only an edit can say what is wrong.
    const canRead = (): Promise<boolean> =>
      succeeds(routes.get(place, Routes.channelMessage(channelId, messageId)), isRefusal);
    if (old ? old === 'deleted' : await canRead()) continue;
    const view = await liveView(app, translatorFor(live.language), place, live);
    const problem = await routes
      .changeInChannel({ place, channelId }, messageId, view)
      .then(() => undefined, channelProblem);
    await noteEdit(app, place, messageId, { problem, shown: problem ? '' : digestOf(view) });
  }
}

export async function refreshLiveBoards({ app, routes }: MessageSync, place: string): Promise<void> {
  for (const live of await workingBoards(app, place)) {
    const { channelId, messageId } = live;
    const view = await liveView(app, translatorFor(live.language), place, live);
    const shown = digestOf(view);
    if (shown === live.shown || !(await claimEdit(app, place, messageId, shown))) continue;
    const problem = await routes
      .changeInChannel({ place, channelId }, messageId, view)
      .then(() => undefined, channelProblem);
    await noteEdit(app, place, messageId, problem ? { problem } : { shown });
  }
}
