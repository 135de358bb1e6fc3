import { EventEmitter } from 'node:events';
import type { Random } from '../game/random.js';
import type { Person } from '../game/seat.js';
import type { Store } from '../store/store.js';
import type { Clock } from './clock.js';
import type { ActiveGame } from './matches/active-games.js';
import { OpeningRate } from './matches/opening-rate.js';
import { AiHands } from './opponents/opponents.js';
import { Boards } from './records/boards.js';

/** What the use cases work with. Only the store outlives the process: the rest can be rebuilt from it. */
export interface App {
  store: Store;
  clock: Clock;
  random: Random;
  /** Matches and tournaments, once saved or found in the store, and their names once they are cleared away. */
  events: EventEmitter<{ live: [ActiveGame]; cleared: [name: string] }>;
  boards: Boards;
  aiHands: AiHands;
  openingRate: OpeningRate;
}

/** Who is asking, and where. */
export interface Caller {
  /** Also the id of whatever the request opens, so a request that is delivered twice opens one thing. */
  requestId: string;
  place: string;
  channelId: string;
  person: Person;
}

export function createApp(store: Store, clock: Clock, random: Random): App {
  return {
    store,
    clock,
    random,
    events: new EventEmitter(),
    boards: new Boards(store, clock),
    aiHands: new AiHands(store, random),
    openingRate: new OpeningRate(clock),
  };
}
