import { expect, test } from 'vitest';
import { parseStart } from '../../src/game/start-time.js';

const NOW = Date.UTC(2031, 0, 15, 6);

test.each([
  ['2h', 2],
  ['20h', 20],
  ['friday 8pm UTC', 62],
  ['8pm CET', 13],
  ['20:00 Europe/Berlin', 13],
  ['tomorrow 01:00 america/new_york', 24],
  ['dans 2 heures', 2],
  ['1d 3h', 27],
  ['1d3h', 27],
  [' In 1 Day, 2 hours and 30 mins ', 26.5],
  ['1.5h', 1.5],
  ['２ｈ', 2],
  ['4w 2d', 720],
  [`<t:${NOW / 1000 + 7200}:F>`, 2],
  ['20:00 UTC', 14],
  ['5:30 utc', 23.5],
  ['20:00 UTC+1', 13],
  ['20:00 GMT-05:30', 19.5],
  ['2031-01-16T06:00:00Z', 24],
  ['2031-01-16 06:00 +02:00', 22],
])('%j is %d hours ahead', async (text, hours) => {
  expect(await parseStart(text, NOW, { languages: ['fr'] })).toMatchObject({ value: { at: NOW + hours * 3_600_000 } });
});

test.each([
  ...['20:00', '8pm', '8 p.m. tomorrow', '2031-01-16 20:00', 'noon'].map((text) => [text, 'start-without-zone']),
  ...['', '2', '20:00-21', 'friday 20h or so', '8pm to 9pm', '20h UTC Europe/Berlin'].map((text) => [
    text,
    'start-unclear',
  ]),
  ['tomorrow', 'start-without-time'],
  ['friday at 8 UTC', 'start-ambiguous'],
  ['2/3 20:00 UTC', 'start-ambiguous'],
  ['8pm IST', 'unknown-zone'],
  ['8pm Mars/Olympus', 'unknown-zone'],
  ['0m', 'start-in-past'],
  ['<t:1000>', 'start-in-past'],
  ['30d 1m', 'start-too-far'],
])('%j is refused as %s', async (text, reason) => {
  expect(await parseStart(text, NOW, { languages: [] })).toEqual({ ok: false, reason });
});

test.each([
  ['en', 'friday 8pm', '2031-03-28T19:00'],
  ['en', 'sunday 7:30pm', '2031-03-30T17:30'],
  ['en', 'tomorrow 20:00', '2031-03-27T19:00'],
  ['fr', 'vendredi 20h30', '2031-03-28T19:30'],
  ['ja', '明日の20時', '2031-03-27T19:00'],
  ['pl', 'friday 20:00', '2031-03-28T19:00'],
  ...['sexta 20:00', 'sexta 20h', 'sexta às 20h00'].map((text) => ['pt-BR', text, '2031-03-28T19:00']),
  ['en', 'friday 07:30', '2031-03-28T06:30'],
  ['en', 'friday 7:30', 'start-ambiguous'],
  ['de', 'Freitag um 8', 'start-ambiguous'],
  ['es', 'el viernes a las 8', 'start-ambiguous'],
  ['de', 'Freitag 9:30', '2031-03-28T08:30'],
  ['en', 'friday march 29 8pm', 'start-ambiguous'],
  ['en', 'saturday march 29 8pm', '2031-03-29T19:00'],
  ['en', 'friday 8pm EST', '2031-03-29T00:00'],
  ['de', 'Montag 20 Uhr MEZ', '2031-03-31T18:00'],
  ['en', 'sunday 2:30am', 'start-at-clock-change'],
])('in %s and Berlin, in the week when summer time starts, %j is %s', async (language, text, expected) => {
  const start = await parseStart(text, Date.UTC(2031, 2, 26, 6), { languages: [language], timeZone: 'Europe/Berlin' });
  expect(start.ok ? new Date(start.value.at).toISOString().slice(0, 16) : start.reason).toBe(expected);
});

test.each(['1 month', '1h30', '1,5h', '-2h'])('%j is not guessed at', async (text) => {
  expect((await parseStart(text, NOW, { languages: [] })).ok).toBe(false);
});

test.each([
  ['friday 8pm CT', 'America/Chicago'],
  ['friday 8pm UTC', 'UTC'],
  ['friday 8pm JST', 'Etc/GMT-9'],
])('a weekly repeat of %j keeps to %s', async (text, timeZone) => {
  expect(await parseStart(text, NOW, { languages: [], timeZone: 'Europe/Berlin' })).toMatchObject({
    value: { timeZone },
  });
});
