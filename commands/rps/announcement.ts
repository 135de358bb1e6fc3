/** An ending that someone must hear of gets a new message, since an edit pings nobody. */
import { editGame, type StoredMatch } from '../../src/app/matches/active-games.js';
import { isThere } from '../../src/app/matches/turns.js';
import type { MessageSync, SyncedMessage } from '../../src/discord/message-sync/message-sync.js';
import { isLive, NoWayToPost, postBesideGame } from '../../src/discord/message-sync/posts.js';
import type { Translator } from '../../src/discord/translator.js';
import { mentions, notice, type View, withNote } from '../../src/discord/ui/view.js';
import { loserText } from '../rps-party/views.js';
import { cardOf } from './card.js';

function announcementView(t: Translator, stored: StoredMatch, now: number): View {
  const { match } = stored;
  const isLoser = (seat: number): boolean => match.phase === 'over' && !match.leaders.includes(seat);
  const gaveUp = (seat: number): boolean =>
    !!match.drops?.some((drop) => drop.seat === seat && drop.reason === 'forfeit');
  const ping = match.seats.flatMap((seat, number) =>
    seat.kind === 'person' && (match.find ? isLoser(number) : !isThere(stored, seat.id, now) && !gaveUp(number))
      ? seat.id
      : [],
  );
  if (ping.length === 0) return cardOf(stored);
  const names = t.list(mentions(ping));
  return {
    ...(match.find ? notice(loserText(t, match, names, ping.length)) : withNote(cardOf(stored), names)),
    ping,
  };
}

export const announcement = (stored: StoredMatch, t: Translator, sync: MessageSync): SyncedMessage => ({
  id: `ending of ${stored.match.id}`,
  isNew: true,
  render: () => announcementView(t, stored, sync.app.clock.now()),
  async send(view) {
    // With no way to post, the next click on any of its messages shows the ending.
    const isOnCard = !view.ping && (stored.card?.viaChannel || isLive(sync, stored.card?.route));
    if (!isOnCard)
      await postBesideGame(sync, stored, view, 'ending').catch((error: unknown) => {
        if (!(error instanceof NoWayToPost)) throw error;
      });
    const saved = await editGame(sync.app, stored, (now) => ({ ...now, isEndingDue: false }));
    if (saved) sync.update([saved]);
  },
});
