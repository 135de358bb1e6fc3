import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { freePort } from './free-port.js';
import { createPostgres, serverFolder } from './postgres-server.js';

export async function sql(url, statements) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}

/**
 * A server as a provider sets it up: passwords, and TLS with a private certificate for `localhost`. The user `plain`
 * may connect only without TLS, and the others only with it.
 */
export async function createHostedPostgres() {
  const server = await createPostgres();
  const { folder, user, port } = server;
  for (const name of ['server', 'stranger']) {
    const options = `-newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=DNS:localhost`;
    execFileSync('openssl', `req -x509 ${options} -keyout ${name}.key -out ${name}.crt`.split(' '), {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });
  }
  appendFileSync(join(folder, 'postgresql.conf'), 'ssl = on\n');
  const rules = ['host all rps all trust', 'hostnossl all plain all scram-sha-256', 'hostssl all plain all reject'];
  writeFileSync(join(folder, 'pg_hba.conf'), [...rules, 'hostssl all all all scram-sha-256'].join('\n'));
  server.start();
  const admin = (statements, database = 'postgres') => sql(`${server.url}/${database}`, statements);
  await admin(['app', 'plain', 'tenant'].map((role) => `CREATE ROLE ${role} LOGIN PASSWORD 'hunter2'`).join(';'));
  let databases = 0;
  return {
    ...server,
    admin,
    async newDatabase(owner = 'app') {
      const name = `db${++databases}`;
      await admin(`CREATE DATABASE ${name} OWNER ${owner}`);
      return {
        name,
        url: (role = owner, host = 'localhost') => `postgresql://${role}:hunter2@${host}:${port}/${name}`,
      };
    },
  };
}

/** PgBouncer in transaction mode, with fewer server connections than the bot opens. Returns the URL through it. */
export async function behindPgBouncer(server, database) {
  const { folder, user } = serverFolder();
  const port = await freePort();
  writeFileSync(join(folder, 'users.txt'), '"app" "hunter2"\n');
  const settings = [
    `[databases]\n${database} = host=127.0.0.1 port=${server.port}`,
    `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    'pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\nserver_tls_sslmode = require',
    'auth_type = scram-sha-256\nauth_file = users.txt\n',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('pgbouncer', ['pgbouncer.ini'], { ...user, cwd: folder, env, stdio: 'ignore' });
  await once(child, 'spawn');
  onTestFinished(() => {
    child.kill();
    rmSync(folder, { recursive: true });
  });
  const url = `postgresql://app:hunter2@127.0.0.1:${port}/${database}`;
  await vi.waitFor(() => sql(url, 'SELECT 1'), 10_000);
  return url;
}
