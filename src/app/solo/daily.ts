import { type EndedMatch, leadOf } from '../../game/match/match.js';
import type { NextStep } from '../../game/match/next-step.js';
import { PUZZLE_ROUNDS, type Puzzle, runOn } from '../../game/solo/puzzle.js';
import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import { ownPlace } from '../../store/define-key.js';
import { dailyKey, playerNumberKey, puzzleDayKey } from '../../store/keys.js';
import type { DailyAttempt } from '../../store/records.js';
import { changeGames, readMatch, type StoredMatch } from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { nextStepFor } from '../matches/next-steps.js';
import { prepareSolo } from '../matches/open.js';
import { applyAction, changeMatch } from '../matches/play.js';
import { findPastMatch } from '../records/history.js';
import { findOrAddPlayers, savePlayers } from '../records/players.js';
import { ANYWHERE, restrictionOn } from '../records/restrictions.js';
import { finishedRun } from '../records/stats.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { secretFor } from '../secrets.js';
import { copyToBoards, recordProgress } from './progress.js';

export interface SolvedPuzzle {
  match: EndedMatch;
  puzzle: Puzzle;
  par: number;
  day: number;
  run: number;
  /** Their place on this place's board, while it shows that day. */
  standing?: { rank: number; ranked: number };
  scoreBeforeSpoiler?: number;
  next?: NextStep;
  isShared: boolean;
  isNextOut: boolean;
}

export async function puzzleOn(app: App, day: number): Promise<{ puzzle: Puzzle; par: number }> {
  const { puzzleOf, parOf } = await import('../../ai/puzzle/schedule.js');
  const puzzle = puzzleOf(await secretFor(app.store, 'puzzles'), day);
  return { puzzle, par: parOf(puzzle) };
}

/** The caller as if they were where their puzzle's match is stored. */
export async function atPuzzle({ store }: App, caller: Caller, matchId: string): Promise<Caller> {
  const attempt = await store.get(dailyKey(caller.person.id)).catch(ignoreDamage);
  return attempt?.matchId === matchId ? { ...caller, place: attempt.place } : caller;
}

/** Call it before a pick. Once any server has been shown a day's rule, further rounds of it count on no board. */
export async function noteIfSpoiled(app: App, { place, person }: Caller, matchId: string): Promise<void> {
  const key = dailyKey(person.id);
  const [attempt, spoiled = -1] = await Promise.all([
    app.store.get(key).catch(ignoreDamage),
    app.store.get(puzzleDayKey('spoiled')).catch(ignoreDamage),
  ]);
  if (attempt?.matchId !== matchId || attempt.day > spoiled || attempt.scoreBeforeSpoiler !== undefined) return;
  const { match } = (await readMatch(app, place, matchId)) ?? {};
  if (match?.phase !== 'playing') return;
  await app.store.transaction(ownPlace(person.id), async (tx) => {
    const latest = await tx.get(key);
    if (latest?.matchId === matchId) tx.set(key, { scoreBeforeSpoiler: leadOf(match), ...latest });
  });
}

async function standingOf(app: App, { place, person }: Caller): Promise<SolvedPuzzle['standing']> {
  const [number, boards] = await Promise.all([
    app.store.get(playerNumberKey(person.id, place)).catch(ignoreDamage),
    app.boards.of(place),
  ]);
  const ranking = boards.ranking('daily', 'all', app.clock.now());
  const entry = boards.entryOf(number ?? -1, 'daily', 'all');
  return entry && entry.until > app.clock.now() ? { rank: ranking.rankOf(entry), ranked: ranking.size } : undefined;
}

/** The caller's latest puzzle, if it has ended. Seeing it puts them on this place's board. */
export async function openResult(app: App, caller: Caller, matchId: string): Promise<Result<SolvedPuzzle>> {
  const { store } = app;
  const { place, person } = caller;
  const home = (await atPuzzle(app, caller, matchId)).place;
  await recordProgress(app, home, matchId);
  const [attempt, past] = await Promise.all([store.get(dailyKey(person.id)), findPastMatch(store, home, matchId)]);
  if (attempt?.matchId !== matchId || !past.ok) return refused('puzzle-gone');
  if (home !== place)
    await store.transaction(place, async (tx) => {
      await savePlayers(
        tx,
        place,
        (await findOrAddPlayers(tx, place, [person])).filter((player) => player !== undefined),
      );
      await copyToBoards(tx, place, person.id, { daily: attempt.scores });
    });
  const { day, run, sharedIn, scoreBeforeSpoiler } = attempt;
  return ok({
    match: past.value.match,
    ...(await puzzleOn(app, day)),
    day,
    run,
    standing: await standingOf(app, caller),
    scoreBeforeSpoiler,
    next: await nextStepFor(store, caller, person.id, 'daily', app.clock.now()),
    isShared: sharedIn.includes(place),
    isNextOut: utcDay(app.clock.now()) > day,
  });
}

