import { DAY_MS, utcDay } from './calendar.js';
import { sum } from './lists.js';
import { ok, type Result, refused } from './result.js';

export const MOST_DAYS_AHEAD = 30;
export const MAX_START_LENGTH = 60;

export type StartRefusal =
  | 'start-unclear'
  | 'start-without-zone'
  | 'start-without-time'
  | 'start-ambiguous'
  | 'start-at-clock-change'
  | 'unknown-zone'
  | 'start-in-past'
  | 'start-too-far';

export interface Start {
  at: number;
  /** The zone that the text named, if it did. */
  timeZone?: string;
}

export interface Whereabouts {
  /** In the order to try them. English comes last by itself. */
  languages: string[];
  /** The server's. */
  timeZone?: string;
}

const MINUTE_MS = 60_000;
const UNIT_MS: Record<string, number> = { w: 7 * DAY_MS, d: DAY_MS, h: 60 * MINUTE_MS, m: MINUTE_MS };
const DELAY_PART = /(?<!\d)(\d+(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])/g;
const ZONED =
  /^(?:(\d{4}-\d\d-\d\d)[ t])?([01]?\d|2[0-3]):([0-5]\d)(?::00)? ?(?=\S)(?:utc|gmt|z)?(?:([+-])(0?\d|1[0-4])(?::?([0-5]\d))?)?$/;

/** Undefined unless the whole text is a delay, since a guess would start a tournament at the wrong time. */
function delayOf(text: string): number | undefined {
  const parts = [...text.matchAll(DELAY_PART)];
  const isWhole = parts.length > 0 && /^(in)?([ ,]|and)*$/.test(text.replace(DELAY_PART, '')) && !/\d,\d/.test(text);
  return isWhole ? sum(parts.map(([, count, unit = '']) => Number(count) * (UNIT_MS[unit.charAt(0)] ?? 0))) : undefined;
}

/** With no date, it is the next time that a clock there reads so. */
function zonedTimeOf(text: string, now: number): number | undefined {
  const [whole, date, hour, minute, sign, zoneHours = 0, zoneMinutes = 0] = ZONED.exec(text) ?? [];
  if (!whole || !/utc|gmt|z|[+-]\d\d:?\d\d$/.test(text.slice(text.indexOf(':')))) return undefined;
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const sinceMidnight = (Number(hour) * 60 + Number(minute) - zone) * MINUTE_MS;
  if (!date) return (utcDay(now - sinceMidnight) + 1) * DAY_MS + sinceMidnight;
  const midnight = new Date(date);
  return midnight.toJSON()?.startsWith(date) ? midnight.getTime() + sinceMidnight : undefined;
}

/** A delay such as "1d 3h", a Discord timestamp, or a time with its offset from UTC. */
function exactStart(text: string, now: number): Start | undefined {
  const [stamp, delay, zoned] = [/^<t:(\d{1,13})(?::[a-z])?>$/.exec(text)?.[1], delayOf(text), zonedTimeOf(text, now)];
  if (stamp) return { at: Number(stamp) * 1000 };
  if (delay !== undefined) return { at: now + Math.round(delay) };
  return zoned === undefined ? undefined : { at: zoned, timeZone: 'UTC' };
}

/** The exact forms come first, so "20h" is a delay in every language. */
export async function parseStart(typed: string, now: number, where: Whereabouts): Promise<Result<Start, StartRefusal>> {
  const text = typed.normalize('NFKC').trim().replace(/\s+/g, ' ');
  const exact = exactStart(text.toLowerCase(), now);
  const start = exact ? ok(exact) : (await import('./written-time.js')).readWrittenTime(text, now, where);
  if (!start.ok) return start;
  if (start.value.at <= now) return refused('start-in-past');
  return start.value.at > now + MOST_DAYS_AHEAD * DAY_MS ? refused('start-too-far') : start;
}
