/** The only place where a stored match meets the views. They get its public view, and a picker its owner's pick. */
import { type ActiveGame, isMatch, type StoredMatch } from '../../app/matches/active-games.js';
import { shownProof } from '../../app/matches/proof.js';
import { viewOf } from '../../game/match-view.js';
import { seatOf } from '../../game/seat.js';
import type { Message } from '../message.js';
import { duelCard, duelPicker } from './duel.js';
import { partyCard, partyPicker } from './party.js';
import { soloView } from './solo.js';
import { signUpCard } from './tournament.js';

export function cardOf(live: ActiveGame): Message {
  if (!isMatch(live)) return signUpCard(live.tournament);
  const view = viewOf(live.match);
  return view.kind === 'party' ? partyCard(view) : duelCard(view, live.settlement);
}

export function pickerOf(table: StoredMatch, userId: string): Message {
  const { match } = table;
  const view = viewOf(match);
  if (view.kind === 'solo') return soloView(view, shownProof(table));
  const seat = seatOf(match.seats, userId);
  const ownPick = (match.phase !== 'over' && match.picks[seat]) || undefined;
  return view.kind === 'party' ? partyPicker(view, seat, ownPick) : duelPicker(view, seat, ownPick, table.settlement);
}
