/** Tell, then count: nobody runs out of time without having been told of their turn. */

import { DAY_MS } from '../time/calendar.js';
import type { Action } from './advance.js';
import { type Match, type OpenMatch, seatsStillIn } from './match.js';
import { isPrivate, modeRules } from './modes.js';
import { type Outage, withTimeGivenBack } from './outages.js';
import { seatOf, userIds } from './seat.js';

const AWAY_AFTER_MS = 60_000;
const AWAY_FIRST_TURN_MS = 5 * 60_000;
/** How long a player who is not away has to pick before they are pinged. */
const PING_AFTER_MS = { least: 20_000, most: 60_000, slow: 5 * 60_000 };
/** A message that arrives this soon keeps the countdown that it was drawn with. */
const ARRIVES_WITHIN_MS = 1500;

interface Player {
  clickedAt?: number;
  /** In this round. If it is before the turn began, they have to be told again. */
  toldAt?: number;
  /** Set once a ping for this turn is on its way: how long we keep trying. */
  pingUntil?: number;
  /** Kept until their first pick after the start. */
  wasAwayAtStart?: boolean;
}

export interface Turn {
  began: number;
  /** Outages before this time have been given back, or took nothing from the present deadline. */
  countedFrom: number;
  /** Until then no clock runs, and nobody is pinged. */
  pausedUntil?: number;
  pausedAt?: number;
  /** Time that an organiser has added: no later turn of the match runs out before this either. */
  addedUntil?: number;
  /** By user id. */
  players: Record<string, Player>;
}

export interface InPlay {
  match: Match;
  turn: Turn;
}

export type TurnEvent =
  /** The match has been advanced from `before`. */
  | { type: 'step'; before: Match }
  /** A ping, or the answer to their own click, has shown these users the round. */
  | { type: 'told'; users: string[]; drawnAt: number }
  | { type: 'ping-time' }
  /** A time that has come ends the pause. */
  | { type: 'pause'; until: number }
  | { type: 'more-time'; ms: number }
  | { type: 'deadline'; outages: readonly Outage[] };

export interface Ruling extends InPlay {
  /** The users to ping now. */
  toPing: string[];
  /** Set when the turn is over. */
  action?: Action;
}

/** The whole rule, for every kind of match. `docs/architecture.md` gives it in words. */
export function judgeTurn({ match, turn }: InPlay, event: TurnEvent, now: number): Ruling {
  if (match.phase === 'over') return { match, turn, toPing: [] };
  let game = { match, turn };
  if (event.type === 'step') game = afterStep(game, event.before, now);
  if (event.type === 'told') game = afterTelling(game, event.users, event.drawnAt, now);
  if (event.type === 'deadline') game = afterOutages(game, event.outages, now);
  if (event.type === 'more-time') game = afterMoreTime(game, event.ms);

  const pausedUntil = event.type === 'pause' ? event.until : turn.pausedUntil;
  const { pausedAt = now } = turn;
  if (pausedUntil && now < pausedUntil)
    return { match: game.match, turn: { ...game.turn, pausedUntil, pausedAt }, toPing: [] };
  // After a pause everyone counts as away, so that whoever is due is pinged at once.
  if (pausedUntil) game = newTurn(afterPause(game, now - pausedAt), {}, now);
  const toPing = unpinged(game).filter((user) => pingTime(game, user) <= now);
  game.turn = withPlayers(game.turn, toPing, { pingUntil: now + pingTriedFor(match) });
  const next = nextEvent(game);
  const isOver = event.type === 'deadline' && next.type === 'deadline' && next.at <= now;
  return { match: game.match, turn: game.turn, toPing, action: isOver ? endOfTurn(game) : undefined };
}

type Open = InPlay & { match: OpenMatch };

/** A tournament's match is opened with its round's call, which is the ping of its first turn. */
export function firstTurn(match: OpenMatch, now: number): Turn {
  const player = modeRules(match.mode).isInTournament ? { pingUntil: now + pingTriedFor(match) } : { clickedAt: now };
  return withPlayers({ began: now, countedFrom: now, players: {} }, userIds(match.seats), player);
}

export const withClick = (turn: Turn, user: string, now: number): Turn =>
  withPlayers(turn, [user], { clickedAt: Math.max(now, turn.players[user]?.clickedAt ?? now) });

export const isAway = ({ players }: Turn, user: string, now: number): boolean =>
  now - (players[user]?.clickedAt ?? -Infinity) >= AWAY_AFTER_MS;

/** The users whom a match in play is waiting for. */
export function dueUsers(match: Match): string[] {
  if (match.phase !== 'playing') return [];
  return userIds(seatsStillIn(match).map((seat) => (match.picks[seat] === null ? match.seats[seat] : undefined)));
}

/** A private match is all one message, so there is nobody to tell. */
export const untoldUsers = ({ match, turn }: InPlay): string[] =>
  isPrivate(match) ? [] : dueUsers(match).filter((user) => (turn.players[user]?.toldAt ?? -Infinity) < turn.began);

/** What `judgeTurn` must hear of next, if nobody clicks first. */
export function nextEvent(game: Open): { type: 'ping-time' | 'deadline'; at: number } {
  if (game.turn.pausedUntil) return { type: 'ping-time', at: game.turn.pausedUntil };
  const pingTimes = unpinged(game).map((user) => pingTime(game, user));
  if (pingTimes.length > 0) return { type: 'ping-time', at: Math.min(...pingTimes) };
  const untold = untoldUsers(game);
  const ends = dueUsers(game.match).map((user) => {
    const { toldAt = -Infinity, pingUntil = 0 } = game.turn.players[user] ?? {};
    return untold.includes(user) ? pingUntil : toldAt + wholeTurn(game, user);
  });
  return { type: 'deadline', at: Math.max(game.match.deadline, ...ends) };
}

