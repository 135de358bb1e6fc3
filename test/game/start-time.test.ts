import { Temporal } from 'temporal-polyfill';
import { expect, test, vi } from 'vitest';
import { parseStart } from '../../src/game/time/start-time.js';
import { zoneNamed, zonesLike } from '../../src/game/time/time-zones.js';
import { printTime } from '../../src/game/time/wall-time.js';
import { matrix } from '../support/matrix.js';

const HOUR = 3_600_000;
const BERLIN = 'Europe/Berlin';
const instant = (wall, zone) => Temporal.PlainDateTime.from(wall).toZonedDateTime(zone).epochMilliseconds;

/** "01-17 20:00" on the zone's clocks, several of those with "or" for a question, or the reason for a refusal. */
async function read(text, { now = '2031-01-15T12:00', zone = BERLIN, language = 'en', ...more } = {}) {
  const reading = await parseStart(text, instant(now, zone), { languages: [language], timeZone: zone, ...more });
  const shown = ({ at }) => printTime(at, zone).text.slice(5, 16);
  return reading.refused ?? (reading.is ? shown(reading.is) : `${reading.couldBe.map(shown).join(' or ')}?`);
}

// Unless a row says otherwise, it is Wednesday 15 January at noon in Berlin.
test.each([
  ...['2h', 'in two hours', '２ｈ', '1h 60m', '14:00', '2pm', 'today at 2 p.m.', 'this afternoon at 2'].map((text) => [
    text,
    '01-15 14:00',
  ]),
  ...['1h30', '1.5h', ' In 1 Hour and 30 mins ', '130pm'].map((text) => [text, '01-15 13:30']),
  ...[
    '1d 8h',
    'tomorrow 8pm',
    '8 p.m. tomorrow',
    'tomorrow evening at 8',
    '2031-01-16 20:00',
    'jan 16th, 8pm',
    '16/1 20:00',
  ].map((text) => [text, '01-16 20:00']),
  ...[
    'friday 8pm',
    'Fri 20:00',
    'friday night at 8',
    'this friday @ 8pm',
    'friday 20h',
    'friday 20.00',
    'friday jan 17 8pm',
  ].map((text) => [text, '01-17 20:00']),
  ...[
    '8pm Berlin',
    '8pm Berlin time',
    'today 7pm UTC',
    'wednesday 1pm CT',
    '20:00 Europe/Berlin',
    '8pm CET',
    '19:00 UTC',
    '2pm Eastern',
    '2pm (New York)',
    '11am PT',
    '20:00 UTC+1',
    '14:00 GMT-05:00',
  ].map((text) => [text, '01-15 20:00']),
  ...[
    '2031-01-16T06:00:00Z',
    '2031-01-16 08:00 +02:00',
    '3pm KST tomorrow',
    '2031-01-16 7:00',
    `<t:${instant('2031-01-16T07:00', BERLIN) / 1000}:F>`,
  ].map((text) => [text, '01-16 07:00']),
  ['20h', '01-16 08:00'],
  ['noon', '01-16 12:00'],
  ['midnight', '01-16 00:00'],
  ['friday 07:30', '01-17 07:30'],
  ['today 8:30', '01-15 20:30'],
  ['wednesday 11am', '01-22 11:00'],
  ['next wednesday 8pm', '01-22 20:00'],
  ['friday next week 8pm', '01-24 20:00'],
  ['in 2 days at 8pm', '01-17 20:00'],
  ['saturday 1/2 8pm', '02-01 20:00'],
  ['03.02.2031 20:00', '02-03 20:00'],

  ['saturday 11:00', '01-18 11:00 or 01-18 23:00?'],
  ['friday at 8', '01-17 08:00 or 01-17 20:00?'],
  ['8:30 UTC-5', '01-15 14:30 or 01-16 02:30?'],
  ['8pm IST', '01-15 15:30 or 01-15 19:00 or 01-15 21:00?'],
  ['next friday 8pm', '01-17 20:00 or 01-24 20:00?'],
  ['friday midnight', '01-17 00:00 or 01-18 00:00?'],
  ['friday night at 1am', '01-17 01:00 or 01-18 01:00?'],
  ['friday jan 18 8pm', '01-17 20:00 or 01-18 20:00?'],
  ['2/1 20:00', '02-01 20:00?'],

  ...[
    '',
    '2',
    '20:00-21',
    '8pm to 9pm',
    'friday 20h or so',
    '20h UTC CET',
    '1,5h',
    '25:00',
    '31/2 20:00',
    '8pm christmas',
    'weekend 8pm',
    'half past 8 pm',
    'tonight friday 8pm',
  ].map((text) => [text, 'start-unclear']),
  ...['tomorrow', 'friday UTC', '3.2.'].map((text) => [text, 'start-without-time']),
  ...['0m', '<t:1000>', 'yesterday 8pm', 'today 9am', 'last friday 8pm'].map((text) => [text, 'start-in-past']),
  ['30d 1m', 'start-too-far'],
  ['8pm Mars/Olympus', 'unknown-zone'],
])('in English, %j is %s', async (text, expected) => {
  expect(await read(text)).toBe(expected);
});

