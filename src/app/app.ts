import { LRUCache } from 'lru-cache';
import type { Random } from '../game/random.js';
import type { Person } from '../game/seat.js';
import type { Store } from '../store/store.js';
import type { Clock } from './clock.js';
import { FairQueue } from './jobs/fair-queue.js';
import { Scheduler } from './jobs/scheduler.js';
import { OpeningRate } from './matches/opening-rate.js';
import { AiPlayers } from './opponents/ai-players.js';
import { Boards } from './records/boards.js';

/** What the use cases work with. Only the store outlives the process: the rest can be rebuilt from it. */
export interface App {
  store: Store;
  clock: Clock;
  jobs: Scheduler;
  boards: Boards;
  aiPlayers: AiPlayers;
  openingRate: OpeningRate;
  exports: FairQueue;
  /** By `place/user`: when we last failed them. It is in memory, since the store may be what failed. */
  turnedAway: LRUCache<string, number>;
}

/** Who is asking, and where. */
export interface Caller {
  /** Also the id of whatever the request opens, so a request that is delivered twice opens one thing. */
  requestId: string;
  /** A server, or a DM or group DM. Records, boards and settings belong to a place. */
  place: string;
  channelId: string;
  person: Person;
  /** The language of whatever public message the request opens. */
  language?: string;
  /** Whether they have Manage Server there. */
  isManager: boolean;
  /** Whether the bot is in the channel, and whether it may post there. */
  hasBot?: boolean;
  canPost?: boolean;
}

export function createApp(store: Store, clock: Clock, random: Random): App {
  return {
    store,
    clock,
    jobs: new Scheduler(store, clock),
    boards: new Boards(store),
    aiPlayers: new AiPlayers(store, random),
    openingRate: new OpeningRate(clock),
    exports: new FairQueue({ user: 1, place: 10, all: 30 }),
    turnedAway: new LRUCache({ maxSize: 20_000, sizeCalculation: () => 1 }),
  };
}
