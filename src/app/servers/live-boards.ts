import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { defineJob, noValues } from '../jobs/job.js';
import { refreshLiveBoards } from '../records/followers.js';
import { ok, type Result, refused } from '../result.js';
import { scheduleServerJobs } from './seasons.js';
import { changeSetup, type LiveBoard, saveSetup, setupOf } from './setup.js';

export const LIVE_BOARDS_PER_PLACE = 3;
const EDIT_EVERY_MS = 60_000;

type Which = Pick<LiveBoard, 'channelId'> & Partial<Pick<LiveBoard, 'board' | 'period'>>;

const isOneOf = ({ channelId, board, period }: Which, live: LiveBoard): boolean =>
  live.channelId === channelId && live.board === (board ?? live.board) && live.period === (period ?? live.period);

const isShutOut = ({ problem }: LiveBoard): boolean => !!problem && problem !== 'deleted';

/** A new board takes the place of its twin, and of the one whose message is `replaces`. */
const otherBoards = (boards: LiveBoard[], added: Which, replaces?: string): LiveBoard[] =>
  boards.filter((live) => !isOneOf(added, live) && live.messageId !== replaces);

/** Where the limit would stop a new board, those that have been deleted make room. */
function roomMade(boards: LiveBoard[], added: Which, replaces?: string): LiveBoard[] {
  const others = otherBoards(boards, added, replaces);
  return others.length < LIVE_BOARDS_PER_PLACE ? others : others.filter(({ problem }) => problem !== 'deleted');
}

export const hasRoomFor = async (app: App, place: string, added: Which, replaces?: string): Promise<boolean> =>
  roomMade((await setupOf(app.store, place)).liveBoards, added, replaces).length < LIVE_BOARDS_PER_PLACE;

/** Returns the boards that it replaces. */
export const addLiveBoard = (
  app: App,
  place: string,
  added: LiveBoard,
  replaces?: string,
): Promise<Result<LiveBoard[]>> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    const kept = roomMade(setup.liveBoards, added, replaces);
    if (kept.length >= LIVE_BOARDS_PER_PLACE) return refused('too-many-live-boards');
    await saveSetup(tx, place, { ...setup, liveBoards: [...kept, added] });
    await scheduleServerJobs(tx, app, place);
    return ok(setup.liveBoards.filter((live) => !kept.includes(live) && live.messageId !== added.messageId));
  });

/** Returns those that it has stopped. */
export const stopLiveBoards = (app: App, place: string, which: Which): Promise<LiveBoard[]> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    await saveSetup(tx, place, { ...setup, liveBoards: otherBoards(setup.liveBoards, which) });
    return setup.liveBoards.filter((live) => isOneOf(which, live));
  });

/** Gives the boards that Discord refused to edit another try. */
const retryLiveBoards = defineJob('retry-live-boards', noValues, async ({ app, discord, place }) => {
  await forgetRefusals(app, place);
  await discord.refreshLiveBoards(place);
});

export const scheduleRetry = (tx: Transaction, { jobs }: App, place: string, dueAt: number): void =>
  jobs.schedule(tx, retryLiveBoards.at(place, dueAt, {}));

const forgetRefusals = (app: App, place: string): Promise<void> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    if (!setup.liveBoards.some(isShutOut)) return;
    const liveBoards = setup.liveBoards.map((live) => (isShutOut(live) ? { ...live, problem: undefined } : live));
    await saveSetup(tx, place, { ...setup, liveBoards });
  });

/** The boards to keep current. Days, weeks and months all turn at midnight, so this also asks to be back then. */
export const workingBoards = (app: App, place: string): Promise<LiveBoard[]> =>
  app.store.transaction(place, async (tx) => {
    const { liveBoards, removedAt } = await setupOf(tx, place);
    const standing = removedAt === undefined ? liveBoards.filter(({ problem }) => problem !== 'deleted') : [];
    const dueAt = (utcDay(app.clock.now()) + 1) * DAY_MS;
    if (standing.length > 0) scheduleRetry(tx, app, place, dueAt);
    return standing.filter((live) => !isShutOut(live));
  });

/** Only one process gets a board's one edit a minute. If it is too soon, a job is left for when it is not. */
export const claimEdit = (app: App, place: string, messageId: string, digest: string): Promise<boolean> =>
  app.store.transaction(place, async (tx) => {
    const [setup, now] = [await setupOf(tx, place), app.clock.now()];
    const live = setup.liveBoards.find((other) => other.messageId === messageId);
    if (!live || live.shown === digest) return false;
    const dueAt = live.editedAt + EDIT_EVERY_MS;
    if (now < dueAt) app.jobs.schedule(tx, refreshLiveBoards.at(place, dueAt, {}));
    // Until the edit has landed, we cannot say what the message shows.
    else
      await saveSetup(tx, place, {
        ...setup,
        liveBoards: setup.liveBoards.map((other) => (other === live ? { ...live, editedAt: now, shown: '' } : other)),
      });
    return now >= dueAt;
  });

export const noteEdit = (
  app: App,
  place: string,
  messageId: string,
  outcome: Partial<Pick<LiveBoard, 'shown' | 'problem'>>,
): Promise<void> =>
  changeSetup(app, place, (setup) => ({
    ...setup,
    liveBoards: setup.liveBoards.map((live) => (live.messageId === messageId ? { ...live, ...outcome } : live)),
  }));
