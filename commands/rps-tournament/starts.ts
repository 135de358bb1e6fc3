import type { AutocompleteInteraction } from 'discord.js';
import { LIMITS } from '../../src/app/limits.js';
import type { Result } from '../../src/app/result.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { respond } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip } from '../../src/discord/ui/user-text.js';
import { dotted } from '../../src/discord/ui/view.js';
import { DAY_MS } from '../../src/game/calendar.js';
import { ok } from '../../src/game/result.js';
import type { Start } from '../../src/game/start-time.js';
import { MAX_START_LENGTH, parseStart } from '../../src/game/start-time.js';

/** The `starts` option. Autocomplete shows how its text is read, before it is sent. */

const UNITS = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export async function readStart(
  { app, caller, t, tPublic }: Context,
  typed: string,
): Promise<Result<Start & { shownIn: string }>> {
  const { timeZone } = await settingsOf(app.store, caller.place);
  const start = await parseStart(typed, app.clock.now(), { languages: [t.language, tPublic.language], timeZone });
  return start.ok ? ok({ ...start.value, shownIn: start.value.timeZone ?? timeZone ?? 'UTC' }) : start;
}

/** "Friday 17 Jan, 20:00 · Europe/Berlin · in 3 days" */
function readingOf({ language }: Translator, at: number, timeZone: string, now: number): string {
  const locale = language === 'en' ? 'en-GB' : language;
  const time = new Intl.DateTimeFormat(locale, {
    weekday: 'long',
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    timeZone,
  });
  const [unit, ms] = UNITS.find(([, length]) => at - now >= 2 * length) ?? UNITS[2];
  return dotted(
    time.format(at),
    timeZone,
    new Intl.RelativeTimeFormat(locale).format(Math.round((at - now) / ms), unit),
  );
}

export async function suggestStart(interaction: AutocompleteInteraction, context: Context): Promise<void> {
  const { app, t } = context;
  const value = interaction.options.getFocused().slice(0, MAX_START_LENGTH);
  if (value.trim() === '') return respond(interaction, []);
  const start = await readStart(context, value);
  const name = start.ok
    ? readingOf(t, start.value.at, start.value.shownIn, app.clock.now())
    : `⚠️ ${t(`refusals.${start.reason}`, LIMITS).replaceAll('`', '')}`;
  return respond(interaction, [{ name: clip(name, 100), value }]);
}
