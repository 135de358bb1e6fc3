import type { MatchRefusal } from '../game/advance.js';
import type { Result as GameResult } from '../game/result.js';
import { DamagedRecordError } from '../store/store.js';

export { ok, refused } from '../game/result.js';

/** What a use case returns. */
export type Result<T> = GameResult<T, Refusal>;

export const isDamage = (error: unknown): boolean => error instanceof DamagedRecordError;

/** Why a request changed nothing. Each has a message under `refusals` in `src/locales`. */
export type Refusal =
  | MatchRefusal
  | 'too-many-open'
  | 'too-many-slow'
  | 'rung-locked'
  | 'puzzle-gone'
  | 'too-fast'
  | 'too-many-parties'
  | 'too-many-tournaments'
  | 'too-many-rulesets'
  | 'challenge-self'
  | 'challenges-off'
  | 'former-player'
  | 'rematch-offered'
  | 'already-shared'
  | 'unknown-match'
  | 'unknown-rules'
  | 'built-in-rules'
  | 'unnamed-rules'
  | 'unknown-season'
  | 'season-changed'
  | 'rules-removed'
  | 'rules-too-long'
  | 'draft-changed'
  | 'no-record'
  | 'not-removed'
  | 'not-ranked'
  | 'tournament-over'
  | 'tournament-full'
  | 'tournament-too-small'
  | 'not-organiser'
  | 'not-entered'
  | 'they-are-not-entered'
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
  | 'not-manager'
  | 'not-your-tells';
