import type { App, Caller } from '../app.js';
import { type Result, refused } from '../result.js';
import type { Bout, BoutTask } from './bout.js';

export type { Bout };

export const MAX_WATCHED_ROUNDS = 1000;

/** Has two AIs play each other. */
export async function watch(app: App, caller: Caller, task: BoutTask): Promise<Result<Bout>> {
  if (!app.openingRate.take(caller.person.id)) return refused('too-fast');
  return app.load.unlessBusy(caller.place, () => app.aiPlayers.playBout(caller, task));
}
