/** Matches and tournaments that are in play, or have only just ended. Every change to one goes through `saveGame`. */

import { z } from 'zod';
import { DAY_MS, utcDay } from '../../game/calendar.js';
import type { Refused } from '../../game/result.js';
import { CHECK_IN_MS, hasCheckIn } from '../../game/tournament.js';
import { matchKey, openedKey, playingKey, tournamentKey } from '../../store/keys.js';
import type { StoredMatch, StoredTournament } from '../../store/records.js';
import { getIfSound, type Key, type Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import type { Job } from '../jobs/scheduler.js';
import { ok, type Refusal, type Result } from '../result.js';
import { reminderTime } from './slow-turns.js';
import { isClockStopped, usersToPing } from './turns.js';

export type {
  Card,
  MessageToken,
  RatingChange,
  Settlement,
  StoredMatch,
  StoredTournament,
} from '../../store/records.js';
export type ActiveGame = StoredMatch | StoredTournament;

/** How long an ended game's record stays, so that its last messages can be drawn even across a quick restart. */
export const LINGER_MS = 30_000;
/** Saves within one stretch of this length share a redraw job. */
const REDRAW_EVERY_MS = 30_000;
/** How long we try to ping a player, and to post a round's call, before the game is called off. */
const PING_FOR_MS = 60 * 60_000;
const CALL_FOR_MS = 24 * 60 * 60_000;
const HANDLED_KEPT = 8;

/** Names a game. The `id` is `table/` and a match's id, or `venue/` and a tournament's, as in the store's keys. */
export interface GameRef {
  place: string;
  id: string;
}

export const isMatch = (game: ActiveGame): game is StoredMatch => 'match' in game;

/** `table` and `venue` are the store's prefixes for a match and a tournament. */
export const refOf = (game: ActiveGame): GameRef => ({
  place: game.place,
  id: isMatch(game) ? `table/${game.match.id}` : `venue/${game.tournament.id}`,
});

const partsOf = (ref: GameRef): [kind: 'table' | 'venue', id: string] => ref.id.split('/') as ['table', string];

export function gameKey(ref: GameRef): Key<ActiveGame> {
  const [kind, id] = partsOf(ref);
  return (kind === 'table' ? matchKey : tournamentKey)(ref.place, id);
}

export const userGameKey = (userId: string, ref: GameRef): Key<true> => playingKey(userId, ref.place, ...partsOf(ref));

export const readGame = (app: App, ref: GameRef): Promise<ActiveGame | undefined> => app.store.get(gameKey(ref));

const revisionOnly = z.object({ revision: z.number() });

/** The stored game, if it has been saved since this copy was. Mostly it has not, so only its revision is parsed. */
export async function readIfNewer(app: App, game: ActiveGame): Promise<ActiveGame | undefined> {
  const key = gameKey(refOf(game));
  const stored = await app.store.get({ ...key, schema: revisionOnly });
  return stored && stored.revision > game.revision ? app.store.get(key) : undefined;
}

export const readMatch = (app: App, place: string, matchId: string): Promise<StoredMatch | undefined> =>
  app.store.get(matchKey(place, matchId));

export interface GameTransaction extends Transaction {
  app: App;
  place: string;
  now: number;
  /** By id, the games that have been saved. */
  changed: Map<string, ActiveGame>;
}

/** A result, with every game that changed on the way. Their messages now need updating. */
export type Change<T> = { ok: true; value: T; changed: ActiveGame[] } | Refused<Refusal>;

/** One transaction on a place's games. */
export function changeGames<T>(
  app: App,
  place: string,
  work: (tx: GameTransaction) => Promise<Result<T>>,
  willRead?: Key<unknown>[],
): Promise<Change<T>> {
  return app.store.transaction(
    place,
    async (tx) => {
      const changed = new Map<string, ActiveGame>();
      const result = await work({ app, place, now: app.clock.now(), changed, ...tx });
      return result.ok ? { ok: true, value: result.value, changed: [...changed.values()] } : result;
    },
    willRead,
  );
}

function nextJobFor(game: ActiveGame): ActiveGame['nextJob'] {
  if (game.clearAt !== undefined) return { kind: 'clean-up', dueAt: game.clearAt };
  if (isMatch(game)) {
    if (game.match.phase === 'over') return null;
    const { deadline } = game.match;
    if (!isClockStopped(game)) return { kind: 'match-deadline', dueAt: reminderTime(game) ?? deadline };
    // A game that waits for its round's call ends when its tournament gives up.
    return { kind: 'match-deadline', dueAt: deadline + (usersToPing(game).length > 0 ? PING_FOR_MS : 2 * CALL_FOR_MS) };
  }
  const { phase, deadline, wave, pickMs } = game.tournament;
  if (phase === 'sign-up') {
    const opensCheckIn = hasCheckIn(game.tournament) && !game.checkIn;
    const dueAt = opensCheckIn ? deadline - CHECK_IN_MS : game.checkIn?.isDue ? deadline + PING_FOR_MS : deadline;
    return { kind: 'tournament-deadline', dueAt };
  }
  return game.calledWave < wave ? { kind: 'tournament-deadline', dueAt: deadline - pickMs + CALL_FOR_MS } : null;
}

const jobFor = ({ place, id }: GameRef, { kind, dueAt }: Pick<Job, 'kind' | 'dueAt'>): Job => ({
  kind,
  place,
  id,
  dueAt,
});

/** Everyone whose id is in the record. */
function usersIn(game: ActiveGame): string[] {
  const seats = isMatch(game)
    ? [...game.match.seats, game.match.invited]
    : [game.tournament.host, ...game.tournament.entrants];
  const users = seats.map((seat) => (seat?.kind === 'person' ? seat.id : undefined));
  if (isMatch(game)) users.push(game.opener, game.titleBy, ...Object.keys(game.pickers));
  return [...new Set(users)].filter((user) => user !== undefined);
}

/** Keeps a game's job, and its users' keys, in step with its record. */
function updateIndexes(tx: GameTransaction, old: ActiveGame, next: Pick<ActiveGame, 'nextJob' | 'users'>): void {
  const ref = refOf(old);
  if (old.nextJob?.kind !== next.nextJob?.kind || old.nextJob?.dueAt !== next.nextJob?.dueAt) {
    if (old.nextJob) tx.app.jobs.cancel(tx, jobFor(ref, old.nextJob));
    if (next.nextJob) tx.app.jobs.schedule(tx, jobFor(ref, next.nextJob));
  }
  for (const user of old.users) if (!next.users.includes(user)) tx.delete(userGameKey(user, ref));
  for (const user of next.users) if (!old.users.includes(user)) tx.set(userGameKey(user, ref), true);
}

/** We do not hear of a deletion, so a sign-up that is open for days has its card looked for each midnight. */
export function scheduleCardCheck(tx: Transaction, { jobs, clock }: App, stored: StoredTournament): void {
  const { phase, startsAt = 0 } = stored.tournament;
  const dueAt = (utcDay(clock.now()) + 1) * DAY_MS;
  if (phase === 'sign-up' && dueAt < startsAt) jobs.schedule(tx, { ...refOf(stored), kind: 'check-card', dueAt });
}

export function saveGame<T extends ActiveGame>(tx: GameTransaction, game: T, needsRedraw = true): T {
  const saved = { ...game, revision: game.revision + 1, nextJob: nextJobFor(game), users: usersIn(game) };
  const ref = refOf(saved);
  tx.set(gameKey(ref), saved);
  updateIndexes(tx, game, saved);
  // If we crash before the messages show this change, the job draws them.
  const dueAt = Math.ceil(tx.now / REDRAW_EVERY_MS) * REDRAW_EVERY_MS + 5000;
  if (needsRedraw) tx.app.jobs.schedule(tx, jobFor(ref, { kind: 'redraw', dueAt }));
  if (isMatch(saved) && saved.pingAfter && saved.pingAfter > tx.now)
    tx.app.jobs.schedule(tx, jobFor(ref, { kind: 'redraw', dueAt: saved.pingAfter }));
  if (!isMatch(game)) scheduleCardCheck(tx, tx.app, game);
  tx.changed.set(ref.id, saved);
  return saved;
}

/** Notes something about a game's messages, if it is still there. `change` returns undefined to leave it alone. */
export async function editGame<T extends ActiveGame>(
  app: App,
  game: T,
  change: (stored: T) => T | undefined,
): Promise<T | undefined> {
  const key = gameKey(refOf(game));
  const result = await changeGames(
    app,
    game.place,
    async (tx) => {
      const stored = (await tx.get(key)) as T | undefined;
      if (!stored) return ok(undefined);
      const changed = change(stored);
      return ok(
        changed && saveGame(tx, changed, isMatch(changed) && isMatch(stored) && changed.match !== stored.match),
      );
    },
    [key],
  );
  return result.ok ? result.value : undefined;
}

/** Removes a game's record and whatever points to it, and returns what it was. */
export async function deleteGame(
  app: App,
  ref: GameRef,
  onlyIf = (_game: ActiveGame): boolean => true,
): Promise<ActiveGame | undefined> {
  const result = await changeGames(app, ref.place, async (tx) => {
    const game = await tx.get(gameKey(ref));
    if (!game || !onlyIf(game)) return ok(undefined);
    tx.delete(gameKey(ref));
    updateIndexes(tx, game, { nextJob: null, users: [] });
    if (isMatch(game) && game.opener !== undefined) {
      const key = openedKey(game.opener, game.place);
      const rest = (await getIfSound(tx, key))?.filter((id) => id !== game.match.id) ?? [];
      if (rest.length > 0) tx.set(key, rest);
      else tx.delete(key);
    }
    return ok(game);
  });
  return result.ok ? result.value : undefined;
}

/** The fields that every new game starts with. */
export const newGame = ({
  place,
  channelId,
  language,
}: Pick<Caller, 'place' | 'channelId' | 'language'>): Pick<
  StoredMatch,
  'place' | 'channelId' | 'language' | 'revision' | 'handled' | 'nextJob' | 'users'
> => ({
  place,
  channelId,
  language,
  revision: 0,
  handled: [],
  nextJob: null,
  users: [],
});

export const wasHandled = (game: ActiveGame, caller: Caller): boolean => game.handled.includes(caller.requestId);

export const withHandled = <T extends ActiveGame>(game: T, caller: Caller): T => ({
  ...game,
  handled: [...game.handled, caller.requestId].slice(-HANDLED_KEPT),
});
