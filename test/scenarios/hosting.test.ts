import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { tempFolder } from '../support/databases.js';
import { freePort } from '../support/free-port.js';
import { runProgram } from '../support/program.js';
import { damage, rawRecords } from '../support/raw-store.js';
import {
  beat,
  confirmed,
  DAY,
  emptyStage,
  exportOf,
  isPost,
  MINUTE,
  stageWithBot,
  startDuel,
  textOf,
} from '../support/stage.js';

/** The host's commands read the real clock, so the bot keeps to it too. */
async function hosted(settings = {}) {
  const stage = await emptyStage();
  await stage.startBot(settings);
  const host = (line) => runProgram(line.split(' '), { env: stage.env });
  return { stage, host, ...stage };
}

test('the first screen of help has the policy, the terms and the contact, where the host has them', async () => {
  const stage = await stageWithBot();
  expect(await stage.ann.run('rps-help')).not.toMatch(/Privacy|Terms|Contact/);
  await stage.stopBots();
  Object.assign(stage.discord.world.application, {
    privacyPolicyUrl: 'https://example.test/p (1)',
    termsOfServiceUrl: 'https://example.test/t',
  });
  stage.typed.push('https example test help_desk p t');
  await stage.startBot({ CONTACT: 'help_desk@example.test' });
  expect(await stage.ann.run('rps-help')).toContain(
    '-# [Privacy](<https://example.test/p%20(1)>) · [Terms](<https://example.test/t>) · Contact: help\\_desk@example.test',
  );
});

test('export prints what /rps-me export gives, and erase does what /rps-me delete does', async () => {
  const { stage, host, ann, cat, admin } = await hosted();
  const role = stage.discord.world.addRole(stage.guild, 'Top');
  stage.guild.roles[1].permissions = PermissionFlagsBits.ManageRoles;
  stage.guild.ownerId = admin.id;
  admin.user.permissions |= PermissionFlagsBits.ManageRoles;
  await admin.run('rps-admin roles', { tier: 'diamond', role: role.id });
  for (const other of stage.crowd(5)) await beat(ann, other);
  await stage.pass(2 * MINUTE);
  expect(stage.guild.memberRoles.get(ann.id)).toEqual([role.id]);
  const card = await startDuel(ann, cat);
  expect(JSON.parse((await host(`export ${ann.id}`)).stdout)).toEqual({
    ...(await exportOf(ann)),
    exportedAt: expect.any(String),
  });

  expect((await host(`erase ${ann.id}`)).stdout).toMatch(
    /would erase .* 5 matches in 1 server or chat, .* 1 open game.*--yes/,
  );
  expect((await exportOf(ann)).matches).toHaveLength(5);
  expect((await host(`erase ${ann.id} --yes`)).stdout).toMatch(/^Erased/);
  await stage.pass(MINUTE);
  expect(textOf(card)).toMatch(/Cat wins by forfeit[\s\S]*former player/);
  expect(stage.guild.memberRoles.get(ann.id)).toEqual([]);
  expect(await cat.run('rps-leaderboard')).not.toContain('Ann');
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toContain(ann.id);
  expect((await host(`erase ${ann.id} --yes`)).stdout).toContain('Nothing is stored');
});

test('a blocked user is told so, can export and erase, and stays blocked after that', async () => {
  const { stage, host, ann, bob } = await hosted({ CONTACT: 'https://example.test/help' });
  stage.typed.push('https example test');
  await beat(ann, bob);
  await bob.run('rps', { opponent: stage.cat.id });
  expect((await host(`block user ${ann.id}`)).stdout).toMatch(/^Blocked user/);
  expect((await host('blocks')).stdout).toBe(`user ${ann.id}\n`);
  await stage.pass(31_000);
  for (const attempt of [() => ann.run('rps'), () => ann.press('Accept')]) {
    expect(await attempt()).toMatch(/blocked you[\s\S]*\[Contact\]\(<https:\/\/example.test\/help>\)/);
    expect(ann.wasToldPrivately).toBe(true);
  }
  await bob.run('rps', { opponent: ann.id });
  expect(bob.wasToldPrivately).toBe(true);
  expect(await exportOf(ann)).toMatchObject({ matches: [{}], holds: [{ place: 'anywhere', kind: 'ban' }] });
  expect(await confirmed(ann, 'rps-me delete')).toContain('erased');
  await stage.restart();
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toContain(ann.id);
  expect(await ann.run('rps')).toContain('blocked you');
  expect(await bob.run('rps')).toContain('Round 1');

  expect((await host(`unblock user ${ann.id}`)).stdout).toMatch(/^Unblocked/);
  await stage.pass(31_000);
  expect(await ann.run('rps')).toContain('Round 1');
});

