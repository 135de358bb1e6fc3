import { expect, test } from 'vitest';
import { parseStart } from '../../src/game/start-time.js';

const NOW = Date.UTC(2031, 0, 15, 6);

test.each([
  ['2h', 2],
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
])('%j is %d hours ahead', (text, hours) => {
  expect(parseStart(text, NOW)).toEqual({ ok: true, value: NOW + hours * 3_600_000 });
});

test.each([
  ...['20:00', '8pm', '8 p.m. tomorrow', '2031-01-16 20:00', '20:00 CET', '20:00-21', 'noon'].map((text) => [
    text,
    'start-without-zone',
  ]),
  ...['', '2', '1 month', '1h30', '1,5h', '-2h', 'tomorrow'].map((text) => [text, 'start-unclear']),
  ['0m', 'start-in-past'],
  ['<t:1000>', 'start-in-past'],
  ['30d 1m', 'start-too-far'],
])('%j is refused as %s', (text, reason) => {
  expect(parseStart(text, NOW)).toEqual({ ok: false, reason });
});
