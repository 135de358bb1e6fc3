import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './free-port.js';

const DEBIAN = '/usr/lib/postgresql';

function binFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const found = [...(process.env.PATH ?? '').split(delimiter), ...versions].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
  if (!found)
    throw new Error('These tests start a PostgreSQL server of their own: install PostgreSQL, with initdb on the PATH.');
  return found;
}

/** A temporary folder for a server. PostgreSQL and PgBouncer refuse to run as root, so under root it is nobody's. */
export function serverFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rps-postgres-'));
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  return { folder, user };
}

/** A PostgreSQL server on 127.0.0.1, in a temporary folder. */
export async function createPostgres() {
  const { folder, user } = serverFolder();
  const run = (program: string, ...args: string[]) =>
    void execFileSync(join(binFolder(), program), ['-D', folder, ...args], { ...user, cwd: folder, stdio: 'pipe' });
  const port = await freePort();
  run('initdb', '-U', 'rps', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  const stop = () => existsSync(join(folder, 'postmaster.pid')) && run('pg_ctl', 'stop', '-m', 'immediate');
  return {
    folder,
    port,
    user,
    url: `postgresql://rps@127.0.0.1:${port}`,
    start: () => run('pg_ctl', 'start', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k ${folder}`),
    stop,
    remove() {
      stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
