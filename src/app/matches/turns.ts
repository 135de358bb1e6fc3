/**
 * A clock runs against a player only once we have given them a way to pick, or have pinged them. A match's `toTell`
 * says who is still waiting for that, and `store/records.ts` explains its values.
 */
import type { StoredMatch } from '../../store/records.js';

/** Whoever has done nothing for this long when their match starts has probably looked away. */
const AWAY_AFTER_MS = 60_000;
const AWAY_TURN_MS = 5 * 60_000;
/** A message takes a moment to arrive, and that alone moves no deadline. */
const DELIVERY_MS = 1500;
/** A picker that has not arrived after this long is taken to be held up. */
export const PICKER_LATE_MS = 5000;
/** A token lasts 15 minutes. */
export const TOKEN_MS = 14 * 60_000;

/** The users whom a match in play is waiting for. */
export function dueUsers({ match }: StoredMatch): string[] {
  if (match.phase !== 'playing') return [];
  return match.seats
    .filter((_, seat) => match.picks[seat] === null && !match.out.includes(seat))
    .filter((seat) => seat.kind === 'person')
    .map(({ id }) => id);
}

/** Those who are due and do not know it. */
export const untoldUsers = (stored: StoredMatch): string[] =>
  dueUsers(stored).filter((user) => stored.toTell?.[user] && stored.toTell[user] !== 'again');

export const usersToPing = (stored: StoredMatch): string[] =>
  dueUsers(stored).filter((user) => !['call', 'later', undefined].includes(stored.toTell?.[user]));

/** A slow match goes on while anyone who is due knows it, and then only they can run out of time. */
export const isClockStopped = (stored: StoredMatch): boolean =>
  untoldUsers(stored).length >= (stored.match.pace ? Math.max(1, dueUsers(stored).length) : 1);

/** Whether they have clicked in the match within the last minute. */
export const isThere = ({ pickers }: StoredMatch, user: string, now: number): boolean =>
  now - ((pickers[user]?.expiresAt ?? 0) - TOKEN_MS) <= AWAY_AFTER_MS;

const turnFor = (stored: StoredMatch, users: readonly string[]): number =>
  users.some((user) => stored.toTell?.[user] === 'away')
    ? Math.max(AWAY_TURN_MS, stored.match.pickMs)
    : stored.match.pickMs;

function withDeadline(stored: StoredMatch, deadline: number): StoredMatch {
  const { match } = stored;
  return match.phase === 'over' || deadline <= match.deadline ? stored : { ...stored, match: { ...match, deadline } };
}

/** Notes that these users' pickers cannot be made to show their turn. A match against the AI is all one message. */
export function withUnreached(stored: StoredMatch, users: readonly string[]): StoredMatch {
  const added = dueUsers(stored).filter((user) => users.includes(user) && !stored.toTell?.[user]);
  if (added.length === 0 || stored.match.kind === 'solo') return stored;
  return { ...stored, toTell: { ...stored.toTell, ...Object.fromEntries(added.map((user) => [user, 'unreached'])) } };
}

export const withDeadPickers = (stored: StoredMatch, users: readonly string[], now: number): StoredMatch =>
  withUnreached(
    stored,
    users.filter((user) => (stored.pickers[user]?.expiresAt ?? 0) <= now),
  );

/** Call it when a round begins. */
export function withNewTurn(stored: StoredMatch, now: number, hasNewPicker?: string): StoredMatch {
  const others = dueUsers(stored).filter((user) => user !== hasNewPicker);
  const next = withDeadPickers({ ...stored, countedFrom: now }, others, now);
  const turnMs = turnFor(next, untoldUsers(next));
  return turnMs > next.match.pickMs ? withDeadline(next, now + turnMs + DELIVERY_MS) : next;
}

/** Call it when `actor` starts a match. Whoever has looked away is pinged when they are first due. */
export function withStart(stored: StoredMatch, now: number, actor: string | undefined): StoredMatch {
  const others = stored.match.seats.flatMap((seat) => (seat.kind === 'person' && seat.id !== actor ? seat.id : []));
  const away = others.filter((user) => stored.pickers[user] && !isThere(stored, user, now));
  const toTell = Object.fromEntries(away.map((user) => [user, 'away' as const]));
  const next = withNewTurn({ ...stored, toTell }, now, stored.match.kind === 'duel' ? actor : undefined);
  const isAnyOnItsWay = away.length === 0 && untoldUsers(next).length > 0;
  return isAnyOnItsWay ? { ...next, pingAfter: now + PICKER_LATE_MS } : next;
}

/** These users now know that it is their turn, so they have a whole one from now. */
export function withTold(
  stored: StoredMatch,
  users: readonly string[],
  now: number,
  turnMs = turnFor(stored, users),
): StoredMatch {
  if (!users.some((user) => stored.toTell?.[user])) return stored;
  const wasWaiting = untoldUsers(stored).some((user) => users.includes(user));
  const toTell = Object.fromEntries(Object.entries(stored.toTell ?? {}).filter(([user]) => !users.includes(user)));
  if (!wasWaiting || stored.match.phase === 'over') return { ...stored, toTell };
  const isLate = now + turnMs > stored.match.deadline + DELIVERY_MS;
  return withDeadline({ ...stored, toTell, countedFrom: now }, isLate ? now + turnMs : 0);
}
