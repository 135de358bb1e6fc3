import { preferencesKey } from '../../store/keys.js';
import type { App } from '../app.js';

/** What belongs to a user and to no place is locked as if it were a place of its own. */
export const ownPlace = (userId: string): string => `u${userId}`;

/** Turns being challenged on or off everywhere, or flips it. Returns whether it is now on. */
export function setChallenges(app: App, userId: string, wanted: boolean | undefined): Promise<boolean> {
  return app.store.transaction(ownPlace(userId), async (tx) => {
    const challenges = wanted ?? (await tx.get(preferencesKey(userId)))?.challenges === false;
    if (challenges) tx.delete(preferencesKey(userId));
    else tx.set(preferencesKey(userId), { challenges });
    return challenges;
  });
}
