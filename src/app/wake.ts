/** A game's one job: it does whatever is due, saves when to wake next, and only then calls Discord. */

import type { Outage } from '../game/match/outages.js';
import { openedKey, outboxKey } from '../store/keys.js';
import { asDamaged, DAMAGED, type Key } from '../store/store.js';
import {
  type ActiveGame,
  changeGames,
  deleteGame,
  ENDING_MS,
  editGame,
  type GameTransaction,
  gameKey,
  isMatch,
  LINGER_MS,
  moveJob,
  readGame,
  refOf,
  WAKE_JOB,
} from './active-games/games.js';
import { deadlineOf, hasCome, nextWake } from './active-games/next-wake.js';
import { dropOutbox, waitingPosts } from './active-games/outbox.js';
import type { Discord } from './discord.js';
import { Again, aboutGame, defineJob } from './jobs/job.js';
import { backOffMs } from './jobs/scheduler.js';
import { passDeadline, pingIfDue } from './matches/deadlines.js';
import { noteDamaged } from './matches/hooks.js';
import { ok } from './result.js';
import { resume } from './tournaments/clock.js';
import { passSignUpDeadline } from './tournaments/schedule.js';
import { saveTournament } from './tournaments/stored-tournament.js';

/** How soon to look again at something that is due, but cannot be done yet. */
const LOOK_SOON_MS = 2000;

/** We have heard every click up to this time, outside these outages. */
interface Heard {
  upTo: number;
  outages: Outage[];
}

async function doWhatIsDue(tx: GameTransaction, game: ActiveGame, heard: Heard | undefined): Promise<unknown> {
  if (heard && hasCome(deadlineOf(game), heard.upTo))
    return isMatch(game) ? passDeadline(tx, game, heard.outages) : passSignUpDeadline(tx, game, heard.outages);
  if (isMatch(game)) return pingIfDue(tx, game);
  if (hasCome(game.tournament.pausedUntil, tx.now)) return resume(tx, game);
  if (hasCome(game.cardCheckAt, tx.now)) return saveTournament(tx, game);
  return undefined;
}

/** What is left of a game's redraw, now that we have asked whether its messages are right. */
function redrawAfter({ redraw }: ActiveGame, nextEditAt: number | undefined, now: number): ActiveGame['redraw'] {
  if (!redraw || nextEditAt === undefined) return undefined;
  if (nextEditAt > now) return { ...redraw, at: nextEditAt };
  return { at: Math.ceil(now + backOffMs(redraw.tries)), tries: redraw.tries + 1 };
}

/** For a game that has ended: when to try its ending again, or undefined if its record can go. */
async function nextTryOfEnding(tx: GameTransaction, game: ActiveGame, clearAt: number): Promise<number | undefined> {
  const lastAt = clearAt - LINGER_MS + ENDING_MS;
  // An ending has a life of its own, and a ping that may have landed has to be found and deleted.
  const posts = await waitingPosts(tx, refOf(game));
  const hasPost = posts.some(({ expiresAt, triedAt }) => expiresAt !== undefined || triedAt !== undefined);
  if (!game.redraw && !hasPost) return undefined;
  // However long we were away, the messages get one last try.
  const hasHadLastTry = (game.wakeAt ?? 0) > lastAt;
  if (tx.now >= lastAt) return game.redraw && !hasHadLastTry ? tx.now + LOOK_SOON_MS : undefined;
  // Each wait is as long as all those before it.
  return Math.min(2 * tx.now - clearAt + LOOK_SOON_MS, game.redraw?.at ?? Infinity, lastAt);
}

/** Moves the job on, or deletes a game that needs it no more. No message shows any of this, so the revision stays. */
async function planNextWake(tx: GameTransaction, stored: ActiveGame, discord: Discord): Promise<void> {
  const ref = refOf(stored);
  const game = { ...stored, redraw: redrawAfter(stored, discord.nextEditAt(stored), tx.now) };
  let wakeAt = nextWake(game, tx.now);
  if (game.clearAt !== undefined && game.clearAt <= tx.now) {
    wakeAt = await nextTryOfEnding(tx, game, game.clearAt);
    if (wakeAt === undefined) {
      await Promise.all([deleteGame(tx, stored), dropOutbox(tx, ref)]);
      return;
    }
  }
  if (hasCome(wakeAt, tx.now)) wakeAt = tx.now + LOOK_SOON_MS;
  moveJob(tx, stored, wakeAt);
  tx.set(gameKey(ref), { ...game, wakeAt });
}

/** Only for speed. */
function readToDelete(game: ActiveGame): Key<unknown>[] {
  if (game.clearAt === undefined) return [];
  const { place, id } = refOf(game);
  return [outboxKey(place, id), ...(isMatch(game) && game.opener ? [openedKey(game.opener, place)] : [])];
}

export const wake = defineJob(WAKE_JOB, aboutGame, async ({ app, discord, place }, { game: id }) => {
  const ref = { place, id };
  const found = await readGame(app, ref).catch(asDamaged);
  // A damaged record waits for the host, but nothing else must wait for it.
  if (found === DAMAGED) {
    const noted = await changeGames(app, place, async (tx) => ok(await noteDamaged(tx, ref)));
    return discord.update(noted.ok ? noted.changed : []);
  }
  if (!found) return undefined;

  const now = app.clock.now();
  const deadline = deadlineOf(found);
  let heard: Heard | undefined;
  if (deadline !== undefined && deadline <= now) {
    const outages = await discord.outagesUpTo(place, deadline);
    if (!outages) return new Again(app.clock.now() + LOOK_SOON_MS);
    heard = { upTo: deadline, outages };
  }

  const needsRedraw = !!found.redraw && hasCome(discord.nextEditAt(found), now);
  const changed = await editGame(
    app,
    ref,
    async (tx, stored) => {
      await doWhatIsDue(tx, stored, heard);
      // A job that is running is deleted when it ends, unless it is scheduled anew.
      const saved = tx.changed.get(id);
      if (saved) moveJob(tx, saved, saved.wakeAt);
      else await planNextWake(tx, stored, discord);
    },
    readToDelete(found),
  );

  if (!isMatch(found) && hasCome(found.cardCheckAt, now)) return discord.checkCard(ref);
  if (changed.length > 0 || !needsRedraw) return discord.update(changed);
  await discord.catchUp(ref);
  return editGame(app, ref, (tx, stored) => planNextWake(tx, stored, discord));
});
