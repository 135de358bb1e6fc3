/** Who is told what in a match that is played over days. */
import type { StoredMatch } from '../../store/records.js';
import { dueUsers, isThere } from './turns.js';

const REMIND_BEFORE_MS = 6 * 60 * 60_000;
/** Someone who was there a moment ago gets this long to pick before we ping them. The opponent's token outlasts it. */
const GRACE_MS = 5 * 60_000;

/** Call it after `actor` has accepted or picked. */
export function withSlowTurn(stored: StoredMatch, now: number, actor: string | undefined): StoredMatch {
  const due = dueUsers(stored);
  const others = due.filter((user) => user !== actor);
  const [alone] = due.length === 1 ? others : [];
  if (alone) {
    const pingAfter = isThere(stored, alone, now) ? now + GRACE_MS : undefined;
    return { ...stored, toTell: { [alone]: 'away' }, pingAfter, reminder: undefined };
  }
  const toTell = Object.fromEntries(others.map((user) => [user, 'later' as const]));
  return { ...stored, toTell, countedFrom: now, pingAfter: undefined, reminder: undefined };
}

/** A turn has one reminder, where the bot can post. A turn that starts afresh with a ping gets its own. */
export function reminderTime({ match, canPost, bracket, reminder }: StoredMatch): number | undefined {
  if (!match.pace || match.phase !== 'playing' || !(canPost || bracket)) return undefined;
  const time = match.deadline - REMIND_BEFORE_MS;
  return reminder && reminder.at > time - REMIND_BEFORE_MS ? undefined : time;
}

/** For whoever had yet to be told, this is the first they hear of the turn, so theirs starts with it. */
export const withReminder = (stored: StoredMatch, now: number): StoredMatch => ({
  ...stored,
  reminder: { at: now, isDue: true },
  toTell: Object.fromEntries(Object.keys(stored.toTell ?? {}).map((user) => [user, 'away'])),
});
