/** The ping that tells a player that it is their pick, when their picker alone would not. */
import { editGame, type StoredMatch } from '../../src/app/matches/active-games.js';
import { dueUsers, usersToPing, withTold } from '../../src/app/matches/turns.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import { editOrGiveUp, postBesideGame } from '../../src/discord/message-sync/posts.js';
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  lines,
  notice,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import { titleOf } from '../rps-party/views.js';
import { nameOf } from './names.js';
import { resume } from './resume.js';

type Nudge = NonNullable<StoredMatch['nudges']>[number];

const mentions = (t: Translator, users: string[]): string => t.list(users.map((user) => `<@${user}>`));

function nudgeView(t: Translator, { match }: StoredMatch, users: string[]): View {
  const [first = '', second = ''] = match.seats.map((seat) => nameOf(t, seat));
  const game = match.kind === 'party' ? titleOf(t, match) : t('versus', { first, second });
  const text = t('match.nudge', { names: mentions(t, users), game });
  if (match.phase === 'over') return notice(text);
  const due = small(t('match.due', { time: relativeTime(match.deadline) }));
  return panel(COLOURS.open, lines(text, due), row(button(t('buttons.pick'), resume.id(match.id), 'main')));
}

function newNudge(stored: StoredMatch, t: Translator, sync: MessageSync): SyncedMessage[] {
  const { app } = sync;
  const users = usersToPing(stored);
  if (users.length === 0 || app.clock.now() < (stored.pingAfter ?? 0)) return [];
  const round = stored.match.rounds.length;
  const send = async (view: View): Promise<void> => {
    const posted = await postBesideGame(sync, stored, { ...view, ping: users }, `${round} ${users}`);
    sync.shown.note(posted.messageId, view);
    const saved = await editGame(app, stored, (now) => {
      const others = now.nudges?.filter(({ messageId }) => messageId !== posted.messageId) ?? [];
      return { ...withTold(now, users, app.clock.now()), nudges: [...others, { ...posted, round, users }] };
    });
    if (saved) sync.update([saved]);
  };
  const render = (): View => nudgeView(t, withTold(stored, users, app.clock.now()), users);
  return [{ id: `nudge for ${stored.match.id}`, isNew: true, render, send }];
}

/** Its countdown follows the match. Once it has been answered, it loses that and its button. */
function sentNudge(stored: StoredMatch, t: Translator, sync: MessageSync, nudge: Nudge): SyncedMessage {
  const { messageId, round, users } = nudge;
  const isWaiting = round === stored.match.rounds.length && dueUsers(stored).some((user) => users.includes(user));
  return {
    id: messageId,
    render: () =>
      isWaiting ? nudgeView(t, stored, users) : notice(t('match.nudgeOver', { names: mentions(t, users) })),
    async send(view) {
      await editOrGiveUp(sync, stored, nudge, view);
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
