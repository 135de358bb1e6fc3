import { setTimeout } from 'node:timers/promises';

/** Docker waits 10 s after SIGTERM, and everything that a player saw confirmed is on disk already. */
const GRACE_MS = 8000;

/** Call it before starting up, so that an early signal is not fatal. Later ones are ignored: npm passes Ctrl-C on twice. */
export const stopSignal = (): Promise<undefined> =>
  new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });

export const withinGrace = (stopping: Promise<void>): Promise<void> => Promise.race([stopping, setTimeout(GRACE_MS)]);
