import type { JobHandler, JobKind } from '../app/jobs/scheduler.js';
import { deleteGame } from '../app/matches/active-games.js';
import { passDeadline } from '../app/matches/deadlines.js';
import type { Outage } from '../app/matches/uptime.js';
import { finishErasure } from '../app/privacy/erase.js';
import { scrubIfDue } from '../app/privacy/scrub.js';
import { isDamage } from '../app/result.js';
import { recordProgress } from '../app/solo/progress.js';
import type { MessageSync } from './message-sync/message-sync.js';

const LOOK_AGAIN_MS = 2000;
/** With the scheduler's back-off, that is about two hours of trying to show an ending. */
const MOST_FAILURES = 25;

/** What each kind of stored job does. `outagesUpTo` gives undefined until we know that we have missed no click. */
export function jobHandlers(
  messages: MessageSync,
  outagesUpTo: (place: string, time: number) => Promise<Outage[] | undefined>,
): Record<JobKind, JobHandler> {
  const { app } = messages;
  const later = (): { againAt: number } => ({ againAt: app.clock.now() + LOOK_AGAIN_MS });

  const deadline: JobHandler = async (job) => {
    const outages = await outagesUpTo(job.place, job.dueAt);
    if (!outages) return later();
    return void messages.updateInBackground(await passDeadline(app, job, job.dueAt, outages));
  };

  /** A game whose record is damaged has no messages to draw, and waits for the host. */
  const unlessDamaged =
    (handler: JobHandler): JobHandler =>
    (job, failures) =>
      handler(job, failures).catch((error: unknown) => (isDamage(error) ? undefined : Promise.reject(error)));

  return {
    'match-deadline': deadline,
    'tournament-deadline': deadline,
    redraw: unlessDamaged(async (job) => ((await messages.catchUp(job)) ? undefined : later())),
    'clean-up': unlessDamaged(async (job, failures) => {
      if (failures < MOST_FAILURES && !(await messages.catchUp(job))) return later();
      const game = await deleteGame(app, job);
      return game && void messages.forget(game);
    }),
    progress: unlessDamaged(async ({ place, id }) => void (await recordProgress(app, place, id))),
    erase: async (job) => void messages.updateInBackground(await finishErasure(app, job)),
    scrub: () => scrubIfDue(app),
    'delete-copy': async ({ id }) => void (await app.store.deleteCopy(Number(id))),
  };
}
