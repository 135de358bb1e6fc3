import { nameOf, type Venue, venueName } from '../../app/live.js';
import type { Refusal } from '../../app/refusal.js';
import {
  cancelTournament,
  dueMatch,
  joinTournament,
  leaveTournament,
  removeEntrant,
  startTournament,
  venueFor,
} from '../../app/tournaments.js';
import { answer } from '../answer.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { notice } from '../message.js';
import { present } from '../present.js';
import { type Click, type ClickHandlers, type Handled, whyNotPost } from '../request.js';
import { confirmView } from '../views/confirm.js';

const onCard =
  (change: (app: Click['app'], caller: Click['caller'], id: string) => Promise<Venue | Refusal>) =>
  (click: Click, id: string): Handled =>
    present(click, venueName(click.caller.place, id), { card: 'clicked' }, () => change(click.app, click.caller, id));

export const tournamentClicks = {
  'cup-join': onCard(joinTournament),
  'cup-leave': onCard(leaveTournament),
  'cup-start': async (click, id) => whyNotPost(click) ?? onCard(startTournament)(click, id),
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
