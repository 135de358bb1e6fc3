/** Finds the time zone in a text such as "8pm EST friday" or "20:00 Berlin time". */

import { zoneNamed } from './time-zones.js';

/** People write EST in July too, and mean the clocks there. A name with several zones is a question. */
const ZONES_BY_NAME: [names: string, zones: string[]][] = [
  ['utc|gmt|z', ['UTC']],
  ['ces?t|mes?z|central european', ['Europe/Berlin']],
  ['ees?t', ['Europe/Athens']],
  ['bst|uk', ['Europe/London']],
  ['msk|мск|москве', ['Europe/Moscow']],
  ['e[sd]?t|eastern', ['America/New_York']],
  ['cd?t|central', ['America/Chicago']],
  ['md?t|mountain', ['America/Denver']],
  ['p[sd]?t|pacific', ['America/Los_Angeles']],
  ['brt|bras[ií]lia', ['America/Sao_Paulo']],
  ['aed?t', ['Australia/Sydney']],
  ['nz[sd]?t', ['Pacific/Auckland']],
  ['jst|日本時間', ['Asia/Tokyo']],
  ['beijing|北京时间', ['Asia/Shanghai']],
  ['india', ['Asia/Kolkata']],
  ['aest', ['Australia/Sydney', 'Australia/Brisbane']],
  ['ist', ['Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem']],
  ['cst', ['America/Chicago', 'America/Mexico_City', 'Asia/Shanghai']],
  ['mst', ['America/Denver', 'America/Phoenix']],
  ['ast', ['America/Halifax', 'America/Puerto_Rico', 'Asia/Riyadh']],
];
/** The zone database has islands of these names. */
const NOT_CITIES = /^(?:christmas|easter|reunion)$/i;
const OFFSET =
  /(?:(?:utc|gmt) ?([+−-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?|(?<=:\d\d|[ap]m| )([+−-])(0\d|1[0-4]):?([0-5]\d)$)(?!\d)/i;
/** "10:00-11:00" is from ten to eleven. Only after a full date is it a time and its offset. */
const RANGE = /(?<!\d{4}-\d\d-\d\d.*)(?:\d|[ap]m)[−-]\d\d:\d\d$/i;
const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}/_]+(?:[+-](?:\p{Script=Latin}+|\d+(?= |$)))*|日本時間|北京时间/gu;
const MOST_WORDS = 3;
/** As in "heure de Paris" and "Eastern Standard Time". */
const BEFORE = /(?:\b(?:in|heure de|hora de|horário de) |по |\()$/i;
const AFTER = /^(?: (?:standard |daylight )?time| zeit|\))/i;

export interface WithZone {
  zones: string[];
  /** The text without the zone. */
  rest: string;
}

export const offsetZone = (minutes: number): string => {
  const twoDigits = (number: number): string => `${Math.floor(number)}`.padStart(2, '0');
  const size = Math.abs(minutes);
  return minutes === 0 ? 'UTC' : `${minutes < 0 ? '-' : '+'}${twoDigits(size / 60)}:${twoDigits(size % 60)}`;
};

function zonesCalled(name: string, offsetOf: (abbreviation: string) => number | undefined): string[] {
  const known = ZONES_BY_NAME.find(([names]) => new RegExp(`^(?:${names})$`, 'i').test(name));
  if (known) return known[1];
  const zone = !NOT_CITIES.test(name) && zoneNamed(name);
  if (zone) return [zone];
  const minutes = /^[a-z]{3,5}$/i.test(name) ? offsetOf(name) : undefined;
  return minutes === undefined ? [] : [offsetZone(minutes)];
}

/** Each way to take a zone out of the text. Only the rest can say whether "Sat" is a day or "EAT" a zone. */
export function* waysToFindZone(
  text: string,
  offsetOf: (abbreviation: string) => number | undefined,
): Generator<WithZone> {
  const offset = OFFSET.exec(text);
  if (offset && !RANGE.test(text)) {
    const [sign, hours, minutes = 0] = offset.slice(1).filter(Boolean);
    const size = Number(hours) * 60 + Number(minutes);
    yield { zones: [offsetZone(sign === '+' ? size : -size)], rest: text.replace(OFFSET, ' ') };
  }
  const words = [...text.matchAll(WORD)];
  for (const [index, first] of words.entries())
    for (const last of words.slice(index, index + MOST_WORDS)) {
      const [from, to] = [first.index, last.index + last[0].length];
      const zones = zonesCalled(text.slice(from, to), offsetOf);
      if (zones.length > 0)
        yield { zones, rest: `${text.slice(0, from).replace(BEFORE, '')} ${text.slice(to).replace(AFTER, '')}` };
    }
}
