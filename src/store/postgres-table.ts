import type pg from 'pg';
import { formatKey } from './keys.js';
import { StoreError } from './store.js';

/** The schemas that have a `keyv` table which this role can read: those on its `search_path`, and then `public`. */
const CANDIDATES = `
  SELECT quote_ident(nspname) AS schema FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relname = 'keyv' AND (nspname = ANY (current_schemas(false)) OR nspname = 'public')
    AND has_schema_privilege(pg_namespace.oid, 'USAGE') AND has_table_privilege(pg_class.oid, 'SELECT')
  ORDER BY array_position(current_schemas(false), nspname)`;

/** The quoted name of the schema that holds our store. Other programs call their table `keyv` too, so look inside. */
export async function findStore(client: pg.ClientBase): Promise<string | undefined> {
  for (const { schema } of (await client.query<{ schema: string }>(CANDIDATES)).rows) {
    const { rowCount } = await client.query(`SELECT FROM ${schema}.keyv WHERE key = $1`, [formatKey.name]);
    if (rowCount) return schema;
  }
  return undefined;
}

/** Where a new store goes: the first schema on the `search_path` that has a table to use, or lets this role make one. */
export async function schemaForNewStore(client: pg.ClientBase): Promise<{ schema: string; hasTable: boolean }> {
  const { rows } = await client.query<{ schema: string; hasTable: boolean }>(`
    SELECT quote_ident(name) AS schema, to_regclass(quote_ident(name) || '.keyv') IS NOT NULL AS "hasTable"
    FROM unnest(current_schemas(false)) WITH ORDINALITY AS path (name, position)
    WHERE has_schema_privilege(name, 'CREATE') OR to_regclass(quote_ident(name) || '.keyv') IS NOT NULL
    ORDER BY position LIMIT 1`);
  if (rows[0]) return rows[0];
  throw new StoreError(
    'that PostgreSQL user may not create a table in any schema on its search_path, so grant it CREATE on one',
  );
}
