import { describe, expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, exportOf, forfeit, MINUTE, playRound, stageWithBot, startDuel, textOf } from '../support/stage.js';

describe('a duel', () => {
  test('is one public card, one ping, and one click a round for each player', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await ann.run('rps', { opponent: bob.id });
    expect(labelsOf(stage.card)).toEqual(['Accept', 'Decline', 'Cancel']);
    expect(labelsOf(ann.private)).toEqual(['Rock', 'Paper', 'Scissors']);
    await bob.press('Accept');
    expect(labelsOf(stage.card)).toEqual(['Pick', 'Forfeit']);
    expect(textOf(stage.card)).toMatch(/Waiting for Ann and Bob\n.*2 minutes a pick/);
    const pickers = [ann.private, bob.private];

    await playRound(ann, 'Paper', bob, 'Rock');
    expect(textOf(stage.card)).toMatch(/Ann 1–0 Bob[\s\S]*Paper wraps Rock/);
    await playRound(ann, 'Rock', bob, 'Rock');
    await playRound(ann, 'Paper', bob, 'Scissors');
    await playRound(ann, 'Rock', bob, 'Scissors');

    expect(textOf(stage.card)).toMatch(/Ann wins 2–1[\s\S]*Ann is in placement, 1 of 5\n.*Bob is in placement, 1 of 5/);
    expect(labelsOf(stage.card)).toEqual(['Rematch', "Today's puzzle"]);
    expect([ann.private, bob.private]).toEqual(pickers);
    for (const picker of pickers) {
      expect(textOf(picker)).toContain('Ann wins 2–1');
      expect(labelsOf(picker)).toEqual(['Rematch', "Today's puzzle"]);
    }
    expect(stage.public).toHaveLength(1);
    expect(stage.pings).toEqual([bob.id]);
  });

  test('of one round takes nine REST calls', async () => {
    const stage = await stageWithBot();
    stage.requests.length = 0;
    await beat(stage.ann, stage.bob);
    await stage.pass(MINUTE);
    expect(stage.requests).toHaveLength(9);
  });

  test('looks the same to everyone else whichever move is picked', async () => {
    const stage = await stageWithBot();
    const seen = [];
    for (const move of ['Rock', 'Paper', 'Scissors']) {
      const card = await startDuel(stage.ann, stage.bob);
      await stage.ann.press(move);
      seen.push(JSON.stringify([card.components, stage.bob.private.components]).replace(/\d{10,}/g, 'N'));
    }
    expect(new Set(seen).size).toBe(1);
    expect(seen[0]).toContain('Waiting for Bob');
  });

  test('can start from the context menu, and the challenger may pick before it is accepted', async () => {
    const { ann, bob, channel, discord, ...stage } = await stageWithBot();
    await ann.answerTo(discord.actions.runOnUser(ann.user, channel, 'Challenge to RPS', bob.id));
    await ann.press('Scissors');
    await bob.press('Accept');
    expect(await bob.press('Paper')).toContain('Scissors cut Paper');
    expect(stage.requests.filter(({ status }) => status >= 400)).toEqual([]);
  });

  test.each([
    ['bob', 'Decline', 'Bob declined'],
    ['ann', 'Cancel', 'Called off'],
  ])('ends with no result when %s presses %s', async (who, label, text) => {
    const stage = await stageWithBot();
    await stage.ann.run('rps', { opponent: stage.bob.id });
    await stage[who].press(label);
    expect(textOf(stage.card)).toContain(text);
    expect(textOf(stage.ann.private)).toContain(text);
    expect((await exportOf(stage.ann)).matches).toEqual([]);
  });

  test('is played again only if the other player agrees', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    const first = await beat(ann, bob);
    expect(await cat.press('Rematch')).toContain('not in this match');
    await bob.press('Rematch');
    expect(textOf(stage.card)).toContain(`Bob challenges <@${ann.id}>`);
    expect(await bob.press('Rematch', first)).toContain('already on');
    await ann.press('Rematch', first);
    await playRound(ann, 'Rock', bob, 'Paper');
    expect(textOf(stage.card)).toContain('Bob wins 1–0');
    expect(stage.public).toHaveLength(2);
  });

  test('gives a new picker to a player who dismissed theirs', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 2 });
    stage.discord.world.remove(ann.private);
    await ann.press('Pick');
    await playRound(ann, 'Rock', bob, 'Paper');
    expect(textOf(ann.private)).toContain('Round 2');
  });

  test('is untouched by presses on another match in the channel', async () => {
    const { ann, bob, cat } = await stageWithBot();
    const withBob = await startDuel(ann, bob);
    const pickerForBob = ann.private;
    const withCat = await startDuel(ann, cat);
    await ann.press('Rock', pickerForBob);
    await bob.press('Scissors');
    expect(textOf(withBob)).toContain('Ann wins 1–0');
    expect(textOf(withCat)).toContain('Waiting for Ann and Cat');
  });
});

