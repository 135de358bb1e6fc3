import { LRUCache } from 'lru-cache';
import type { Random } from '../game/random.js';
import type { Store } from '../store/store.js';
import { OpenMatches } from './active-games/open-matches.js';
import type { App } from './app.js';
import type { Clock } from './clock.js';
import { FairQueue } from './jobs/fair-queue.js';
import { Load } from './jobs/load.js';
import { Scheduler } from './jobs/scheduler.js';
import { OpeningRate } from './matches/opening-rate.js';
import { Blocks } from './moderation/blocks.js';
import { AiPlayers } from './opponents/ai-players.js';
import { Strategies } from './opponents/strategies.js';
import { Boards } from './records/boards.js';
import { progressHooks } from './solo/progress.js';
import { bracketHooks } from './tournaments/hooks.js';

export function createApp(store: Store, clock: Clock, random: Random, strategies = new Strategies()): App {
  return {
    store,
    clock,
    jobs: new Scheduler(store, clock),
    modes: { duel: {}, party: {}, solo: {}, daily: progressHooks, rung: progressHooks, bracket: bracketHooks },
    load: new Load(),
    openMatches: new OpenMatches(),
    boards: new Boards(store),
    blocks: new Blocks(),
    aiPlayers: new AiPlayers(store, random, strategies),
    openingRate: new OpeningRate(clock),
    exports: new FairQueue({ user: 1, place: 10, all: 30 }),
    turnedAway: new LRUCache({ maxSize: 20_000, sizeCalculation: () => 1 }),
  };
}
