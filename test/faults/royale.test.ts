import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { controlOf } from '../support/actor.js';
import { serve } from '../support/program.js';
import { recountRoyale, screenOf } from '../support/royales.js';
import { emptyStage, isPost, textOf } from '../support/stage.js';

const MOVES = ['Rock', 'Paper', 'Scissors'];
const HEARTS = 3;
const PATIENCE = { timeout: 30_000 };

test('a royale of 300 that is killed in mid-round and in each step of a close ends as its confirmed picks say', async () => {
  const stage = Object.assign(await emptyStage(), { allowsUnanswered: true, expectsErrors: true });
  const random = seededRandom(1);
  const players = stage.crowd(300);
  const rounds = [];
  let bot = await serve(stage);
  let kills = 0;
  let restarting: Promise<void> | undefined;
  const kill = () => {
    restarting ??= bot.end('SIGKILL').then(async () => {
      kills++;
      bot = await serve(stage);
      restarting = undefined;
    });
    return restarting;
  };

  /** Whoever hears nothing presses again, and perhaps another move. Only an answer says which pick stands. */
  async function pick(player, message, confirmed) {
    for (let tries = 0; tries < 20; tries++) {
      await restarting;
      const move = MOVES[Math.floor(random() * 3)];
      const press = stage.discord.actions.press(player.user, message, controlOf(message, move).custom_id);
      await press.answered;
      const answer = press.original && press.original !== message ? textOf(press.original) : '';
      const stands = /You picked \S+ (\w+)/.exec(answer)?.[1];
      if (stands) return confirmed.set(player, stands);
      // Their earlier pick was saved and closed the round, though its answer never left.
      if (/already picked|is over/.test(answer)) throw new Error('A pick was saved without being confirmed.');
      await setTimeout(600);
    }
  }

  const killAt = (isIt, isLanded) => {
    stage.fault = async (request, proceed) => {
      if (!isIt(request)) return proceed();
      stage.fault = (_request, next) => next();
      if (isLanded) proceed();
      await kill();
      return { status: 502 };
    };
  };
  const isDeletion = ({ method }) => method === 'DELETE';
  const duringClose = [
    undefined,
    () => setTimeout(0).then(kill),
    () => killAt(isPost, false),
    () => killAt(isPost, true),
    () => killAt(isDeletion, false),
  ];

  await stage.admin.run('rps-royale', { hearts: HEARTS, seconds: 60 });
  while (!screenOf(stage).includes('🏆')) {
    const message = stage.card;
    const confirmed = new Map();
    const round = rounds.push(confirmed) - 1;
    // One player picks last and alone, so that the kills in mid-round come before any close.
    const [last, ...others] = players;
    await setTimeout(600);
    const picking = Promise.all(
      others.map((player) => setTimeout(random() * 600).then(() => pick(player, message, confirmed))),
    );
    if (round < 2) await setTimeout(300).then(kill);
    await picking;
    if (round > 1) duringClose[round]?.();
    await pick(last, message, confirmed);
    if (round === 0) await stage.admin.press('Start', message);
    if (round === 1) await duringClose[1]();

    await expect.poll(() => stage.public.length === 1 && stage.card !== message, PATIENCE).toBe(true);
    const { counts, hearts } = recountRoyale(rounds, HEARTS);
    const left = [...hearts].filter(([, count]) => count > 0).map(([player]) => player);
    expect(confirmed.size).toBe(300);
    if (left.length === 1) {
      expect(screenOf(stage)).toContain(`🏆 ${left[0].user.name} wins`);
      expect(stage.pings).toEqual([left[0].id]);
    } else {
      expect(screenOf(stage)).toContain(`Round ${round + 2} · ${left.length} left`);
      expect(MOVES.map((move) => Number(new RegExp(`${move} (\\d+)`).exec(screenOf(stage))[1]))).toEqual(counts.at(-1));
    }
  }
  expect(kills).toBe(6);
  console.log(`${kills} kills: ${rounds.length * 300} confirmed picks in ${rounds.length} rounds, all as recounted.`);
});
