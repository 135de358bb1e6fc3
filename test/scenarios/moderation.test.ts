import { describe, expect, test } from 'vitest';
import { runJob } from '../../src/app/jobs/job.js';
import { labelsOf } from '../support/actor.js';
import { rawRecords } from '../support/raw-store.js';
import { beat, confirmed, DAY, exportOf, MINUTE, stageWithBot, startDuel, textOf } from '../support/stage.js';
import { pairsDue, startTournament } from '../support/tournaments.js';

const dump = async (stage) => JSON.stringify(await rawRecords(stage.databaseUrl));
const ratingOf = async (actor) => Math.round((await exportOf(actor)).places[0].standing.rating.value);

describe('a ban', () => {
  test('takes a player off the boards and out of play with people, until it ends', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    const finished = await beat(ann, bob);
    const duel = await startDuel(ann, cat);
    await startTournament(bob, [ann, cat]);
    expect(await bob.run('rps-admin ban', { user: ann.id })).toContain('Manage Server');
    await admin.run('rps-admin ban', { user: ann.id, days: 2 });
    expect(textOf(duel)).toContain('Called off');
    expect((await exportOf(cat)).matches).toEqual([]);
    expect(await bob.run('rps-leaderboard')).not.toContain('Ann');
    expect(await admin.run('rps-admin bans')).toMatch(/1 ban.*\nAnn · Until <t:/);
    expect(await bob.run('rps', { opponent: ann.id })).toContain("can't be challenged here");

    const tries = [
      () => ann.run('rps', { opponent: bob.id }),
      () => ann.run('rps-party'),
      () => ann.run('rps-tournament'),
      () => ann.press('Rematch', finished),
    ];
    for (const [path, label] of [
      ['rps', 'Accept'],
      ['rps-party', 'Join'],
      ['rps-tournament', 'Join'],
    ])
      tries.push(() => bob.run(path, path === 'rps' ? { open: true } : {}).then(() => ann.press(label)));
    for (const attempt of tries) {
      expect(await attempt()).toContain("You're banned");
      expect(ann.wasToldPrivately).toBe(true);
    }
    expect(await ann.run('rps')).toContain('pick your move');
    const dm = stage.discord.world.addChannel('dm');
    expect(textOf(await beat(ann.in(dm), bob.in(dm)))).toContain('Ann wins');

    await stage.pass(2 * DAY);
    expect(await bob.run('rps-leaderboard')).toContain('Ann');
    expect(await admin.run('rps-admin bans')).toBe('Nobody is banned here.');
  });

  test.each(['rps-party', 'rps-tournament'])('keeps a player out of a /%s that was open before it', async (command) => {
    const stage = await stageWithBot();
    await stage.bob.run(command);
    const { ann, admin, card } = stage;
    await admin.run('rps-admin ban', { user: ann.id });
    expect(await ann.press('Join', card)).toContain("You're banned");
    expect(textOf(card)).not.toContain('Ann');
  });

  test("refunds this season's losses once", async () => {
    const { ann, bob, cat, admin } = await stageWithBot();
    await beat(ann, bob);
    await confirmed(admin, 'rps-admin new-season');
    for (const [winner, loser] of [
      [ann, bob],
      [ann, bob],
      [cat, ann],
    ])
      await beat(winner, loser);
    const gained = await ratingOf(cat);
    expect(await admin.run('rps-admin ban', { user: ann.id, refund: true })).toMatch(
      /Gave \d+ rating back to 1 player/,
    );
    await admin.run('rps-admin unban', { user: ann.id });
    expect(await admin.run('rps-admin ban', { user: ann.id, refund: true })).toContain('no rating to give back');
    expect(await ratingOf(bob)).toBe(1500);
    expect(await ratingOf(cat)).toEqual(gained);
  });

  test('says why it refunds nothing for someone who has erased their data', async () => {
    const { ann, bob, admin } = await stageWithBot();
    await beat(ann, bob);
    await confirmed(ann, 'rps-me delete');
    expect(await admin.run('rps-admin ban', { user: ann.id, refund: true })).toContain('may have erased');
  });

  test("calls off a host's sign-ups, and takes a running tournament out of their hands", async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await ann.run('rps-tournament', { starts: '30d' });
    const signUp = stage.card;
    await startTournament(ann, [bob, cat]);
    await ann.press('Manage');
    const panel = ann.private;
    await ann.press('Remove a player (organiser or managers)', panel, [bob.id]);
    const confirm = ann.aim('Confirm');
    await admin.run('rps-admin ban', { user: ann.id });
    expect(labelsOf(signUp)).not.toContain('Join');
    expect(await confirm()).toContain("You're banned");
    expect(await ann.press('Cancel', panel)).toContain("You're banned");
    expect(pairsDue(stage, [bob, cat])).toEqual([[bob, cat]]);
  });

  test('leaves no hash behind once it is replaced and lifted', async () => {
    const stage = await stageWithBot();
    for (const days of [3650, 100]) await stage.admin.run('rps-admin ban', { user: stage.ann.id, days });
    expect((await dump(stage)).match(/end-hold/g)).toHaveLength(1);
    await stage.admin.run('rps-admin unban', { user: stage.ann.id });
    expect(await dump(stage)).not.toContain('end-hold');
  });
});

