/** Matches and tournaments that are in play, or have only just ended. Every change to one goes through `saveGame`. */

import { z } from 'zod';
import { userIds } from '../../game/match/seat.js';
import type { Refused } from '../../game/result.js';
import { type Job, matchKey, openedKey, playingKey, tournamentKey } from '../../store/keys.js';
import type { StoredMatch, StoredTournament } from '../../store/records.js';
import { getIfSound, type Key, type Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import type { Ref } from '../discord.js';
import { ok, type Refusal, type Result } from '../result.js';
import { cleanUp, redraw } from './upkeep.js';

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
/** Each save moves the redraw job on by this much, so a game that is being played never needs it. */
const REDRAW_AFTER_MS = 35_000;
const HANDLED_KEPT = 8;

/** A change to a game's `delivery`, which a use case saves for `src/discord/delivery` without looking inside. */
export type DeliveryChange = (game: ActiveGame) => ActiveGame['delivery'];

export const withDelivery = <T extends ActiveGame>(game: T, remember: DeliveryChange | undefined): T =>
  remember ? { ...game, delivery: remember(game) } : game;

export const isMatch = (game: ActiveGame): game is StoredMatch => 'match' in game;

/** `table` and `venue` are the store's prefixes for a match and a tournament. */
export const refOf = (game: ActiveGame): Ref => ({
  place: game.place,
  id: isMatch(game) ? `table/${game.match.id}` : `venue/${game.tournament.id}`,
});

export const matchRef = (place: string, matchId: string): Ref => ({ place, id: `table/${matchId}` });

export const isGameRef = ({ id }: Ref): boolean => /^(table|venue)\//.test(id);

const partsOf = (ref: Ref): [kind: 'table' | 'venue', id: string] => ref.id.split('/') as ['table', string];

export function gameKey(ref: Ref): Key<ActiveGame> {
  const [kind, id] = partsOf(ref);
  return (kind === 'table' ? matchKey : tournamentKey)(ref.place, id);
}

export const userGameKey = (userId: string, ref: Ref): Key<true> => playingKey(userId, ref.place, ...partsOf(ref));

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

/** One transaction on a place's games. */
export function changeGames<T>(
  app: App,
  place: string,
  work: (tx: GameTransaction) => Promise<Result<T>>,
  willRead?: Key<unknown>[],
): Promise<Change<T>> {
  const changing = app.store.transaction(
    place,
    async (tx): Promise<Change<T>> => {
      const changed = new Map<string, ActiveGame>();
      const result = await work({ app, place, now: app.clock.now(), changed, ...tx });
      return result.ok ? { ok: true, value: result.value, changed: [...changed.values()] } : result;
    },
    willRead,
  );
  return app.load.measure(place, changing);
}

/** Everyone whose id is in the record. */
function usersIn(game: ActiveGame): string[] {
  const users = isMatch(game)
    ? [...userIds([...game.match.seats, game.match.invited, game.earlier?.against]), game.opener]
    : userIds([game.tournament.host, ...game.tournament.entrants]);
  return [...new Set([...users, ...Object.keys(game.delivery.pickers)])].filter((user) => user !== undefined);
}

const isOpen = ({ jobs }: Pick<ActiveGame, 'jobs'>): boolean => Object.keys(jobs).length > 0 && !(cleanUp.name in jobs);

/** Keeps a game's jobs, and its users' keys, in step with its record. */
function updateIndexes(tx: GameTransaction, old: ActiveGame, next: Pick<ActiveGame, 'jobs' | 'users'>): void {
  const ref = refOf(old);
  const job = (name: string, dueAt: number): Job => ({ name, place: ref.place, dueAt, values: { game: ref.id } });
  for (const [name, dueAt] of Object.entries(old.jobs))
    if (next.jobs[name] !== dueAt) tx.app.jobs.cancel(tx, job(name, dueAt));
  // A job that is due may be the one that is running, which is deleted unless it is scheduled anew.
  for (const [name, dueAt] of Object.entries(next.jobs))
    if (old.jobs[name] !== dueAt || dueAt <= tx.now) tx.app.jobs.schedule(tx, job(name, dueAt));
  const change = Number(isOpen(next)) - Number(isOpen(old));
  if (change && isMatch(old)) tx.afterCommit(() => tx.app.openMatches.add(change));
  for (const user of old.users) if (!next.users.includes(user)) tx.delete(userGameKey(user, ref));
  for (const user of next.users) if (!old.users.includes(user)) tx.set(userGameKey(user, ref), true);
}

/** `jobs` says, by name, when each of the game's jobs is due. They take the place of those that it had. */
export function saveGame<T extends ActiveGame>(tx: GameTransaction, game: T, jobs = game.jobs): T {
  const ref = refOf(game);
  const old = tx.changed.get(ref.id) ?? game;
  const due = game.clearAt === undefined ? jobs : { [cleanUp.name]: game.clearAt };
  const saved = {
    ...game,
    revision: old.revision + 1,
    // If we crash before the messages show this change, the redraw job draws them.
    jobs: { ...due, [redraw.name]: tx.now + REDRAW_AFTER_MS },
    users: usersIn(game),
  };
  tx.set(gameKey(ref), saved);
  updateIndexes(tx, old, saved);
  tx.changed.set(ref.id, saved);
  return saved;
}

/** Changes a game if it is still there, and returns the games that changed. */
export async function editGame<T extends ActiveGame>(
  app: App,
  ref: Ref,
  work: (tx: GameTransaction, stored: T) => unknown,
): Promise<ActiveGame[]> {
  const key = gameKey(ref);
  const edit = async (tx: GameTransaction): Promise<Result<void>> => {
    const stored = await tx.get(key);
    if (stored) await work(tx, stored as T);
    return ok(undefined);
  };
  const result = await changeGames(app, ref.place, edit, [key]);
  return result.ok ? result.changed : [];
}

/** Removes a game's record and whatever points to it. */
export async function deleteGame(tx: GameTransaction, game: ActiveGame): Promise<void> {
  tx.delete(gameKey(refOf(game)));
  updateIndexes(tx, game, { jobs: {}, users: [] });
  if (!isMatch(game) || game.opener === undefined) return;
  const key = openedKey(game.opener, game.place);
  const rest = (await getIfSound(tx, key))?.filter((id) => id !== game.match.id) ?? [];
  if (rest.length > 0) tx.set(key, rest);
  else tx.delete(key);
}

export type Where = Pick<Caller, 'place' | 'channelId' | 'language' | 'hasBot' | 'canPost'>;

/** The fields that every new game starts with. */
export const newGame = ({
  place,
  channelId,
  language,
  hasBot = false,
  canPost = false,
}: Where): Pick<
  StoredMatch,
  'place' | 'channelId' | 'language' | 'revision' | 'handled' | 'jobs' | 'users' | 'delivery'
> => ({
  place,
  channelId,
  language,
  revision: 0,
  handled: [],
  jobs: {},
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
