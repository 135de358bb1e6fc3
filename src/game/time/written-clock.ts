/** Finds the time of day in a text. chrono-node would choose between 8 in the morning and 8 at night in silence. */

const PARTS_OF_DAY = ['morning', 'afternoon', 'evening', 'night'] as const;
type PartOfDay = (typeof PARTS_OF_DAY)[number];

/** These name today as well. */
const TODAY: Record<PartOfDay, string> = {
  morning: 'this morning|ce matin|esta mañana|esta manhã|今朝|今早',
  afternoon: 'this afternoon|cet après-midi|esta tarde',
  evening: 'this evening|ce soir',
  night: 'tonight|tonite|cette nuit|esta noche|esta noite|今夜|今晩|今晚',
};
const ANY_DAY: Record<PartOfDay, string> = {
  morning:
    '(?:in the )?morning|morgens|früh|vormittags?|(?:du )?matin|(?:de|por) la (?:mañana|madrugada)|d[ae] (?:manhã|madrugada)|утр(?:а|ом)|rano|sabah|午前|朝|上午|早上|凌晨|오전|아침',
  afternoon:
    '(?:in the )?afternoon|nachmittags?|(?:de l.)?après-midi|(?:de|por) la tarde|(?:da|de|à) tarde|дня|днём|午後|下午|中午|오후',
  evening: '(?:in the )?evening|abends?|(?:du )?soir|вечер(?:а|ом)|wieczorem|akşam|夕方|傍晚|저녁',
  night: '(?:at )?night|nachts?|(?:de|por) la noche|(?:da|de|à) noite|ноч(?:и|ью)|深夜|夜|晩|晚上?|밤',
};

/** Chinese, Japanese and Korean put no space around a word. */
const wholeWords = (words: string): RegExp =>
  new RegExp(
    `(?<![\\p{Script=Latin}\\p{Script=Cyrillic}-])(?:${words})(?![\\p{Script=Latin}\\p{Script=Cyrillic}])`,
    'iu',
  );

const NOON = wholeWords('(?:12 ?)?(?:noon|midday)|mittags?|midi|mediodía|meio-dia|полдень|正午');
const MIDNIGHT = wholeWords('(?:12 ?)?midnight|mitternacht|minuit|medianoche|meia-noite|полночь');
const HALF = String.raw`(?: ?(?<half>[ap])\.? ?m\b\.?)`;
const O_CLOCK = String.raw`(?: ?(?:uhr|o['’]?clock|hr?s?|horas?|час(?:а|ов)?)(?!\p{L}))`;
const HOUR = String.raw`(?<![\d:.])(?<hour>\d\d?)`;
const AT = String.raw`(?:(?<!\p{L})(?:at|um|à|a las?|[àa]s|в|o|saat) |@ ?)`;

/** In the order to try them. */
const CLOCKS = [
  String.raw`${HOUR}[:.](?<minute>[0-5]\d)(?::00(?:\.0+)?)?(?!\d)(?:${HALF}|${O_CLOCK})?`,
  String.raw`${HOUR}(?<minute>[0-5]\d)?${HALF}`,
  String.raw`${HOUR} ?(?<withH>h|heures?)(?: ?(?<minute>[0-5]\d)(?:min)?)?(?![\p{L}\d])`,
  String.raw`${HOUR} ?[時点시](?!間)(?: ?(?:(?<minute>[0-5]?\d)[分분]?|(?<halfPast>[半반])))?`,
  String.raw`${HOUR}${O_CLOCK}(?: (?<minute>[0-5]\d)$)?`,
  String.raw`(?<=${AT})${HOUR}(?![\d:.])`,
].map((pattern) => new RegExp(pattern, 'iu'));
/** A number alone is an hour only beside a word such as "evening". */
const BARE_HOUR = new RegExp(`${HOUR}(?= *$)|^ *(?<first>\\d\\d?)(?= )`, 'u');
const TRAILING_AT = new RegExp(`${AT}$`, 'iu');
const HAN_DIGITS = '〇一二三四五六七八九';

export interface WrittenClock {
  hour: number;
  minute: number;
  /** What says which half of the day it is. With `digits`, that depends on how the language writes times. */
  half?: 'am' | 'pm' | '24-hour' | 'digits' | 'midnight' | PartOfDay;
  isToday: boolean;
  /** The text without all that. */
  rest: string;
}