/**
 * The deadline, if it can be shown. While someone is untold it may yet move, so only a `reader` who is due and told
 * sees it, and only while any ping that would move it is still to come, and comes first.
 */
export function countdownFor({ match, turn }: InPlay, reader = ''): number | undefined {
  if (match.phase !== 'playing' || turn.pausedUntil) return undefined;
  const game = { match, turn };
  const untold = untoldUsers(game);
  const isPingAhead = (user: string): boolean => unpinged(game).includes(user) && pingTime(game, user) < match.deadline;
  const isCounting = dueUsers(match).includes(reader) && !untold.includes(reader);
  return untold.length === 0 || (isCounting && untold.every(isPingAhead)) ? match.deadline : undefined;
}

/** What is remembered of each player once someone has joined, picked or left. */
function afterStep({ match, turn }: Open, before: Match, now: number): Open {
  const isStart = match.phase !== before.phase;
  const isNewRound = isStart || match.rounds.length > before.rounds.length;
  const due = dueUsers(match);
  const wereDue = dueUsers(before);
  // In a slow match each pick hands the turn to the other player, who gets a whole one.
  const isHandedOver = match.pace === 'slow' && due.length < wereDue.length;
  const isNewTurn = isNewRound || isHandedOver;

  const players: Turn['players'] = {};
  for (const user of userIds(match.seats)) {
    const player = { ...turn.players[user] };
    const hasPicked = wereDue.includes(user) && (isNewRound || !due.includes(user));
    if (isNewRound) player.toldAt = undefined;
    if (isNewTurn) player.pingUntil = undefined;
    if (isStart) player.wasAwayAtStart = isAway(turn, user, now) || undefined;
    else if (hasPicked) player.wasAwayAtStart = undefined;
    players[user] = player;
  }
  return isNewTurn ? newTurn({ match, turn }, players, now) : { match, turn: { ...turn, players } };
}

const newTurn = ({ match, turn: { addedUntil } }: Open, players: Turn['players'], now: number): Open => ({
  match: { ...match, deadline: Math.max(match.deadline, now + match.pickMs, addedUntil ?? 0) },
  turn: { began: now, countedFrom: now, addedUntil, players },
});

/** Added time stands still during a pause, like the rest of the clock. */
const afterPause = ({ match, turn }: Open, pausedMs: number): Open => ({
  match,
  turn: { ...turn, addedUntil: turn.addedUntil && turn.addedUntil + pausedMs },
});

const afterMoreTime = ({ match, turn }: Open, ms: number): Open => ({
  match: { ...match, deadline: match.deadline + ms },
  turn: { ...turn, addedUntil: match.deadline + ms },
});

/** Whoever has only now been told gets a whole turn from here, so the deadline may move, and never comes sooner. */
function afterTelling(game: Open, users: string[], drawnAt: number, now: number): Open {
  const told = untoldUsers(game).filter((user) => users.includes(user));
  if (told.length === 0) return game;
  const from = now - drawnAt <= ARRIVES_WITHIN_MS ? drawnAt : now;
  const deadline = Math.max(...told.map((user) => from + wholeTurn(game, user)));
  const turn = withPlayers(game.turn, told, { toldAt: now });
  if (deadline <= game.match.deadline) return { match: game.match, turn };
  return { match: { ...game.match, deadline }, turn: { ...turn, countedFrom: now } };
}

/** Gives back the time in which we could not have heard a click. */
function afterOutages(game: Open, outages: readonly Outage[], now: number): Open {
  const { type, at } = nextEvent(game);
  const deadline = withTimeGivenBack(game.turn.countedFrom, at, outages);
  if (type !== 'deadline' || deadline === at) return game;
  return { match: { ...game.match, deadline }, turn: { ...game.turn, countedFrom: now } };
}

/** A timeout if the late players knew of their turn. If not, the fault is ours, and they are unreached. */
function endOfTurn(game: Open): Action {
  const { match, turn } = game;
  const seatsOf = (users: string[]): number[] => users.map((user) => seatOf(match.seats, user));
  const untold = untoldUsers(game);
  if (untold.length === 0) return { type: 'timeout', spared: [] };
  // In a slow match, having seen the round is enough. Otherwise whoever is behind could wait for it to be called off.
  const neverSawRound = untold.filter((user) => turn.players[user]?.toldAt === undefined);
  const someoneSawIt = neverSawRound.length < dueUsers(match).length;
  if (match.pace === 'slow' && someoneSawIt) return { type: 'timeout', spared: seatsOf(neverSawRound) };
  return { type: 'unreached', seats: seatsOf(untold) };
}

const unpinged = (game: Open): string[] =>
  untoldUsers(game).filter((user) => game.turn.players[user]?.pingUntil === undefined);

function pingTime({ match, turn }: Open, user: string): number {
  const { least, most, slow } = PING_AFTER_MS;
  if (isAway(turn, user, turn.began)) return turn.began;
  return turn.began + (match.pace ? slow : Math.min(Math.max(match.pickMs / 4, least), most));
}

const pingTriedFor = ({ mode, pickMs }: OpenMatch): number => (modeRules(mode).isInTournament ? DAY_MS : pickMs);

const wholeTurn = ({ match, turn }: Open, user: string): number =>
  Math.max(match.pickMs, turn.players[user]?.wasAwayAtStart ? AWAY_FIRST_TURN_MS : 0);

function withPlayers(turn: Turn, users: readonly string[], change: Player): Turn {
  const changed = users.map((user) => [user, { ...turn.players[user], ...change }]);
  return { ...turn, players: { ...turn.players, ...Object.fromEntries(changed) } };
}
