/** Matches and tournaments that are in play, or have only just ended. Every change to one goes through `saveGame`. */

import { z } from 'zod';
import { userIds } from '../../game/match/seat.js';
import type { Refused } from '../../game/result.js';
import { GAME_PREFIXES, type Job, matchKey, playingKey, tournamentKey } from '../../store/keys.js';
import type { StoredMatch, StoredTournament } from '../../store/records.js';
import type { Key, Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import type { Ref } from '../discord.js';
import { ok, type Refusal, type Result } from '../result.js';
import { nextWake } from './next-wake.js';
import { forgetOpened } from './opened.js';

export type { Delivery, MessageToken, PublicMessage, SentPost } from '../../store/delivery-records.js';
export type {
  Ping,
  RatingChange,
  Settlement,
  StoredMatch,
  StoredTournament,
} from '../../store/records.js';
export type ActiveGame = StoredMatch | StoredTournament;

/** How long an ended game's record stays, so that its last messages can be drawn even across a quick restart. */
export const LINGER_MS = 30_000;
/** How long we try to show a game's ending. The privacy policy states it. */
export const ENDING_MS = 2 * 60 * 60_000;
/**
 * If we crash before the messages show a change, the game's job draws them after this long. It is no longer than the
 * shortest wait for a ping, so that a new turn seldom has to move the job.
 */
const REDRAW_AFTER_MS = 20_000;
const HANDLED_KEPT = 8;
/** The name of a game's one job, which `src/app/wake.ts` runs. */
export const WAKE_JOB = 'wake';

/** A change to a game's `delivery`, which a use case saves for `src/discord/delivery` without looking inside. */
export type DeliveryChange = (game: ActiveGame) => ActiveGame['delivery'];

export const withDelivery = <T extends ActiveGame>(game: T, remember: DeliveryChange | undefined): T =>
  remember ? { ...game, delivery: remember(game) } : game;

export const isMatch = (game: ActiveGame): game is StoredMatch => 'match' in game;

export const matchRef = (place: string, id: string): Ref => ({ place, id: `${GAME_PREFIXES.match}/${id}` });

export const tournamentRef = (place: string, id: string): Ref => ({ place, id: `${GAME_PREFIXES.tournament}/${id}` });

export const refOf = (game: ActiveGame): Ref =>
  isMatch(game) ? matchRef(game.place, game.match.id) : tournamentRef(game.place, game.tournament.id);

/** Undefined unless it names a match. */
export function matchIdIn({ id }: Ref): string | undefined {
  const [prefix, matchId] = id.split('/');
  return prefix === GAME_PREFIXES.match ? matchId : undefined;
}

export const isGameRef = ({ id }: Ref): boolean =>
  Object.values(GAME_PREFIXES).some((prefix) => id.startsWith(`${prefix}/`));

export function gameKey({ place, id }: Ref): Key<ActiveGame> {
  const [prefix, gameId = ''] = id.split('/');
  return prefix === GAME_PREFIXES.match ? matchKey(place, gameId) : tournamentKey(place, gameId);
}

export const userGameKey = (userId: string, { place, id }: Ref): Key<true> =>
  playingKey(userId, place, ...(id.split('/') as [prefix: string, id: string]));

export const readGame = (app: App, ref: Ref): Promise<ActiveGame | undefined> => app.store.get(gameKey(ref));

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

/** Thrown inside a transaction, to undo what it has written. */
class Undo {
  constructor(readonly refusal: Refused<Refusal>) {}
}

/** One transaction on a place's games. If `work` refuses, nothing changes. */
export async function changeGames<T>(
  app: App,
  place: string,
  work: (tx: GameTransaction) => Promise<Result<T>>,
  willRead?: Key<unknown>[],
): Promise<Change<T>> {
  async function change(tx: Transaction): Promise<Change<T>> {
    const changed = new Map<string, ActiveGame>();
    const result = await work({ app, place, now: app.clock.now(), changed, ...tx });
    if (!result.ok) throw new Undo(result);
    return { ok: true, value: result.value, changed: [...changed.values()] };
  }
  try {
    return await app.load.measure(place, app.store.transaction(place, change, willRead));
  } catch (error) {
    if (error instanceof Undo) return error.refusal;
    throw error;
  }
}

/** The same for a new game, which is refused while it would slow down those that are under way. */
export async function openGame<T>(
  app: App,
  place: string,
  work: (tx: GameTransaction) => Promise<Result<T>>,
  willRead?: Key<unknown>[],
): Promise<Change<T>> {
  return app.load.unlessBusy(place, () => changeGames(app, place, work, willRead));
}

/** Everyone whose id is in the record. */
function usersIn(game: ActiveGame): string[] {
  const users = isMatch(game)
    ? [...userIds([...game.match.seats, game.match.invited, game.earlier?.against]), game.opener]
    : [
        ...userIds([game.tournament.host, ...game.tournament.entrants, ...(game.waiting ?? [])]),
        ...(game.removed ?? []),
      ];
  return [...new Set([...users, ...Object.keys(game.delivery.pickers)])].filter((user) => user !== undefined);
}

/** Each user has a key for each game that names them, by which an erasure finds it. */
function updateUserKeys(tx: GameTransaction, game: ActiveGame, users: string[]): void {
  const ref = refOf(game);
  for (const user of game.users) if (!users.includes(user)) tx.delete(userGameKey(user, ref));
  for (const user of users) if (!game.users.includes(user)) tx.set(userGameKey(user, ref), true);
}

/** Without `wakeAt`, the game is left with no job. */
export function moveJob(tx: GameTransaction, game: ActiveGame, wakeAt: number | undefined): void {
  const { place, id } = refOf(game);
  const jobAt = (dueAt: number): Job => ({ name: WAKE_JOB, place, dueAt, values: { game: id } });
  if (game.wakeAt !== undefined) tx.app.jobs.cancel(tx, jobAt(game.wakeAt));
  if (wakeAt !== undefined) tx.app.jobs.schedule(tx, jobAt(wakeAt));
}

/** An ended game waits until it is due to be cleared, so that one wake-up serves for both. */
const redrawDelay = ({ clearAt }: ActiveGame): number => (clearAt === undefined ? REDRAW_AFTER_MS : LINGER_MS);

export function saveGame<T extends ActiveGame>(tx: GameTransaction, game: T, redrawAt = tx.now + redrawDelay(game)): T {
  const ref = refOf(game);
  const old = tx.changed.get(ref.id) ?? game;
  const saved: T = { ...game, revision: old.revision + 1, redraw: { at: redrawAt, tries: 0 }, users: usersIn(game) };
  // Waking early does no harm, so the job moves only if it must come sooner, or may have run already.
  const wakeAt = nextWake(saved, tx.now) ?? redrawAt;
  const isInTime = old.wakeAt !== undefined && tx.now < old.wakeAt && old.wakeAt <= wakeAt;
  // A game that has ended has nothing to wake for until it is cleared, so there the move saves a wake-up.
  const staysPut = isInTime && (game.clearAt === undefined || old.wakeAt === wakeAt);
  saved.wakeAt = staysPut ? old.wakeAt : wakeAt;
  if (!staysPut) moveJob(tx, old, wakeAt);

  tx.set(gameKey(ref), saved);
  updateUserKeys(tx, old, saved.users);
  tx.changed.set(ref.id, saved);
  if (old.revision === 0 && isMatch(game)) tx.afterCommit(() => tx.app.openMatches.add(1));
  return saved;
}

/** Changes a game if it is still there, and returns the games that changed. */
export async function editGame<T extends ActiveGame>(
  app: App,
  ref: Ref,
  work: (tx: GameTransaction, stored: T) => unknown,
  willRead: Key<unknown>[] = [],
): Promise<ActiveGame[]> {
  const key = gameKey(ref);
  const edit = async (tx: GameTransaction): Promise<Result<void>> => {
    const stored = await tx.get(key);
    if (stored) await work(tx, stored as T);
    return ok(undefined);
  };
  const result = await changeGames(app, ref.place, edit, [key, ...willRead]);
  return result.ok ? result.changed : [];
}

/** Removes a game's record and whatever points to it. */
export async function deleteGame(tx: GameTransaction, game: ActiveGame): Promise<void> {
  tx.delete(gameKey(refOf(game)));
  moveJob(tx, game, undefined);
  updateUserKeys(tx, game, []);
  if (!isMatch(game)) return;
  if (game.match.phase !== 'over') tx.afterCommit(() => tx.app.openMatches.add(-1));
  if (game.opener !== undefined) await forgetOpened(tx, game.place, game.opener, game.match.id);
}

/** Spares a game's messages the edits that they would get after a restart, unless it has changed since they were drawn. */
export const noteDrawn = (app: App, ref: Ref, revision: number): Promise<unknown> =>
  editGame(app, ref, (tx, stored) => {
    if (stored.revision === revision) tx.set(gameKey(ref), { ...stored, redraw: undefined });
  });

export type Where = Pick<Caller, 'place' | 'channelId' | 'language' | 'hasBot' | 'canPost'>;

/** The fields that every new game starts with. */
export const newGame = ({
  place,
  channelId,
  language,
  hasBot = false,
  canPost = false,
}: Where): Pick<StoredMatch, 'place' | 'channelId' | 'language' | 'revision' | 'handled' | 'users' | 'delivery'> => ({
  place,
  channelId,
  language,
  revision: 0,
  handled: [],
  users: [],
  delivery: { hasBot, canPost, pickers: {}, oldPickers: [], posts: [] },
});

/** For a game that follows from another, in its channel. */
export const sameChannelAs = ({ place, channelId, language, delivery }: ActiveGame): Where => ({
  place,
  channelId,
  language,
  hasBot: delivery.hasBot,
  canPost: delivery.canPost,
});

export const wasHandled = (game: ActiveGame, caller: Caller): boolean => game.handled.includes(caller.requestId);

export const withHandled = <T extends ActiveGame>(game: T, caller: Caller): T => ({
  ...game,
  handled: [...game.handled, caller.requestId].slice(-HANDLED_KEPT),
});
