import type { ButtonInteraction } from 'discord.js';
import { z } from 'zod';
import { type Change, refOf, type StoredTournament } from '../../src/app/active-games/games.js';
import { type Refusal, refused } from '../../src/app/result.js';
import {
  canBeRemoved,
  dueMatch,
  isWaiting,
  joinTournament,
  leaveTournament,
  removeEntrant,
} from '../../src/app/tournaments/entrants.js';
import { bracketPost } from '../../src/app/tournaments/rounds.js';
import {
  cancelTournament,
  findTournament,
  startTournament,
  whyNotStart,
} from '../../src/app/tournaments/tournaments.js';
import { defineButton, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { rememberCard, rememberPost } from '../../src/discord/delivery/remember.js';
import { isRefusal } from '../../src/discord/errors.js';
import { isInThread, whyNotPost } from '../../src/discord/permissions.js';
import { refusalView, refuse, reply, update } from '../../src/discord/reply.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { fullTime, lines, notice, relativeTime, type View } from '../../src/discord/ui/view.js';
import { seatOf } from '../../src/game/match/seat.js';
import { FORMATS } from '../../src/game/tournament/tournament.js';
import { saveDelivery, showPicker } from '../match/answers.js';
import { nameOf } from '../match/names.js';
import { openSignUp } from './start.js';
import { shutOutText } from './texts.js';

async function showOnCard(
  interaction: ButtonInteraction,
  context: Context,
  result: Change<StoredTournament>,
): Promise<unknown> {
  if (!result.ok) return refuse(interaction, result.reason);
  const card = await update(interaction, context.messages.views.cardOf(result.value));
  if (card && result.value.clearAt === undefined)
    await saveDelivery(context, result.value, rememberCard({ messageId: card.token.messageId, token: card.token }));
  return context.messages.update(result.changed);
}

export const join = defineButton('cup-join', [snowflake], async (interaction, context, id) => {
  const { app, caller, t } = context;
  const result = await joinTournament(app, caller, id);
  await showOnCard(interaction, context, result);
  if (result.ok && isWaiting(result.value, caller.person.id))
    await reply(interaction, notice(t('tournament.youWait', { time: relativeTime(result.value.tournament.deadline) })));
});

export const leave = defineButton('cup-leave', [snowflake], async (interaction, context, id) =>
  showOnCard(interaction, context, await leaveTournament(context.app, context.caller, id)),
);

/** With people in it, that needs confirming. */
export const cancel = defineButton('cup-cancel', [snowflake], async (interaction, context, id) => {
  const result = await cancelTournament(context.app, context.caller, id);
  if (!result.ok && result.reason === 'needs-confirming') return askFirst(interaction, context, id, 'cancel');
  return showOnCard(interaction, context, result);
});

/** Permissions can say that the bot may post where it cannot, so only a post that succeeds lets a tournament start. */
async function postAndStart(
  interaction: ButtonInteraction,
  context: Context,
  stored: StoredTournament,
): Promise<Change<StoredTournament>> {
  const { app, caller, messages } = context;
  const { id } = stored.tournament;
  const refusal = whyNotStart(caller, stored) ?? whyNotPost(interaction, context);
  if (refusal) return refused(refusal);
  const posted = await messages.routes
    .post(stored, notice(translatorFor(stored.language)('posting')), `b${id}`)
    .catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
    });
  if (!posted) return refused(isInThread(context) ? 'post-refused-in-thread' : 'post-refused');
  const rememberBracket = rememberPost({ messageId: posted.id, name: bracketPost.name, values: [{}] });
  const result = await startTournament(app, caller, id, rememberBracket);
  // After a double press, the same message is the bracket of the press that won.
  if (!result.ok && result.reason !== 'already-started')
    await messages.routes.changeInChannel(stored, posted.id, undefined);
  return result;
}

const isPostRefused = (reason: Refusal): boolean => reason.startsWith('post-refused');

const notStartedView = (t: Translator, reason: Refusal): View =>
  refusalView(t, reason, isPostRefused(reason) && t('tournament.signUpsKept'));

