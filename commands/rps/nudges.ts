/** The ping that tells a player that it is their pick, when their picker alone would not. */
import { editGame, type StoredMatch } from '../../src/app/matches/active-games.js';
import { findOwnMatch } from '../../src/app/matches/play.js';
import { dueUsers, usersToPing, withTold } from '../../src/app/matches/turns.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { isFinal, succeeds } from '../../src/discord/errors.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import { deleteOrGiveUp, editOrGiveUp, hasWayToPost, postBesideGame } from '../../src/discord/message-sync/posts.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  mentions,
  notice,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { viewOf } from '../../src/game/match-view.js';
import { titleOf } from '../rps-party/views.js';
import { pastView } from './clicks.js';
import { nameOf } from './names.js';
import { pickerOf } from './picker.js';
import { scoreline } from './score.js';
import { keepTokens } from './tokens.js';

type Nudge = NonNullable<StoredMatch['nudges']>[number];

export const pickFromNudge = defineButton('nudge-pick', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  const found = await findOwnMatch(app, caller, matchId);
  const ending = !found.ok && found.reason === 'match-over' && (await pastView(context, matchId, false));
  if (!found.ok) return ending ? update(interaction, ending) : refuse(interaction, found.reason);
  const stored = found.value;
  const own = stored.nudges?.find(
    ({ messageId, users }) => messageId === interaction.message.id && users.includes(caller.person.id),
  );
  // Without the bot, this click's token is the only one that can take a day-old nudge out of the chat.
  const isToRemove =
    own &&
    stored.match.pace &&
    !isBotPresent(interaction) &&
    (await update(interaction, overView(translatorFor(stored.language), own.users)));
  const picker = await reply(interaction, pickerOf(t, stored, caller.person.id));
  if (isToRemove) await succeeds(interaction.deleteReply(), isFinal);
  return keepTokens(interaction, context, stored, { picker });
});

const overView = (t: Translator, users: string[]): View =>
  notice(t('match.nudgeOver', { names: t.list(mentions(users)) }));

function nudgeView(t: Translator, { match }: StoredMatch, users: string[], isReminder: boolean): View {
  const [first = '', second = ''] = match.seats.map((seat) => nameOf(t, seat));
  const game = match.kind === 'party' ? titleOf(t, match) : t('versus', { first, second });
  const text = t(isReminder ? 'match.reminder' : 'match.nudge', { names: t.list(mentions(users)), game });
  if (match.phase === 'over') return notice(text);
  const score = !!match.pace && match.rounds.length > 0 && scoreline(t, viewOf(match), { seat: 0 });
  const due = small(dotted(score, t('match.due', { time: relativeTime(match.deadline) })));
  return panel(COLOURS.open, lines(text, due), row(button(t('buttons.pick'), pickFromNudge.id(match.id), 'main')));
}

function newNudge(stored: StoredMatch, t: Translator, sync: MessageSync): SyncedMessage[] {
  const { app } = sync;
  const { reminder, match } = stored;
  const untold = usersToPing(stored);
  const users = reminder?.isDue ? dueUsers(stored) : untold;
  if (users.length === 0 || app.clock.now() < (stored.pingAfter ?? 0)) return [];
  // The next click brings a token, and the nudge goes then.
  if (match.pace && !hasWayToPost(sync, stored)) return [];
  const [round, isReminder] = [match.rounds.length, untold.length === 0];
  const send = async (view: View): Promise<void> => {
    const posted = await postBesideGame(sync, stored, { ...view, ping: users }, `${round} ${users} ${reminder?.at}`);
    sync.shown.note(posted.messageId, view);
    const saved = await editGame(app, stored, (now) => {
      const others = now.nudges?.filter(({ messageId }) => messageId !== posted.messageId) ?? [];
      return {
        ...withTold(now, users, app.clock.now()),
        reminder: now.reminder && { ...now.reminder, isDue: false },
        nudges: [...others, { ...posted, round, users, isReminder }],
      };
    });
    if (saved) sync.update([saved]);
  };
  const render = (): View => nudgeView(t, withTold(stored, users, app.clock.now()), users, isReminder);
  return [{ id: `nudge for ${match.id}`, isNew: true, render, send }];
}

/** Its countdown follows the match. Once answered it loses that and its button, and in a slow match it is deleted. */
function sentNudge(stored: StoredMatch, t: Translator, sync: MessageSync, nudge: Nudge): SyncedMessage {
  const { messageId, round, users, isReminder = false } = nudge;
  const { pace, rounds } = stored.match;
  const isReplaced = pace && nudge !== stored.nudges?.at(-1);
  const isWaiting = !isReplaced && round === rounds.length && dueUsers(stored).some((user) => users.includes(user));
  return {
    id: messageId,
    render: () => (isWaiting ? nudgeView(t, stored, users, isReminder) : overView(t, users)),
    async send(view) {
      await (pace && !isWaiting ? deleteOrGiveUp(sync, stored, nudge) : editOrGiveUp(sync, stored, nudge, view));
      if (!isWaiting)
        await editGame(sync.app, stored, (now) => ({
          ...now,
          nudges: now.nudges?.filter((other) => other.messageId !== messageId),
        }));
    },
  };
}

export const nudges = (stored: StoredMatch, t: Translator, sync: MessageSync): SyncedMessage[] => [
  ...newNudge(stored, t, sync),
  ...(stored.nudges ?? []).map((nudge) => sentNudge(stored, t, sync, nudge)),
];
