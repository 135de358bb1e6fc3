/** The `starts` option. Autocomplete lists each reading of its text, before it is sent. */

import type { AutocompleteInteraction, BaseInteraction } from 'discord.js';
import { LIMITS } from '../../src/app/limits.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { respond } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip } from '../../src/discord/ui/user-text.js';
import { dotted } from '../../src/discord/ui/view.js';
import { DAY_MS } from '../../src/game/time/calendar.js';
import { MAX_START_LENGTH, parseStart, type Start, type StartReading } from '../../src/game/time/start-time.js';

const MINUTE_MS = 60_000;
const UNITS = [
  ['day', DAY_MS],
  ['hour', 60 * MINUTE_MS],
  ['minute', MINUTE_MS],
] as const;
/** Discord's limit on a choice's name, and on how many there are. */
const CHOICES = { length: 100, count: 25 };

/** A client may send a choice's name in place of its value. These find the text to read in the two kinds of name. */
const NAME_OF_READING = /^[^·]+ · (\d{4}-\d\d-\d\d \d\d:\d\d [^·]+) · /;
const NAME_OF_REFUSAL = /^(.*?) · ⚠/;

export async function readStart(
  { locale }: BaseInteraction,
  { app, caller, t, tPublic }: Context,
  typed: string,
): Promise<StartReading> {
  const { timeZone } = await settingsOf(app.store, caller.place);
  const chosen = NAME_OF_READING.exec(typed)?.[1];
  const text = chosen ?? NAME_OF_REFUSAL.exec(typed)?.[1] ?? typed;
  const where = { languages: [t.language, tPublic.language], isAmerican: locale === 'en-US', timeZone };
  const reading = await parseStart(text, app.clock.now(), where);
  // A name always has a zone. Where that is only the usual one, a weekly series goes on following the server's.
  const isInUsualZone = chosen && 'is' in reading && reading.is.timeZone === (timeZone ?? 'UTC');
  return isInUsualZone ? { is: { at: reading.is.at } } : reading;
}

/** Such as "Friday · 2031-01-17 20:00 Europe/Berlin · in 3 days". */
async function nameOfReading({ language }: Translator, at: number, timeZone: string, now: number): Promise<string> {
  const { printTime } = await import('../../src/game/time/wall-time.js');
  const { text, weekday } = printTime(at, timeZone);
  // 1 January 2001 was a Monday.
  const day = new Intl.DateTimeFormat(language, { weekday: 'long', timeZone: 'UTC' }).format(
    Date.UTC(2001, 0, weekday),
  );
  const [unit, ms] = UNITS.find(([, length]) => at - now >= 2 * length) ?? UNITS[2];
  return dotted(day, text, new Intl.RelativeTimeFormat(language).format(Math.round((at - now) / ms), unit));
}

/** A name has no seconds. A short delay is rounded up, so that it does not pass before it is sent. */
const toWholeMinute = ({ at }: Start, now: number): number =>
  (at - now < 5 * MINUTE_MS ? Math.ceil(at / MINUTE_MS) : Math.floor(at / MINUTE_MS)) * MINUTE_MS;

export async function suggestStart(interaction: AutocompleteInteraction, context: Context): Promise<void> {
  const { app, caller, t } = context;
  const typed = interaction.options.getFocused().slice(0, MAX_START_LENGTH).trim();
  if (typed === '') return respond(interaction, []);
  const reading = await readStart(interaction, context, typed);
  if ('refused' in reading) {
    const why = t(`refusals.${reading.refused}`, LIMITS).replaceAll('`', '');
    return respond(interaction, [{ name: clip(dotted(typed, `⚠️ ${why}`), CHOICES.length), value: typed }]);
  }
  const { timeZone = 'UTC' } = await settingsOf(app.store, caller.place);
  const now = app.clock.now();
  const choices = [];
  for (const start of 'is' in reading ? [reading.is] : reading.couldBe.slice(0, CHOICES.count)) {
    const name = clip(
      await nameOfReading(t, toWholeMinute(start, now), start.timeZone ?? timeZone, now),
      CHOICES.length,
    );
    choices.push({ name, value: name });
  }
  return respond(interaction, choices);
}