test('a block takes its user out of every game, also one begun before the bot heard of it', async () => {
  const { stage, host, ann, bob, cat, admin } = await hosted();
  const elsewhere = stage.discord.world.addChannel();
  await admin.run('rps-tournament', { starts: 'in 30 minutes' });
  for (const player of [ann, bob, cat]) await player.press('Join');
  await ann.run('rps', { opponent: bob.id, first_to: 1 });
  const challenge = stage.card;
  await host(`block user ${ann.id}`);
  expect((await exportOf(ann)).inPlay).toEqual([]);
  const duel = await startDuel(ann.in(elsewhere), cat.in(elsewhere));
  await ann.in(elsewhere).press('Rock');
  for (const minutes of [1, 20, 1]) await stage.pass(minutes * MINUTE);
  expect(labelsOf(challenge)).not.toContain('Accept');
  expect(textOf(duel)).toContain('Called off');
  expect((await exportOf(ann)).matches).toEqual([]);
  const checkIn = stage.public.find((message) => /Check in/.test(message.content));
  expect(checkIn.pings).toEqual([bob.id, cat.id]);
});

test('the bot leaves a blocked server, also when it is added again, and refuses play there', async () => {
  const { stage, host, ann } = await hosted();
  const { world } = stage.discord;
  await host(`block server ${stage.guild.id}`);
  await stage.pass(31_000);
  expect(world.hasBotIn(stage.guild)).toBe(false);
  expect(await ann.run('rps')).toContain('blocked this server');
  expect(await ann.in(world.addChannel('bot-dm')).run('rps')).toContain('Round 1');
  world.setBotIn(stage.guild, true);
  await expect.poll(() => world.hasBotIn(stage.guild)).toBe(false);
  expect(stage.requests.filter(isPost)).toEqual([]);
  await host(`unblock server ${stage.guild.id}`);
  await stage.pass(31_000);
  expect(await ann.run('rps')).toContain('Round 1');
});

test('a bad id gets one sentence, and changes nothing', async () => {
  const { stage, host } = await hosted();
  await stage.stopBots();
  const before = await rawRecords(stage.databaseUrl);
  for (const line of ['export ann', 'erase 12345 --yes', 'block server 1e18', 'doctor --channel #general']) {
    const { code, stdout, stderr } = await host(line);
    expect(code).toBe(1);
    expect(stdout).toBe('');
    expect(stderr).toMatch(/^.* is not a \w+'s id.*\n$/);
  }
  expect(await rawRecords(stage.databaseUrl)).toEqual(before);
});

test('usage counts servers, people and matches in each period', async () => {
  const stage = await emptyStage();
  const { ann, bob, cat, admin } = stage;
  const other = stage.discord.world.addChannel();
  const dm = stage.discord.world.addChannel('dm');
  stage.clock.skip(-40 * DAY);
  await stage.startBot();
  await beat(admin, cat);
  await stage.pass(20 * DAY);
  await beat(ann.in(other), cat.in(other));
  await stage.pass(17 * DAY);
  await beat(ann, bob);
  await stage.pass(3 * DAY);
  await beat(ann.in(dm), bob.in(dm));
  const usage = JSON.parse((await runProgram(['usage', '--json'], { env: stage.env })).stdout);
  expect(usage).toMatchObject({
    day: { servers: 0, people: 2, matches: { duel: 1, solo: 0 } },
    week: { servers: 1, people: 2, matches: { duel: 2 } },
    month: { servers: 2, people: 3, matches: { duel: 3 } },
    serversJoined: 2,
  });
  expect(usage.storeBytes).toBeGreaterThan(4000);
  expect((await runProgram(['usage'], { env: stage.env })).stdout).toMatch(/Duels +1 +2 +3\n/);
});

test('an error is logged with where it came from, under the reference that the player sees', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const { ann, bob, app } = stage;
  await startDuel(ann, bob);
  const { transaction } = app.store;
  app.store.transaction = () => Promise.reject(new Error('The disk is full.'));
  const shown = [await ann.press('Rock'), await bob.run('rps-me challenges')];
  app.store.transaction = transaction;
  const errors = stage.log.filter((line) => line.includes('"level":50')).map((line) => JSON.parse(line));
  expect(errors.map(({ source }) => source)).toEqual(['component move', 'command /rps-me challenges']);
  expect(shown).toEqual(
    errors.map(({ reference }) => expect.stringMatching(`went wrong.*\n-# Reference ${reference}$`)),
  );
  expect(stage.log.join('')).not.toMatch(new RegExp(`${ann.id}|${bob.id}`));
});

