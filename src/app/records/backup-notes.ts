/**
 * A backup knows nothing of later erasures and blocks, and restoring it must not undo them. So each is noted in the
 * store, and the process that has the backups copies the notes to a file beside them.
 */

import { z } from 'zod';
import { backupNote } from '../../store/host-records.js';
import { backupNoteKey } from '../../store/keys.js';
import type { Key, Reader } from '../../store/store.js';
import type { App } from '../app.js';
import { secretFor } from '../secrets.js';
import { ANYWHERE, hashIfSound, hashOf } from './restrictions.js';

/** `subject` is a user's keyed hash, or a server's id. */
export const noteSchema = backupNote.extend({
  kind: z.enum(['erasure', 'user-block', 'server-block']),
  subject: z.string().regex(/^[\da-f]{1,32}$/),
});
export type Note = z.infer<typeof noteSchema>;

export const keyOfNote = ({ kind, subject }: Pick<Note, 'kind' | 'subject'>): Key<z.infer<typeof backupNote>> =>
  backupNoteKey(ANYWHERE, kind, subject);

/** `id` is the user's or the server's. */
export async function noteForBackups(app: App, kind: Note['kind'], id: string, isLifted?: true): Promise<void> {
  const { store, clock } = app;
  const subject = kind === 'server-block' ? id : hashOf(await secretFor(store, 'hashes'), id);
  await store.transaction(ANYWHERE, async (tx) => tx.set(keyOfNote({ kind, subject }), { at: clock.now(), isLifted }));
  await app.onNoted?.();
}

export async function readNotes(reader: Reader): Promise<Note[]> {
  const names = (await reader.list(backupNoteKey.under(ANYWHERE))).map((name) => name.split('/'));
  const values = await reader.getMany(names.map(([kind = '', subject = '']) => backupNoteKey(ANYWHERE, kind, subject)));
  return names.flatMap(
    ([kind, subject], index) => noteSchema.safeParse({ kind, subject, ...values[index] }).data ?? [],
  );
}

/** Every backup that was made after a note already has its effect, so the note can go with the last one before it. */
export const dropNotesBefore = ({ store }: App, time: number): Promise<void> =>
  store.transaction(ANYWHERE, async (tx) => {
    for (const note of await readNotes(tx)) if (note.at < time && !note.isPending) tx.delete(keyOfNote(note));
  });

/** Undefined if there are none. */
export async function notesToExport(reader: Reader, userId: string): Promise<object[] | undefined> {
  const subject = await hashIfSound(reader, userId);
  if (!subject) return undefined;
  const [erasure, block] = await reader.getMany([
    keyOfNote({ kind: 'erasure', subject }),
    keyOfNote({ kind: 'user-block', subject }),
  ]);
  const notes: object[] = [];
  if (erasure) notes.push({ kind: 'erasure', at: new Date(erasure.at).toISOString() });
  if (block) notes.push({ kind: block.isLifted ? 'unblock' : 'block', at: new Date(block.at).toISOString() });
  return notes.length > 0 ? notes : undefined;
}
