import { hash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { tempFolder } from '../support/databases.js';
import { matrix } from '../support/matrix.js';
import { runProgram } from '../support/program.js';
import { rawRecords } from '../support/raw-store.js';
import { emptyStage, exportOf, stageWithBot, textOf } from '../support/stage.js';

const strategy = (body) => `// Mine\nexport function nextMove(player, ai, { random }) {\n${body}\n}\n`;

function folderWith(files) {
  const folder = tempFolder();
  for (const [name, source] of Object.entries(files)) writeFileSync(join(folder, name), source);
  return { STRATEGIES_DIR: folder };
}

async function stageWith(files) {
  const settings = folderWith(files);
  const stage = await stageWithBot(undefined, settings);
  stage.typed.push(...Object.keys(files));
  return Object.assign(stage, { settings });
}

test('a strategy is played under its name, sealed, kept in history and put on no board', async () => {
  const stage = await stageWith({ 'copy.mjs': strategy("return player.at(-1) ?? 'SCISSORS';") });
  const { ann } = stage;
  expect(await ann.run('rps', { ai: 'copy', first_to: 2 })).toContain('🤖 copy');
  const picker = ann.private;
  const [, sealed] = /`([0-9a-f]{64})`/.exec(await ann.press('Proof'));
  await ann.press('Rock', picker);
  expect(await ann.press('Paper', picker)).toContain('Ann wins 2–0');
  const [match] = (await exportOf(ann)).matches;
  expect(match).toMatchObject({ opponents: ['copy'], rounds: [{ other: 'scissors' }, { other: 'rock' }] });
  expect(hash('sha256', match.seals[0])).toBe(sealed);
  for (const board of ['rating', 'wins', 'ai'])
    expect(await stage.bob.run('rps-leaderboard', { board })).not.toContain('Ann');
  expect(await ann.run('rps-watch', { first: 'copy', second: 'repeat-last', rounds: 10 })).toContain('🤖 copy');

  await stage.restart();
  expect(await ann.run('rps-history')).toMatch(/Won 2–0.*🤖 copy/);
  expect(await ann.press('Rematch', picker)).toContain('removed that strategy');
});

test('its variables and its dice survive a restart', async () => {
  const source = `export default ({ random }) => {
    const dice = random();
    let chosen = 0;
    return { choose: () => ['rock', 'paper', 'scissors'][(Math.floor(dice * 3) + chosen++) % 3], observe() {} };
  };`;
  const stage = await stageWith({ 'cycler.mjs': source });
  const { ann } = stage;
  await ann.run('rps', { ai: 'cycler', first_to: 3 });
  for (let round = 0; labelsOf(ann.private).includes('Rock'); round++) {
    await ann.press('Rock');
    if (round !== 1) continue;
    await stage.stopBots();
    await stage.startBot(stage.settings);
  }
  const played = (await exportOf(ann)).matches[0].rounds.map(({ other }) => other[0]).join('');
  expect(played.length > 6).toBe(true);
  expect('rps'.repeat(5)).toContain(played);
});

test.each(
  matrix(
    [
      ["throw new Error('Oops');", 'bad.mjs:3 threw in nextMove(): Oops'],
      ['for (;;);', 'bad.mjs:2 took longer than 3 seconds'],
      ["return 'well';", "bad.mjs:2 played an illegal move, 'well'"],
      ['for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1));', 'bad.mjs:2 used more than 200 MB'],
      ['process.exit(0);', 'bad.mjs:2 ended without a move'],
    ],
    4,
  ),
)('a strategy that runs %j ends its match with no loss, and holds up nobody', async (fault, logged) => {
  const stage = await stageWith({
    'bad.mjs': strategy(`if (ai.length === 0) return 'paper'; ${fault}`),
    'good.mjs': strategy("return 'scissors';"),
  });
  stage.expectsErrors = true;
  const { ann, bob } = stage;
  await ann.run('rps', { ai: 'bad' });
  await bob.run('rps', { ai: 'good' });
  const presses = Promise.all([ann.press('Rock'), bob.press('Rock')]);
  await expect.poll(() => textOf(bob.private), { timeout: 10_000 }).toContain('Round 2');
  if (fault === 'for (;;);') expect(textOf(ann.private)).toContain('Round 1');
  await presses;
  expect(textOf(ann.private)).toContain('Sorry, that strategy has broken down');
  expect((await exportOf(ann)).matches).toEqual([]);
  expect(stage.log.filter((line) => line.includes('"level":50'))).toEqual([expect.stringContaining(logged)]);
});

test('one that cannot start opens no match, and one whose file has gone ends its match', async () => {
  const stage = await stageWith({
    'broken.mjs': 'export const nextMove = (;',
    'gone.mjs': strategy("return 'paper';"),
  });
  stage.expectsErrors = true;
  expect(await stage.ann.run('rps', { ai: 'broken' })).toContain('broken down');
  expect(Object.keys(await rawRecords(stage.databaseUrl)).filter((key) => key.startsWith('table/'))).toEqual([]);
  await stage.ann.run('rps', { ai: 'gone' });
  rmSync(join(stage.settings.STRATEGIES_DIR, 'gone.mjs'));
  expect(await stage.ann.press('Rock')).toContain('nobody has lost');
});

test('doctor tries each module and names a clash, and sixteen are refused', async () => {
  const { env } = await emptyStage();
  const good = strategy("return 'rock';");
  const files = {
    'good.mjs': good,
    'Master.mjs': good,
    'a:b.mjs': good,
    'late.mjs': strategy("return ai.length < 50 ? 'rock' : 7;"),
    '_helper.mjs': '',
    'notes.txt': '',
  };
  const { code, stdout } = await runProgram(['doctor'], { env: { ...env, ...folderWith(files) } });
  expect(code).toBe(1);
  expect(stdout.includes('The strategy good plays')).toBe(true);
  expect(stdout.match(/^problem.*/gm)).toEqual(
    [/Master.mjs.*clashes with the built-in opponent master/, /a:b.mjs/, /late.mjs:2 played an illegal move/].map(
      (text) => expect.stringMatching(text),
    ),
  );
  const many = Object.fromEntries(Array.from({ length: 16 }, (_, index) => [`s${index}.mjs`, good]));
  expect((await runProgram(['serve'], { env: { ...env, ...folderWith(many) } })).stderr).toContain('the limit is 15');
});

test('a strategy reads its own folder, and can neither read elsewhere, write, nor start anything', async () => {
  const secret = join(tempFolder(), '.env');
  writeFileSync(secret, 'DISCORD_TOKEN=hunter2');
  const probe = `
    import { execFileSync } from 'node:child_process';
    import { readFileSync, writeFileSync } from 'node:fs';
    import { Worker } from 'node:worker_threads';
    import { move } from './_helper.mjs';
    const attempts = {
      own: () => readFileSync(new URL('table.txt', import.meta.url)),
      read: () => readFileSync(${JSON.stringify(secret)}),
      write: () => writeFileSync(new URL('new.txt', import.meta.url), ''),
      process: () => execFileSync(process.execPath, ['--version']),
      worker: () => new Worker('', { eval: true }),
      sqlite: () => new (process.getBuiltinModule('node:sqlite').DatabaseSync)(${JSON.stringify(secret)}),
    };
    const works = (name) => { try { return attempts[name](), true; } catch { return false; } };
    export const nextMove = () => { throw new Error(move + ' ' + Object.keys(attempts).filter(works)); };`;
  const stage = await stageWith({
    'probe.mjs': probe,
    '_helper.mjs': "export const move = 'allowed:';",
    'table.txt': '',
  });
  stage.expectsErrors = true;
  await stage.ann.run('rps', { ai: 'probe' });
  expect(stage.log.join('')).toContain('threw in nextMove(): allowed: own."');
});

test('a syntax error is logged with its line', async () => {
  const stage = Object.assign(await stageWith({ 'typo.mjs': strategy('return (;') }), { expectsErrors: true });
  await stage.ann.run('rps', { ai: 'typo' });
  expect(stage.log.join('')).toContain('typo.mjs:3 could not be loaded');
});

test.each([
  ['.env', (folder) => writeFileSync(join(folder, '.env'), '') ?? {}],
  ['the store', (folder) => ({ DATABASE_URL: `sqlite://${folder}/data/rps.sqlite` })],
  ['the backups', (folder) => ({ BACKUP_DIR: `${folder}/backups` })],
])('a folder that holds %s is refused', async (what, arrange) => {
  const settings = folderWith({ 'good.mjs': strategy("return 'rock';") });
  const env = { ...(await emptyStage()).env, ...settings, ...arrange(settings.STRATEGIES_DIR) };
  expect(await runProgram(['serve'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`STRATEGIES_DIR holds ${what},`),
  });
});
