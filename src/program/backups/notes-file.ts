/** The file beside a store's backups that tells a restore of later erasures and blocks. It must outlive the store. */

import { randomInt } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { keyOfNote, type Note, noteSchema, readNotes } from '../../app/records/backup-notes.js';
import { ANYWHERE } from '../../app/records/restrictions.js';
import { ignoreDamage } from '../../app/result.js';
import { identity } from '../../store/host-records.js';
import { identityKey, secretKey } from '../../store/keys.js';
import { type Store, StoreError } from '../../store/store.js';
import { backupsIn, makeFolder, namesIn } from './folder.js';

const notesFile = z.object({
  store: identity,
  /** The key of the hashes. A backup may be from before the store made it. */
  key: secretKey('hashes').schema.optional(),
  /** Set once notes have been dropped: those from before this time are gone. */
  since: z.number().optional(),
  notes: z.array(noteSchema.omit({ isPending: true })),
});
export type NotesFile = z.infer<typeof notesFile>;

const pathOf = (folder: string, storeId: string): string => join(folder, `erasures-${storeId}.json`);

export class DamagedNotes extends StoreError {}

/** Undefined if there is none. */
async function readNotesFile(path: string): Promise<NotesFile | undefined> {
  try {
    return notesFile.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw code
      ? error
      : new DamagedNotes(`${path} is damaged, so move it away to go on without its erasures and blocks`);
  }
}

export const notesFileOf = (folder: string, storeId: string): Promise<NotesFile | undefined> =>
  readNotesFile(pathOf(folder, storeId));

/** There is one for each store that uses the folder. */
export async function notesFilesIn(folder: string): Promise<NotesFile[]> {
  const names = (await namesIn(folder)).filter((name) => /^erasures-[\da-f-]{36}\.json$/.test(name));
  const files = await Promise.all(names.map((name) => readNotesFile(join(folder, name))));
  return files.filter((file) => file !== undefined);
}

/** The names of the backups that carry no store's id, and that no store has claimed. */
export async function unclaimedBackups(folder: string): Promise<string[]> {
  const claimed = (await notesFilesIn(folder)).flatMap(({ store }) => store.olderBackups);
  const withoutId = (await backupsIn(folder)).filter(({ header }) => !header?.storeId);
  return withoutId.map(({ name }) => name).filter((name) => !claimed.includes(name));
}

function latestOfEach(notes: Note[]): Note[] {
  const oldestFirst = notes.toSorted((a, b) => a.at - b.at);
  return [...new Map(oldestFirst.map((note) => [keyOfNote(note).name, note])).values()];
}

async function replaceFile(path: string, text: string): Promise<void> {
  const partial = `${path}.${randomInt(2 ** 40)}.partial`;
  try {
    await writeFile(partial, text, { mode: 0o600, flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Adds the store's notes to its file, and drops those from before `since`. */
export function saveNotes(store: Store, folder: string, since = 0): Promise<void> {
  // The transaction changes no record. Its lock keeps two processes from rewriting the file at once.
  return store.transaction(ANYWHERE, async (tx) => {
    const own = await tx.get(identityKey).catch(ignoreDamage);
    if (!own) return;
    const old = await notesFileOf(folder, own.id).catch((error: unknown) =>
      error instanceof DamagedNotes ? undefined : Promise.reject(error),
    );
    const all = latestOfEach([...(old?.notes ?? []), ...(await readNotes(tx))]);
    const notes = all.filter(({ at }) => at >= since);
    if (!old && notes.length === 0 && own.olderBackups.length === 0) return;

    const key = (await tx.get(secretKey('hashes')).catch(ignoreDamage)) ?? old?.key;
    const next = { store: own, key, since: notes.length < all.length ? since : old?.since, notes };
    const text = JSON.stringify(notesFile.parse(next), null, 1);
    if (isDeepStrictEqual(JSON.parse(text), old)) return;
    await makeFolder(folder);
    await replaceFile(pathOf(folder, own.id), `${text}\n`);
  });
}