test.each(
  [
    [
      'de',
      ['Freitag 20 Uhr', 'Freitagabend um 8', 'Freitag um 8 Uhr abends', 'am 17.1. um 20.00 Uhr', '17. Januar 20:00'],
    ],
    [
      'fr',
      [
        'vendredi 20h',
        'vendredi à 20h00',
        'vendredi soir à 8h',
        'le 17/01 à 20 heures',
        'après-demain 20h heure de Paris',
      ],
    ],
    ['es', ['el viernes a las 8 de la noche', 'viernes 20:00', 'pasado mañana a las 8 de la tarde']],
    ['pt-BR', ['sexta 20:00', 'sexta-feira às 20h', 'sexta às 8 da noite']],
    ['ru', ['в пятницу в 20:00', 'в пятницу в 8 вечера', 'послезавтра 22:00 мск']],
    ['ja', ['金曜日の夜8時', '金曜20時', '1月17日 午後8時', '1/17 20:00']],
    ['zh-CN', ['周五晚上八点', '星期五20点', '后天晚上8点']],
    ['pl', ['17.01 20:00', '17.01.2031 o 20:00', 'friday 20:00']],
  ].flatMap(([language, texts]) => texts.map((text) => [language, text])),
)('in %s, %j is Friday at eight in the evening', async (language, text) => {
  expect(await read(text, { language })).toBe('01-17 20:00');
});

test.each([
  ['tonight at 1am', { now: '2031-01-15T20:00' }, '01-16 01:00'],
  ['tonight at 1am', { now: '2031-01-16T00:20' }, '01-16 01:00'],
  ['tonight at 8pm', { now: '2031-01-15T21:00' }, 'start-in-past'],
  ['8pm EST friday', { now: '2031-07-02T12:00', zone: 'America/New_York' }, '07-04 20:00'],
  ['03.02.2031 20:00', { language: 'pl' }, '02-03 20:00'],
  ['01.02.2031 20:00', { now: '2031-01-02T21:00', isAmerican: true }, '02-01 20:00'],
  ['2/1 8pm', { now: '2031-01-02T19:59' }, '01-02 20:00?'],
  ['2/1 20:00', { now: '2031-01-01T12:00', language: 'fr' }, '01-02 20:00'],
  ['20h', { language: 'fr' }, '01-15 20:00 or 01-16 08:00?'],
  ['dans 20h', { language: 'fr' }, '01-16 08:00'],
  ['mañana a las 8 de la noche', { language: 'es' }, '01-16 20:00'],
  ['mañana a las 8 de la mañana', { language: 'es' }, '01-16 08:00'],
  ['Freitag 9:30', { language: 'de' }, '01-17 09:30'],
  ['Freitag um 8', { language: 'de' }, '01-17 08:00 or 01-17 20:00?'],
  ['friday 9:30', { language: 'de' }, '01-17 09:30 or 01-17 21:30?'],
  ['2時間後', { language: 'ja' }, '01-15 14:00'],
  ['sunday 2:30am', { now: '2031-03-26T12:00' }, 'start-at-clock-change'],
  ['sunday 2:30am', { now: '2031-10-22T12:00' }, '10-26 02:30 or 10-26 02:30?'],
  ['8pm', { timeZone: undefined }, 'start-without-zone'],
])('%j with %j is %s', async (text, where, expected) => {
  expect(await read(text, where)).toBe(expected);
});

