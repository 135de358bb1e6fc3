import type { MatchRefusal } from '../game/advance.js';

/** Why a request changed nothing. A late click is ordinary play, so it gets one of these and not an exception. */
export type Refusal =
  | MatchRefusal
  | 'too-many-open'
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
  | 'no-record'
  | 'not-ranked'
  | 'tournament-over'
  | 'tournament-full'
  | 'tournament-too-small'
  | 'not-organiser'
  | 'not-entered'
  | 'no-game-due';
