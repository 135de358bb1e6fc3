/** What a host does from the terminal. A bot that is running finds each change in the store. */

import { secureRandom } from '../ai/secure-random.js';
import type { App } from '../app/app.js';
import { systemClock } from '../app/clock.js';
import { createApp } from '../app/create-app.js';
import { blockList, blockUser, setServerBlocked, unblockUser } from '../app/moderation/blocks.js';
import { erase } from '../app/privacy/erase.js';
import { type Export, exportData } from '../app/privacy/export.js';
import { hasData } from '../app/privacy/user-data.js';
import { noteForBackups } from '../app/records/backup-notes.js';
import { ANYWHERE } from '../app/records/restrictions.js';
import { type Use, usageOf } from '../app/records/usage.js';
import { counted, Output, quoted, table, warn } from '../cli/output.js';
import { UserError } from '../cli/user-error.js';
import { sum } from '../game/lists.js';
import { MODE_KINDS, type ModeKind } from '../game/match/modes.js';
import { BatchingStore } from '../store/batching-store.js';
import type { Database } from '../store/database.js';
import { META } from '../store/define-key.js';
import { FORMAT_VERSION } from '../store/format.js';
import { presenceKey } from '../store/keys.js';
import { formatOf } from '../store/migrations/index.js';
import { openDatabase } from '../store/open-store.js';
import { DamagedRecordError } from '../store/store.js';
import { saveNotes } from './backups/notes-file.js';
import { loadConfig } from './config.js';
import { requireStore, storeFailure } from './store-failure.js';

const KIND_NAMES: Record<ModeKind, string> = {
  duel: 'Duels',
  party: 'Parties',
  solo: 'Against an AI',
  daily: 'Daily puzzles',
  rung: 'Ladder',
  bracket: 'In tournaments',
};

export function checkId(id: string, kind: string): void {
  if (!/^[1-9]\d{16,19}$/.test(id))
    throw new UserError(
      `${quoted(id)} is not a ${kind}'s id, which has 17 to 20 digits: turn on Developer Mode in Discord, and use Copy ID.`,
    );
}

/** It neither creates a store nor migrates one, which would stop an older bot that is still running. */
async function withApp<T>(work: (app: App, database: Database) => Promise<T>): Promise<T> {
  const { DATABASE_URL, backups } = loadConfig();
  try {
    await requireStore(DATABASE_URL);
    const database = await openDatabase(DATABASE_URL);
    const store = new BatchingStore(database);
    try {
      if ((await database.read(formatOf)) !== FORMAT_VERSION)
        throw new UserError('The store is in an older format: run "rps-bot serve" once to upgrade it.');
      // On stderr, so that it stays out of an export.
      warn(`Store: ${database.location}`);
      const onNoted = (): Promise<void> =>
        saveNotes(store, backups.folder).catch(() =>
          warn(`The note of this cannot go to ${backups.folder} from here, so the bot will put it beside the backups.`),
        );
      return await work({ ...createApp(store, systemClock, secureRandom), onNoted }, database);
    } finally {
      await store.close();
    }
  } catch (error) {
    throw error instanceof DamagedRecordError
      ? new UserError(`${error.message} Run "rps-bot doctor".`)
      : storeFailure(error);
  }
}

async function dataOf(app: App, userId: string): Promise<Export> {
  const result = await exportData(app, { place: META, userId }, async (data) => data);
  if (!result.ok) throw new Error(`The export was refused: ${result.reason}.`);
  return result.value;
}

export async function printExport(userId: string): Promise<void> {
  checkId(userId, 'user');
  const output = new Output();
  await output.write(`${JSON.stringify(await withApp((app) => dataOf(app, userId)), null, 1)}\n`);
  await output.flush();
}

export async function eraseUser(userId: string, { yes = false }): Promise<void> {
  checkId(userId, 'user');
  await withApp(async (app) => {
    if (!(await hasData(app.store, userId))) {
      // A backup may still hold something of theirs.
      if (yes) await erase(app, userId);
      return console.log(`Nothing is stored under the id ${userId}.`);
    }
    const { matches, places, inPlay, holds } = await dataOf(app, userId);
    const played = places.filter(({ place }) => place !== ANYWHERE);
    const what = `all that is stored about ${userId}, with ${counted(matches.length, 'match', 'matches')} in ${counted(played.length, 'server or chat', 'servers or chats')}`;
    const forfeits = inPlay.length > 0 ? `, and their place in ${counted(inPlay.length, 'open game')}` : '';
    const kept = holds.length > 0 ? ' A ban or block stays, without their id.' : '';
    if (!yes)
      return console.log(`This would erase ${what}${forfeits}.${kept} Nothing has changed: add --yes to do it.`);
    await erase(app, userId);
    console.log(
      `Erased ${what}${forfeits}.${kept} The bot takes back their roles and redraws its messages within about a minute of running.`,
    );
  });
}

export async function setBlocked(kind: 'user' | 'server', id: string, isBlocked: boolean): Promise<void> {
  checkId(id, kind);
  const hasChanged = await withApp(async (app) => {
    const setUser = isBlocked ? blockUser : unblockUser;
    const isChange = await (kind === 'server' ? setServerBlocked(app, id, isBlocked) : setUser(app, id));
    await noteForBackups(app, `${kind}-block`, id, isBlocked ? undefined : true);
    return isChange;
  });
  if (hasChanged)
    console.log(`${isBlocked ? 'Blocked' : 'Unblocked'} ${kind} ${id}. A running bot follows within a minute.`);
  else console.log(`The ${kind} ${id} ${isBlocked ? 'was blocked already' : 'is not blocked'}.`);
}

export async function printBlocks(): Promise<void> {
  const { users, erased, servers } = await withApp(({ store }) => blockList(store));
  const rows = [...users.map((id) => `user ${id}`), ...servers.map((id) => `server ${id}`)];
  if (erased.length > 0) rows.push(`${counted(erased.length, 'user')} with no stored id, as after an erasure`);
  console.log(rows.join('\n') || 'Nothing is blocked.');
}

export async function printUsage({ json = false }): Promise<void> {
  const usage = await withApp(async (app, database) => ({
    ...(await usageOf(app)),
    serversJoined: (await app.store.list(presenceKey().name)).length,
    storeBytes: await database.size(),
  }));
  if (json) return console.log(JSON.stringify(usage, null, 2));
  const row = (name: string, count: (use: Use) => number): string[] => [
    name,
    ...[usage.day, usage.week, usage.month].map((use) => `${count(use)}`),
  ];
  console.log(
    table([
      ['In the last', 'day', '7 days', '30 days'],
      row('Servers', ({ servers }) => servers),
      row('People', ({ people }) => people),
      row('Matches', ({ matches }) => sum(Object.values(matches))),
      ...MODE_KINDS.map((kind) => row(`  ${KIND_NAMES[kind]}`, ({ matches }) => matches[kind])),
    ]),
  );
  console.log(
    `\nThe bot is in ${counted(usage.serversJoined, 'server')}. The store takes ${(usage.storeBytes / 1e6).toFixed(1)} MB.`,
  );
}
