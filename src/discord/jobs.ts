import { Routes } from 'discord.js';
import type { JobHandler, JobHandlers } from '../app/jobs/scheduler.js';
import { deleteGame } from '../app/matches/active-games.js';
import { passDeadline } from '../app/matches/deadlines.js';
import type { Outage } from '../app/matches/uptime.js';
import { endHold } from '../app/moderation/bans.js';
import { deleteServerIfDue } from '../app/privacy/delete-server.js';
import { finishErasure } from '../app/privacy/erase.js';
import { scrubIfDue } from '../app/privacy/scrub.js';
import { endSeasonIfDue } from '../app/records/seasons.js';
import { isDamage } from '../app/result.js';
import { recordProgress } from '../app/solo/progress.js';
import { isFinal, succeeds } from './errors.js';
import type { MessageSync } from './message-sync/message-sync.js';

const LOOK_AGAIN_MS = 2000;
/** With the scheduler's back-off, that is about two hours of trying to show an ending. */
const MOST_FAILURES = 25;

/** The jobs that no one command owns. `outagesUpTo` gives undefined until we know that we have missed no click. */
export function jobHandlers(
  messages: MessageSync,
  outagesUpTo: (place: string, time: number) => Promise<Outage[] | undefined>,
): JobHandlers {
  const { app } = messages;
  const later = (): { againAt: number } => ({ againAt: app.clock.now() + LOOK_AGAIN_MS });

  const deadline: JobHandler = async (job) => {
    const outages = await outagesUpTo(job.place, job.dueAt);
    if (!outages) return later();
    return void messages.updateInBackground(await passDeadline(app, job, job.dueAt, outages));
  };

  const isBotIn = (place: string): Promise<boolean> =>
    succeeds(messages.routes.botRest.get(Routes.guild(place.slice(1))), isFinal);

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
    'end-season': async ({ place }) => void (await endSeasonIfDue(app, place)),
    'end-hold': async (job) => void (await endHold(app, job)),
    'delete-server': async ({ place }) => void (await deleteServerIfDue(app, place, () => isBotIn(place))),
    scrub: () => scrubIfDue(app),
    'delete-copy': async ({ id }) => void (await app.store.deleteCopy(Number(id))),
  };
}
