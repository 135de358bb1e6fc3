/** Ways back into a match whose picker has been dismissed. */

import { z } from 'zod';
import { readMatch, type StoredMatch } from '../../src/app/active-games/games.js';
import { LIMITS } from '../../src/app/limits.js';
import { findOwnMatch } from '../../src/app/matches/play.js';
import { resumeInstead, unfinishedMatches } from '../../src/app/matches/resume.js';
import type { Refusal } from '../../src/app/result.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { type Repliable, refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, notice, type Part, panel, row, type View } from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { Match } from '../../src/game/match/match.js';
import { viewOf } from '../../src/game/match/match-view.js';
import { isGroup } from '../../src/game/match/modes.js';
import { isUser, seatOf } from '../../src/game/match/seat.js';
import { dueUsers } from '../../src/game/match/turn.js';
import { showPicker } from '../match/answers.js';
import { actOrRejoin } from '../match/clicks.js';
import { buttonName, kindName, nameOf, stakeText, termsText } from '../match/names.js';
import { scoreFor } from '../match/score.js';

/** Five rows of five buttons. */
const MATCHES_LISTED = 25;

export const resume = defineButton('resume', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  const found = await findOwnMatch(app, caller, matchId);
  const { match } = (!found.ok && (await readMatch(app, caller.place, matchId))) || {};
  if (match?.phase === 'waiting' && isUser(match.invited, caller.person.id))
    return reply(interaction, invitationView(t, match));
  if (!found.ok) return refuse(interaction, found.reason);
  return showPicker(interaction, context, found.value, reply);
});

/** Answers or takes back a challenge from a private message, since its card may be far up the chat, or deleted. */
export const answerChallenge = defineButton(
  'answer',
  [snowflake, z.enum(['join', 'decline', 'cancel'])],
  async (interaction, context, matchId, action) => {
    const { caller, t, messages } = context;
    const result = await actOrRejoin(context, matchId, action);
    if (!result.ok) return refuse(interaction, result.reason);
    if (action === 'join') return showPicker(interaction, context, result.value, update);
    await update(interaction, messages.views.pickerOf(t, result.value, caller.person.id));
    return messages.update([result.value]);
  },
);

const invitationView = (t: Translator, match: Match): View =>
  panel(
    COLOURS.open,
    lines(
      `### ⚔️ ${t('resume.challengesYou', { name: nameOf(t, match.seats[0]) })}`,
      stakeText(t, match),
      termsText(t, match),
    ),
    row(
      button(t('buttons.accept'), answerChallenge.id(match.id, 'join'), 'yes'),
      button(t('buttons.decline'), answerChallenge.id(match.id, 'decline')),
    ),
  );

/** On a new match against the AI. The earlier match takes over its message. */
export const resumeEarlier = defineButton(
  'resume-earlier',
  [snowflake, snowflake],
  async (interaction, context, matchId, newId) => {
    const { app, caller } = context;
    const found = await resumeInstead(app, caller, matchId, newId);
    if (!found.ok) return refuse(interaction, found.reason);
    return showPicker(interaction, context, found.value, update);
  },
);

function describe({ t, caller, messages }: Context, stored: StoredMatch): string {
  const userId = caller.person.id;
  const view = viewOf(stored.match);
  const seat = seatOf(view.seats, userId);
  if (seat < 0) return dotted(t('resume.challengesYou', { name: nameOf(t, view.seats[0]) }), stakeText(t, view));
  const other = view.seats[1 - seat] ?? view.invited;
  const status = t(
    view.phase === 'waiting'
      ? 'resume.notStarted'
      : dueUsers(stored.match).includes(userId)
        ? 'resume.yourPick'
        : 'resume.waiting',
  );
  const title = messages.views.titleOf(t, view);
  if (title) return dotted(title, status);
  const name = other ? nameOf(t, other) : t('resume.anyone');
  return dotted(
    name,
    view.phase !== 'waiting' && scoreFor(view, seat),
    view.pace && t('match.slow'),
    stakeText(t, view),
    status,
  );
}

function whoseMatch({ t, caller }: Context, { mode, seats, invited }: Match): string {
  const other = [...seats, invited].find((seat) => seat && !isUser(seat, caller.person.id));
  if (isGroup({ mode })) return kindName(t, mode.kind);
  return other ? buttonName(t, other) : t('resume.anyone');
}

/** The caller's unfinished matches, each with its button. */
export async function unfinishedParts(context: Context, heading: string, most: number): Promise<Part[]> {
  const { app, caller, t } = context;
  const matches = (await unfinishedMatches(app, caller)).slice(0, most);
  const list = matches.map((stored, index) => `**${index + 1}** · ${describe(context, stored)}`);
  const buttons = matches.map(({ match }, index) =>
    button(dotted(t('buttons.resumeNumber', { number: index + 1 }), whoseMatch(context, match)), resume.id(match.id)),
  );
  return matches.length === 0 ? [] : [lines(heading, ...list), ...chunks(buttons, 5).map((five) => row(...five))];
}

export async function unfinishedView(context: Context, heading: string): Promise<View> {
  const parts = await unfinishedParts(context, heading, MATCHES_LISTED);
  return parts.length > 0 ? panel(COLOURS.open, ...parts) : notice(context.t('resume.none'));
}

/** For a match that could not be opened. At the limit, the refusal lists the matches that are in the way. */
export async function refuseToOpen(interaction: Repliable, context: Context, reason: Refusal): Promise<unknown> {
  if (reason !== 'too-many-open' && reason !== 'too-many-slow') return refuse(interaction, reason);
  return refuse(interaction, reason, await unfinishedView(context, context.t(`refusals.${reason}`, LIMITS)));
}
