import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { behindPgBouncer, createHostedPostgres } from '../support/hosted-postgres.js';
import { runProgram, serve } from '../support/program.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, emptyStage, stageWithBot, textOf } from '../support/stage.js';

let server;
beforeAll(async () => {
  server = await createHostedPostgres();
});
afterAll(() => server.remove());

const withFiles = (query) => query.replace(/\w+\.crt/, (file) => join(server.folder, file));

async function expectOneSentence(DATABASE_URL, cause) {
  const { code, stdout, stderr } = await runProgram(['serve'], { env: { ...(await emptyStage()).env, DATABASE_URL } });
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
  expect(stdout + stderr).not.toContain('hunter2');
}

test('through PgBouncer in transaction mode, many duels add up and can be backed up', async () => {
  const url = await behindPgBouncer(server, (await server.newDatabase()).name);
  const stage = await stageWithBot(url);
  await Promise.all(
    Array.from({ length: 12 }, () => {
      const channel = stage.discord.world.addChannel();
      return beat(stage.ann.in(channel), stage.bob.in(channel));
    }),
  );
  expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(12);
  expect((await runProgram(['backup', join(tempFolder(), 'b')], { env: stage.env })).code).toBe(0);
  await expectOneSentence(url.replace('hunter2', 'hunter22'), 'user or password');
  await expectOneSentence(`${url}x`, 'database does not exist');
  await expectOneSentence(`${url}?sslmode=require`, 'has no TLS');
});

test.each([
  ['', 'app', 'localhost', true],
  ['?sslmode=allow', 'app', 'localhost', true],
  ['?sslmode=prefer', 'plain', 'localhost', false],
  ['?sslmode=disable', 'plain', 'localhost', false],
  ['?sslmode=require&channel_binding=require', 'app', 'localhost', true],
  ['?sslmode=no-verify', 'app', 'localhost', true],
  ['?sslmode=require&sslrootcert=server.crt', 'app', '127.0.0.1', false],
  ['?sslmode=verify-ca&sslrootcert=server.crt', 'app', '127.0.0.1', false],
  ['?sslmode=verify-full&sslrootcert=server.crt', 'app', 'localhost', false],
])('"%s" connects as %s to %s, and warns of an unchecked certificate: %s', async (query, role, host, warns) => {
  const { name, url } = await server.newDatabase(role);
  const stage = await stageWithBot(url(role, host) + withFiles(query));
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins');
  const log = stage.log.join('');
  expect(log).toContain(`created a new, empty store at PostgreSQL database \\"${name}\\" on ${host}:`);
  expect(log.includes('verify-full')).toEqual(warns);
  expect(log.includes('hunter2')).toBe(false);
});

test.each([
  ['?sslmode=verify-full', 'localhost', 'add sslrootcert=FILE'],
  ['?sslmode=verify-ca', 'localhost', 'add sslrootcert=FILE'],
  ['?ssl=true', 'localhost', 'add sslrootcert=FILE'],
  ['?sslrootcert=system', 'localhost', 'add sslrootcert=FILE'],
  ['?sslmode=verify-ca&sslrootcert=stranger.crt', 'localhost', 'not signed by a trusted authority'],
  ['?sslmode=require&sslrootcert=stranger.crt', 'localhost', 'not signed by a trusted authority'],
  ['?sslmode=verify-full&sslrootcert=server.crt', '127.0.0.1', 'is for another host'],
  ['?sslmode=verify-full&sslrootcert=missing.crt', 'localhost', 'sslrootcert names cannot be read'],
  ['?sslmode=disable', 'localhost', 'without TLS'],
  ['?sslmode=yes', 'localhost', 'sslmode must be'],
])('"%s" on %s is refused with "%s"', async (query, host, cause) => {
  await expectOneSentence((await server.newDatabase()).url('app', host) + withFiles(query), cause);
});

test('a wrong password, a missing database and each missing privilege have a sentence of their own', async () => {
  const { name, url } = await server.newDatabase();
  await expectOneSentence(url().replace('hunter2', 'hunter22'), 'user or password');
  await expectOneSentence(url().replace(':hunter2', ''), 'user or password');
  await expectOneSentence(`${url()}x`, 'database does not exist');
  await server.admin('REVOKE CREATE ON SCHEMA public FROM PUBLIC', name);
  await expectOneSentence(url('tenant'), 'may not create a table');
  await (await stageWithBot(url())).stopBots();
  await expectOneSentence(url('tenant'), 'may not use the keyv table');
  await server.admin(`REVOKE CONNECT ON DATABASE ${name} FROM PUBLIC`);
  await expectOneSentence(url('tenant'), 'grant it CONNECT');
});

test("a role with only its own schema keeps its store there, beside another program's public.keyv", async () => {
  const { name, url } = await server.newDatabase();
  await server.admin(
    `CREATE SCHEMA "Our Games" AUTHORIZATION tenant; ALTER ROLE tenant IN DATABASE ${name} SET search_path = "Our Games", public;
     CREATE TABLE public.keyv (key text PRIMARY KEY, value text); GRANT ALL ON public.keyv TO tenant`,
    name,
  );
  const stage = await emptyStage(url('tenant'));
  expect((await serve(stage)).output.stdout).toContain('table \\"Our Games\\".keyv');
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins');
  expect((await server.admin('SELECT * FROM public.keyv', name)).rows).toEqual([]);
});

test('a public.keyv of ours stays the store when the search_path names another schema', async () => {
  const { name, url } = await server.newDatabase();
  const stage = await stageWithBot(url());
  await beat(stage.ann, stage.bob);
  await server.admin(
    `CREATE SCHEMA app AUTHORIZATION app; ALTER ROLE app IN DATABASE ${name} SET search_path = app`,
    name,
  );
  await stage.restart();
  expect(await stage.ann.run('rps-history')).toContain('against Bob');
});

test('with sslnegotiation=direct, sslmode and sslrootcert mean what they do without it', async () => {
  // Only PostgreSQL 17 and later take TLS at once, so this stands in front, as a provider's proxy does.
  const [key, cert] = ['server.key', 'server.crt'].map((file) => readFileSync(join(server.folder, file)));
  const proxy = createServer({ key, cert, ALPNProtocols: ['postgresql'] }, (socket) => {
    const behind = connect(server.port, '127.0.0.1').on('error', () => {});
    socket
      .on('error', () => {})
      .pipe(behind)
      .pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  // Each stage has its own database, since two local Discords that start at the same time can give out the same ids.
  async function direct(query) {
    const { url } = await server.newDatabase('plain');
    const throughProxy = url('plain', '127.0.0.1').replace(`:${server.port}/`, `:${proxy.address().port}/`);
    return `${throughProxy}?sslnegotiation=direct&${withFiles(query)}`;
  }
  for (const query of ['sslmode=require', 'sslmode=verify-ca&sslrootcert=server.crt']) {
    const stage = await stageWithBot(await direct(query));
    expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins');
    await stage.stopBots();
  }
  await expectOneSentence(await direct('sslmode=verify-full&sslrootcert=server.crt'), 'is for another host');
  await expectOneSentence(
    await direct('sslmode=require&sslrootcert=stranger.crt'),
    'not signed by a trusted authority',
  );
});

test('a password with any character in it can come from PGPASSWORD', async () => {
  const PGPASSWORD = 'p@ss:/?#%25 $x';
  await server.admin(`CREATE ROLE odd LOGIN PASSWORD '${PGPASSWORD}'`);
  const stage = await emptyStage((await server.newDatabase('odd')).url().replace(':hunter2', ''));
  await serve(stage, { PGPASSWORD });
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins');
});
