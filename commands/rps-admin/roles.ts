import { PermissionFlagsBits, roleMention } from 'discord.js';
import { z } from 'zod';
import type { Refusal } from '../../src/app/result.js';
import { changeLinks } from '../../src/app/servers/rank-roles.js';
import type { RoleLink } from '../../src/app/servers/setup.js';
import { setupOf } from '../../src/app/servers/setup.js';
import type { Command, Context } from '../../src/discord/command.js';
import { inviteLink } from '../../src/discord/registration.js';
import type { Repliable } from '../../src/discord/reply.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { lines, notice } from '../../src/discord/ui/view.js';
import { RANKS } from '../../src/game/tiers.js';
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
async function whyNotLink({ caller, messages }: Context, roleId: string): Promise<Refusal | undefined> {
  const guildId = caller.place.slice(1);
  const [server, held = []] = await Promise.all([
    ServerRoles.fetch(messages, guildId),
    rolesOfMember(messages.routes, guildId, caller.person.id),
  ]);
  if (!server) return 'needs-bot';
  if (server.isSpecial(roleId)) return 'role-managed';
  if (server.problemWith(roleId) === 'unsafe') return 'role-unsafe';
  return server.isOwner(caller.person.id) || server.isBelow(roleId, held) ? undefined : 'role-above-you';
}

export const roles: Command['execute'] = async (interaction, context) => {
  const { app, caller, t, messages } = context;
  const { tier: rank, role: roleId } = optionsOf(interaction, schema);
  if (roleId && !rank) return refuse(interaction, 'role-needs-tier');
  if (!caller.hasBot) return refuse(interaction, 'needs-bot');
  const old = (await setupOf(app.store, caller.place)).roles.find((link) => link.rank === rank);
  if (rank) {
    const whyNot = async (): Promise<Refusal | false | undefined> =>
      roleId ? whyNotLink(context, roleId) : !old && 'not-linked';
    const refusal = mayLinkRoles(interaction) ? await whyNot() : 'not-role-manager';
    if (refusal) return refuse(interaction, refusal);
    await changeLinks(app, caller.place, (links) => [
      ...links.filter((link) => link.rank !== rank),
      ...(roleId ? [{ rank, roleId, linkedAt: app.clock.now() }] : []),
    ]);
  }
  const links = await checkLinks(messages, caller.place);
  if (!links) return refuse(interaction, 'needs-bot');
  const list = lines(...inRankOrder(links).flatMap((link) => [linkText(t, link), linkProblem(t, interaction, link)]));
  const isWorking = !links.find((link) => link.rank === rank)?.problem;
  const done = !!rank && isWorking && t(roleId ? 'admin.roles.linked' : 'admin.roles.unlinked');
  const problem = old && !roleId && (await ServerRoles.fetch(messages, caller.place.slice(1)))?.problemWith(old.roleId);
  const obstacle =
    old && (problem === 'no-permission' || problem === 'too-high') && linkProblem(t, interaction, { ...old, problem });
  return reply(interaction, notice(lines(t('admin.roles.title'), list || t('admin.roles.none'), done, obstacle)));
};
