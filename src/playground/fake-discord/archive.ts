import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Guild } from './guild.js';
import type { SavedInteraction } from './interactions.js';
import type { LocalDiscord } from './local-discord.js';
import type { Channel, Message, User } from './world.js';

const MESSAGES_KEPT = 150;
const SAVE_AFTER_MS = 200;

interface Archive {
  users: User[];
  messages: Message[];
  interactions?: SavedInteraction[];
  /** How far the clock has been moved on. It must never go back. */
  skipped?: number;
  servers?: { guild: Guild; hasBot: boolean }[];
}

function read(file: string): Archive | undefined {
  try {
    return deserialize(readFileSync(file));
  } catch {
    // The file is only the chat's scrollback, so the page starts afresh without it.
    return undefined;
  }
}

/** Keeps a world in a file, as Discord would keep it while a bot restarts. Returns how to save it at once. */
export function archiveIn(file: string, { world, interactions }: LocalDiscord, clock: { skipped: number }): () => void {
  const { users = [], messages = [], interactions: tokens = [], skipped = 0, servers = [] } = read(file) ?? {};
  clock.skipped = skipped;
  for (const saved of servers) {
    const guild = world.guilds.get(saved.guild.id);
    if (!guild) continue;
    world.setBotIn(guild, saved.hasBot);
    Object.assign(guild, { joinedAt: undefined }, saved.guild);
  }
  const inWorld = <T extends { channel: Channel }>(saved: T): T =>
    Object.assign(saved, { channel: world.channels.get(saved.channel.id) });
  for (const user of users) world.users.set(user.id, user);
  // In place, since the interactions refer to these very messages.
  for (const message of messages) world.messages.set(message.id, inWorld(message));
  for (const saved of tokens) interactions.restore(inWorld(saved));

  const save = (): void => {
    const archive: Archive = {
      users: [...world.users.values()],
      messages: [...world.messages.values()].slice(-MESSAGES_KEPT),
      interactions: interactions.live,
      skipped: clock.skipped,
      servers: [...world.guilds.values()].map((guild) => ({ guild, hasBot: world.hasBotIn(guild) })),
    };
    writeFileSync(`${file}.new`, serialize(archive), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  };
  let timer: NodeJS.Timeout | undefined;
  world.on('change', () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  return save;
}
