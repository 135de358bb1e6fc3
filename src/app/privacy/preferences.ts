import { ownPlace, preferencesKey } from '../../store/keys.js';
import { getIfSound } from '../../store/store.js';
import type { App } from '../app.js';

/** Turns being challenged on or off everywhere, or flips it. Returns whether it is now on. */
export function setChallenges(app: App, userId: string, wanted: boolean | undefined): Promise<boolean> {
  return app.store.transaction(ownPlace(userId), async (tx) => {
    const challenges = wanted ?? (await getIfSound(tx, preferencesKey(userId)))?.challenges === false;
    if (challenges) tx.delete(preferencesKey(userId));
    else tx.set(preferencesKey(userId), { challenges });
    return challenges;
  });
}

export const takesChallenges = async (app: App, userId: string): Promise<boolean> =>
  (await getIfSound(app.store, preferencesKey(userId)))?.challenges ?? true;
