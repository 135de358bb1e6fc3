/** When a game next needs attention if nobody clicks. Its one job then does whatever is due. */

import { nextEvent } from '../../game/match/turn.js';
import { CHECK_IN_MS, hasCheckIn } from '../../game/tournament/tournament.js';
import type { StoredMatch, StoredTournament } from '../../store/records.js';

type Game = StoredMatch | StoredTournament;

const REMIND_BEFORE_MS = 6 * 60 * 60_000;

/** A slow turn has one reminder. Undefined once it has had it. */
export function reminderTime({ match, turn, remindedIn }: StoredMatch): number | undefined {
  if (!match.pace || match.phase !== 'playing' || turn.pausedUntil || remindedIn === turn.began) return undefined;
  return match.deadline - REMIND_BEFORE_MS;
}

/** When to ping whoever has not been told of their turn, or to end a pause. */
export function pingTime({ match, turn }: StoredMatch): number | undefined {
  if (match.phase === 'over') return undefined;
  const { type, at } = nextEvent({ match, turn });
  return type === 'ping-time' ? at : undefined;
}

export const isCheckInAhead = ({ tournament, checkedIn }: StoredTournament): boolean =>
  hasCheckIn(tournament) && !checkedIn;

/** When a turn runs out, or a sign-up opens its check-in or closes. */
export function deadlineOf(game: Game): number | undefined {
  if ('tournament' in game) {
    const { phase, deadline } = game.tournament;
    if (phase !== 'sign-up') return undefined;
    return isCheckInAhead(game) ? deadline - CHECK_IN_MS : deadline;
  }
  const { match, turn } = game;
  if (match.phase === 'over') return undefined;
  const { type, at } = nextEvent({ match, turn });
  return type === 'deadline' ? at : undefined;
}

export const hasCome = (time: number | undefined, now: number): boolean => time !== undefined && time <= now;

/** Undefined for a tournament that only waits for its matches. */
export function nextWake(game: Game, now: number): number | undefined {
  // An ended game stays past its time only for as long as its ending has yet to be shown.
  if (hasCome(game.clearAt, now)) return game.redraw?.at ?? now;
  const own = 'match' in game ? [pingTime(game), reminderTime(game)] : [game.tournament.pausedUntil, game.cardCheckAt];
  const times = [...own, deadlineOf(game), game.redraw?.at, game.clearAt].filter((time) => time !== undefined);
  return times.length > 0 ? Math.min(...times) : undefined;
}