describe('an erasure leaves no id, and is no way round', () => {
  async function erase(stage, actor) {
    expect(await actor.run('rps-me delete')).toContain('without your name');
    await actor.press('Confirm');
    expect(await dump(stage)).not.toMatch(new RegExp(`${actor.id}|"${actor.user.name}`));
  }

  test('a ban', async () => {
    const stage = await stageWithBot();
    const { ann, bob, admin } = stage;
    await admin.run('rps-admin ban', { user: ann.id });
    await erase(stage, ann);
    expect(await ann.run('rps', { opponent: bob.id })).toContain("You're banned");
    expect((await exportOf(ann)).holds).toEqual([{ place: stage.place, kind: 'ban' }]);
    expect(await admin.run('rps-admin bans')).toContain('Someone who erased their data');
    await ann.run('rps', { ai: 'master', first_to: 1 });
    while (!textOf(ann.private).includes('wins 1–0')) await ann.press('Rock');
    expect(await bob.run('rps-leaderboard', { board: 'ai' })).toContain('Nobody here yet');
    await admin.run('rps-admin unban', { user: ann.id });
    expect(await bob.run('rps-leaderboard', { board: 'ai' })).toContain('Ann');
    expect(await dump(stage)).not.toMatch(/"(hold|held|banned)\//);
  });

  test('a removal, until the season ends', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await beat(ann, bob);
    await admin.run('rps-admin remove-player', { user: ann.id });
    for (const _time of [1, 2]) {
      await erase(stage, ann);
      expect(textOf(await beat(ann, cat))).toContain('off the boards');
    }
    await erase(stage, ann);
    await confirmed(admin, 'rps-admin new-season');
    expect(textOf(await beat(ann, cat))).toContain('in placement');
  });

  test("the day's limit or the day's puzzle, until midnight", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await ann.run('rps-daily');
    for (const leaver of [ann, bob, ann]) {
      expect(textOf(await beat(ann, bob))).toContain('in placement');
      await erase(stage, leaver);
    }
    expect(await ann.run('rps', { opponent: bob.id })).toContain('only your first 3');
    expect(textOf(await beat(ann, bob))).toContain('only your first 3');
    expect(await ann.run('rps-daily')).toContain("You've had your attempt");
    await stage.pass(DAY);
    expect(await dump(stage)).not.toMatch(/"(hold|held)\//);
    expect(await ann.run('rps-daily')).toContain('Round 1 of 20');
  });
});

test('a match with a young account is unrated, and the challenge says so', async () => {
  const stage = await stageWithBot();
  const { ann, admin } = stage;
  const fresh = stage.person('Fresh', { id: stage.discord.world.newId() });
  await admin.run('rps-admin settings', { min_account_days: 7 });
  expect(await ann.run('rps', { opponent: fresh.id })).toContain('Unrated: this server rates only');
  expect(textOf(await beat(ann, fresh))).toContain('Unrated: this server rates only');
  await stage.cat.run('rps', { open: true });
  const { card } = stage;
  await fresh.press('Accept', card);
  expect(textOf(card)).toContain('Unrated: this server rates only');
  await stage.pass(7 * DAY);
  expect(textOf(await beat(ann, fresh))).toContain('in placement, 1 of 5');
});

