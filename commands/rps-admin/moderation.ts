import { ban, bansIn, unban } from '../../src/app/moderation/bans.js';
import { refund } from '../../src/app/moderation/refund.js';
import { tryFindPlayer } from '../../src/app/records/players.js';
import { isBanned } from '../../src/app/records/restrictions.js';
import { setRemoved } from '../../src/app/servers/seasons.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { dotted, fullTime, lines, notice } from '../../src/discord/ui/view.js';
import { nameOf } from '../match/names.js';
import { personNamed, refuseAbout } from '../options.js';

const BANS_LISTED = 40;

const endText = (t: Translator, until: number | undefined): string =>
  until ? t('admin.bans.until', { time: fullTime(until) }) : t('admin.bans.forGood');

export const removePlayer: Command['execute'] = async (interaction, context) => {
  const { app, caller, t } = context;
  const removed = !interaction.options.getBoolean('undo');
  const person = personNamed(interaction, context);
  const result = await setRemoved(app, caller.place, person.id, removed);
  if (!result.ok) return refuseAbout(interaction, context, person, result.reason);
  const isStillBanned = !removed && (await isBanned(app.store, caller.place, person.id, app.clock.now()));
  const done = removed ? 'admin.removed' : isStillBanned ? 'admin.restoredButBanned' : 'admin.restored';
  return reply(interaction, notice(t(done, { name: nameOf(t, person) })));
};

export const banPlayer: Command['execute'] = async (interaction, context) => {
  const { app, caller, t, messages } = context;
  const { options } = interaction;
  const person = personNamed(interaction, context);
  if (options.getUser('user')?.bot) return refuse(interaction, 'ban-bot');
  const banned = await ban(app, caller, person, options.getInteger('days') ?? undefined);
  if (!banned.ok) return refuse(interaction, banned.reason);
  messages.update(banned.changed);
  const isRefunding = !!options.getBoolean('refund');
  const refunded = isRefunding && (await refund(app, caller.place, person.id));
  const text = lines(
    t('admin.bans.done', { name: nameOf(t, person) }),
    endText(t, banned.value.until),
    isRefunding && (refunded ? t('admin.bans.refunded', refunded) : t('admin.bans.noRecords')),
  );
  return reply(interaction, notice(text));
};

export const unbanPlayer: Command['execute'] = async (interaction, context) => {
  const { app, caller, t } = context;
  const person = personNamed(interaction, context);
  const result = await unban(app, caller.place, person.id);
  if (!result.ok) return refuse(interaction, result.reason);
  const player = await tryFindPlayer(app.store, caller.place, person.id);
  const values = { name: nameOf(t, person) };
  return reply(
    interaction,
    notice(
      lines(
        t('admin.bans.lifted', values),
        typeof player === 'object' && player.season.removed && t('admin.bans.stillRemoved'),
      ),
    ),
  );
};

export const listBans: Command['execute'] = async (interaction, { app, caller, t }) => {
  const bans = await bansIn(app, caller.place);
  const rows = bans
    .slice(0, BANS_LISTED)
    .map(({ person, until }) => dotted(person ? nameOf(t, person) : t('admin.bans.erased'), endText(t, until)));
  return reply(
    interaction,
    notice(lines(t('admin.bans.title', { count: bans.length }), ...rows, bans.length > BANS_LISTED && '…')),
  );
};