/** Claims today's one attempt, unless they have it already. */
const claim = (app: App, { place, person, requestId }: Caller, day: number): Promise<DailyAttempt> =>
  app.store.transaction(ownPlace(person.id), async (tx) => {
    const last = await tx.get(dailyKey(person.id));
    if (last && last.day >= day) return last;
    const run = runOn(finishedRun(last), day) + 1;
    const attempt = { day, place, matchId: requestId, run, sharedIn: [], scores: last?.scores };
    tx.set(dailyKey(person.id), attempt);
    return attempt;
  });

/** A player has one attempt at a time, so an earlier day's ends with the score that it has. */
async function endEarlier(app: App, caller: Caller, { place, match }: StoredMatch): Promise<void> {
  const atHome = { ...caller, place };
  await noteIfSpoiled(app, atHome, match.id);
  await changeMatch(app, atHome, match.id, (tx, stored) =>
    applyAction(
      tx,
      stored,
      stored.match.rounds.length > 0 ? { type: 'forfeit', by: caller.person } : { type: 'call-off' },
    ),
  );
}

/** Today's unfinished attempt, or else today's result, or else a new attempt. */
export async function openDaily(app: App, caller: Caller): Promise<Result<StoredMatch | SolvedPuzzle>> {
  const today = utcDay(app.clock.now());
  const last = await app.store.get(dailyKey(caller.person.id));
  // Damage to an earlier day's puzzle must not cost them today's.
  const unlessToday = (error: unknown): undefined | Promise<never> =>
    last?.day === today ? Promise.reject(error) : ignoreDamage(error);
  const open = last && (await readMatch(app, last.place, last.matchId).catch(unlessToday));
  const unfinished = open?.match.phase === 'playing' ? open : undefined;
  if (unfinished && last?.day === today) return ok(unfinished);
  const playedBeforeErasure = last ? undefined : await restrictionOn(app.store, ANYWHERE, caller.person.id, 'puzzle');
  if (app.clock.now() < (playedBeforeErasure?.until ?? 0)) return refused('puzzle-played');

  async function openToday(): Promise<Result<StoredMatch | SolvedPuzzle>> {
    if (unfinished) await endEarlier(app, caller, unfinished);
    // The run of days depends on it.
    if (last) await recordProgress(app, last.place, last.matchId).catch(unlessToday);
    return openAttempt(app, caller, today);
  }
  return last?.day === today ? openToday() : app.load.unlessBusy(caller.place, openToday);
}

async function openAttempt(app: App, caller: Caller, today: number): Promise<Result<StoredMatch | SolvedPuzzle>> {
  const { day, place, matchId, run, scores } = await claim(app, caller, today);
  if (scores?.at === day * DAY_MS) return openResult(app, caller, matchId);
  // If we crashed after the claim, or this is a second press, the same match is opened or found here.
  const atHome = { ...caller, place, requestId: matchId };
  const terms = {
    ai: 'puzzle',
    rules: 'classic',
    firstTo: PUZZLE_ROUNDS,
    pickMs: DAY_MS,
    mode: { kind: 'daily', day, length: PUZZLE_ROUNDS, run },
  } as const;
  const { puzzle } = await puzzleOn(app, day);
  const opened = await changeGames(app, place, await prepareSolo(app, atHome, terms, { puzzle }));
  return opened.ok ? ok(opened.value.stored) : opened;
}

/** Claims this place's one share of a result, or gives it back if the post failed. */
export function setPuzzleShared(
  app: App,
  { place, person }: Caller,
  matchId: string,
  shared: boolean,
): Promise<Result<void>> {
  return app.store.transaction(ownPlace(person.id), async (tx) => {
    const attempt = await tx.get(dailyKey(person.id));
    if (attempt?.matchId !== matchId) return refused('puzzle-gone');
    if (shared && attempt.sharedIn.includes(place)) return refused('already-shared');
    const others = attempt.sharedIn.filter((other) => other !== place);
    tx.set(dailyKey(person.id), { ...attempt, sharedIn: shared ? [...others, place] : others });
    return ok(undefined);
  });
}