test.each([
  ['friday 8pm CT', 'America/Chicago'],
  ['friday 8pm UTC+5:30', '+05:30'],
  ['friday 8pm', undefined],
  ['in two hours', undefined],
])('a weekly repeat of %j keeps to the zone %s', async (text, timeZone) => {
  const { is } = await parseStart(text, Date.UTC(2031, 0, 15), { languages: [], timeZone: BERLIN });
  expect(is).toEqual({ at: expect.any(Number), timeZone });
});

/** Each zone with a week in which its clocks change, if they ever do. */
const WEEKS = [
  [BERLIN, '2031-03-26'],
  ['Pacific/Pago_Pago', '2031-03-05'],
  ['Pacific/Auckland', '2031-04-02'],
  ['America/New_York', '2031-10-29'],
  ['Australia/Sydney', '2031-10-01'],
  ['Asia/Kolkata', '2031-03-26'],
  ['Pacific/Tongatapu', '2031-03-05'],
];
test.each(
  matrix(WEEKS, 3).flatMap((week) =>
    ['America/Los_Angeles', 'Pacific/Kiritimati'].map((machine) => [...week, machine]),
  ),
)('in %s, every hour of the week from %s reads the same on a machine in %s', async (zone, from, machine) => {
  vi.stubEnv('TZ', machine);
  try {
    for (let hours = 0; hours < 7 * 24; hours++) {
      const now = instant(`${from}T00:15`, zone) + hours * HOUR;
      const today = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).toPlainDate();
      const evenings = Array.from({ length: 8 }, (_, days) => today.add({ days })).map((date) => ({
        weekday: date.dayOfWeek,
        at: instant(`${date}T20:00`, zone),
      }));
      const expected = {
        'friday 8pm': evenings.find(({ weekday, at }) => weekday === 5 && at > now).at,
        'tomorrow 8pm': evenings[1].at,
        '20:00': evenings.find(({ at }) => at > now).at,
        'in two hours': now + 2 * HOUR,
      };
      for (const [text, at] of Object.entries(expected))
        expect(await parseStart(text, now, { languages: [], timeZone: zone }), `${text} on ${today}`).toEqual({
          is: { at },
        });
    }
  } finally {
    vi.unstubAllEnvs();
  }
});

test('every zone reads back from its name, alone and in a printed time', async () => {
  const at = Date.UTC(2031, 9, 26, 0, 30);
  for (const zone of matrix(zonesLike(''), 60).concat(BERLIN, 'America/Port-au-Prince', 'America/Argentina/Salta')) {
    expect(zoneNamed(zone)).toBe(zone);
    expect(await parseStart(printTime(at, zone).text, at - HOUR, { languages: [] }), zone).toMatchObject({
      is: { at },
    });
  }
});

test.each([
  ['下下周五晚上8点', 'zh-CN', '01-31 20:00'],
  ['再来週の金曜日20時', 'ja', '01-31 20:00'],
  ['明日午後0時', 'ja', '01-16 12:00'],
  ['1월 20일 20:00', 'ko', '01-20 20:00'],
  ['2031. 1. 20. 20:00', 'ko', '01-20 20:00'],
  ['aujourd’hui 20h', 'fr', '01-15 20:00'],
  ['20:00 по Москве', 'ru', '01-15 18:00'],
  ['tues 7pm', 'en', '01-21 19:00'],
  ['tonight 12pm', 'en', '01-16 00:00'],
  ['10:00-11:00', 'en', 'start-unclear'],
  ['17.01', 'de', 'start-without-time'],
])('%s in %s is %s', async (text, language, expected) => {
  expect(await read(text, { language })).toBe(expected);
});
