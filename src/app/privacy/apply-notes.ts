/** After a restore: repeats the erasures and blocks that were made since the backup. Every step is safe to repeat. */

import type { App } from '../app.js';
import { blockByHash, blockUser, setServerBlocked, unblockByHash } from '../moderation/blocks.js';
import { keyOfNote, type Note, readNotes } from '../records/backup-notes.js';
import { ANYWHERE, hashOf } from '../records/restrictions.js';
import { secretFor } from '../secrets.js';
import { erase } from './erase.js';
import { usersWithData } from './user-data.js';

/** `userId` is undefined where the restored store knows nobody with the note's hash. */
async function apply(app: App, { kind, subject, isLifted }: Note, userId: string | undefined): Promise<unknown> {
  if (kind === 'server-block') return setServerBlocked(app, subject, !isLifted);
  if (kind === 'erasure') return userId && erase(app, userId, { isNoted: true });
  if (isLifted) return unblockByHash(app, subject);
  return userId ? blockUser(app, userId) : blockByHash(app, subject);
}

/** Returns the notes that it applied. */
export async function applyPendingNotes(app: App): Promise<Note[]> {
  const { store } = app;
  const pending = (await readNotes(store)).filter(({ isPending }) => isPending);
  if (pending.length === 0) return [];
  const secret = await secretFor(store, 'hashes');
  const usersByHash = new Map([...(await usersWithData(store))].map((id) => [hashOf(secret, id), id]));
  // Erasures go last, since they also take the user's id off a block.
  const erasures = pending.filter(({ kind }) => kind === 'erasure');
  for (const note of [...pending.filter(({ kind }) => kind !== 'erasure'), ...erasures]) {
    await apply(app, note, usersByHash.get(note.subject));
    await store.transaction(ANYWHERE, async (tx) => tx.set(keyOfNote(note), { at: note.at, isLifted: note.isLifted }));
  }
  return pending;
}
