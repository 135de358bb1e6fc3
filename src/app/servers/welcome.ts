import { ok } from '../../game/result.js';
import { changeGames } from '../active-games/games.js';
import { type Address, addPost } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import type { App } from '../app.js';
import { noValues } from '../jobs/job.js';
import { saveSetup, setupOf } from './setup.js';

/** Discord sends the same event for every server at each start, so only a joining as recent as this is news. */
const JUST_JOINED_MS = 15 * 60_000;

export const welcomePost = definePost('welcome', noValues, { lifeMs: 60 * 60_000 });

export const hasJustJoined = ({ clock }: App, joinedAt: number): boolean => clock.now() - joinedAt < JUST_JOINED_MS;

/** Once for each time that the bot is added. */
export const welcome = (app: App, where: Omit<Address, 'id'>, joinedAt: number): Promise<unknown> =>
  changeGames(app, where.place, async (tx) => {
    const setup = await setupOf(tx, where.place);
    if (setup.welcomedFor === joinedAt) return ok(undefined);
    await saveSetup(tx, where.place, { ...setup, welcomedFor: joinedAt });
    return ok(await addPost(tx, { ...where, id: 'welcome' }, welcomePost, {}));
  });
