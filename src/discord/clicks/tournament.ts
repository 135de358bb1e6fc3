import { nameOf, type StoredTournament, venueName } from '../../app/matches/active-games.js';
import type { Refusal } from '../../app/refusal.js';
import {
  cancelTournament,
  dueMatch,
  joinTournament,
  leaveTournament,
  removeEntrant,
  startTournament,
  venueFor,
  whyNotStart,
} from '../../app/tournaments/tournaments.js';
import { answer } from '../answer.js';
import { words } from '../catalogue/index.js';
import { isFinal } from '../errors.js';
import { controlId } from '../ids.js';
import { notice } from '../message.js';
import { present } from '../present.js';
import { type Click, type ClickHandlers, type Handled, whyNotPost } from '../request.js';
import { confirmView } from '../views/confirm.js';

const onCard =
  (change: (app: Click['app'], caller: Click['caller'], id: string) => Promise<StoredTournament | Refusal>) =>
  (click: Click, id: string): Handled =>
    present(click, venueName(click.caller.place, id), { card: 'clicked' }, () => change(click.app, click.caller, id));

/** Permissions can say that the bot may post where it cannot, so only a post that succeeds lets a tournament start. */
async function start(click: Click, id: string): Handled {
  const { app, api, caller } = click;
  const venue = await venueFor(app, caller, id, 'organiser');
  if (typeof venue === 'string') return venue;
  const objection = whyNotStart(caller, venue) ?? whyNotPost(click);
  if (objection) return objection;
  const posted = await api
    .post(venue.channelId, await api.prepare(notice(words.tournament.drawing)), `b${id}`)
    .catch((error: unknown) => {
      if (!isFinal(error)) throw error;
    });
  if (!posted) return click.isInThread ? 'post-refused-in-thread' : 'post-refused';
  const refusal = await onCard((...given) => startTournament(...given, posted.id))(click, id);
  // After a double press, the same message is the bracket of the press that won.
  if (refusal && refusal !== 'already-started') await api.deleteInChannel(venue.channelId, posted.id);
  return refusal;
}

export const tournamentClicks = {
  'cup-join': onCard(joinTournament),
  'cup-leave': onCard(leaveTournament),
  'cup-start': start,
  'cup-cancel': onCard(cancelTournament),

  async 'cup-remove'(click, id) {
    const userId = (click.interaction.isUserSelectMenu() && click.interaction.values[0]) || '';
    const venue = await removeEntrant(click.app, click.caller, id, userId);
    return answer(click, venue === 'not-entered' ? 'they-are-not-entered' : venue, () =>
      notice(words.tournament.removed),
    );
  },

  async 'cup-play'(click, id) {
    const venue = await venueFor(click.app, click.caller, id, 'entrant');
    if (typeof venue === 'string') return venue;
    click.painter.doubt(venue, 'bracket');
    const table = await dueMatch(click.app, click.caller, venue);
    return typeof table === 'string' ? table : present(click, nameOf(table), { picker: 'new' }, async () => table);
  },

  async 'cup-ask'(click, id, action) {
    const venue = await venueFor(click.app, click.caller, id, action === 'leave' ? 'entrant' : 'organiser');
    return answer(click, venue, () => confirmView(words.tournament.ask[action], controlId('cup-confirm', id, action)));
  },

  async 'cup-confirm'(click, id, action) {
    const venue = await (action === 'leave' ? leaveTournament : cancelTournament)(click.app, click.caller, id, true);
    return answer(click, venue, () => notice(words.tournament.done[action]), 'update');
  },
} satisfies Partial<ClickHandlers>;
