/** The next round's buttons appear under the finger, so the second half of a double tap must not count. */

import { type ButtonInteraction, SnowflakeUtil } from 'discord.js';
import { LRUCache } from 'lru-cache';

const BOUNCE_MS = 500;

/** Which move of which match a button plays, whatever the round. */
export interface Move {
  matchId: string;
  position: number;
}

interface Press {
  id: string;
  move?: Move;
  /** The match whose picker it opened. */
  opened?: string;
  /** The message on which it brought up an ending. */
  endedOn?: string;
}

/** Each player's last press that counted. Its time is the one in its id, so that load cannot change the answer. */
export class Presses {
  private readonly last = new LRUCache<string, Press>({ max: 10_000 });

  /** Counts a press, unless it is a bounce. */
  count({ id, user, message }: ButtonInteraction, move: Move | undefined): boolean {
    const last = this.last.get(user.id);
    const isQuick =
      last && Math.abs(SnowflakeUtil.timestampFrom(id) - SnowflakeUtil.timestampFrom(last.id)) <= BOUNCE_MS;
    const isSameMove = move && move.matchId === last?.move?.matchId && move.position === last.move.position;
    if (isQuick && (isSameMove || (move && move.matchId === last.opened) || message.id === last.endedOn)) return false;
    this.last.set(user.id, { id, move });
    return true;
  }

  /** Notes what a press is about to bring up. */
  note({ id, user }: Pick<ButtonInteraction, 'id' | 'user'>, brought: Pick<Press, 'opened' | 'endedOn'>): void {
    const last = this.last.get(user.id);
    if (last?.id === id) Object.assign(last, brought);
  }
}
