/** Format 4 gives the store an id, which `upgrade` writes, and keeps in its backups which servers have the bot. */

import { z } from 'zod';
import type { Migration } from './index.js';

type Change = [name: string, value: unknown];

const setup = z.object({
  announcements: z.unknown().optional(),
  welcomedFor: z.number().optional(),
  removedAt: z.number().optional(),
  liveBoards: z.array(z.unknown()),
  roles: z.array(z.unknown()),
});

/**
 * Older backups do not say which servers had the bot, so one that removed it before a restore was never deleted. A
 * server whose records only the bot can have made is taken to have it, and the next login finds out if it still does.
 */
const hadTheBot = (name: string): Change[] => [[`meta/in/${name.split('/')[1]}`, true]];

function fromSetup(name: string, value: unknown): Change[] {
  const old = setup.safeParse(value).data;
  if (!old || old.removedAt !== undefined) return [];
  const neededTheBot = old.announcements || old.welcomedFor || old.liveBoards.length > 0 || old.roles.length > 0;
  return neededTheBot ? hadTheBot(name) : [];
}

export const toFormat4: Migration = {
  to: 4,
  rewrite: {
    'job/': (name) => (name.includes('/delete-copy/') ? [[name, undefined]] : []),
    'setup/': fromSetup,
    'venue/': hadTheBot,
    'cup/': hadTheBot,
  },
};
