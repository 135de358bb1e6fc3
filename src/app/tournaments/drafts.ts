/** A tournament whose start time could be read in several ways waits here, until its organiser says which. */

import { z } from 'zod';
import { tournamentDraftKey } from '../../store/keys.js';
import type { TournamentDraft } from '../../store/records.js';
import type { App, Caller } from '../app.js';
import { defineJob } from '../jobs/job.js';

export type { TournamentDraft };

/** The privacy policy states it. */
const KEPT_MS = 60 * 60_000;

const dropDraft = defineJob('drop-tournament-draft', z.object({ id: z.string() }), ({ app, place }, { id }) =>
  takeDraft(app, place, id),
);

/** The draft's id is that of the request. It has no user's id, since only its organiser can see the question. */
export const saveDraft = (app: App, { place, requestId: id }: Caller, draft: TournamentDraft): Promise<void> =>
  app.store.transaction(place, async (tx) => {
    tx.set(tournamentDraftKey(place, id), draft);
    app.jobs.schedule(tx, dropDraft.at(place, app.clock.now() + KEPT_MS, { id }));
  });

/** Deletes a draft and returns it, so that two presses open one tournament. */
export function takeDraft({ store }: App, place: string, id: string): Promise<TournamentDraft | undefined> {
  return store.transaction(place, async (tx) => {
    const [draft] = await tx.getMany([tournamentDraftKey(place, id)]);
    tx.delete(tournamentDraftKey(place, id));
    return draft;
  });
}
