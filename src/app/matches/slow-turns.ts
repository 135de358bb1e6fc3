/** Who is told what in a match that is played over days. */
import type { StoredMatch } from '../../store/records.js';
import { dueUsers, isThere, untoldUsers } from './turns.js';

const REMIND_BEFORE_MS = 6 * 60 * 60_000;
/** Someone who was there a moment ago gets this long to pick before we ping them. The opponent's token outlasts it. */
const GRACE_MS = 5 * 60_000;

const canPostFor = ({ canPost, bracket }: StoredMatch): boolean => canPost ?? !!bracket;

/** Call it after `actor` has accepted or picked. `isNewTurn` is false if the round was waiting for both before. */
export function withSlowTurn(
  stored: StoredMatch,
  now: number,
  actor: string | undefined,
  isNewTurn: boolean,
): StoredMatch {
  const { match } = stored;
  const due = dueUsers(stored);
  const other = due.find((user) => user !== actor);
  const next = { ...stored, countedFrom: now, toTell: {}, pingAfter: undefined, reminder: undefined };
  if (!other || match.phase === 'over') return next;
  // Their picker is about to show them the turn.
  const isPresent = isThere(stored, other, now);
  if (isNewTurn && isPresent) return next;
  // Without the bot, this click's token is the last chance to tell them.
  if (isNewTurn)
    return canPostFor(stored)
      ? { ...next, toTell: { [other]: 'later' } }
      : { ...next, toTell: { [other]: 'away' }, pingAfter: now + GRACE_MS };
  const knows = !untoldUsers(stored).includes(other);
  return {
    ...next,
    match: { ...match, deadline: now + match.pickMs },
    toTell: { [other]: knows ? 'again' : 'away' },
    pingAfter: isPresent ? now + GRACE_MS : undefined,
  };
}

/** A turn has one reminder, where the bot can post. A turn that starts afresh with a ping gets its own. */
export function reminderTime(stored: StoredMatch): number | undefined {
  const { match, reminder } = stored;
  if (!match.pace || match.phase !== 'playing' || !canPostFor(stored)) return undefined;
  const time = match.deadline - REMIND_BEFORE_MS;
  return reminder && reminder.at > time - REMIND_BEFORE_MS ? undefined : time;
}

/** If someone has yet to be told, they are pinged instead. The turn starts afresh with that, and so does its reminder. */
export function withReminder(stored: StoredMatch, now: number): StoredMatch {
  const untold = untoldUsers(stored);
  const toTell = Object.fromEntries(untold.map((user) => [user, 'away' as const]));
  return { ...stored, toTell, reminder: { at: now, isDue: untold.length === 0 } };
}
