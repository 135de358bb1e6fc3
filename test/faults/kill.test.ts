import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { matchKey, resultKey } from '../../src/store/keys.js';
import { openStore } from '../../src/store/open-store.js';
import { controlOf } from '../support/actor.js';
import { serve } from '../support/program.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { emptyStage, textOf } from '../support/stage.js';

const KILLS = Number(process.env.KILLS ?? 10);

/** Two people who duel again and again, and carry on from whatever their screens show after a crash. */
class Pair {
  card;
  readonly pickers = [];
  readonly confirmedPicks = [];
  readonly confirmedEndings = [];

  constructor(
    readonly stage,
    readonly users,
    readonly channel,
  ) {}

  async step(seat, answered) {
    const { actions } = this.stage.discord;
    const press = (message, label, as = seat) =>
      answered(actions.press(this.users[as], message, controlOf(message, label).custom_id));
    if (this.card && controlOf(this.card, 'Accept')) await press(this.card, 'Accept', 1);
    else if (!this.card || !controlOf(this.card, 'Pick')) {
      if (this.card && textOf(this.card).includes(' wins '))
        this.confirmedEndings.push(controlOf(this.card, 'Rematch').custom_id.split(':')[1]);
      this.pickers.length = 0;
      this.card = undefined;
      this.card = (
        await answered(actions.run(this.users[0], this.channel, 'rps', { opponent: this.users[1].id }))
      ).original;
    } else if (
      this.pickers[seat] &&
      controlOf(this.pickers[seat], 'Rock') &&
      !controlOf(this.pickers[seat], 'Rock').disabled
    ) {
      const picker = this.pickers[seat];
      const [, id, round] = controlOf(picker, 'Rock').custom_id.split(':');
      // The same move whenever this seat presses in this round, so that a repeated press proves the same thing.
      const move = oneOf(['Rock', 'Paper', 'Scissors'], seededRandom(Number(id.slice(-6)) + 1000 * round + seat));
      if ((await press(picker, move)).callback === 7)
        this.confirmedPicks.push({ id, round: Number(round), seat, move: move.toLowerCase() });
    } else {
      const interaction = await press(this.card, 'Pick');
      await setTimeout(20);
      this.pickers[seat] = interaction.callback === 4 ? interaction.original : undefined;
    }
  }

  async expectNothingLost(store) {
    const place = `g${this.channel.guildId}`;
    for (const { id, round, seat, move } of this.confirmedPicks.splice(0)) {
      const match = (await store.get(resultKey(place, id))) ?? (await store.get(matchKey(place, id))).match;
      expect((match.rounds[round] ?? match.picks)[seat]).toBe(move);
    }
    for (const id of this.confirmedEndings.splice(0)) expect(await store.get(resultKey(place, id))).toBeDefined();
  }
}

test(`${KILLS} kills at random moments under load lose nothing that a player saw`, {
  timeout: 60_000 + KILLS * 20_000,
}, async () => {
  const stage = Object.assign(await emptyStage(), { expectsErrors: true });
  const random = seededRandom(8);
  const channels = [stage.channel, ...[1, 2, 3].map(() => stage.discord.world.addChannel())];
  const pairs = Array.from(
    { length: 24 },
    (_, index) =>
      new Pair(
        stage,
        stage.crowd(2, (seat) => `P${index}-${seat}`).map(({ user }) => user),
        stage.discord.world.addChannel('server', { guildId: channels[index % 4].guildId }),
      ),
  );
  let [picks, matches] = [0, 0];
  for (let kill = 0; kill < KILLS; kill++) {
    const bot = await serve(stage);
    const answered = (interaction) => Promise.race([interaction.answered, bot.ended]).then(() => interaction);
    const playing = pairs.map(async (pair) => {
      for (let turn = 0; !bot.child.killed; turn++) await pair.step(turn % 2, answered);
    });
    await setTimeout(300 + 1500 * random());
    await bot.end('SIGKILL');
    await Promise.all(playing);
    stage.requests.length = 0;

    const store = await openStore(stage.databaseUrl);
    picks += pairs.flatMap(({ confirmedPicks }) => confirmedPicks).length;
    for (const pair of pairs) await pair.expectNothingLost(store);
    matches = (await expectRecordsToAddUp(store)).length;
    await store.close();
  }
  console.log(`${KILLS} kills: ${picks} confirmed picks and ${matches} finished matches, all found in the store.`);
  expect(matches).toBeGreaterThan(0);
  // A kill between an answer and the saving of its token leaves a ping with no route until the next click.
  const errors = stage.log.filter((line) => line.includes('"level":50'));
  expect(errors.filter((line) => !line.includes('no way to post in the channel'))).toEqual([]);
});
