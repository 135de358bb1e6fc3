import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { controlOf, labelsOf } from '../support/actor.js';
import { exportOf, forfeit, MINUTE, stageWithBot, textOf } from '../support/stage.js';

async function playOut(actor, moves = ['Rock', 'Paper', 'Scissors', 'Scissors', 'Paper']) {
  for (let round = 0; labelsOf(actor.private).includes('Rock'); round++) await actor.press(moves[round % moves.length]);
}

test('bare /rps, or naming our bot, plays the AI in one private message', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  expect(await ann.run('rps')).toMatch(/You 0–0 🎭 Jester[\s\S]*First to 2/);
  await playOut(ann);
  expect(ann.visible).toHaveLength(1);
  expect(textOf(ann.private)).toMatch(/(Ann|Jester) wins 2–[01]/);
  expect(labelsOf(ann.private)).toEqual(['Rematch', "Today's puzzle", 'Share', 'Proof']);
  expect(await ann.run('rps', { opponent: stage.discord.world.bot.id, ai: 'easy', first_to: 7 })).toMatch(
    /🐣 Pip[\s\S]*First to 7/,
  );
  expect(stage.public).toEqual([]);
});

test.each(['mix', 'master'])(
  '%s proves each move with a hash shown before the pick, also across a restart',
  async (ai) => {
    const stage = await stageWithBot();
    const { ann } = stage;
    let text = await ann.run('rps', { ai, first_to: 20 });
    const picker = ann.private;
    const salts = new Set();
    for (let round = 1; round <= 6; round++) {
      expect(text).not.toMatch(/[0-9a-f]{24}/);
      const [, hash] = new RegExp(`Round ${round}, sealed.*\\n\`([0-9a-f]{64})\``).exec(
        await ann.press('Proof', picker),
      );
      if (round === 4) await stage.restart();
      text = await ann.press('Rock');
      const proof = await ann.press('Proof', picker);
      const [, opened, move, salt] = new RegExp(`\`${hash}\`\\n.*\`((\\w+):([0-9a-f]{32}))\``).exec(proof);
      expect(createHash('sha256').update(opened).digest('hex')).toBe(hash);
      expect(proof).toContain(`printf %s '${opened}' | sha256sum`);
      expect(text).toContain(
        { rock: 'Both picked Rock', paper: 'Paper wraps Rock', scissors: 'Rock blunts Scissors' }[move],
      );
      salts.add(salt);
    }
    expect(salts.size).toBe(6);
    expect(await ann.press('Next')).toContain([...salts][0]);
    expect(JSON.stringify(await exportOf(ann))).not.toMatch(/[0-9a-f]{32}/);
  },
);

test('Share posts the result once, and Rematch reuses the message', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { ai: 'easy', first_to: 1 });
  const message = ann.private;
  await playOut(ann);
  const [, second] = await Promise.all([ann.press('Share'), ann.press('Share')]);
  expect(second).toContain('already shared');
  expect(stage.public.map(textOf)).toEqual([
    expect.stringMatching(/^### (🏆 Ann wins 1–0 against|Ann takes on) 🐣 Pip/),
  ]);
  await stage.pass(MINUTE);
  expect(controlOf(message, 'Share').disabled).toBe(true);
  await ann.press('Rematch');
  await stage.restart();
  expect(textOf(message)).toMatch(/You 0–0 🐣 Pip[\s\S]*First to 1/);
});

test('a pick against the AI lasts 10 minutes: unplayed it expires, and abandoned it is a loss', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps');
  await bob.run('rps', { first_to: 5 });
  await stage.pass(9 * MINUTE);
  await bob.press('Rock');
  await stage.pass(MINUTE);
  expect(textOf(ann.private)).toContain('Expired');
  expect(textOf(bob.private)).toContain('Round 2');
  await stage.pass(9 * MINUTE);
  expect(textOf(bob.private)).toContain('Jester wins by forfeit');
  expect((await exportOf(ann)).matches).toMatchObject([]);
  expect((await exportOf(bob)).matches).toMatchObject([{ result: 'loss' }]);
});

test('master remembers a player across matches and restarts, says how predictable they were, and has a board', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { ai: 'master', first_to: 20 });
  await playOut(ann, ['Scissors']);
  expect(textOf(ann.private)).toContain('You were predictable');
  await stage.restart();
  for (let match = 0; match < 6; match++) {
    await ann.run('rps', { ai: 'master', first_to: 1 });
    expect(await ann.press('Scissors')).toMatch(/Sensei wins 1–0[\s\S]*too few to say/);
  }
  expect(await ann.run('rps-leaderboard', { board: 'ai' })).toMatch(/#1 · −\d+ rounds` \*\*Ann/);
  expect((await exportOf(ann)).places[0].masterMemory).toHaveLength(7);
});

test('/rps-watch posts a result with a chart, or as text where files are not allowed', async () => {
  const stage = await stageWithBot();
  expect(await stage.ann.run('rps-watch', { first: 'repeat-last', second: 'counter-last', rounds: 1000 })).toMatch(
    /Rusty beats 🐢 Shelly (999|1000)–[01]/,
  );
  expect(stage.card.files).toMatchObject([
    { name: 'picture.png', description: expect.stringContaining('1,000 rounds') },
  ]);
  stage.channel.botPermissions = 0n;
  expect(await stage.ann.run('rps-watch', { first: 'easy', second: 'master', rules: 'extended' })).toContain(
    '100 rounds',
  );
  expect(stage.card.files).toEqual([]);
});

test('two masters never mirror each other through a whole bout', async () => {
  const { app, ann, place } = await stageWithBot();
  // Without their warm-up, two bouts in five would be all draws.
  for (let bout = 0; bout < 20; bout++) {
    const task = { names: ['master', 'master'], rules: 'classic', rounds: 100 };
    expect((await app.aiPlayers.playBout({ place, person: { id: ann.id } }, task)).value.tally.draw).toBeLessThan(100);
  }
});

test('/rps-help fits on one screen', async () => {
  const { ann } = await stageWithBot();
  const help = await ann.run('rps-help');
  expect(help.split('\n').length < 15).toBe(true);
  expect(ann.wasToldPrivately).toBe(true);
  expect(await ann.run('rps-help', { rules: 'extended' })).toMatch(
    /Crumbling Rock\*\* beats Paper[\s\S]*Never worth playing: Blunt Scissors and Crumbling Rock/,
  );
});

test('a double press on Rematch starts one match', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { first_to: 20 });
  await forfeit(ann);
  stage.discord.world.remove(ann.private);
  await Promise.all([ann.press('Rematch'), ann.press('Rematch')]);
  for (const _round of [1, 2]) {
    await stage.pass(6 * MINUTE);
    await ann.press('Rock');
  }
  expect(textOf(ann.private)).toContain('Round 3');
  expect(ann.visible).toHaveLength(1);
});

test("nobody else can see a match's proof, in play or afterwards", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps');
  const copy = Object.assign({}, ann.private, { onlyFor: bob.user });
  expect(await bob.press('Proof', copy)).not.toMatch(/[0-9a-f]{32}/);
  await playOut(ann);
  expect(await bob.press('Proof', copy)).toContain('not in this match');
});
