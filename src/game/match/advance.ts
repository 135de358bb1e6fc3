import { ok, type Result, refused } from '../result.js';
import { type MoveId, moveIds } from '../rules/ruleset.js';
import { rulesOf } from '../rules/rulesets.js';
import {
  type Drop,
  type EndedMatch,
  type EndReason,
  MAX_ROUNDS,
  type Match,
  type OpenMatch,
  PARTY_SIZE,
  roundLeaders,
  seatsStillIn,
} from './match.js';
import { findsLoser, isGroup, modeRules } from './modes.js';
import { isUser, type Person, seatOf } from './seat.js';

export type Action =
  | { type: 'join' | 'decline' | 'cancel' | 'leave' | 'start' | 'forfeit'; by: Person }
  | { type: 'pick'; by: Person; round: number; move: MoveId }
  | { type: 'ai-pick'; move: MoveId }
  /** `spared` seats have not heard of the round, so no clock has run against them. */
  | { type: 'timeout'; spared?: number[] }
  /** There was no way to tell these seats of their turn. */
  | { type: 'unreached'; seats: number[] }
  | { type: 'call-off'; reason?: 'strategy-failed' };

export type MatchRefusal =
  | 'match-over'
  | 'not-seated'
  | 'not-invited'
  | 'not-host'
  | 'own-challenge'
  | 'own-decline'
  | 'already-joined'
  | 'already-started'
  | 'not-started'
  | 'party-full'
  | 'party-too-small'
  | 'knocked-out'
  | 'already-safe'
  | 'already-picked'
  | 'stale-round'
  | 'unknown-move'
  | 'not-due';

type Step = Result<Match, MatchRefusal>;

/** The one way in which a match changes. An action that is not allowed gets a refusal and changes nothing. */
export function advance(match: Match, action: Action, now: number): Step {
  if (match.phase === 'over') return refused('match-over');
  if (action.type === 'call-off') return ok(end(match, action.reason ?? 'cancelled', []));
  if (action.type === 'timeout')
    return now < match.deadline ? refused('not-due') : ok(timeOut(match, now, action.spared));
  if (action.type === 'unreached') return ok(goOnWithout(match, action.seats, now));
  if (action.type === 'ai-pick')
    return pick(
      match,
      match.seats.findIndex(({ kind }) => kind === 'ai'),
      action.move,
      now,
    );

  const seat = seatOf(match.seats, action.by.id);
  if (action.type === 'pick') {
    return seat >= 0 && action.round !== match.rounds.length
      ? refused('stale-round')
      : pick(match, seat, action.move, now);
  }
  if (action.type === 'forfeit') return forfeit(match, seat, now);
  if (match.phase !== 'waiting') return refused('already-started');
  switch (action.type) {
    case 'join':
      return join(match, action.by, now);
    case 'decline':
      if (seat === 0) return refused('own-decline');
      return isUser(match.invited, action.by.id) ? ok(end(match, 'declined', [])) : refused('not-invited');
    case 'cancel':
      return seat === 0 ? ok(end(match, 'cancelled', [])) : refused('not-host');
    case 'leave':
      return leave(match, seat);
    case 'start':
      if (seat !== 0) return refused('not-host');
      return match.seats.length < PARTY_SIZE.min ? refused('party-too-small') : ok(start(match, now));
  }
}

function end(
  { picks: _picks, out: _out, deadline: _deadline, ...match }: OpenMatch,
  reason: EndReason,
  leaders: number[],
): EndedMatch {
  return { ...match, phase: 'over', reason, leaders };
}

function start({ invited: _invited, ...match }: OpenMatch, now: number): OpenMatch {
  return { ...match, phase: 'playing', deadline: now + match.pickMs };
}

function join(match: OpenMatch, person: Person, now: number): Step {
  const isParty = isGroup(match);
  if (seatOf(match.seats, person.id) >= 0) return isParty ? refused('already-joined') : refused('own-challenge');
  if (match.invited && !isUser(match.invited, person.id)) return refused('not-invited');
  if (match.seats.length >= PARTY_SIZE.max) return refused('party-full');
  const joined = { ...match, seats: [...match.seats, person], picks: [...match.picks, null] };
  return ok(isParty ? joined : start(joined, now));
}

/** When the host leaves a lobby, the next to have joined becomes the host. */
function leave(match: OpenMatch, seat: number): Step {
  if (seat < 0) return refused('not-seated');
  if (match.seats.length === 1) return ok(end(match, 'cancelled', []));
  return ok({ ...match, seats: match.seats.toSpliced(seat, 1), picks: match.picks.toSpliced(seat, 1) });
}

