import { type BaseInteraction, PermissionFlagsBits, type User } from 'discord.js';
import type { Caller } from '../app/app.js';
import type { Person } from '../game/match/seat.js';
import { isVisible } from './ui/user-text.js';

type Member = { nick?: string | null } | { nickname: string | null } | null;

export function personOf(user: User, member: Member): Person {
  const nickname = member && ('nickname' in member ? member.nickname : member.nick);
  const name = [nickname, user.displayName].find((given) => given && isVisible(given)) ?? user.username;
  return { kind: 'person', id: user.id, name, username: user.username };
}

export const callerOf = (interaction: BaseInteraction): Caller => ({
  requestId: interaction.id,
  place: interaction.guildId ? `g${interaction.guildId}` : `c${interaction.channelId}`,
  channelId: interaction.channelId ?? '',
  person: personOf(interaction.user, interaction.member),
  isManager: interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false,
});

/** The server's id, if the place is one. */
export const guildOf = (place: string): string | undefined => (place.startsWith('g') ? place.slice(1) : undefined);
