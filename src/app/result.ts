import type { MatchRefusal } from '../game/match/advance.js';
import type { Result as GameResult } from '../game/result.js';
import type { PickRefusal } from '../game/royale/pick.js';
import type { StartRefusal } from '../game/time/start-time.js';
import type { ChannelProblem } from '../store/server-records.js';
import { DamagedRecordError } from '../store/store.js';

export { ok, refused } from '../game/result.js';

/** What a use case returns. */
export type Result<T> = GameResult<T, Refusal>;

export const isDamage = (error: unknown): boolean => error instanceof DamagedRecordError;

/** For a `catch` in work that can go on without a damaged record. The store has reported it already. */
export function ignoreDamage(error: unknown): undefined {
  if (!isDamage(error)) throw error;
}

/** Why a request changed nothing. Each has a message under `refusals` in `src/locales`. */
export type Refusal =
  | MatchRefusal
  | PickRefusal
  | 'royale-running'
  | 'royale-too-small'
  | 'royale-stuck'
  | 'royale-rules-removed'
  | 'too-many-royales'
  | 'too-many-open'
  | 'too-many-slow'
  | 'seconds-when-slow'
  | 'rung-locked'
  | 'puzzle-gone'
  | StartRefusal
  | 'blocked'
  | 'server-blocked'
  | 'banned'
  | 'they-are-banned'
  | 'not-banned'
  | 'puzzle-played'
  | 'too-many-live-boards'
  | 'no-live-board'
  | 'repeat-needs-start'
  | 'question-gone'
  | 'too-fast'
  | 'too-many-parties'
  | 'too-many-tournaments'
  | 'already-scheduled'
  | 'too-many-rulesets'
  | 'challenge-self'
  | 'challenges-off'
  | 'former-player'
  | 'rematch-offered'
  | 'challenge-gone'
  | 'already-shared'
  | 'unknown-match'
  | 'unknown-rules'
  | 'built-in-rules'
  | 'unnamed-rules'
  | 'unknown-season'
  | 'no-standings'
  | 'season-changed'
  | 'rules-removed'
  | 'strategy-failed'
  | 'strategy-gone'
  | 'rules-too-long'
  | 'draft-changed'
  | 'no-record'
  | 'no-tournaments'
  | 'not-removed'
  | 'not-ranked'
  | 'tournament-over'
  | 'tournament-full'
  | 'league-too-large'
  | 'tournament-too-small'
  | 'not-organiser'
  | 'not-entered'
  | 'they-are-not-entered'
  | 'is-paused'
  | 'no-game-due'
  | 'no-games-left'
  | 'you-left'
  | 'you-were-removed'
  | 'call-stuck'
  | 'needs-confirming'
  | 'still-working'
  | 'busy'
  | 'fault'
  | 'damaged'
  // Only Discord has the rest.
  | 'unknown-control'
  | 'challenge-bot'
  | 'alone-here'
  | 'party-of-two'
  | 'forced-private'
  | 'bot-absent'
  | 'cannot-post'
  | 'cannot-post-in-thread'
  | 'post-refused'
  | 'post-refused-in-thread'
  | 'cannot-attach'
  | 'needs-bot'
  | `channel-${ChannelProblem}`
  | 'needs-attach'
  | 'not-linked'
  | 'board-still-up'
  | 'ban-bot'
  | 'role-needs-tier'
  | 'not-role-manager'
  | 'role-above-you'
  | 'role-unsafe'
  | 'role-managed'
  | 'not-manager'
  | 'not-your-tells';
