import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { TIERS } from '../../src/game/ratings/tiers.js';
import { rawRecords } from '../support/raw-store.js';
import { beat, confirmed, DAY, exportOf, MINUTE, stageWithBot } from '../support/stage.js';
import { playToTheEnd, startTournament } from '../support/tournaments.js';

const { ManageRoles, BanMembers, MentionEveryone } = PermissionFlagsBits;

async function stageWithRoles() {
  const stage = await stageWithBot();
  const { guild, admin, discord } = stage;
  const [star, wood, crown] = ['Star', 'Wood', 'Crown'].map((name) => discord.world.addRole(guild, name));
  guild.memberRoles.set(admin.id, [discord.world.addRole(guild, 'Staff', { position: 40 }).id]);
  admin.user.permissions |= ManageRoles;
  guild.roles[1].permissions = ManageRoles;
  const link = (tier, role?) => admin.run('rps-admin roles', { tier, ...(role && { role: role.id }) });
  const heldBy = async (actor) => {
    for (const _step of [1, 2, 3]) await stage.pass(MINUTE);
    return guild.roles.filter(({ id }) => guild.memberRoles.get(actor.id)?.includes(id)).map(({ name }) => name);
  };
  const place = async (winner) => {
    for (const loser of stage.crowd(5)) await beat(winner, loser);
  };
  return Object.assign(stage, { star, wood, crown, link, heldBy, earnDiamond: place });
}

const roleChanges = (stage) => stage.requests.filter(({ path }) => path.includes('/roles/'));

test('roles follow tiers, bans and seasons, and the champion reigns until the next', async () => {
  const stage = await stageWithRoles();
  const { ann, bob, admin, link, heldBy } = stage;
  await link('diamond', stage.star);
  await link('platinum', stage.wood);
  await link('season-champion', stage.crown);
  await stage.earnDiamond(ann);
  expect(await heldBy(ann)).toEqual(['Star']);
  await admin.run('rps-admin ban', { user: ann.id, days: 1 });
  expect(await heldBy(ann)).toEqual([]);
  await stage.pass(DAY);
  expect(await heldBy(ann)).toEqual(['Star']);
  for (const _loss of [1, 2]) await beat(bob, ann);
  expect(await heldBy(ann)).toEqual(['Wood']);
  await confirmed(admin, 'rps-admin new-season');
  expect(await heldBy(ann)).toEqual(['Crown']);
  await beat(bob, ann);
  await confirmed(admin, 'rps-admin new-season');
  expect(await heldBy(ann)).toEqual([]);
  expect(await heldBy(bob)).toEqual(['Crown']);
});

test('where channels are hidden from the bot, linking a role says so, and needs Confirm', async () => {
  const stage = await stageWithRoles();
  const { admin, guild, star, link } = stage;
  const staffRoom = stage.discord.world.addChannel('server', { guildId: guild.id, botPermissions: 0n });
  stage.discord.world.overrideRole(guild, staffRoom, star, PermissionFlagsBits.ManageMessages);
  expect(await link('diamond', star)).toContain("I can't check what");
  const question = admin.private;
  expect(await admin.run('rps-admin roles')).toContain('None yet');
  star.permissions = BanMembers;
  expect(await admin.press('Confirm', question)).not.toContain('Linked');
  star.permissions = 0n;
  expect(await admin.press('Confirm', question)).toContain('Linked');
});

test('the tournament champion hands the role on, and an erasure takes it back and leaves no id', async () => {
  const stage = await stageWithRoles();
  const { ann, bob, heldBy } = stage;
  await stage.link('tournament-champion', stage.crown);
  for (const players of [
    [ann, bob, stage.cat, stage.admin],
    [bob, ann, stage.cat, stage.admin],
  ]) {
    await startTournament(ann, players);
    await playToTheEnd(stage, players);
    expect(await heldBy(players[0])).toEqual(['Crown']);
    expect(await heldBy(players[1])).toEqual([]);
  }
  expect((await exportOf(bob)).places[0].rolesGiven).toEqual([stage.crown.id]);
  await confirmed(bob, 'rps-me delete');
  expect(await heldBy(bob)).toEqual([]);
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toContain(bob.id);
});

