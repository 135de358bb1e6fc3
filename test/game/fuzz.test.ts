/** `npm run bench -- parsers` searches the same parsers for slow texts. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { count, snowflake } from '../../src/discord/button.js';
import { checkRuleset } from '../../src/game/rules/parse-ruleset.js';
import { sentencesOf } from '../../src/game/rules/ruleset-markup.js';
import { parseStart } from '../../src/game/time/start-time.js';

const made = (...pieces: string[]) =>
  fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 9 }, fc.string({ unit: 'binary', maxLength: 2 })),
      { size: 'large' },
    )
    .map((parts) => parts.join(''));
const always = (texts, holds) =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => holds(text)),
    { seed: 1, numRuns: 400 },
  );

test('any text gives a ruleset or a problem', () =>
  always(
    made(...'a B | |wins \n \n--|--\n , ( ) > < - * . : 🪨 、'.split(' '), ' ', ' beats ', ' and ', ' by'),
    (text) => {
      const checked = checkRuleset(text);
      expect((checked.rules?.moves ?? checked.doubts ?? checked.problems).length).toBeGreaterThan(0);
    },
  ));

test('a table gives no more sentences than a few for each row, however wide its head is', () => {
  expect(sentencesOf(`m${'|wins'.repeat(400)}\n--|--\n${'a|\n'.repeat(660)}`)).toHaveLength(660);
});

test('any text gives a start within 30 days or a refusal', () =>
  always(made(...'1 20 . : h d min , in utc + <t: > pm friday / 0 13 night'.split(' '), ' '), async (text) => {
    const start = await parseStart(text, 0, { languages: [], timeZone: 'UTC' });
    if (start.refused) expect(start.refused).toMatch(/^start-|unknown-zone/);
    else for (const { at } of start.couldBe ?? [start.is]) expect(at > 0 && at <= 30 * 86_400_000).toBe(true);
  }));

test("a value in a button's id is read only if it could be written back", () =>
  always(made('1', '-', ':'), (text) => {
    expect(snowflake.safeParse(text).data ?? '').not.toContain(':');
    expect(Number.isSafeInteger(count.safeParse(text).data ?? 0)).toBe(true);
  }));