/** People have planned for a scheduled tournament's time, so starting it early asks first. */
export const start = defineButton('cup-start', [snowflake], async (interaction, context, id) => {
  const { app, caller, t } = context;
  const found = await findTournament(app, caller, id, 'organiser');
  if (!found.ok) return refuse(interaction, found.reason);
  const { startsAt, deadline, weekly } = found.value.tournament;
  if (!startsAt || whyNotStart(caller, found.value)) {
    const result = await postAndStart(interaction, context, found.value);
    return result.ok || !isPostRefused(result.reason)
      ? showOnCard(interaction, context, result)
      : refuse(interaction, result.reason, notStartedView(t, result.reason));
  }
  const question = lines(
    t('tournament.ask.startNow', { time: fullTime(deadline) }),
    !!found.value.waiting?.length && t('tournament.ask.leavesOut'),
    weekly && t('tournament.ask.usesThisWeek'),
  );
  return reply(interaction, confirmView(t, question, startNow.id(id), 'back'));
});

export const startNow = defineButton('cup-start-now', [snowflake], async (interaction, context, id) => {
  const { app, caller, t, messages } = context;
  const found = await findTournament(app, caller, id, 'organiser');
  const result = found.ok ? await postAndStart(interaction, context, found.value) : found;
  if (!result.ok) return update(interaction, notStartedView(t, result.reason));
  await update(interaction, notice(t('tournament.done.start')));
  return messages.update(result.changed);
});

export const remove = defineSelect('cup-remove', [snowflake], async (interaction, { app, caller, t }, id) => {
  const [userId = ''] = interaction.values;
  const found = await findTournament(app, caller, id, 'organiser');
  if (!found.ok) return refuse(interaction, found.reason);
  const { tournament } = found.value;
  if (!canBeRemoved(tournament, userId) && !isWaiting(found.value, userId))
    return refuse(interaction, 'they-are-not-entered');
  const isRival =
    tournament.phase === 'running' && userId !== caller.person.id && canBeRemoved(tournament, caller.person.id);
  const people = [...tournament.entrants, ...(found.value.waiting ?? [])];
  const name = nameOf(t, people[seatOf(people, userId)]);
  return reply(
    interaction,
    confirmView(
      t,
      lines(t('tournament.ask.remove', { name }), isRival && `⚠️ ${t('tournament.ask.costsTitle')}`),
      confirmRemoval.id(id, userId),
      'back',
    ),
  );
});

export const confirmRemoval = defineButton(
  'cup-remove-confirm',
  [snowflake, snowflake],
  async (interaction, context, id, userId) => {
    const { app, caller, t, messages } = context;
    const result = await removeEntrant(app, caller, id, userId);
    if (!result.ok) return update(interaction, refusalView(t, result.reason));
    await update(interaction, notice(t('tournament.removed')));
    return messages.update(result.changed);
  },
);

export const play = defineButton('cup-play', [snowflake], async (interaction, context, id) => {
  const { app, caller, t, messages } = context;
  const found = await findTournament(app, caller, id, 'entrant');
  if (!found.ok) return refuse(interaction, found.reason);
  messages.track(messages.check(refOf(found.value)));
  const due = await dueMatch(app, caller, found.value);
  if (!due.ok) return refuse(interaction, due.reason);
  await showPicker(interaction, context, due.value, reply);
  return shutOutText(t, found.value) ? refuse(interaction, 'call-stuck') : undefined;
});

const action = z.enum(['leave', 'cancel']);

async function askFirst(
  interaction: ButtonInteraction,
  { app, caller, t }: Context,
  id: string,
  what: 'leave' | 'cancel',
): Promise<unknown> {
  const found = await findTournament(app, caller, id, what === 'leave' ? 'entrant' : 'organiser');
  if (!found.ok) return refuse(interaction, found.reason);
  const { tournament } = found.value;
  const question = t(
    what === 'cancel' && tournament.phase === 'sign-up' ? 'tournament.ask.cancelSignUp' : `tournament.ask.${what}`,
  );
  return reply(
    interaction,
    confirmView(
      t,
      lines(
        question,
        what === 'cancel' && tournament.weekly && t('tournament.ask.stopsRepeating'),
        shutOutText(t, found.value),
      ),
      confirm.id(id, what),
      'back',
    ),
  );
}

export const ask = defineButton('cup-ask', [snowflake, action], askFirst);

export const confirm = defineButton('cup-confirm', [snowflake, action], async (interaction, context, id, what) => {
  const { app, caller, t, messages } = context;
  const result = await (what === 'leave' ? leaveTournament : cancelTournament)(app, caller, id, true);
  if (!result.ok) return update(interaction, refusalView(t, result.reason));
  await update(interaction, notice(t(`tournament.done.${what}`)));
  return messages.update(result.changed);
});

export const newTournament = defineButton('new-cup', [z.enum(FORMATS)], (interaction, context, format) =>
  openSignUp(interaction, context, { format }, {}),
);