test('linking catches up a few players at a time, and unlinking takes back only what the bot gave', async () => {
  const stage = await stageWithRoles();
  const { guild, wood } = stage;
  const players = stage.crowd(9);
  for (const [index, player] of players.entries())
    for (const step of [1, 2, 3]) await beat(player, players[(index + step) % players.length]);
  guild.memberRoles.set(players[0].id, [wood.id]);
  guild.left.add(players[1].id);
  const holders = () => players.filter(({ id }) => guild.memberRoles.get(id)?.includes(wood.id)).length;
  const wait = async () => {
    for (const _step of [1, 2, 3, 4]) await stage.pass(10_000);
  };
  for (const tier of TIERS) await stage.link(tier, wood);
  const { length } = roleChanges(stage);
  await stage.pass(9000);
  expect(roleChanges(stage).length - length).toBeLessThanOrEqual(4);
  await wait();
  expect(holders()).toBe(8);
  expect(roleChanges(stage)).toHaveLength(7);
  for (const tier of TIERS) await stage.link(tier);
  await wait();
  expect(holders()).toBe(1);
  expect(guild.memberRoles.get(players[0].id)).toEqual([wood.id]);
});

test.each([
  [
    'Manage Roles',
    (stage) => stage.discord.world.editRole(stage.guild, stage.guild.roles[1], { permissions: 0n }),
    /Manage Roles.*oauth2.*permissions=275146443776/,
  ],
  [
    'height',
    (stage) =>
      stage.discord.world.editRole(stage.guild, stage.star, { position: 2 }) ??
      stage.discord.world.editRole(stage.guild, stage.guild.roles[1], { position: 1 }),
    /above mine/,
  ],
])('without %s the bot says so and tries nothing, and catches up once it is mended', async (_, spoil, advice) => {
  const stage = await stageWithRoles();
  spoil(stage);
  expect(await stage.link('diamond', stage.star)).toMatch(advice);
  await stage.earnDiamond(stage.ann);
  expect(await stage.heldBy(stage.ann)).toEqual([]);
  expect(roleChanges(stage)).toEqual([]);
  expect(await stage.admin.run('rps-admin settings')).toMatch(advice);
  stage.discord.world.editRole(stage.guild, stage.guild.roles[1], { permissions: ManageRoles, position: 50 });
  await stage.admin.run('rps-help');
  expect(await stage.heldBy(stage.ann)).toEqual(['Star']);
});

test('it is no way to gain power', async () => {
  const stage = await stageWithRoles();
  const { guild, admin, link, ann, bob, star } = stage;
  const { world } = stage.discord;
  expect(await link('gold', guild.roles[0])).toContain("can't give out");
  expect(await link('gold', world.addRole(guild, 'Booster', { managed: true }))).toContain("can't give out");
  expect(await link('gold', world.addRole(guild, 'Mod', { permissions: BanMembers }))).toContain('moderating');
  expect(await link('gold', world.addRole(guild, 'Boss', { position: 41 }))).toContain('below your own');
  for (const role of [guild.roles[0], star]) role.permissions = MentionEveryone;
  expect(await link('diamond', star)).toContain('Linked');
  await stage.earnDiamond(ann);
  expect(await stage.heldBy(ann)).toEqual(['Star']);

  // With no event, as when it happens while the bot is down.
  star.permissions = BanMembers;
  await stage.earnDiamond(bob);
  expect(await stage.heldBy(bob)).toEqual([]);
  expect(await stage.heldBy(ann)).toEqual([]);
  expect(await admin.run('rps-admin roles')).toContain('now has moderating permissions');
  world.deleteRole(guild, star);
  expect(await admin.run('rps-admin settings')).toContain('That role is gone');
  admin.user.permissions &= ~ManageRoles;
  expect(await link('diamond', stage.wood)).toContain('You need the **Manage Roles**');
});

test('a role that gains power while the bot is down is taken back', async () => {
  const stage = await stageWithRoles();
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(stage.ann);
  expect(await stage.heldBy(stage.ann)).toEqual(['Star']);
  expect(roleChanges(stage)).toHaveLength(1);
  await stage.stopBots();
  stage.star.permissions = PermissionFlagsBits.Administrator;
  await stage.startBot();
  expect(await stage.heldBy(stage.ann)).toEqual([]);
});

test("someone who left and came back gets their role with a day's first match, or when it is linked again", async () => {
  const stage = await stageWithRoles();
  const { ann, bob, guild, heldBy } = stage;
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(ann);
  await heldBy(ann);
  for (const prompt of [() => stage.link('diamond', stage.star), () => stage.pass(DAY).then(() => beat(ann, bob))]) {
    guild.memberRoles.set(ann.id, []);
    await prompt();
    expect(await heldBy(ann)).toEqual(['Star']);
  }
  expect((await exportOf(ann)).places[0].rolesCheckedAt).toContain('2031-01-16');
});

