import { expect, test } from 'vitest';
import { TRICKS } from '../../bench/ai/ladder.js';
import { seededRandom } from '../../src/game/random.js';
import { RUNGS } from '../../src/game/solo/ladder.js';
import { labelsOf } from '../support/actor.js';
import { beat, exportOf, forfeit, stageWithBot, statsText, textOf } from '../support/stage.js';

const NAMES = { rock: 'Rock', paper: 'Paper', scissors: 'Scissors' };

/** Plays a try as someone who knows the trick, and who reads the AI's moves off the message. */
async function tryRung(actor, rung: number, dice = seededRandom(1)) {
  const [own, ai] = [[], []];
  const message = actor.private;
  while (labelsOf(message).includes('Rock')) {
    own.push(TRICKS[RUNGS[rung].ai]?.(own, ai) ?? Object.keys(NAMES)[Math.floor(dice() * 3)]);
    const row = (await actor.press(NAMES[own.at(-1)], message)).split('\n').find((line) => /^(🪨|📄|✂)/u.test(line));
    ai.push({ '🪨': 'rock', '📄': 'paper', '✂': 'scissors' }[row.match(/🪨|📄|✂/gu).at(-1)]);
  }
  return textOf(message);
}

test('the ladder can be climbed to the top, and each rung explains its trick', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  const dice = seededRandom(2);
  await ann.run('rps-ladder');
  await ann.press('Play');
  for (const rung of RUNGS.keys()) {
    while ((await tryRung(ann, rung, dice)).includes('Not this time')) {
      await stage.pass(3000);
      await ann.press('Try again');
    }
    expect(textOf(ann.private)).toContain('The trick');
    if (rung < 9) expect(await ann.press('Next rung')).toContain(`Rung ${rung + 2}`);
  }
  await stage.restart(60_000);
  expect(ann.visible).toHaveLength(1);
  expect(textOf(ann.private)).toContain('topped the ladder');
  expect(await statsText(ann)).toContain('10 of 10 rungs');
}, 180_000);

test('two failures bring a hint, progress follows the person, and fewer tries rank higher', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await beat(ann, cat);
  const away = ann.in(stage.discord.world.addChannel('dm'));
  await away.run('rps-ladder');
  const message = away.private;
  await Promise.all([away.press('Play'), away.press('Play')]);
  for (const hasHint of [false, true]) {
    await forfeit(away, message);
    stage.discord.world.remove(away.private);
    expect(textOf(message).includes('💡')).toBe(hasHint);
    await away.press('Try again');
  }
  expect(await tryRung(away, 0)).toMatch(/Rung 1 cleared[\s\S]*same move for ever/);
  await bob.run('rps-ladder');
  await bob.press('Play');
  await tryRung(bob, 0);
  await stage.admin.run('rps-admin new-season');
  await stage.admin.press('Confirm');
  expect(await cat.run('rps-leaderboard', { board: 'ladder' })).toMatch(
    /Bob\nrung 1 in 1 try\n🥈 \*\*Ann\*\* · rung 1 in 3 tries$/,
  );
  expect(await ann.run('rps-ladder')).toMatch(/▶️ \*\*🦜 Polly\*\*\n✅ 🐢 Shelly · 3 tries/);
  expect(await bob.run('rps-history')).toContain('Cleared rung 1');
  expect((await exportOf(ann)).ladder).toEqual({ cleared: 1, tries: [3] });

  const next = away.aim('Next rung');
  await ann.run('rps-me delete');
  await ann.press('Confirm');
  expect(await next()).toContain("haven't reached that rung");
});

test('a try that stops early says why, and a replay is no first clearing', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps-ladder');
  await ann.press('Play');
  const first = /Both picked|^(🪨|📄|✂)/mu.exec(await ann.press('Rock'))[1];
  while (labelsOf(ann.private).includes('Rock'))
    await ann.press({ '🪨': 'Scissors', '📄': 'Rock', '✂': 'Paper' }[first]);
  expect(textOf(ann.private)).toMatch(/A lead of \+6 is out of reach: you're at −\d, with \d rounds left/);
  await ann.press('Try again');
  expect(await tryRung(ann, 0)).toMatch(/Rung 1 cleared!\nYou reached the lead of \+6/);
  await ann.run('rps-ladder');
  await ann.press('Play a cleared rung again', ann.private, ['0']);
  expect(await tryRung(ann, 0)).toMatch(/^### Rung 1 beaten again(?![\s\S]*The trick)/);
});