describe('a server that removes the bot', () => {
  async function busyServer() {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await beat(ann, bob, { for: 'lunch' });
    await admin.run('rps-admin settings', { seasons: 'monthly' });
    await admin.run('rps-admin live-board', { period: 'week' });
    await admin.run('rps-admin ban', { user: cat.id, days: 3650 });
    await admin.run('rps-admin add-rules');
    await admin.submit({ name: 'Draft', rules: 'Unfinished' });
    await bob.run('rps-party');
    await admin.run('rps-tournament', { starts: '20d', repeat: 'weekly' });
    const dm = stage.discord.world.addChannel('dm');
    await beat(ann.in(dm), bob.in(dm));
    await stage.pass(16 * MINUTE);
    const setBotIn = async (isIn) => {
      stage.discord.world.setBotIn(stage.guild, isIn);
      // Events arrive in order, so once this is answered the bot has heard.
      await ann.in(dm).run('rps-help');
    };
    const isKept = async () => (await dump(stage)).includes(stage.place);
    return Object.assign(stage, { setBotIn, isKept });
  }

  test.each(['up', 'down'])(
    'while it is %s has its jobs stopped, and its data deleted after 30 days',
    async (state) => {
      const stage = await busyServer();
      if (state === 'down') {
        await stage.stopBots();
        stage.discord.world.setBotIn(stage.guild, false);
        await stage.startBot();
      } else await stage.setBotIn(false);
      for (const minutes of [1, 120]) await stage.pass(minutes * MINUTE);
      const { length } = stage.requests;
      await stage.pass(29 * DAY);
      expect(await stage.isKept()).toBe(true);
      expect(stage.requests.length).toEqual(length);
      await stage.pass(DAY);
      expect(await stage.isKept()).toBe(false);
      expect((await exportOf(stage.ann)).matches).toHaveLength(1);
    },
  );

  test('keeps its data while people play there through their own install', async () => {
    const stage = await busyServer();
    await stage.setBotIn(false);
    await stage.pass(20 * DAY);
    await beat(stage.ann, stage.bob);
    await stage.pass(20 * DAY);
    expect(await stage.isKept()).toBe(true);
    await stage.pass(11 * DAY);
    expect(await stage.isKept()).toBe(false);
  });

  test('and adds it again carries on', async () => {
    const stage = await busyServer();
    await stage.setBotIn(false);
    await stage.pass(20 * DAY);
    await stage.setBotIn(true);
    await stage.pass(11 * DAY);
    expect(await stage.isKept()).toBe(true);
    expect(textOf(stage.card)).toContain('Season 1 is over');
  });

  test.each([false, true])('and adds it again while it is down loses nothing (outage: %s)', async (isOutage) => {
    const stage = await busyServer();
    await stage.setBotIn(false);
    await stage.pass(29 * DAY);
    await stage.stopBots();
    stage.discord.world.setBotIn(stage.guild, true);
    if (isOutage) stage.discord.world.setUnavailable(stage.guild, true);
    await stage.restart(2 * DAY);
    await stage.pass(MINUTE);
    expect((await exportOf(stage.ann)).matches).toHaveLength(2);
  });

  test('and adds it again unheard loses nothing', async () => {
    const stage = await busyServer();
    await stage.setBotIn(false);
    stage.discord.gateway.isSilent = true;
    stage.discord.world.setBotIn(stage.guild, true);
    stage.discord.gateway.isSilent = false;
    await stage.pass(31 * DAY);
    expect((await exportOf(stage.ann)).matches).toHaveLength(2);
  });

  test('and adds it again just as the deletion starts loses nothing', async () => {
    const stage = await busyServer();
    await stage.setBotIn(false);
    await stage.pass(MINUTE);
    await stage.app.jobs.stop();
    await stage.pass(31 * DAY);
    const isInServer = () => stage.setBotIn(true).then(() => false);
    await runJob('delete-server', { app: stage.app, place: stage.place, discord: { isInServer } }, {});
    expect((await exportOf(stage.ann)).matches).toHaveLength(2);
  });

  test('is not one that is in an outage, also across a restart', async () => {
    const stage = await busyServer();
    stage.discord.world.setUnavailable(stage.guild, true);
    await stage.ann.run('rps-help');
    await stage.restart();
    await stage.pass(31 * DAY);
    expect((await exportOf(stage.ann)).matches).toHaveLength(2);
  });
});
