/** Loads a backup into the store, with the erasures and blocks that were made after it. */

import { basename, dirname } from 'node:path';
import { keyOfNote } from '../../app/records/backup-notes.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { isEmpty, loadBackup, type Verified } from '../../store/backup.js';
import { type Connection, readValues, writeValues } from '../../store/database.js';
import { newIdentity, readIdentity, writeIdentity } from '../../store/identity.js';
import { secretKey } from '../../store/keys.js';
import { formatOf } from '../../store/migrations/index.js';
import { orMissing, parseRecord, StoreError } from '../../store/store.js';
import { writeSafetyBackup } from './folder.js';
import { type NotesFile, notesFileOf, notesFilesIn, unclaimedBackups } from './notes-file.js';

export interface Restoring {
  file: string;
  backup: Verified;
  /** The store's backup folder, which the file need not be in. */
  folder: string;
  mayReplace: boolean;
}

export interface Restored {
  records: number;
  /** The backup of what the store held before. */
  replaced?: string;
  isOfAnotherStore: boolean;
  /** Undefined if no notes of the backup's store were found. */
  notes?: NotesFile;
}

/** `isOwner` is false where the notes are probably, but not surely, those of the backup's store. */
async function findNotes({
  file,
  backup,
  folder,
}: Restoring): Promise<{ notes: NotesFile; isOwner: boolean } | undefined> {
  const { storeId, secret } = backup;
  for (const place of [folder, dirname(file)]) {
    const candidates = storeId ? [await notesFileOf(place, storeId)] : await notesFilesIn(place);
    // Hashes under another key say nothing about this backup's users.
    const usable = candidates
      .filter((notes) => notes !== undefined)
      .filter(({ key }) => !key || !secret || key === secret);
    const owner = usable.find(
      ({ store, key }) => storeId || (key && key === secret) || store.olderBackups.includes(basename(file)),
    );
    if (owner) return { notes: owner, isOwner: true };
    // A backup with neither an id nor a secret could be any store's. Where only one uses the folder, its erasures hold.
    if (!secret && usable[0] && usable.length === 1) return { notes: usable[0], isOwner: false };
  }
  return undefined;
}

/** The backup has the notes that were made before it. The rest are marked, so that they are applied even after a crash. */
async function addLaterNotes(connection: Connection, { key, notes }: NotesFile, madeAt = 0): Promise<void> {
  if (key) await writeValues(connection, [[secretKey('hashes').name, key]]);
  // A store keeps a note for at least a day, so one that is older than that and not in the backup had been dropped.
  for (const note of notes.filter(({ at }) => at > madeAt - DAY_MS)) {
    const noteKey = keyOfNote(note);
    const [value] = await readValues(connection, [noteKey.name]);
    const inBackup = orMissing(parseRecord(noteKey, value));
    if (!inBackup || inBackup.at < note.at)
      await writeValues(connection, [[noteKey.name, { at: note.at, isLifted: note.isLifted, isPending: true }]]);
  }
}

/** Call it in a transaction, so that a failure changes nothing. */
export async function restoreInto(connection: Connection, restoring: Restoring): Promise<Restored> {
  const { file, backup, folder, mayReplace } = restoring;
  // This throws for a store that is newer than this release.
  await formatOf(connection);
  const hasData = !(await isEmpty(connection));
  if (hasData && !mayReplace)
    throw new StoreError('the store already has data, so add --replace to back that up and replace it');
  const found = await findNotes(restoring);
  const replaced = hasData ? await writeSafetyBackup(connection, folder, 'before-restore', Date.now()) : undefined;

  const before = await readIdentity(connection);
  const records = await loadBackup(connection, file, backup.format);
  const fromNotes = found?.isOwner ? found.notes.store : undefined;
  // A backup with no id is taken to be of the store whose place it takes.
  const known = (await readIdentity(connection)) ?? fromNotes ?? (hasData ? before : undefined);
  const identity = known ?? newIdentity(await unclaimedBackups(folder));
  // A backup from before an upgrade is older than the store's first meeting with its application.
  const application = [identity, before, fromNotes].find(
    (same) => same?.id === identity.id && same.application,
  )?.application;
  await writeIdentity(connection, { ...identity, restoredAt: Date.now(), application });
  if (found) await addLaterNotes(connection, found.notes, backup.madeAt);
  return {
    records,
    replaced: replaced?.file,
    isOfAnotherStore: hasData && !!before && before.id !== identity.id,
    notes: found?.notes,
  };
}
