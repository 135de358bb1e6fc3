/** Opens the sign-up that `/rps-tournament` describes. If its start time has several readings, it asks first. */

import type { ChatInputCommandInteraction } from 'discord.js';
import { z } from 'zod';
import { saveDraft, takeDraft } from '../../src/app/tournaments/drafts.js';
import { count, defineButton, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { whyNotPost } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { isVisible } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  longTime,
  notice,
  panel,
  relativeTime,
  row,
  type View,
} from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { Start } from '../../src/game/time/start-time.js';
import { FORMATS } from '../../src/game/tournament/tournament.js';
import { choicesIn, type GivenOptions, givenOptions } from '../options.js';
import { openSignUp } from './start.js';
import { readStart } from './starts.js';

const MOST_READINGS = 10;
const BUTTONS_IN_ROW = 5;

const schema = z.object({
  format: z.enum(FORMATS).default('single'),
  starts: z.string().optional(),
  repeat: z.string().optional(),
  size: z.int().optional(),
  prize: z.string().trim().optional(),
});

function openAt(interaction: Repliable, context: Context, options: GivenOptions, start?: Start): Promise<unknown> {
  const { format, repeat, size, prize } = schema.parse(options);
  const plan = {
    format,
    size,
    prize: prize && isVisible(prize) ? prize : undefined,
    startsAt: start?.at,
    weekly: repeat ? { misses: 0, timeZone: start?.timeZone } : undefined,
  };
  return openSignUp(interaction, context, plan, choicesIn(options));
}

/** Discord shows a timestamp on its reader's own clock. */
const startText = ({ at, timeZone }: Start): string =>
  dotted(longTime(at), relativeTime(at), timeZone?.replace(/^(?=[+-])/, 'UTC').replaceAll('_', ' '));

function questionView(t: Translator, draftId: string, starts: Start[]): View {
  const buttons = starts.map((_, index) => button(`${index + 1}`, chooseStart.id(draftId, index), 'main'));
  return panel(
    COLOURS.open,
    lines(t('tournament.whichStart'), ...starts.map((start, index) => `**${index + 1}** · ${startText(start)}`)),
    ...chunks(buttons, BUTTONS_IN_ROW).map((inRow) => row(...inRow)),
  );
}

export const chooseStart = defineButton(
  'cup-starts-at',
  [snowflake, count],
  async (interaction, context, draftId, index) => {
    const { app, caller, t } = context;
    const draft = await takeDraft(app, caller.place, draftId);
    const start = draft?.starts[index];
    if (!start) return refuse(interaction, 'question-gone');
    if (draft.options.repeat && !caller.isManager) return refuse(interaction, 'not-manager');
    if (start.at <= app.clock.now()) return refuse(interaction, 'start-in-past');
    await update(interaction, notice(lines(t('tournament.whichStart'), startText(start))));
    return openAt(interaction, context, draft.options, start);
  },
);

export async function openTournament(interaction: ChatInputCommandInteraction, context: Context): Promise<unknown> {
  const { app, caller, t } = context;
  const options = givenOptions(interaction);
  const { starts: typed, repeat } = schema.parse(options);
  if (repeat && !caller.isManager) return refuse(interaction, 'not-manager');
  if (typed === undefined)
    return repeat ? refuse(interaction, 'repeat-needs-start') : openAt(interaction, context, options);

  const reading = await readStart(interaction, context, typed);
  if ('refused' in reading) return refuse(interaction, reading.refused);
  if ('is' in reading) return openAt(interaction, context, options, reading.is);
  const refusal = whyNotPost(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const starts = reading.couldBe.slice(0, MOST_READINGS);
  await saveDraft(app, caller, { options, starts });
  return reply(interaction, questionView(t, caller.requestId, starts));
}
