import { KeyvPostgres } from '@keyv/postgres';
import pg from 'pg';
import { type Connection, type Database, keyvOn } from './database.js';

/** The adapter would connect through a module-wide pool that ends the process when the server stops. */
class Adapter extends KeyvPostgres {
  override async connect(): Promise<() => Promise<never[]>> {
    return async () => [];
  }
}

function connectionOn(client: pg.PoolClient): Connection {
  const adapter = new Adapter();
  adapter.query = async (statement: string, values?: unknown[]) => (await client.query(statement, values)).rows;
  return {
    keyv: keyvOn(adapter),
    async keysBetween(from, to, limit) {
      const { rows } = await client.query<{ key: string }>(
        'SELECT key FROM public.keyv WHERE key COLLATE "C" > $1 AND key COLLATE "C" < $2 ORDER BY key COLLATE "C" LIMIT $3',
        [from, to, limit],
      );
      return rows.map(({ key }) => key);
    },
  };
}

export async function openPostgres(url: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 6000,
    query_timeout: 15_000,
    // A process that hangs must not hold a place's lock for ever.
    idle_in_transaction_session_timeout: 60_000,
    keepAlive: true,
  });
  // A lost connection also fails its query, which is where it gets reported.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const connections = new WeakMap<pg.PoolClient, Connection>();

  async function use<T>(work: (connection: Connection, client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    const connection = connections.get(client) ?? connectionOn(client);
    connections.set(client, connection);
    try {
      const result = await work(connection, client);
      client.release();
      return result;
    } catch (error) {
      // Destroying the connection rolls back whatever was begun.
      client.release(true);
      throw error;
    }
  }

  const transaction = <T>(begin: string, work: (connection: Connection) => Promise<T>): Promise<T> =>
    use(async (connection, client) => {
      await client.query(begin);
      const result = await work(connection);
      await client.query('COMMIT');
      return result;
    });

  const locking = (lane: string): string =>
    `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(hashtextextended(${pg.escapeLiteral(lane)}, 0))`;

  // The lock keeps two processes that start together from both making the table.
  await use((_, client) =>
    client.query(`${locking('schema')};
      CREATE TABLE IF NOT EXISTS public.keyv (key VARCHAR(255) COLLATE "C" PRIMARY KEY, value TEXT); COMMIT`),
  ).catch(async (error: unknown) => {
    await pool.end();
    throw error;
  });

  return {
    laneOf: (place) => place,
    read: (work) => use(work),
    snapshot: (work) => transaction('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', work),
    write: (lane, work) => transaction(locking(lane), work),
    // The server's own vacuuming reclaims deleted rows, and it reports damage on every read.
    scrub: async () => {},
    verify: async () => {},
    close: () => pool.end(),
  };
}