function pick(match: OpenMatch, seat: number, move: MoveId, now: number): Step {
  if (seat < 0) return refused('not-seated');
  // A challenger may pick while waiting for an answer; a party's picks open at Start.
  if (match.phase === 'waiting' && isGroup(match)) return refused('not-started');
  if (match.out.includes(seat)) return refused(findsLoser(match) ? 'already-safe' : 'knocked-out');
  if (match.picks[seat] !== null) return refused('already-picked');
  if (!moveIds(rulesOf(match.rules)).includes(move)) return refused('unknown-move');
  const picked = { ...match, picks: match.picks.with(seat, move) };
  return ok(match.phase === 'waiting' ? picked : revealIfComplete(picked, now));
}

function forfeit(match: OpenMatch, seat: number, now: number): Step {
  if (seat < 0) return refused('not-seated');
  if (match.phase === 'waiting') return refused('not-started');
  return match.out.includes(seat)
    ? refused(findsLoser(match) ? 'already-safe' : 'knocked-out')
    : ok(dropOut(match, [seat], 'forfeit', now));
}

const withDrops = (match: OpenMatch, seats: number[], reason: Drop['reason']): OpenMatch => ({
  ...match,
  drops: [...(match.drops ?? []), ...seats.map((seat) => ({ seat, round: match.rounds.length, reason }))],
});

function timeOut(match: OpenMatch, now: number, spared: number[] = []): Match {
  if (match.phase === 'waiting') return end(match, 'expired', []);
  const stillIn = seatsStillIn(match);
  const absent = stillIn.filter((seat) => match.picks[seat] === null && !spared.includes(seat));
  const personPicked = match.picks.some((move, seat) => move !== null && match.seats[seat]?.kind !== 'ai');
  if (match.rounds.length === 0 && !personPicked) return end(withDrops(match, absent, 'timeout'), 'expired', []);
  // With everyone gone the score stands, so walking away never saves whoever is behind.
  if (absent.length === stillIn.length && !findsLoser(match))
    return end(withDrops(match, absent, 'timeout'), 'timeout', aheadOnScore(match));
  return dropOut(match, absent, 'timeout', now);
}

/** Nobody loses for our silence, so the match is called off where going on would decide it against someone. */
function goOnWithout(match: OpenMatch, seats: number[], now: number): Match {
  const smaller = { ...withDrops(match, seats, 'unreached'), out: [...match.out, ...seats] };
  const stillIn = seatsStillIn(smaller);
  if (stillIn.length > 1) return revealIfComplete(smaller, now);
  const hasOutlasted = isGroup(match) && !findsLoser(match) && stillIn.length === 1 && match.rounds.length > 0;
  return hasOutlasted ? end(smaller, 'score', stillIn) : end(smaller, 'cancelled', []);
}

const allBut = ({ seats }: OpenMatch, left: number[]): number[] =>
  [...seats.keys()].filter((seat) => !left.includes(seat));

function dropOut(match: OpenMatch, seats: number[], reason: 'forfeit' | 'timeout', now: number): Match {
  // Idling is no way to be safe, and a puzzle that is left keeps its score.
  if (findsLoser(match)) return end(withDrops(match, seats, reason), reason, allBut(match, seats));
  if (modeRules(match.mode).keepsScoreOnLeaving)
    return end(withDrops(match, seats, reason), reason, aheadOnScore(match));
  const picks = match.picks.map((move, seat) => (seats.includes(seat) ? null : move));
  const smaller = { ...withDrops(match, seats, reason), picks, out: [...match.out, ...seats] };
  const stillIn = seatsStillIn(smaller);
  return stillIn.length === 1 ? end(smaller, reason, stillIn) : revealIfComplete(smaller, now);
}

const aheadOnScore = (match: OpenMatch): number[] => modeRules(match.mode).leaders(match, match.mode);

function outAfter(match: OpenMatch): number[] {
  if (!isGroup(match)) return [];
  const leaders = roundLeaders(rulesOf(match.rules), match.picks);
  if (!findsLoser(match)) return allBut(match, leaders);
  return leaders.length === seatsStillIn(match).length ? match.out : [...match.out, ...leaders];
}

function revealIfComplete(match: OpenMatch, now: number): Match {
  if (seatsStillIn(match).some((seat) => match.picks[seat] === null)) return match;
  const next: OpenMatch = {
    ...match,
    rounds: [...match.rounds, match.picks],
    picks: match.picks.map(() => null),
    out: outAfter(match),
    deadline: now + match.pickMs,
  };
  if (modeRules(next.mode).isDecided(next, next.mode)) return end(next, 'score', aheadOnScore(next));
  return next.rounds.length >= MAX_ROUNDS ? end(next, 'round-limit', aheadOnScore(next)) : next;
}