describe('presses that race', () => {
  test("a player's first pick stands, and the second is answered", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob);
    const picker = ann.private;
    const [, second] = await Promise.all([ann.aim('Rock'), ann.aim('Paper')].map((press) => press()));
    expect(second).toContain('already picked');
    expect(textOf(picker)).toContain('You picked 🪨 Rock');
    expect(textOf(stage.card)).toContain('Waiting for Bob');
    expect(await bob.press('Scissors')).toContain('Rock blunts Scissors');
  });

  test('a press that lands after its round is not a pick for the next', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 2 });
    const late = ann.aim('Paper');
    await playRound(bob, 'Scissors', ann, 'Rock');
    expect(await late()).toContain("didn't count");
    expect(textOf(stage.card)).toContain('Waiting for Ann and Bob');
  });

  test.each([0, 2 * MINUTE])('two picks at once, %i ms in, make one ending, recorded once', async (ms) => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob);
    await ann.press('Paper');
    const last = bob.aim('Rock');
    await Promise.all([last(), last(), stage.pass(ms)]);
    // On the deadline, the clock may come first.
    expect(textOf(stage.card)).toMatch(
      ms > 0 ? /Ann wins[\s\S]*(1 of 5|Bob ran out of time)/ : /Ann wins[\s\S]*1 of 5/,
    );
    expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(1);
  });

  test('two players who pick at the same instant make one round', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 3 });
    for (const round of [1, 2]) {
      await Promise.all([ann.press('Paper'), bob.press('Rock')]);
      expect([stage.card, ann.private, bob.private].map((message) => textOf(message).split('\n')[0])).toEqual([
        `### Ann ${round}–0 Bob`,
        `### You ${round}–0 Bob`,
        `### You 0–${round} Ann`,
      ]);
    }
  });

  test('of two who accept an open challenge together, one is seated and the other told', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await ann.run('rps', { open: true });
    const [, second] = await Promise.all([bob.press('Accept'), cat.press('Accept')]);
    expect(second).toContain('already started');
    expect(cat.wasToldPrivately).toBe(true);
    expect(textOf(stage.card)).toContain('Ann 0–0 Bob');
    expect(stage.pings).toEqual([]);
  });
});

