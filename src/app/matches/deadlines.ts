import { turnLength } from '../../game/match.js';
import { SIGN_UP_MS } from '../../game/tournament.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { closeTournament } from '../tournaments/rounds.js';
import { type ActiveGame, isMatch, liveKey, liveNames, nameOf, placeIn, readLive, save } from './active-games.js';
import { clearAway } from './open.js';
import { apply } from './play.js';

const RETRY_MS = 5000;
/** How soon we find what another process opened and then left behind. */
const SWEEP_MS = 30_000;
const LONGEST_SLEEP_MS = 10 * 60_000;

export interface Duties {
  /** Whether this process's shards hold the place. */
  covers(place: string): boolean;
  /** Since when players there have been able to reach us, or undefined while they cannot. */
  reachableSince(place: string): number | undefined;
  onError(error: unknown): void;
}

function dueAt(live: ActiveGame): number {
  if (live.clearAt !== undefined) return live.clearAt;
  if (isMatch(live)) return live.match.phase === 'over' ? 0 : live.match.deadline;
  return live.tournament.phase === 'sign-up' ? live.tournament.deadline : Infinity;
}

/** A turn that the bot's own absence cut into is not a missed turn: it runs again in full from the bot's return. */
async function expire(app: App, tx: Transaction, live: ActiveGame, upSince: number): Promise<void> {
  const now = app.clock.now();
  if (live.clearAt !== undefined) return clearAway(app, tx, live);
  if (!isMatch(live)) {
    const deadline = upSince + SIGN_UP_MS;
    if (deadline > now) save(app, tx, { ...live, tournament: { ...live.tournament, deadline } });
    else closeTournament(app, tx, live, { phase: 'expired' });
  } else if (live.match.phase !== 'over') {
    const deadline = upSince + turnLength(live.match);
    if (deadline > now) save(app, tx, { ...live, match: { ...live.match, deadline } });
    else await apply(app, tx, live, { type: 'timeout' });
  }
}

/** Deadlines are stored, and decided in a transaction. These timers only wake us, so any number of processes may have one. */
export class Deadlines {
  private readonly timers = new Map<string, { at: number; isOpenMatch: boolean; cancel(): void }>();
  private cancelSweep = (): void => {};
  private readonly excusedAt = new Map<string, number>();
  private isStopped = false;

  constructor(
    private readonly app: App,
    private readonly duties: Duties,
  ) {
    app.events.on('live', (live) => this.watch(live)).on('cleared', (name) => this.forget(name));
  }

  /** A player there has just been turned away through our fault, so the turns in progress there start again. */
  excuse(place: string): void {
    this.excusedAt.set(place, this.app.clock.now());
  }

  get openMatches(): number {
    return [...this.timers.values()].filter(({ isOpenMatch }) => isOpenMatch).length;
  }

  /** Announces whatever is in the store and not yet watched, now and every so often. */
  async sweep(): Promise<void> {
    // No turn is longer than a sign-up.
    for (const [place, at] of this.excusedAt) if (at + SIGN_UP_MS < this.app.clock.now()) this.excusedAt.delete(place);
    const names = await liveNames(this.app.store).catch((error: unknown) => this.duties.onError(error));
    const unwatched = names?.filter((name) => !this.timers.has(name) && this.duties.covers(placeIn(name))) ?? [];
    await Promise.all(
      unwatched.map(async (name) => {
        const live = await readLive(this.app, name).catch((error: unknown) => this.duties.onError(error));
        if (live && !this.timers.has(name)) this.app.events.emit('live', live);
      }),
    );
    if (!this.isStopped) this.cancelSweep = this.app.clock.after(SWEEP_MS, () => void this.sweep());
  }

  stop(): void {
    this.isStopped = true;
    this.cancelSweep();
    for (const name of this.timers.keys()) this.forget(name);
  }

  private watch(live: ActiveGame): void {
    this.wakeAt(nameOf(live), dueAt(live), isMatch(live) && live.match.phase !== 'over');
  }

  private wakeAt(name: string, at: number, isOpenMatch: boolean): void {
    if (this.isStopped || this.timers.get(name)?.at === at) return;
    this.forget(name);
    const delay = Math.min(at - this.app.clock.now(), LONGEST_SLEEP_MS);
    this.timers.set(name, {
      at,
      isOpenMatch,
      cancel: this.app.clock.after(delay, () => void this.wake(name, isOpenMatch)),
    });
  }

  private forget(name: string): void {
    this.timers.get(name)?.cancel();
    this.timers.delete(name);
  }

  private async wake(name: string, isOpenMatch: boolean): Promise<void> {
    const { app, duties } = this;
    // Unless a save below sets a new time, we come back.
    this.wakeAt(name, app.clock.now() + RETRY_MS, isOpenMatch);
    const reachableSince = duties.reachableSince(placeIn(name));
    if (reachableSince === undefined) return;
    await app.store
      .transaction(placeIn(name), async (tx) => {
        const live = await tx.get(liveKey(name));
        if (!live) tx.afterCommit(() => app.events.emit('cleared', name));
        else if (app.clock.now() < dueAt(live)) tx.afterCommit(() => this.watch(live));
        else await expire(app, tx, live, Math.max(reachableSince, this.excusedAt.get(placeIn(name)) ?? 0));
      })
      .catch((error: unknown) => duties.onError(error));
  }
}
