import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { freePort } from '../support/free-port.js';
import { matrix } from '../support/matrix.js';
import { launch, runProgram, serve } from '../support/program.js';
import { emptyStage } from '../support/stage.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

/** A copy of the built program whose sqlite3 has the given binary, or none. */
function withBinding(bytes) {
  const root = tempFolder();
  for (const path of [
    'dist/src',
    'dist/commands',
    'package.json',
    'node_modules/sqlite3/lib',
    'node_modules/sqlite3/package.json',
  ])
    cpSync(path, join(root, path), { recursive: true });
  for (const name of readdirSync('node_modules').filter((found) => found !== 'sqlite3'))
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name));
  mkdirSync(join(root, 'node_modules/sqlite3/build'));
  if (bytes) writeFileSync(join(root, 'node_modules/sqlite3/build/node_sqlite3.node'), bytes);
  return [process.execPath, join(root, 'dist/src/main.js')];
}

test.each(
  matrix([
    ['missing', undefined],
    ['built for another system', 'Not a library. '.repeat(100)],
  ]),
)('a SQLite binding that is %s gets one sentence, with the command that rebuilds it', async (_, bytes) => {
  const { env } = await emptyStage();
  const command = withBinding(bytes);
  for (const [name, settings] of [
    ['serve', env],
    ['doctor', env],
    ['start', { PLAYGROUND_PORT: '0' }],
  ]) {
    const { code, stdout, stderr } = await runProgram([name], { command, env: settings });
    expect(code).toBe(1);
    expect(stdout + stderr).toMatch(/cannot load .*"npm rebuild sqlite3/);
    expect(stdout + stderr).not.toMatch(/^\s+at /m);
  }
});

test.each(['DATABASE_URL="sqlite://C:\\rps\\new.sqlite"', 'BACKUP_DIR="C:\\new"'])(
  '%s in .env is refused, with how to write it',
  async (line) => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env'), line);
    const { code, stderr } = await runProgram(['start'], { cwd });
    expect(code).toBe(1);
    expect(stderr).toContain('forward slashes');
    expect(readdirSync(cwd)).toEqual(['.env']);
  },
);

test('serve logs its version, where its store is, and whether it has just created it', async () => {
  const stage = await emptyStage();
  const cwd = tempFolder();
  for (const verb of ['created a new, empty store', 'opened its store']) {
    const { stdout } = await (await serve(stage, { DATABASE_URL: '' }, { cwd })).end('SIGTERM');
    expect(stdout).toContain(`rps-bot ${version} ${verb} at ${cwd}/data/rps.sqlite`);
  }
});

describe('PORT', () => {
  test('serves health, at / too, and never the metrics', async () => {
    const stage = await emptyStage();
    const [PORT, HEALTH_PORT] = [await freePort(), await freePort()];
    const statusOf = (port, path) =>
      fetch(`http://127.0.0.1:${port}${path}`).then(
        ({ status }) => status,
        () => 'closed',
      );
    const first = await serve(stage, { PORT });
    expect(await statusOf(PORT, '/')).toBe(200);
    expect(await statusOf(PORT, '/healthz')).toBe(200);
    expect(await statusOf(PORT, '/metrics')).toBe(404);
    await first.end('SIGTERM');
    await serve(stage, { PORT, HEALTH_PORT });
    expect(await statusOf(PORT, '/')).toBe(200);
    expect(await statusOf(PORT, '/metrics')).toBe(404);
    expect(await statusOf(HEALTH_PORT, '/metrics')).toBe(200);
  });

  test('that is taken, or is no number, is named and stops nothing', async () => {
    const stage = await emptyStage();
    const other = createServer().listen(0);
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    expect((await serve(stage, { PORT: other.address().port })).output.stdout).toMatch(/PORT \d+ is taken/);
    expect((await serve(stage, { PORT: '/tmp/socket' })).output.stderr).toContain('PORT is ignored');
  });
});

describe('when Discord says no at start-up', () => {
  test('a long 429 is logged with the time left, and doctor says so and exits', async () => {
    const stage = await emptyStage();
    stage.fault = () => ({ status: 429, headers: { 'Retry-After': '3000' }, body: { message: 'Banned' } });
    await launch(['serve'], { env: stage.env }).printed(/rate limiting .* 50 minutes left/);
    const { code, stdout } = await runProgram(['doctor'], { env: stage.env });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^problem .*429.* 50 minutes left/m);
  });

  test.each(
    matrix([
      [
        { status: 400, body: { code: 30034, message: 'Max number of daily application command creates' } },
        /30034.*"Max number of daily/,
      ],
      [
        { status: 403, body: { code: 40333, message: 'internal network error' } },
        /refused a request \(HTTP 403, code 40333/,
      ],
      [{ status: 403 }, /in front of Discord refused a request \(HTTP 403/],
      [{ status: 503 }, /answered with an error \(HTTP 503/],
    ]),
  )('%j is passed on, and the network is not blamed', async (answer, sentence) => {
    const stage = await emptyStage();
    stage.fault = ({ method }, proceed) => (method === 'PUT' ? answer : proceed());
    const { code, stderr } = await runProgram(['serve'], { env: stage.env });
    expect(code).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(sentence)]);
    expect(stderr).not.toMatch(/could not be reached|check the network/);
  });
});
