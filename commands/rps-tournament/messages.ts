/** The messages that show a tournament. They outlive any token, so all but the card are the bot's own posts. */
import { editGame, type StoredTournament } from '../../src/app/matches/active-games.js';
import { isGone, succeeds } from '../../src/discord/errors.js';
import { syncedCard } from '../../src/discord/message-sync/cards.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import type { Translator } from '../../src/discord/translator.js';
import { gamesInPlay } from '../../src/game/tournament.js';
import { bracketView } from './bracket.js';
import { callView, signUpCard } from './views.js';

/** Discord is thought to allow a channel three edits of old messages in six seconds. */
const BRACKET_GAP_MS = 2000;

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

/** One new message for each round, since edits never ping. The last one is edited to give the ending. */
function call(stored: StoredTournament, t: Translator, { app, routes }: MessageSync): SyncedMessage[] {
  const { call: last, tournament } = stored;
  const { wave, phase } = tournament;
  const render: SyncedMessage['render'] = () => callView(t, tournament);
  if (phase !== 'running') {
    if (!last) return [];
    return [
      {
        id: last.messageId,
        render,
        send: (view) => succeeds(routes.editInChannel(stored, last.messageId, view), isGone),
      },
    ];
  }
  if (last?.wave === wave || gamesInPlay(tournament).length === 0) return [];
  const nonce = `${tournament.id}-${wave}`;
  const send: SyncedMessage['send'] = async (view) => {
    const { id } = await routes.post(stored, view, nonce);
    await editGame(app, stored, (now) => ({ ...now, call: { wave, messageId: id } }));
  };
  return [{ id: nonce, render, send }];
}

export const tournamentMessages = (stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage[] => [
  ...syncedCard(sync, stored, () => signUpCard(t, stored.tournament)),
  ...(stored.tournament.wave > 0 ? [bracket(stored, t, sync), ...call(stored, t, sync)] : []),
];
