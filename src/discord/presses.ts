/**
 * A press changes what is under the finger, so for half a second the same person's presses are ignored on that message,
 * and on any that it brought up.
 */

import { type ButtonInteraction, SnowflakeUtil } from 'discord.js';
import { LRUCache } from 'lru-cache';

const DOUBLE_TAP_MS = 500;

/** Each person's last press that counted. Its time is the one in its id, so that load cannot change the answer. */
export class Presses {
  private readonly last = new LRUCache<string, { id: string; messageId: string }>({ max: 10_000 });

  isDoubleTap({ id, user, message }: ButtonInteraction): boolean {
    const last = this.last.get(user.id);
    if (!last) return false;
    const pressedAt = SnowflakeUtil.timestampFrom(last.id);
    const isQuick = Math.abs(SnowflakeUtil.timestampFrom(id) - pressedAt) <= DOUBLE_TAP_MS;
    const wasBroughtUp = SnowflakeUtil.timestampFrom(message.id) >= pressedAt;
    return isQuick && (message.id === last.messageId || wasBroughtUp);
  }

  count({ id, user, message }: ButtonInteraction): void {
    this.last.set(user.id, { id, messageId: message.id });
  }
}
