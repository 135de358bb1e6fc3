import { modeRules } from '../../game/match/modes.js';
import { isUser, type Person, seatOf } from '../../game/match/seat.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { isUnderway } from '../../game/tournament/tournament.js';
import { playingKey, restrictionIndexKey, restrictionKey, secretKey } from '../../store/keys.js';
import { asDamaged } from '../../store/store.js';
import {
  type Change,
  changeGames,
  type GameTransaction,
  gameKey,
  isMatch,
  type StoredMatch,
} from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { applyAction } from '../matches/play.js';
import { cancelEnd, lift, markBanned, setRestriction } from '../records/restrict.js';
import { hashOf, type Restriction } from '../records/restrictions.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { leaveRoyalesHere } from '../royales/leave.js';
import { secretFor } from '../secrets.js';
import { withdraw } from '../tournaments/entrants.js';
import { callOffAndTell } from '../tournaments/tournaments.js';

export const MAX_BAN_DAYS = 3650;

async function removeFromMatch(tx: GameTransaction, stored: StoredMatch, person: Person): Promise<void> {
  const { mode, seats, phase } = stored.match;
  const { onBan } = modeRules(mode);
  if (onBan === 'call-off') await applyAction(tx, stored, { type: 'call-off' });
  if (onBan === 'remove-player' && seatOf(seats, person.id) >= 0)
    await applyAction(tx, stored, { type: phase === 'waiting' ? 'leave' : 'forfeit', by: person });
}

/** Tournaments come first, as they end their own matches. */
export async function callOffGames(tx: GameTransaction, person: Person, adminId: string): Promise<void> {
  for (const id of (await tx.list(playingKey.under(person.id, tx.place))).reverse()) {
    const game = await tx.get(gameKey({ place: tx.place, id })).catch(ignoreDamage);
    if (!game) continue;
    if (isMatch(game)) await removeFromMatch(tx, game, person);
    else if (game.tournament.phase === 'sign-up' && isUser(game.tournament.host, person.id))
      await callOffAndTell(tx, game, person.id);
    else if (isUnderway(game.tournament)) await withdraw(tx, game, person.id, adminId);
  }
}

/** With no `days`, it lasts until it is lifted. Banning again replaces the end date. */
export async function ban(
  app: App,
  { place, person: admin }: Caller,
  person: Person,
  days?: number,
): Promise<Change<Restriction>> {
  const hash = hashOf(await secretFor(app.store, 'hashes'), person.id);
  return changeGames(app, place, async (tx) => {
    const restriction = { person, until: days && tx.now + days * DAY_MS };
    await setRestriction(tx, app.jobs, place, hash, 'ban', restriction);
    await callOffGames(tx, person, admin.id);
    await leaveRoyalesHere(tx, person.id);
    await markBanned(tx, place, person.id, true);
    return ok(restriction);
  });
}

/** A damaged ban is lifted too. */
export const unban = ({ store, jobs }: App, place: string, userId: string): Promise<Result<void>> =>
  store.transaction(place, async (tx) => {
    const secret = await tx.get(secretKey('hashes'));
    const hash = secret && hashOf(secret, userId);
    if (!hash || !(await tx.get(restrictionKey(hash, place, 'ban')).catch(asDamaged))) return refused('not-banned');
    await cancelEnd(tx, jobs, place, hash, 'ban');
    return ok(await lift(tx, place, hash, 'ban', userId));
  });

/** Those that end soonest come first. */
export async function bansIn({ store }: App, place: string): Promise<Restriction[]> {
  const restrictions = await store.getMany(
    (await store.list(restrictionIndexKey.under(place, 'ban'))).map((hash) => restrictionKey(hash, place, 'ban')),
  );
  const endOf = ({ until = Number.MAX_SAFE_INTEGER }: Restriction): number => until;
  return restrictions.filter((restriction) => restriction !== undefined).sort((a, b) => endOf(a) - endOf(b));
}
