/** When a tournament starts. A text with one reading is taken, and one with several is a question. */

import { DAY_MS } from './calendar.js';
import { readDelay } from './delay.js';

export const MOST_DAYS_AHEAD = 30;
export const MAX_START_LENGTH = 100;

export type StartRefusal =
  | 'start-unclear'
  | 'start-without-zone'
  | 'start-without-time'
  | 'start-at-clock-change'
  | 'unknown-zone'
  | 'start-in-past'
  | 'start-too-far';

export interface Start {
  at: number;
  /** The zone that the text named, if it did. */
  timeZone?: string;
}

export type StartReading = { is: Start } | { couldBe: Start[] } | { refused: StartRefusal };

export interface Whereabouts {
  /** The writer's language first, and then the server's. English is always tried last. */
  languages: string[];
  /** Whether the writer's Discord is in American English, where a date's month comes first. */
  isAmerican?: boolean;
  /** The server's. */
  timeZone?: string;
}

/** These write eight in the evening as "20h", which is also a delay of 20 hours. */
const WRITE_TIMES_WITH_H = ['fr', 'pt-BR', 'es', 'de'];
const TIME_WITH_H = /^([01]?\d|2[0-4]) ?(?:h|hs|heures?|horas?) ?([0-5]\d)?$/i;

/** "17.01" is as much a date as a time. */
const DATE_OR_TIME = /^(?:0?[1-9]|1\d|2[0-3])\.(?:0[1-9]|1[0-2])$/;

async function allReadings(text: string, now: number, where: Whereabouts): Promise<Start[] | StartRefusal> {
  const [, seconds] = /^<t:(\d{1,13})(?::[a-z])?>$/i.exec(text) ?? [];
  if (seconds) return [{ at: Number(seconds) * 1000 }];
  if (DATE_OR_TIME.test(text)) return 'start-without-time';
  const delayMs = readDelay(text);
  const mayBeTime = TIME_WITH_H.test(text) && where.languages.some((language) => WRITE_TIMES_WITH_H.includes(language));
  if (delayMs !== undefined && !mayBeTime) return [{ at: now + delayMs }];

  const { readWrittenTime } = await import('./written-time.js');
  if (delayMs === undefined) return readWrittenTime(text, now, where);
  // With no zone to go by, the time of day is offered in UTC. The question shows it on the reader's own clock.
  const times = readWrittenTime(text, now, { ...where, timeZone: where.timeZone ?? 'UTC' });
  return [...(Array.isArray(times) ? times : []), { at: now + delayMs }];
}

export async function parseStart(typed: string, now: number, where: Whereabouts): Promise<StartReading> {
  if (typed.length > MAX_START_LENGTH) return { refused: 'start-unclear' };
  const readings = await allReadings(
    typed.normalize('NFKC').trim().replace(/\s+/g, ' ').replaceAll('’', "'"),
    now,
    where,
  );
  if (!Array.isArray(readings)) return { refused: readings };
  // Nobody means a time that has passed, but someone may well mean one that is too far ahead.
  const ahead = readings.filter(
    ({ at }, index) => at > now && readings.findIndex((other) => other.at === at) === index,
  );
  const possible = ahead.filter(({ at }) => at <= now + MOST_DAYS_AHEAD * DAY_MS).sort((a, b) => a.at - b.at);
  const [first] = possible;
  if (!first) return { refused: ahead.length > 0 ? 'start-too-far' : 'start-in-past' };
  return ahead.length === 1 ? { is: first } : { couldBe: possible };
}
