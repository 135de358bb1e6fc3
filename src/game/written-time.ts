/** Reads a time as people write it. Import this only where it is needed, since chrono-node is large. */
import * as chrono from 'chrono-node';
import type { Result } from './result.js';
import { ok, refused } from './result.js';
import type { Start, StartRefusal, Whereabouts } from './start-time.js';
import { zoneNamed } from './time-zones.js';
import { instantOf, offsetMinutesAt } from './wall-time.js';

/** chrono-node has no Polish, Turkish or Korean. */
const PARSERS: Record<string, Pick<chrono.Chrono, 'parse'>> = {
  en: chrono.en,
  de: chrono.de,
  es: chrono.es,
  fr: chrono.fr,
  'pt-BR': chrono.pt,
  ru: chrono.ru,
  ja: chrono.ja,
  'zh-CN': chrono.zh,
};
const ZONE_NAME = /\b[a-z]+(?:\/[a-z][\w+-]*){1,2}/i;
/** Each of these is several zones, of which chrono-node would pick one. */
const SHARED_ABBREVIATION = /\b(?:ist|cst|mst|ast)\b/i;
/** People write EST in July too, and mean the clocks there. */
const ZONE_OF: [RegExp, string][] = [
  [/\b(?:ces?t|mes?z)\b(?![+-])/i, 'Europe/Berlin'],
  [/\bbst\b/i, 'Europe/London'],
  [/\be[sd]?t$/i, 'America/New_York'],
  [/\bcd?t\b/i, 'America/Chicago'],
  [/\bmd?t\b/i, 'America/Denver'],
  [/\bp[sd]?t\b/i, 'America/Los_Angeles'],
];
/** The sign of such a zone's name is the wrong way round. There is none for half an hour. */
const fixedZone = (minutes: number): string | undefined =>
  minutes === 0 ? 'UTC' : minutes % 60 === 0 ? `Etc/GMT${minutes > 0 ? '-' : '+'}${Math.abs(minutes / 60)}` : undefined;
const FILLER = /^(?:[\s,.]|\b(?:at|on|am|um|le|el|na|no)\b)*$/i;

/** chrono-node matches what it can of a text in silence, so anything left over means that it has missed something. */
function readWhole(typed: string, languages: string[], now: number, offset: number): chrono.ParsedResult | undefined {
  for (const language of languages) {
    // Its Portuguese reads "20h30" not at all, and "20:30" only after "às".
    const text =
      language === 'pt-BR'
        ? typed.replace(/(?:[àa]s )?\b(\d\d?)(?:h|:)(\d\d)?\b/i, (_, hour, minute = '00') => `às ${hour}:${minute}`)
        : typed;
    const [found, ...more] =
      PARSERS[language]?.parse(text, { instant: new Date(now), timezone: offset }, { forwardDate: true }) ?? [];
    if (found && more.length === 0 && !found.end && FILLER.test(text.replace(found.text, ''))) return found;
  }
  return undefined;
}

/** "Friday at 8" may be morning or evening, "Friday midnight" either end of the day, and 3/4 either of two dates. */
function hasTwoReadings(text: string, { start }: chrono.ParsedResult, isEnglish: boolean): boolean {
  const hour = start.get('hour') ?? 0;
  const isBareHour =
    !start.isCertain('meridiem') &&
    hour > 0 &&
    hour <= 12 &&
    new RegExp(`(?:^|\\s)${hour}${isEnglish ? '(?:[:.]\\d\\d)?' : ''}(?:\\s|$)`).test(text);
  const day = new Date(Date.UTC(start.get('year') ?? 0, (start.get('month') ?? 1) - 1, start.get('day') ?? 1));
  const isWrongDay = start.isCertain('weekday') && start.get('weekday') !== day.getUTCDay();
  const [, first, second] = /(?<![\d/])(0?\d|1[0-2])\/(0?\d|1[0-2])(?!\d)/.exec(text) ?? [];
  return isBareHour || isWrongDay || /midnight/i.test(text) || Number(first ?? 0) !== Number(second ?? 0);
}

export function readWrittenTime(
  typed: string,
  now: number,
  { languages, timeZone: usual }: Whereabouts,
): Result<Start, StartRefusal> {
  const [name] = ZONE_NAME.exec(typed) ?? [];
  const [abbreviation = ZONE_NAME, zone] = (!name && ZONE_OF.find(([pattern]) => pattern.test(typed))) || [];
  const named = name ? zoneNamed(name) : zone;
  if (name ? !named : SHARED_ABBREVIATION.test(typed)) return refused('unknown-zone');
  const text = typed.replace(abbreviation, '').trim();
  const timeZone = named || usual;
  const read = (offset: number): chrono.ParsedResult | undefined => readWhole(text, [...languages, 'en'], now, offset);
  const found = read(offsetMinutesAt(now, timeZone ?? 'UTC'));
  if (!found) return refused('start-unclear');
  const { start } = found;
  if (!start.isCertain('hour')) return refused('start-without-time');
  if (hasTwoReadings(text, found, !!readWhole(text, ['en'], now, 0))) return refused('start-ambiguous');
  if (start.isCertain('timezoneOffset')) {
    // Which day is "tomorrow" depends on the zone, which only the first reading could tell.
    const at = read(start.get('timezoneOffset') ?? 0)
      ?.date()
      .getTime();
    return at && !named ? ok({ at, timeZone: fixedZone(start.get('timezoneOffset') ?? 0) }) : refused('start-unclear');
  }
  if (!timeZone) return refused('start-without-zone');
  const part = (unit: chrono.Component): number => start.get(unit) ?? 0;
  const at = instantOf(
    { year: part('year'), month: part('month'), day: part('day'), hour: part('hour'), minute: part('minute') },
    timeZone,
  );
  return at ? ok({ at, timeZone: named || undefined }) : refused('start-at-clock-change');
}
