import type { LRUCache } from 'lru-cache';
import type { Person } from '../game/match/seat.js';
import type { Store } from '../store/store.js';
import type { OpenMatches } from './active-games/open-matches.js';
import type { Clock } from './clock.js';
import type { FairQueue } from './jobs/fair-queue.js';
import type { Load } from './jobs/load.js';
import type { Scheduler } from './jobs/scheduler.js';
import type { AllModeHooks } from './matches/hooks.js';
import type { OpeningRate } from './matches/opening-rate.js';
import type { Blocks } from './moderation/blocks.js';
import type { AiPlayers } from './opponents/ai-players.js';
import type { Boards } from './records/boards.js';

/** What the use cases work with. Only the store outlives the process: the rest can be rebuilt from it. */
export interface App {
  store: Store;
  clock: Clock;
  jobs: Scheduler;
  modes: AllModeHooks;
  load: Load;
  openMatches: OpenMatches;
  boards: Boards;
  blocks: Blocks;
  aiPlayers: AiPlayers;
  openingRate: OpeningRate;
  exports: FairQueue;
  /** By `place/user`: when we last failed them. It is in memory, since the store may be what failed. */
  turnedAway: LRUCache<string, number>;
  /** Set in a process that has the backup folder: copies new notes of erasures and blocks there. It never throws. */
  onNoted?(): Promise<void>;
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
