/** One screen that turns on what a server usually wants. Its choices travel in its ids, so nothing is stored before Confirm. */

import { bold, ChannelSelectMenuBuilder, ChannelType, channelMention, subtext } from 'discord.js';
import { z } from 'zod';
import { type ServerSetup, setupOf } from '../../src/app/servers/setup.js';
import { type ComponentInteraction, defineButton, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { neverMind } from '../../src/discord/ui/confirm.js';
import { type Button, button, COLOURS, lines, panel, row, rowOf, type View } from '../../src/discord/ui/view.js';
import { setUpServer } from './change-server.js';
import { checkLiveBoards, postLiveBoard } from './live-board.js';
import { settingsView } from './problems.js';

const OFFERS = ['seasons', 'board', 'daily'] as const;
type Offer = (typeof OFFERS)[number];

/** The first letters of the offers that are ticked. */
const ticks = z.string().regex(/^[sbd]{0,3}$/);
const isTicked = (ticked: string, offer: Offer): boolean => ticked.includes(offer.charAt(0));
const toggled = (ticked: string, offer: Offer): string =>
  isTicked(ticked, offer) ? ticked.replace(offer.charAt(0), '') : ticked + offer.charAt(0);

const alreadyOn = ({ seasons = 'manual', liveBoards, dailyPost }: ServerSetup): Record<Offer, boolean> => ({
  seasons: seasons !== 'manual',
  board: liveBoards.some(({ problem }) => problem !== 'deleted'),
  daily: !!dailyPost,
});

function setUpView(t: Translator, setup: ServerSetup, channelId: string, ticked: string): View {
  const isOn = alreadyOn(setup);
  const mark = (offer: Offer): string => (isOn[offer] || isTicked(ticked, offer) ? '✅' : '⬜');
  const offerText = (offer: Offer): string =>
    lines(
      `${mark(offer)} ${bold(t(`setUp.${offer}.name`))}`,
      subtext(t(isOn[offer] ? 'setUp.isOn' : `setUp.${offer}.posts`)),
    );
  const switchFor = (offer: Offer): Button | false =>
    !isOn[offer] && button(`${mark(offer)} ${t(`setUp.${offer}.name`)}`, tick.id(channelId, toggled(ticked, offer)));
  const channels = new ChannelSelectMenuBuilder()
    .setCustomId(chooseChannel.id(ticked))
    .setPlaceholder(t('setUp.channel'))
    .setChannelTypes(ChannelType.GuildText, ChannelType.GuildAnnouncement);
  return panel(
    COLOURS.open,
    lines(t('setUp.title', { channel: channelMention(channelId) }), ...OFFERS.map(offerText)),
    row(channels),
    rowOf(...OFFERS.map(switchFor)),
    row(
      button(t('buttons.confirm'), confirm.id(channelId, ticked), 'yes'),
      button(t('buttons.cancel'), neverMind.id()),
    ),
  );
}

async function show(
  interaction: ComponentInteraction,
  { app, caller, t, messages }: Context,
  channelId?: string,
  ticked = 'sbd',
): Promise<unknown> {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  if (!caller.hasBot) return refuse(interaction, 'needs-bot');
  if (!channelId) await checkLiveBoards(messages, caller.place);
  const setup = await setupOf(app.store, caller.place);
  const view = setUpView(t, setup, channelId ?? setup.announcements?.channelId ?? caller.channelId, ticked);
  return (channelId ? update : reply)(interaction, view);
}

export const openSetUp = defineButton('set-up', [], (interaction, context) => show(interaction, context));
const tick = defineButton('set-up-tick', [snowflake, ticks], show);
const chooseChannel = defineSelect('set-up-channel', [ticks], (interaction, context, ticked) =>
  show(interaction, context, interaction.values[0], ticked),
);

const confirm = defineButton('set-up-confirm', [snowflake, ticks], async (interaction, context, channelId, ticked) => {
  const { app, caller } = context;
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const setup = await setupOf(app.store, caller.place);
  const isWanted = (offer: Offer): boolean => isTicked(ticked, offer) && !alreadyOn(setup)[offer];
  // The board goes first, so that a channel which refuses it leaves everything as it was.
  const refusal =
    (isWanted('board') && (await postLiveBoard(context, { channelId, board: 'rating', period: 'all' }))) ||
    (await setUpServer(interaction, context, {
      channelId: channelId === setup.announcements?.channelId ? undefined : channelId,
      seasons: isWanted('seasons') ? 'monthly' : undefined,
      dailyPost: isWanted('daily') || undefined,
    }));
  return refusal ? refuse(interaction, refusal) : update(interaction, await settingsView(interaction, context));
});

export const setUpComponents = [openSetUp, tick, chooseChannel, confirm];
