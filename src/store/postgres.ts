import { KeyvPostgres } from '@keyv/postgres';
import pg from 'pg';
import { type Connection, type Database, type Found, keyvOn } from './database.js';
import { findStore, schemaForNewStore } from './postgres-table.js';
import { PLAIN, planTls, type Way, withoutTlsParameters } from './postgres-tls.js';
import { StoreError } from './store.js';

const UNCHECKED_CERTIFICATE =
  "PostgreSQL's certificate is not checked. To check it, put sslmode=verify-full in DATABASE_URL, with sslrootcert=FILE if the certificate is private.";
const NEEDS_CERTIFICATE =
  "PostgreSQL is at a public address and showed no certificate that can be verified, so add sslrootcert=FILE with your provider's CA certificate, or set PGSSLMODE=require to encrypt without checking who answers";
const UNVERIFIED = /does not support SSL|SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_/;
const NO_TLS = /does not support SSL/;
/** Failures that say the server, or a pooler before it, wants the other of TLS and no TLS. */
const WRONG_WAY = /does not support SSL|pg_hba\.conf|(SSL|TLS).*required|connection is insecure/i;

/** The adapter would connect through a module-wide pool that ends the process when the server stops. */
class Adapter extends KeyvPostgres {
  override async connect(): Promise<() => Promise<never[]>> {
    return async () => [];
  }
}

function connectionOn(client: pg.PoolClient, schema: string): Connection {
  const adapter = new Adapter({ schema });
  adapter.query = async (statement: string, values?: unknown[]) => (await client.query(statement, values)).rows;
  return {
    keyv: keyvOn(adapter),
    async keysBetween(from, to, limit) {
      const { rows } = await client.query<{ key: string }>(
        `SELECT key FROM ${schema}.keyv WHERE key COLLATE "C" > $1 AND key COLLATE "C" < $2 ORDER BY key COLLATE "C" LIMIT $3`,
        [from, to, limit],
      );
      return rows.map(({ key }) => key);
    },
    async forbid(name, condition) {
      const table = `${schema}.keyv`;
      const { rowCount: isOwner } = await client.query(
        "SELECT FROM pg_class WHERE oid = $1::regclass AND pg_has_role(relowner, 'USAGE')",
        [table],
      );
      // Only a table's owner may add a constraint, and the store must open without one too.
      if (!isOwner) return;
      await client.query(
        `ALTER TABLE ${table} DROP CONSTRAINT IF EXISTS ${name}, ADD CONSTRAINT ${name} CHECK (NOT (${condition})) NOT VALID`,
      );
    },
  };
}

async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    const result = await work(client);
    client.release();
    return result;
  } catch (error) {
    // Destroying the connection rolls back whatever was begun.
    client.release(true);
    throw error;
  }
}

async function poolFor(connectionString: string, way: Way): Promise<pg.Pool> {
  const pool = new pg.Pool({
    connectionString,
    ...way,
    enableChannelBinding: /[?&]channel_binding=require/.test(connectionString),
    connectionTimeoutMillis: 6000,
    query_timeout: 15_000,
    keepAlive: true,
  });
  // A lost connection also fails its query, which is where it gets reported.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    (await pool.connect()).release();
    return pool;
  } catch (error) {
    await pool.end();
    throw error;
  }
}

async function connect(url: string): Promise<{ pool: pg.Pool; server: string; warning?: string }> {
  const address = withoutTlsParameters(url);
  const { host, port, database } = new pg.Client({ connectionString: address, ...PLAIN });
  const server = `PostgreSQL database "${database}" on ${host}:${port}`;
  let failure: unknown;
  const { ways, isOurDefault } = await planTls(url, host);
  for (const way of ways) {
    try {
      const warning = way.ssl && !way.ssl.rejectUnauthorized ? UNCHECKED_CERTIFICATE : undefined;
      return { pool: await poolFor(address, way), server, warning };
    } catch (error) {
      if (isOurDefault && UNVERIFIED.test(`${(error as { code?: string }).code} ${error}`))
        throw new StoreError(NEEDS_CERTIFICATE);
      if (!WRONG_WAY.test(`${error}`)) throw error;
      // The first refusal is the one that names the cause, unless it only said that there is no TLS.
      if (!failure || NO_TLS.test(`${failure}`)) failure = error;
    }
  }
  throw failure;
}

/**
 * A process that hangs must not hold a lock for ever. The timeout is set in each transaction, because PgBouncer
 * refuses it as a start-up parameter and gives each transaction a different session.
 */
const begin = (mode: string): string =>
  `BEGIN ISOLATION LEVEL ${mode}; SET LOCAL idle_in_transaction_session_timeout = 60000`;
const lock = (name: string, how = ''): string =>
  `pg_advisory_xact_lock${how}(hashtextextended(${pg.escapeLiteral(name)}, 0))`;
/** Every writer shares the lock on the format, so a migration that takes it whole has the store to itself. */
const beginLocked = (name: string): string =>
  `${begin('READ COMMITTED')}; SELECT ${lock('format', '_shared')}, ${lock(name)}`;

async function findOrCreateTable(client: pg.PoolClient): Promise<string> {
  // The lock keeps two processes that start together from both making the table.
  await client.query(beginLocked('schema'));
  const found = await findStore(client);
  const { schema, hasTable } = found ? { schema: found, hasTable: true } : await schemaForNewStore(client);
  if (!hasTable)
    await client.query(`CREATE TABLE ${schema}.keyv (key VARCHAR(255) COLLATE "C" PRIMARY KEY, value TEXT)`);
  await client.query('COMMIT');
  return schema;
}

export async function findPostgres(url: string): Promise<Found> {
  const { pool, server, warning } = await connect(url);
  return withClient(pool, async (client) => ({
    location: server,
    warning,
    exists: (await findStore(client)) !== undefined,
    obstacle: await schemaForNewStore(client).then(
      () => undefined,
      (error: unknown) => error,
    ),
  })).finally(() => pool.end());
}

export async function openPostgres(url: string): Promise<Database> {
  const { pool, server, warning } = await connect(url);
  const schema = await withClient(pool, findOrCreateTable).catch(async (error: unknown) => {
    await pool.end();
    throw error;
  });
  const connections = new WeakMap<pg.PoolClient, Connection>();
  const connectionOf = (client: pg.PoolClient): Connection => {
    const connection = connections.get(client) ?? connectionOn(client, schema);
    connections.set(client, connection);
    return connection;
  };
  const transaction = <T>(opening: string, work: (connection: Connection) => Promise<T>): Promise<T> =>
    withClient(pool, async (client) => {
      await client.query(opening);
      const result = await work(connectionOf(client));
      await client.query('COMMIT');
      return result;
    });

  return {
    location: `${server}, table ${schema}.keyv`,
    warning,
    lockOf: (place) => place,
    read: (work) => withClient(pool, (client) => work(connectionOf(client))),
    snapshot: (work) => transaction(begin('REPEATABLE READ READ ONLY'), work),
    write: (name, work) => transaction(beginLocked(name), work),
    writeAlone: (work) => transaction(`${begin('READ COMMITTED')}; SELECT ${lock('format')}`, work),
    size: () =>
      withClient(pool, async (client) => {
        const { rows } = await client.query('SELECT pg_total_relation_size($1) AS bytes', [`${schema}.keyv`]);
        return Number(rows[0].bytes);
      }),
    // The server's own vacuuming reclaims deleted rows, and it reports damage on every read.
    scrub: async () => {},
    verify: async () => {},
    close: () => pool.end(),
  };
}
