import { randomBytes } from 'node:crypto';
import { META } from '../store/define-key.js';
import { secretKey } from '../store/keys.js';
import type { Store } from '../store/store.js';

/** Call it before a transaction, never inside one: the first call makes the secret. */
export async function secretFor(store: Store, purpose: Parameters<typeof secretKey>[0]): Promise<string> {
  const key = secretKey(purpose);
  return (
    (await store.get(key)) ??
    store.transaction(META, async (tx) => {
      const secret = (await tx.get(key)) ?? randomBytes(32).toString('hex');
      tx.set(key, secret);
      return secret;
    })
  );
}
