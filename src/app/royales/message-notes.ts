/** What follows when a royale's message is posted, cannot be posted, or turns out to have been deleted. */

import { WAITING_MS } from '../../game/match/match.js';
import { isInLobby } from '../../game/royale/royale.js';
import type { App } from '../app.js';
import { scheduleClose } from './close.js';
import { callOff } from './ending.js';
import { editRoyale, type StoredRoyale, saveRoyale, saveWithNewMessage } from './stored-royale.js';

export const KEEP_TRYING_MS = 5 * 60_000;
/** Something that deletes every message must not keep a royale going for ever. */
const MOST_DELETIONS = 10;

/** If its message is posted now. A round that is posted again has at least the whole time for a pick. */
export function deadlineIfPosted({ royale, clock }: StoredRoyale, now: number): number {
  if (clock) return Math.max(clock.deadline, now + royale.pickMs);
  return now + (isInLobby(royale) ? WAITING_MS : royale.pickMs);
}

/** Starts the round's clock. If the royale has moved on meanwhile, the message is an old one already. */
export const notePosted = (app: App, posted: StoredRoyale, messageId: string): Promise<void> =>
  editRoyale(app, posted, (tx, stored) => {
    if (stored.messageId === messageId) return;
    const oldMessageIds = stored.oldMessageIds.filter((id) => id !== messageId);
    if (stored.messageId || stored.messageNumber !== posted.messageNumber)
      return saveRoyale(tx, { ...stored, oldMessageIds: [...oldMessageIds, messageId] });
    const clock = { countedFrom: tx.now, deadline: deadlineIfPosted(stored, tx.now) };
    const shown = { ...stored, messageId, oldMessageIds, clock, failingSince: undefined };
    saveRoyale(tx, shown);
    scheduleClose(app, tx, shown);
  });

export const noteNotPosted = (app: App, tried: StoredRoyale): Promise<void> =>
  editRoyale(app, tried, (tx, stored) => {
    if (stored.messageId || stored.messageNumber !== tried.messageNumber) return;
    const { failingSince = tx.now } = stored;
    if (tx.now - failingSince >= KEEP_TRYING_MS) return callOff(tx, stored, 'cannot-post');
    return saveRoyale(tx, { ...stored, failingSince });
  });

export const noteDeleted = (app: App, deleted: StoredRoyale): Promise<void> =>
  editRoyale(app, deleted, (tx, stored) => {
    if (stored.messageId !== deleted.messageId) return;
    const without = { ...stored, messageId: undefined };
    const deletions = stored.messageNumber - stored.royale.rounds.length;
    return deletions >= MOST_DELETIONS ? callOff(tx, without, 'cannot-post') : saveWithNewMessage(tx, without);
  });

export const forgetOldMessages = (app: App, { oldMessageIds: done, ...ref }: StoredRoyale): Promise<void> =>
  editRoyale(app, ref, (tx, stored) =>
    saveRoyale(tx, { ...stored, oldMessageIds: stored.oldMessageIds.filter((id) => !done.includes(id)) }),
  );
