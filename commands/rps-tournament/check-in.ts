/** The messages of a tournament that starts by itself. */
import {
  editGame,
  type GameRef,
  isMatch,
  readGame,
  type StoredTournament,
  scheduleCardCheck,
} from '../../src/app/matches/active-games.js';
import { ignoreDamage } from '../../src/app/result.js';
import { stopShutOut, withCheckInPosted } from '../../src/app/tournaments/schedule.js';
import { joinTournament } from '../../src/app/tournaments/tournaments.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { isFinal } from '../../src/discord/errors.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import { editOrGiveUp } from '../../src/discord/message-sync/posts.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  lines,
  mentions,
  notice,
  panel,
  relativeTime,
  row,
  type View,
} from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import { isUnderway } from '../../src/game/tournament.js';
import { endedCard, signUpCard, titleOf } from './views.js';

/** A classic message holds 2,000 characters. */
const MENTIONS_PER_PING = 64;

export const checkIn = defineButton(
  'cup-check-in',
  [snowflake],
  async (interaction, { app, caller, t, messages }, id) => {
    const result = await joinTournament(app, caller, id);
    if (!result.ok) return refuse(interaction, result.reason);
    await reply(
      interaction,
      notice(t('tournament.checkedIn', { time: relativeTime(result.value.tournament.deadline) })),
    );
    return messages.update(result.changed);
  },
);

function checkInView(t: Translator, { tournament }: StoredTournament, users: string[] = []): View {
  const title = titleOf(t, tournament);
  if (tournament.phase !== 'sign-up')
    return isUnderway(tournament) || tournament.wave > 0
      ? notice(t('tournament.checkInOver', { title }))
      : endedCard(t, tournament);
  return panel(
    COLOURS.open,
    lines(t('tournament.checkIn', { title, time: relativeTime(tournament.deadline) }), mentions(users).join(' ')),
    row(button(t('buttons.checkIn'), checkIn.id(tournament.id), 'yes')),
  );
}

/** A post without which it cannot run. If Discord refuses that for good, the tournament stops. */
const needed = (
  stored: StoredTournament,
  sync: MessageSync,
  id: string,
  render: () => View,
  post: SyncedMessage['send'],
): SyncedMessage => ({
  id,
  isNew: true,
  render,
  send: (view) =>
    post(view).catch(async (error: unknown) => {
      if (!isFinal(error)) throw error;
      const stopped = await stopShutOut(sync.app, stored);
      if (stopped.ok) sync.update(stopped.changed);
    }),
});

/** Next week's sign-up has no command to answer, and a card that was deleted would leave nothing to press for days. */
function newCard(stored: StoredTournament, sync: MessageSync): SyncedMessage {
  const nonce = `c${stored.tournament.id}${stored.revision}`.slice(-25);
  return needed(
    stored,
    sync,
    `card of ${stored.tournament.id}`,
    () => signUpCard(stored),
    async (view) => {
      const { id: messageId } = await sync.routes.post(stored, view, nonce);
      sync.shown.note(messageId, view);
      const saved = await editGame(sync.app, stored, (now) => ({ ...now, card: { messageId, viaChannel: true } }));
      if (saved) sync.update([saved]);
    },
  );
}

/** Taking a deleted card off the record has it posted again. */
export async function checkCard(sync: MessageSync, ref: GameRef): Promise<void> {
  const { app, routes } = sync;
  const stored = await readGame(app, ref).catch(ignoreDamage);
  if (!stored || isMatch(stored) || stored.tournament.phase !== 'sign-up') return;
  await app.store.transaction(ref.place, async (tx) => scheduleCardCheck(tx, app, stored));
  const { card } = stored;
  if (!card || !(await routes.isDeleted(stored, card.messageId))) return;
  const saved = await editGame(app, stored, (now) =>
    now.card?.messageId === card.messageId ? { ...now, card: undefined } : undefined,
  );
  if (saved) sync.updateInBackground([saved]);
}

function newPings(stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage {
  const { id, entrants } = stored.tournament;
  const users = entrants.flatMap((seat) => (seat.kind === 'person' ? seat.id : []));
  const expected = withCheckInPosted(stored, [], sync.app.clock.now());
  return needed(
    stored,
    sync,
    `check-in of ${id}`,
    () => checkInView(t, expected),
    async (view) => {
      const messageIds: string[] = [];
      for (const [part, ping] of chunks(users, MENTIONS_PER_PING).entries())
        messageIds.push(
          (await sync.routes.post(stored, { ...checkInView(t, expected, ping), ping }, `i${id}-${part}`)).id,
        );
      // Their mentions stay until there is something new to say.
      for (const messageId of messageIds) sync.shown.note(messageId, view);
      const saved = await editGame(sync.app, stored, (now) => withCheckInPosted(now, messageIds, sync.app.clock.now()));
      if (saved) sync.update([saved]);
    },
  );
}

export function scheduleMessages(stored: StoredTournament, t: Translator, sync: MessageSync): SyncedMessage[] {
  const { tournament, checkIn: state, card, canPost } = stored;
  const isOpen = tournament.phase === 'sign-up' && tournament.startsAt !== undefined;
  return [
    ...(isOpen && canPost && !card ? [newCard(stored, sync)] : []),
    ...(isOpen && state?.isDue ? [newPings(stored, t, sync)] : []),
    ...(state?.messageIds ?? []).map((messageId) => ({
      id: messageId,
      render: () => checkInView(t, stored),
      send: (view: View) => editOrGiveUp(sync, stored, { messageId }, view),
    })),
  ];
}
