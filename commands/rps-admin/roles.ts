import { PermissionFlagsBits, roleMention } from 'discord.js';
import { z } from 'zod';
import type { Refusal } from '../../src/app/result.js';
import { changeLinks } from '../../src/app/servers/rank-roles.js';
import { type RoleLink, setupOf } from '../../src/app/servers/setup.js';
import { type Component, defineButton, snowflake } from '../../src/discord/button.js';
import type { Command, Context } from '../../src/discord/command.js';
import { inviteLink } from '../../src/discord/registration.js';
import { type Repliable, refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { lines, notice, type View } from '../../src/discord/ui/view.js';
import { RANKS } from '../../src/game/ratings/tiers.js';
import { optionsOf } from '../options.js';
import { checkLinks, rolesOfMember, ServerRoles } from './server-roles.js';

const schema = z.object({ tier: z.enum(RANKS), role: z.string() }).partial();

export const linkText = (t: Translator, { rank, roleId }: RoleLink): string =>
  `${t(`tiers.${rank}`)} → ${roleMention(roleId)}`;

export const inRankOrder = (links: RoleLink[]): RoleLink[] =>
  links.toSorted((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank));

export function linkProblem(
  t: Translator,
  { applicationId, guildId }: Repliable,
  { problem, isRefused }: RoleLink,
): string | undefined {
  const link = `${inviteLink(applicationId, PermissionFlagsBits.ManageRoles)}&guild_id=${guildId}`;
  return problem || isRefused ? `⚠️ ${t(`admin.roles.problems.${problem ?? 'refused'}`, { link })}` : undefined;
}

export const mayLinkRoles = ({ memberPermissions }: Repliable): boolean =>
  !!memberPermissions?.has(PermissionFlagsBits.ManageRoles);

/** Linking a role hands it out, so it takes what handing it out by hand would take. */
async function whyNotLink(
  { caller, messages }: Context,
  server: ServerRoles,
  roleId: string,
): Promise<Refusal | undefined> {
  if (server.isSpecial(roleId)) return 'role-managed';
  if (server.problemWith(roleId) === 'unsafe') return 'role-unsafe';
  const held = (await rolesOfMember(messages.routes, caller.place.slice(1), caller.person.id)) ?? [];
  return server.isOwner(caller.person.id) || server.isBelow(roleId, held) ? undefined : 'role-above-you';
}

/** The links, each with what is wrong with it, if anything is. */
const linksView = (
  t: Translator,
  interaction: Repliable,
  links: RoleLink[],
  ...more: (string | false | undefined)[]
): View => {
  const list = lines(...inRankOrder(links).flatMap((link) => [linkText(t, link), linkProblem(t, interaction, link)]));
  return notice(lines(t('admin.roles.title'), list || t('admin.roles.none'), ...more));
};

async function link(
  interaction: Repliable,
  context: Context,
  rank: RoleLink['rank'],
  roleId: string,
): Promise<unknown> {
  const { app, caller, t, messages } = context;
  const isConfirmed = interaction.isButton();
  const server = await ServerRoles.fetch(messages, caller.place.slice(1));
  if (!server) return refuse(interaction, 'needs-bot');
  const refusal = await whyNotLink(context, server, roleId);
  if (refusal) return refuse(interaction, refusal);
  if (server.hasHiddenChannels && !isConfirmed) {
    const question = t('admin.roles.hiddenChannels', { role: roleMention(roleId) });
    return reply(interaction, confirmView(t, question, confirmLink.id(rank, roleId)));
  }
  await changeLinks(app, caller.place, (links) => [
    ...links.filter((other) => other.rank !== rank),
    { rank, roleId, linkedAt: app.clock.now() },
  ]);
  const links = await checkLinks(messages, caller.place);
  if (!links) return refuse(interaction, 'needs-bot');
  const isWorking = !links.find((other) => other.rank === rank)?.problem;
  const view = linksView(t, interaction, links, isWorking && t('admin.roles.linked'));
  return isConfirmed ? update(interaction, view) : reply(interaction, view);
}

export const confirmLink: Component<[RoleLink['rank'], string]> = defineButton(
  'link-role',
  [z.enum(RANKS), snowflake],
  (interaction, context, rank, roleId) => {
    if (!context.caller.isManager) return refuse(interaction, 'not-manager');
    return mayLinkRoles(interaction)
      ? link(interaction, context, rank, roleId)
      : refuse(interaction, 'not-role-manager');
  },
);

async function unlink(
  interaction: Repliable,
  { app, caller, t, messages }: Context,
  rank: RoleLink['rank'],
): Promise<unknown> {
  const old = (await setupOf(app.store, caller.place)).roles.find((other) => other.rank === rank);
  if (!old) return refuse(interaction, 'not-linked');
  await changeLinks(app, caller.place, (links) => links.filter((other) => other.rank !== rank));
  const links = await checkLinks(messages, caller.place);
  if (!links) return refuse(interaction, 'needs-bot');
  // What kept the bot from giving the role also keeps it from taking the role back.
  const problem = (await ServerRoles.fetch(messages, caller.place.slice(1)))?.problemWith(old.roleId);
  const obstacle =
    (problem === 'no-permission' || problem === 'too-high') && linkProblem(t, interaction, { ...old, problem });
  return reply(interaction, linksView(t, interaction, links, t('admin.roles.unlinked'), obstacle));
}

export const roles: Command['execute'] = async (interaction, context) => {
  const { caller, t, messages } = context;
  const { tier: rank, role: roleId } = optionsOf(interaction, schema);
  if (roleId && !rank) return refuse(interaction, 'role-needs-tier');
  if (!caller.hasBot) return refuse(interaction, 'needs-bot');
  if (!rank) {
    const links = await checkLinks(messages, caller.place);
    return links ? reply(interaction, linksView(t, interaction, links)) : refuse(interaction, 'needs-bot');
  }
  if (!mayLinkRoles(interaction)) return refuse(interaction, 'not-role-manager');
  return roleId ? link(interaction, context, rank, roleId) : unlink(interaction, context, rank);
};
