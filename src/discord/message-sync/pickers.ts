/** Players' private pickers, as messages for `MessageSync`. */

import { editGame, type MessageToken, type StoredMatch } from '../../app/matches/active-games.js';
import { dueUsers, PICKER_LATE_MS, withTold, withUnreached } from '../../app/matches/turns.js';
import { isFinal, succeeds } from '../errors.js';
import { type Translator, translatorFor } from '../translator.js';
import type { View } from '../ui/view.js';
import type { MessageSync, SyncedMessage } from './message-sync.js';
import { editOrGiveUp, isLive } from './posts.js';

async function reachPicker(sync: MessageSync, stored: StoredMatch, userId: string, view: View): Promise<boolean> {
  const newest = stored.pickers[userId];
  for (const token of [newest, newest?.previous]) {
    if (isLive(sync, token) && (await succeeds(sync.routes.editByToken(stored, token, view), isFinal))) return true;
  }
  return false;
}

/** A player whose picker cannot show their turn is pinged instead, and their clock waits for one or the other. */
async function editPicker(sync: MessageSync, stored: StoredMatch, userId: string, view: View): Promise<void> {
  const { app } = sync;
  const note = async (change: (latest: StoredMatch) => StoredMatch): Promise<void> => {
    const saved = await editGame(app, stored, (latest) => {
      const next = change(latest);
      return next === latest ? undefined : next;
    });
    if (saved) sync.update([saved]);
  };
  const isThisTurn = (latest: StoredMatch): boolean =>
    latest.match.rounds.length === stored.match.rounds.length && dueUsers(stored).includes(userId);
  const noteUnreached = (): Promise<void> =>
    note((latest) => (isThisTurn(latest) ? withUnreached(latest, [userId]) : latest));

  let noting: Promise<void> | undefined;
  const cancel = app.clock.after(PICKER_LATE_MS, () => {
    // If this fails the store is down, and then no clock runs anyway.
    noting = noteUnreached().catch(() => {});
  });
  let isReached: boolean;
  try {
    isReached = await reachPicker(sync, stored, userId, view).finally(cancel);
  } catch (error) {
    await noteUnreached();
    throw error;
  }
  if (!isReached) {
    const dead = stored.pickers[userId]?.token;
    return note(({ pickers: { [userId]: picker, ...pickers }, ...rest }) =>
      picker && picker.token !== dead
        ? { ...rest, pickers: { ...pickers, [userId]: picker } }
        : withUnreached({ ...rest, pickers }, [userId]),
    );
  }
  if (!noting && stored.toTell?.[userId] !== 'unreached') return;
  await noting;
  await note((latest) =>
    isThisTurn(latest) && latest.toTell?.[userId] === 'unreached'
      ? withTold(latest, [userId], app.clock.now())
      : latest,
  );
}

/** A duel's start only adds a countdown to the challenger's picker. That waits, since a pick may make it needless. */
function clockCanWaitUntil({ match, countedFrom = 0, toTell = {} }: StoredMatch): number | undefined {
  const hasJustStarted = match.kind === 'duel' && match.phase === 'playing' && match.rounds.length === 0;
  const canWait = hasJustStarted && !match.pace && match.pickMs >= 60_000 && Object.keys(toTell).length === 0;
  return canWait ? countedFrom + PICKER_LATE_MS : undefined;
}

export const syncedPickers = (
  sync: MessageSync,
  stored: StoredMatch,
  render: (t: Translator, userId: string) => View,
): SyncedMessage[] =>
  Object.entries(stored.pickers)
    .filter(([, token]) => isLive(sync, token))
    .map(([userId, { messageId, language }]) => ({
      id: messageId,
      notBefore: dueUsers(stored).includes(userId) ? clockCanWaitUntil(stored) : undefined,
      render: () => render(translatorFor(language), userId),
      send: (view) => editPicker(sync, stored, userId, view),
    }));

/** Pickers that newer ones have replaced get one last edit. */
export const oldPickers = (sync: MessageSync, stored: StoredMatch, render: (t: Translator) => View): SyncedMessage[] =>
  (stored.oldPickers ?? []).map((token) => ({
    id: token.messageId,
    render: () => render(translatorFor(token.language)),
    async send(view) {
      await editOrGiveUp(sync, stored, { messageId: token.messageId, token }, view);
      const isOther = ({ messageId }: MessageToken): boolean => messageId !== token.messageId;
      await editGame(sync.app, stored, (latest) => ({ ...latest, oldPickers: latest.oldPickers?.filter(isOther) }));
    },
  }));