test('the metrics show late jobs, waiting posts, refusals and the age of the backup', async () => {
  const HEALTH_PORT = await freePort();
  const stage = await stageWithBot(undefined, { HEALTH_PORT, BACKUP_DIR: tempFolder() });
  const metric = async (name) => {
    const text = await (await fetch(`http://127.0.0.1:${HEALTH_PORT}/metrics`)).text();
    return Number(
      text
        .split('\n')
        .find((line) => line.startsWith(`${name} `))
        ?.split(' ')[1],
    );
  };
  await expect.poll(() => metric('rps_backup_age_seconds'), { timeout: 10_000 }).toBeLessThan(30);
  expect(await metric('rps_outbox_posts')).toBe(0);
  await startDuel(stage.ann, stage.bob, { pace: 'slow' });
  await stage.ann.press('Rock');
  stage.channel.botPermissions = PermissionFlagsBits.ViewChannel;
  await stage.pass(20 * MINUTE);
  await stage.pass(10 * MINUTE);
  expect(await metric('rps_outbox_posts')).toBe(1);
  expect(await metric('rps_outbox_oldest_seconds')).toBeCloseTo(600, -2);
  expect(await metric('rps_discord_refusals_total{class="closed"}')).toBeGreaterThan(0);
  expect(await metric('rps_job_delay_seconds_sum')).toBeGreaterThan(600);
  expect(await metric('rps_backup_age_seconds')).toBeCloseTo(1800, -2);
});

test('with a damaged secret, play stops wherever a ban may hold, and nowhere else', async () => {
  const { stage, host, ann, bob, cat, admin } = await hosted();
  stage.expectsErrors = true;
  await admin.run('rps-admin ban', { user: ann.id });
  await confirmed(ann, 'rps-me delete');
  await startDuel(bob, cat);
  const { 'secret/hashes': sound } = await rawRecords(stage.databaseUrl);
  await damage(stage.databaseUrl, 'secret/hashes', (text) => text.replace(/\w{8}"}/, '"}'));
  expect(await ann.run('rps', { opponent: bob.id })).toContain('damaged');
  await bob.press('Paper');
  await cat.press('Rock');
  expect(stage.public.map(textOf).join()).toMatch(/Bob wins[\s\S]*damaged/);
  const other = stage.discord.world.addChannel();
  expect(textOf(await beat(ann.in(other), bob.in(other)))).toContain('Ann wins');
  expect((await exportOf(ann)).holds).toEqual([{ damaged: true }]);
  expect((await host('doctor')).stdout).toMatch(/^problem.*secret\/hashes.*any backup/m);
  await damage(stage.databaseUrl, 'secret/hashes', () => sound);
  expect(await ann.run('rps', { opponent: bob.id })).toContain('banned');
});

test('a damaged secret does not let in someone who was blocked and has erased their data', async () => {
  const { stage, host, ann } = await hosted();
  stage.expectsErrors = true;
  await host(`block user ${ann.id}`);
  await confirmed(ann, 'rps-me delete');
  await damage(stage.databaseUrl, 'secret/hashes');
  await stage.restart();
  expect(await ann.run('rps')).toContain('damaged');
});
