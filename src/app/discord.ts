import type { Outage } from '../game/match/outages.js';
import type { StoredMatch, StoredTournament } from '../store/records.js';
import type { StoredRoyale } from '../store/royale-records.js';

/** Names a game or an outbox. `refOf` gives a game's. */
export interface Ref {
  place: string;
  id: string;
}

/** What jobs need of Discord, which the use cases do not import. `program/bot.ts` supplies it. */
export interface Discord {
  /** Whether this process has the shard of a place. */
  covers(place: string): boolean;
  /** Undefined until we know that we have missed no click up to that time. */
  outagesUpTo(place: string, time: number): Promise<Outage[] | undefined>;
  /** Starts to edit whichever messages of these games are out of date. */
  update(games: readonly (StoredMatch | StoredTournament)[]): void;
  /** The same, but it waits for the edits, and throws if one fails. */
  catchUp(game: Ref): Promise<void>;
  /** Undefined if the game's messages are known to be right, and 0 if nothing is known of them. It calls nothing. */
  nextEditAt(game: StoredMatch | StoredTournament): number | undefined;
  /** Edits a card even if it is up to date, which shows whether it has been deleted. */
  checkCard(game: Ref): Promise<unknown>;
  sendNextPost(outbox: Ref): Promise<void>;
  /** Posts, edits and deletes what a royale needs now, and says when to look again. */
  showRoyale(stored: StoredRoyale): Promise<number | undefined>;
  /** Waits until the royale picks that have arrived from a channel, or were made by that time, are saved. */
  finishPicks(channelId: string, madeBy: number): Promise<void>;
  isInServer(place: string): Promise<boolean>;
  refreshLiveBoards(place: string): Promise<void>;
  syncRoles(place: string, whose: number[] | 'next-of-pass' | 'links'): Promise<void>;
  takeRoles(place: string, userId: string, roleIds: string[]): Promise<void>;
}