/** "八点" is "8点". */
const withDigits = (text: string): string =>
  text.replace(/([二])?(十)?([一二两三四五六七八九])?(?=[時点])/g, (whole, tens, ten, unit: string | undefined) => {
    const units = unit === '两' ? 2 : HAN_DIGITS.indexOf(unit ?? '〇');
    if (!whole) return '';
    return `${ten ? (tens ? 20 : 10) + units : tens ? 2 : units}`;
  });

/** "Freitagabend" and "明晚" are each a day and a part of it. */
const inSeparateWords = (text: string): string =>
  text
    .replace(/(?<=tag|woch)(?=abend|nacht|nachmittag|vormittag)/i, ' ')
    .replace('明晚', '明天晚上')
    .replace('明早', '明天早上');

function takePartOfDay(text: string): { part?: PartOfDay; isToday: boolean; rest: string } {
  for (const table of [TODAY, ANY_DAY])
    for (const part of PARTS_OF_DAY) {
      const words = wholeWords(table[part]);
      if (words.test(text)) return { part, isToday: table === TODAY, rest: text.replace(words, ' ') };
    }
  return { isToday: false, rest: text };
}

function halfOf(
  { hour = '', minute, half, withH }: Partial<Record<string, string>>,
  part?: PartOfDay,
): WrittenClock['half'] {
  if (half && part === 'night' && (/a/i.test(half) || hour === '12')) return 'night';
  if (half) return /a/i.test(half) ? 'am' : 'pm';
  if (part) return part;
  if (withH || hour.startsWith('0')) return '24-hour';
  return minute ? 'digits' : undefined;
}

/** Undefined if the text has no time of day, or one that cannot be. */
export function takeClock(typed: string): WrittenClock | undefined {
  const { part, isToday, rest: text } = takePartOfDay(withDigits(inSeparateWords(typed)));
  const without = (found: RegExpExecArray): string =>
    `${text.slice(0, found.index).replace(TRAILING_AT, '')} ${text.slice(found.index + found[0].length)}`;
  const [noon, midnight] = [NOON.exec(text), MIDNIGHT.exec(text)];
  if (noon) return { hour: 12, minute: 0, half: '24-hour', isToday, rest: without(noon) };
  if (midnight)
    return { hour: 0, minute: 0, half: part === 'night' ? part : 'midnight', isToday, rest: without(midnight) };

  const found = [...CLOCKS, ...(part ? [BARE_HOUR] : [])].map((pattern) => pattern.exec(text)).find(Boolean);
  if (!found?.groups) return undefined;
  const { groups } = found;
  const hour = Number(groups.hour ?? groups.first);
  const minute = groups.halfPast ? 30 : Number(groups.minute ?? 0);
  const half = halfOf(groups, part);
  const isMorning = half === 'am' || half === 'morning';
  if (hour * 60 + minute > 24 * 60 || (isMorning && hour > 12)) return undefined;
  return { hour, minute, half, isToday, rest: without(found) };
}

/** The hours of the night that follow midnight. */
export const isSmallHour = (hour: number): boolean => hour % 12 < 6 && hour <= 12;

/** Each hour that a clock may mean, counted from the start of its day. So 25 is one in the morning of the next. */
export function hoursOf({ hour, half }: WrittenClock, writes24Hours: boolean): number[] {
  const [early, late] = [hour % 12, (hour % 12) + 12];
  if (half === 'midnight') return [0, 24];
  // "Friday night at 1" is early on Saturday to most people, and early on Friday to some.
  if (half === 'night' && isSmallHour(hour)) return [early, early + 24];
  // Japanese counts the afternoon from 0.
  if (half === 'afternoon' && hour === 0) return [12];
  if (hour > 12 || hour === 0 || half === '24-hour') return [hour];
  if (half === 'am') return [early];
  if (half === 'morning') return hour === 12 ? [0, 12] : [hour];
  if (half === 'evening' && hour === 12) return [24];
  if (half === 'digits' && writes24Hours) return [hour];
  return half === undefined || half === 'digits' ? [early, late] : [late];
}
