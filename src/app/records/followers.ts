/** The jobs that have live boards and rank roles follow the records. `version` keeps each change's job apart. */

import { z } from 'zod';
import { defineJob } from '../jobs/job.js';

export const refreshLiveBoards = defineJob(
  'refresh-live-boards',
  z.object({ version: z.number().optional() }),
  ({ discord, place }) => discord.refreshLiveBoards(place),
);

export const updateRoles = defineJob(
  'update-roles',
  z.object({ players: z.array(z.number()), version: z.number() }),
  ({ discord, place }, { players }) => discord.syncRoles(place, players),
);
