import { ownPlace } from '../../store/define-key.js';
import { preferencesKey, settingsKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import type { App } from '../app.js';
import { ignoreDamage } from '../result.js';

interface Preferences {
  challenges: boolean;
  language?: string;
}

export const preferencesOf = async (reader: Reader, userId: string): Promise<Preferences> =>
  (await reader.get(preferencesKey(userId)).catch(ignoreDamage)) ?? { challenges: true };

/** Someone who has changed nothing has no record. */
export function changePreferences(
  app: App,
  userId: string,
  change: (old: Preferences) => Partial<Preferences>,
): Promise<Preferences> {
  return app.store.transaction(ownPlace(userId), async (tx) => {
    const old = await preferencesOf(tx, userId);
    const next = { ...old, ...change(old) };
    if (next.challenges && !next.language) tx.delete(preferencesKey(userId));
    else tx.set(preferencesKey(userId), next);
    return next;
  });
}

/** The languages that a person and a place have chosen, if they have. */
export async function chosenLanguages(
  { store }: App,
  place: string,
  userId: string,
): Promise<{ own?: string; place?: string }> {
  const [own, ofPlace] = await store.getMany<{ language?: string }>([preferencesKey(userId), settingsKey(place)]);
  return { own: own?.language, place: ofPlace?.language };
}