describe('refusals', () => {
  test('a bystander changes nothing and pings nobody', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    const refuses = async (label) => {
      const before = textOf(stage.card);
      await cat.press(label);
      expect(cat.wasToldPrivately).toBe(true);
      expect(textOf(stage.card)).toEqual(before);
      expect(stage.pings).toEqual([bob.id]);
    };
    await ann.run('rps', { opponent: bob.id });
    for (const label of ['Accept', 'Decline', 'Cancel']) await refuses(label);
    await bob.press('Accept');
    for (const label of ['Pick', 'Forfeit']) await refuses(label);
  });

  test('nobody can challenge themselves or another bot, or accept their own challenge', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    expect(await ann.run('rps', { opponent: ann.id })).toContain("can't challenge yourself");
    expect(await ann.run('rps', { opponent: stage.person('Robo', { isBot: true }).id })).toContain('Other bots');
    expect(stage.public).toEqual([]);
    await ann.run('rps', { open: true });
    expect(await ann.press('Accept')).toContain('your own');
    expect(ann.wasToldPrivately).toBe(true);
    await bob.press('Accept');
    expect(textOf(stage.card)).toContain('Ann 0–0 Bob');
  });

  test("a finished match's button, or an unknown one, gets a private explanation", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const card = await startDuel(ann, bob);
    const late = bob.aim('Forfeit');
    await playRound(ann, 'Paper', bob, 'Rock');
    for (const wait of [0, MINUTE]) {
      await stage.pass(wait);
      expect(await late()).toContain('match is over');
      expect(bob.wasToldPrivately).toBe(true);
    }
    for (const id of ['nonsense', 'move:1:x:0', 'constructor', 'accept:../x']) {
      const seen = { components: [{ type: 2, custom_id: id }] };
      await stage.pass(1000);
      expect(await ann.answerTo(stage.discord.actions.press(ann.user, card, id, undefined, seen))).toContain(
        "don't recognise",
      );
    }
    expect(textOf(card)).toContain('Ann wins 1–0');
  });

  test('an unaccepted challenge locks nothing, and repeating it pings nobody again', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await ann.run('rps', { opponent: bob.id });
    await ann.press('Cancel');
    await stage.pass(MINUTE);
    await ann.run('rps', { opponent: bob.id });
    expect(stage.pings).toEqual([bob.id]);
    expect(textOf(await beat(bob, cat))).toContain('Bob wins');
  });

  test('one user may have 10 unfinished matches in a place', async () => {
    const stage = await stageWithBot();
    const { ann } = stage;
    const answers = await Promise.all(Array.from({ length: 11 }, () => ann.run('rps')));
    expect(answers.filter((answer) => answer.includes('10 unfinished matches'))).toHaveLength(1);
    expect(await ann.in(stage.discord.world.addChannel()).run('rps')).toContain('pick your move');
    await forfeit(ann);
    expect(await ann.run('rps')).toContain('pick your move');
  });

  test('one user may open 30 matches a minute, and their clicks are not limited', async () => {
    const stage = await stageWithBot();
    const { ann } = stage;
    const elsewhere = [1, 2, 3].map(() => ann.in(stage.discord.world.addChannel()));
    await Promise.all(elsewhere.flatMap((there) => Array.from({ length: 10 }, () => there.run('rps'))));
    expect(await ann.run('rps')).toContain('30 matches in a minute');
    expect(ann.wasToldPrivately).toBe(true);
    expect(await elsewhere[0].press('Rock')).toContain('Round 2');
    await stage.pass(MINUTE);
    expect(await ann.run('rps')).toContain('pick your move');
  });
});

describe("users' text", () => {
  test.each([
    ['@everyone', '@\u200Beveryone'],
    ['<@&123456789012345678>', '\\<@\u200B&123456789012345678\\>'],
    ['[win](https://evil.example)', '\\[win\\](https\\://evil.example)'],
    ['# **big**\n-# x', '\\# \\*\\*big\\*\\* -# x'],
  ])('the name %j shows as plain text', async (name, shown) => {
    const stage = await stageWithBot();
    await beat(stage.person(name), stage.bob);
    expect(textOf(stage.card)).toContain(`${shown} wins 1–0`);
    expect(await stage.bob.run('rps-leaderboard')).toContain(shown);
    expect(stage.pings).toEqual([stage.bob.id]);
  });

  test('a name that AutoMod blocks is left out, and the match goes on', async () => {
    const stage = await stageWithBot();
    stage.channel.blocked = /Rude/;
    expect(textOf(await beat(stage.bob, stage.person('Rude')))).toContain('… wins 1–0');
  });
});