test('a role that was unlinked without Manage Roles is taken back once the bot has that again', async () => {
  const stage = await stageWithRoles();
  const { ann, guild, heldBy } = stage;
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(ann);
  await heldBy(ann);
  stage.discord.world.editRole(guild, guild.roles[1], { permissions: 0n });
  await stage.link('diamond');
  expect(await heldBy(ann)).toEqual(['Star']);
  const { length } = roleChanges(stage);
  await heldBy(ann);
  expect(roleChanges(stage)).toHaveLength(length);
  stage.discord.world.editRole(guild, guild.roles[1], { permissions: ManageRoles });
  await ann.run('rps-help');
  expect(await heldBy(ann)).toEqual([]);
});

test('a change that Discord refuses for a reason of its own shows in the settings, until one works', async () => {
  const stage = await stageWithRoles();
  const { ann, admin, heldBy } = stage;
  const refusal = { status: 403, body: { code: 60003, message: 'Two factor is required for this operation' } };
  stage.fault = ({ path }, proceed) => (path.includes('/roles/') ? refusal : proceed());
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(ann);
  await heldBy(ann);
  const { length } = roleChanges(stage);
  expect(await admin.run('rps-admin settings')).toContain('Discord refused');
  expect(await heldBy(ann)).toEqual([]);
  expect(roleChanges(stage).length).toEqual(length);
  stage.fault = (_request, proceed) => proceed();
  await beat(ann, stage.bob);
  expect(await heldBy(ann)).toEqual(['Star']);
  expect(await admin.run('rps-admin settings')).not.toContain('⚠️');
});

test('a tournament of fewer than four crowns nobody', async () => {
  const stage = await stageWithRoles();
  const players = [stage.ann, stage.bob, stage.cat];
  await stage.link('tournament-champion', stage.crown);
  await startTournament(stage.ann, players);
  await playToTheEnd(stage, players);
  expect(await stage.heldBy(stage.ann)).toEqual([]);
});

test('no role with a moderating permission can be linked', async () => {
  const { guild, discord, link } = await stageWithRoles();
  const powers = Object.keys(PermissionFlagsBits).filter((name) => /^(Administrator|Manage)|Members$/.test(name));
  expect(powers).toEqual(expect.arrayContaining(['ManageGuild', 'ManageRoles', 'KickMembers']));
  for (const name of powers) {
    const role = discord.world.addRole(guild, name, { permissions: PermissionFlagsBits[name] });
    expect(name).toEqual(name);
    expect(await link('gold', role)).toContain('nobody should win those');
  }
});

test('a player who is taken off the boards loses their role, and gets it back with their place', async () => {
  const stage = await stageWithRoles();
  const { ann, admin, heldBy } = stage;
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(ann);
  expect(await heldBy(ann)).toEqual(['Star']);
  await admin.run('rps-admin remove-player', { user: ann.id });
  expect(await heldBy(ann)).toEqual([]);
  await admin.run('rps-admin remove-player', { user: ann.id, undo: true });
  expect(await heldBy(ann)).toEqual(['Star']);
});

test('of two roles with one position the older is higher, and each change has a reason in the audit log', async () => {
  const stage = await stageWithRoles();
  stage.guild.roles[1].position = stage.star.position;
  expect(await stage.link('diamond', stage.star)).not.toContain('⚠️');
  await stage.earnDiamond(stage.ann);
  expect(await stage.heldBy(stage.ann)).toEqual(['Star']);
  await stage.link('diamond');
  await stage.heldBy(stage.ann);
  expect(stage.guild.auditLog.map((reason) => reason.length > 20)).toEqual([true, true]);
  expect(await stage.link('diamond')).toContain('nothing changed');
});

test('when the bot is given another role, the links are looked at again', async () => {
  const stage = await stageWithRoles();
  const { guild, discord, ann } = stage;
  guild.roles[1].permissions = 0n;
  expect(await stage.link('diamond', stage.star)).not.toContain('Linked');
  await stage.earnDiamond(ann);
  expect(await stage.heldBy(ann)).toEqual([]);
  discord.world.setBotRoles(guild, [discord.world.addRole(guild, 'Helper', { permissions: ManageRoles })]);
  await ann.run('rps-me matches');
  expect(await stage.heldBy(ann)).toEqual(['Star']);
});

test("a role that moderates through a channel's override is refused, or taken back", async () => {
  const stage = await stageWithRoles();
  const { guild, channel, discord, ann, admin } = stage;
  await stage.link('diamond', stage.star);
  await stage.earnDiamond(ann);
  expect(await stage.heldBy(ann)).toEqual(['Star']);
  for (const role of [stage.star, stage.wood])
    discord.world.overrideRole(guild, channel, role, PermissionFlagsBits.ManageMessages);
  expect(await stage.link('gold', stage.wood)).toContain('nobody should win those');
  expect(await stage.heldBy(ann)).toEqual([]);
  await admin.run('rps-admin settings');
  expect(await admin.press('Fix: unlink')).not.toContain('⚠️');
});
