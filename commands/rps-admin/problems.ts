/** What is broken in a server's set-up. Each problem has buttons that touch that one thing. */

import { type APIChannel, type ButtonInteraction, channelMention, Routes } from 'discord.js';
import { z } from 'zod';
import type { Refusal } from '../../src/app/result.js';
import { stopLiveBoards } from '../../src/app/servers/live-boards.js';
import { changeLinks } from '../../src/app/servers/rank-roles.js';
import {
  type ChannelProblem,
  changeSetup,
  type LiveBoard,
  type ServerSetup,
  setupOf,
} from '../../src/app/servers/setup.js';
import { type Component, defineButton } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { channelProblem } from '../../src/discord/errors.js';
import { type Repliable, refuse, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { type Button, button, lines, type Part, row, rowOf, type View } from '../../src/discord/ui/view.js';
import { seriesEndText } from '../rps-tournament/texts.js';
import { setUpServer } from './change-server.js';
import { checkLiveBoards, postLiveBoard, takeDown } from './live-board.js';
import { inRankOrder, linkProblem, linkText, mayLinkRoles } from './roles.js';
import { checkLinks, type Overrides, ServerRoles } from './server-roles.js';
import { liveBoardText, settingsPanel } from './settings-view.js';

/** A message holds 40 components, and each problem takes four. The rest show as these are mended. */
const PROBLEMS_SHOWN = 8;

/** A button that mends something, and then shows the settings as they are now. */
const defineFix = (
  name: string,
  mend: (interaction: ButtonInteraction, context: Context, id: string) => Promise<Refusal | false | undefined>,
): Component<[string]> =>
  defineButton(name, [z.string()], async (interaction, context, id) => {
    if (!context.caller.isManager) return refuse(interaction, 'not-manager');
    const refusal = await mend(interaction, context, id);
    return refusal ? refuse(interaction, refusal) : update(interaction, await settingsView(interaction, context));
  });

const boardAt = async ({ app, caller }: Context, messageId: string): Promise<LiveBoard | undefined> =>
  (await setupOf(app.store, caller.place)).liveBoards.find((live) => live.messageId === messageId);

/** Showing the settings checks everything that can be seen. A role that Discord refused can only be tried again. */
const checkAgain = defineFix('check-again', async (_interaction, { app, caller }, id) => {
  const retried = { isRefused: undefined, linkedAt: app.clock.now() };
  await changeLinks(app, caller.place, (links) =>
    links.map((link) => (link.rank === id && link.isRefused ? { ...link, ...retried } : link)),
  );
  return undefined;
});

const announceHere = defineFix('fix-channel', (interaction, context) =>
  setUpServer(interaction, context, { channelId: context.caller.channelId }),
);

const postHere = defineFix('fix-board', async (_interaction, context, messageId) => {
  const live = await boardAt(context, messageId);
  return (
    live &&
    postLiveBoard(context, { channelId: context.caller.channelId, board: live.board, period: live.period }, messageId)
  );
});

const dropBoard = defineFix('drop-board', async (_interaction, context, messageId) => {
  const { app, caller, messages } = context;
  const live = await boardAt(context, messageId);
  return (
    live && !(await takeDown(messages, caller.place, await stopLiveBoards(app, caller.place, live))) && 'board-still-up'
  );
});

/** The role is named too, so that an old button cannot undo a newer link. */
const unlink = defineFix('unlink', async (interaction, { app, caller }, id) => {
  if (!mayLinkRoles(interaction)) return 'not-role-manager';
  await changeLinks(app, caller.place, (links) => links.filter(({ rank, roleId }) => `${rank}/${roleId}` !== id));
  return undefined;
});

const dropNotice = defineFix('drop-notice', async (_interaction, { app, caller }) => {
  await changeSetup(app, caller.place, (setup) => ({ ...setup, stoppedCup: undefined, stoppedCupWhy: undefined }));
  return undefined;
});

export const fixComponents = [checkAgain, announceHere, postHere, dropBoard, unlink, dropNotice];

/** Asked of Discord each time, so that a warning goes as soon as its cause does. */
async function whyNotAnnounce(
  { caller: { place }, messages }: Context,
  channelId: string,
): Promise<ChannelProblem | undefined> {
  const channel = (await messages.routes.get(place, Routes.channel(channelId)).catch(channelProblem)) as
    | APIChannel
    | ChannelProblem;
  if (typeof channel === 'string') return channel;
  if ('thread_metadata' in channel) return channel.thread_metadata?.locked ? 'closed-thread' : undefined;
  if ((await ServerRoles.fetch(messages, place.slice(1)))?.mayPostIn(channel as Overrides) === false)
    return 'no-permission';
  messages.closed.reopen(channelId);
  return undefined;
}

const stoppedText = (t: Translator, channelId: string, why: ServerSetup['stoppedCupWhy']): string =>
  why
    ? lines(t('admin.stoppedSeries', { channel: channelMention(channelId) }), `⚠️ ${seriesEndText(t, why)}`)
    : `⚠️ ${t('admin.stoppedCup', { channel: channelMention(channelId) })}`;

const needsBot = ({ announcements, liveBoards, roles }: ServerSetup): boolean =>
  announcements !== undefined || liveBoards.length > 0 || roles.length > 0;

async function problemParts(interaction: Repliable, context: Context): Promise<Part[]> {
  const { app, caller, t, messages } = context;
  const before = await setupOf(app.store, caller.place);
  // Without the bot every call would be refused, and no permission is to blame.
  if (!caller.hasBot) return needsBot(before) ? [`⚠️ ${t('refusals.needs-bot')}`] : [];
  const channelId = before.announcements?.channelId;
  const [unheard] = await Promise.all([
    channelId && whyNotAnnounce(context, channelId),
    before.roles.length > 0 && checkLinks(messages, caller.place),
    checkLiveBoards(messages, caller.place),
  ]);
  const { liveBoards, roles, stoppedCup, stoppedCupWhy } = await setupOf(app.store, caller.place);
  const again = (id: string): Button => button(t('buttons.checkAgain'), checkAgain.id(id));
  const fix = (what: 'useChannel' | 'postHere' | 'drop' | 'unlink', id: string): Button =>
    button(t(`buttons.fix.${what}`), id, 'main');
  const problems: Part[][] = [];
  if (unheard)
    problems.push([
      lines(
        t('admin.announcements', { channel: channelMention(channelId ?? '') }),
        `⚠️ ${t(`refusals.channel-${unheard}`)}`,
      ),
      rowOf(
        unheard !== 'deleted' && again('channel'),
        channelId !== caller.channelId && fix('useChannel', announceHere.id('here')),
      ),
    ]);
  for (const live of liveBoards) {
    const { problem, messageId } = live;
    if (!problem) continue;
    const isGone = problem === 'deleted';
    problems.push([
      lines(liveBoardText(t, live), `⚠️ ${t(isGone ? 'admin.liveBoard.gone' : `refusals.channel-${problem}`)}`),
      row(isGone ? fix('postHere', postHere.id(messageId)) : again(messageId), fix('drop', dropBoard.id(messageId))),
    ]);
  }
  for (const link of inRankOrder(roles)) {
    const { rank, roleId, problem } = link;
    const text = linkProblem(t, interaction, link);
    if (text)
      problems.push([
        lines(linkText(t, link), text),
        rowOf(problem !== 'deleted' && again(rank), fix('unlink', unlink.id(`${rank}/${roleId}`))),
      ]);
  }
  if (stoppedCup) problems.push([stoppedText(t, stoppedCup, stoppedCupWhy), row(fix('drop', dropNotice.id('cup')))]);
  return problems.slice(0, PROBLEMS_SHOWN).flat();
}

export const settingsView = async (interaction: Repliable, context: Context): Promise<View> =>
  settingsPanel(context, await problemParts(interaction, context));
