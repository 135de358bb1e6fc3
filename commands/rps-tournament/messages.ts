/** The messages that show a tournament. They outlive any token, so all but the card are the bot's own posts. */

import { editGame, type StoredTournament } from '../../src/app/matches/active-games.js';
import { callParts, noteCall } from '../../src/app/tournaments/calls.js';
import { isFinal, isGone, succeeds } from '../../src/discord/errors.js';
import { syncedCard } from '../../src/discord/message-sync/cards.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import { editOrGiveUp } from '../../src/discord/message-sync/posts.js';
import type { Translator } from '../../src/discord/translator.js';
import type { View } from '../../src/discord/ui/view.js';
import { bracketView, endingView } from './bracket.js';
import { callView, pastCallView, usersCalled } from './call.js';
import { scheduleMessages } from './check-in.js';
import { endedCard, signUpCard } from './views.js';

/** Discord allows a channel about five edits in five seconds, and is thought to allow three in six of old messages. */
const BRACKET_GAP_MS = 2000;
const SPECTATOR_GAP_MS = 3000;

/** If someone has deleted it, it is posted again. */
function bracket(stored: StoredTournament, t: Translator, { app, routes }: MessageSync): SyncedMessage {
  const { bracketMessageId: oldId, tournament } = stored;
  return {
    id: oldId ?? `bracket of ${tournament.id}`,
    gapMs: BRACKET_GAP_MS,
    render: () => bracketView(t, tournament, stored.canAttach),
    async send(view) {
      if (oldId && (await succeeds(routes.editInChannel(stored, oldId, view), isGone))) return;
      const { id } = await routes.post(stored, view, `b${oldId ?? tournament.id}`);
      await editGame(app, stored, (now) => ({ ...now, bracketMessageId: id }));
    },
  };
}

/** Each round needs a new message, since edits never ping. Until it is posted, nobody's clock runs. */
function newCalls(stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage[] {
  const { tournament, calls, calledWave } = stored;
  const { id, wave, phase } = tournament;
  if (phase !== 'running' || calledWave >= wave) return [];
  return callParts(tournament, wave).flatMap((games, part): SyncedMessage[] => {
    if (calls.some((call) => call.wave === wave && call.part === part)) return [];
    const nonce = `${id}-${wave}-${part}`;
    const send = async (view: View): Promise<void> => {
      const posted = await sync.routes
        .post(stored, { ...view, ping: usersCalled(tournament, games) }, nonce)
        .catch(async (error: unknown) => {
          const saved = await editGame(sync.app, stored, (now) =>
            now.isCallStuck ? undefined : { ...now, isCallStuck: true },
          );
          if (saved) sync.update([saved]);
          throw error;
        });
      sync.shown.note(posted.id, view);
      const noted = await noteCall(sync.app, stored, { wave, part, messageId: posted.id });
      if (noted.ok) sync.update(noted.changed);
    };
    return [{ id: nonce, isNew: true, render: () => callView(t, tournament, games), send }];
  });
}

/** A call keeps its countdown right. It loses its buttons when its round is over or called off. */
function postedCall(
  stored: StoredTournament,
  t: Translator,
  sync: MessageSync,
  call: StoredTournament['calls'][number],
): SyncedMessage {
  const { tournament } = stored;
  const games = callParts(tournament, call.wave)[call.part] ?? [];
  const isLast = tournament.phase === 'cancelled' && call === stored.calls.at(-1);
  const isPast = !isLast && (call.wave < tournament.wave || tournament.phase !== 'running');
  return {
    id: call.messageId,
    gapMs: !isLast && !isPast && games.some(({ latest }) => latest) ? SPECTATOR_GAP_MS : undefined,
    render: () => (isLast ? endedCard(t, tournament) : (isPast ? pastCallView : callView)(t, tournament, games)),
    async send(view) {
      await editOrGiveUp(sync, stored, call, view);
      if (isPast)
        await editGame(sync.app, stored, (now) => ({
          ...now,
          calls: now.calls.filter(({ messageId }) => messageId !== call.messageId),
        }));
    },
  };
}

/** Where the bot may no longer post, the bracket and the card still give the ending. */
function ending(stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage {
  const nonce = `e${stored.tournament.id}`;
  return {
    id: nonce,
    isNew: true,
    render: () => endingView(t, stored.tournament, stored.canAttach),
    async send(view) {
      await succeeds(sync.routes.post(stored, view, nonce), isFinal);
      const saved = await editGame(sync.app, stored, (now) => ({ ...now, isEndingDue: false }));
      if (saved) sync.update([saved]);
    },
  };
}

export const tournamentMessages = (stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage[] => [
  ...syncedCard(sync, stored, () => signUpCard(stored)),
  ...scheduleMessages(stored, t, sync),
  ...(stored.tournament.wave > 0 ? [bracket(stored, t, sync)] : []),
  ...newCalls(stored, t, sync),
  ...stored.calls.map((call) => postedCall(stored, t, sync, call)),
  ...(stored.isEndingDue ? [ending(stored, t, sync)] : []),
];
