/** What the store keeps for its host, and not for any game. */

import { z } from 'zod';

/** Which store this is. Its backups carry the record, and a restore keeps it. */
export const identity = z.object({
  id: z.uuid(),
  /** Backups before format 4 carry no id. These are the names of those that the store found when it was upgraded. */
  olderBackups: z.array(z.string()),
  /** When a restore last filled the store. That tells it from the store that the backup came from, which may live on. */
  restoredAt: z.number().optional(),
  /** The Discord application that the store serves. */
  application: z.object({ id: z.string(), name: z.string() }).optional(),
});
export type Identity = z.infer<typeof identity>;

export const backupNote = z.object({
  at: z.number(),
  /** Set on a block that was lifted. */
  isLifted: z.boolean().optional(),
  /** Set by a restore on a note that is newer than the backup, until it has been applied. */
  isPending: z.boolean().optional(),
});
