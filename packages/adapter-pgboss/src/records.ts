import type { Records, Swap } from '@loudq/core/adapter';
import type { Database } from './database.ts';
import { halving } from './halving.ts';
import { sqlState } from './sql-errors.ts';

export type Query = Database['query'];

const LOCK_NOT_AVAILABLE = '55P03';
/** Well under Postgres's deadlock_timeout, so that it is never the user's transaction that gives way. */
const BATCH_LOCK_TIMEOUT = '200ms';

// Values go in as JSON text, which every wrapper of a transaction can carry.

async function get(query: Query, table: string, keys: string[]): Promise<(string | undefined)[]> {
  const rows = await query<{ value: string | null }>(
    `SELECT (SELECT CASE WHEN expires_at > statement_timestamp() THEN value END FROM ${table} WHERE key = given.key) AS value
     FROM json_array_elements_text($1::text::json) WITH ORDINALITY given (key, position) ORDER BY position`,
    [JSON.stringify(keys)],
  );
  return rows.map(({ value }) => value ?? undefined);
}

/** One statement that takes its rows in key order, so that two batches cannot deadlock. */
async function swap(query: Query, table: string, swaps: Swap[], impatient: boolean): Promise<boolean[]> {
  const live = 'expires_at > statement_timestamp()';
  const won = await query<{ key: string }>(
    `INSERT INTO ${table} AS record (key, value, expires_at)
     SELECT key, value, statement_timestamp() + ttl * interval '1 millisecond'
     FROM json_to_recordset($1::text::json) given (key text, value text, ttl float8)
     WHERE ($2::text::jsonb ->> key IS NULL OR (SELECT ${live} FROM ${table} WHERE key = given.key))
       ${impatient ? `AND (SELECT set_config('lock_timeout', '${BATCH_LOCK_TIMEOUT}', true)) IS NOT NULL` : ''}
     ORDER BY key COLLATE "C"
     ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at
     WHERE CASE WHEN record.${live} THEN record.value END IS NOT DISTINCT FROM $2::text::jsonb ->> record.key
     RETURNING key`,
    [
      JSON.stringify(swaps.map(({ key, value, ttl }) => ({ key, value, ttl }))),
      JSON.stringify(Object.fromEntries(swaps.map(({ key, expected }) => [key, expected]))),
    ],
  );
  const winners = new Set(won.map(({ key }) => key));
  return swaps.map(({ key }) => winners.has(key));
}

const SWEEP_INTERVAL = 10_000;
const SWEEP_SIZE = 5000;

/** The records on the store's own connections, and a way to reach them through someone else's. */
export function postgresRecords(db: Database, schema: string): Records & { through(query: Query): Records } {
  const table = `${schema}.record`;
  const own: Query = (text, values) => db.query(text, values);
  let nextSweep = 0;
  let writtenSinceSweep = 0;

  /** Writers clear expired rows, at least as fast as they add new ones. */
  async function sweep(writing: number): Promise<void> {
    writtenSinceSweep += writing;
    if (performance.now() < nextSweep && writtenSinceSweep < SWEEP_SIZE / 2) return;
    nextSweep = performance.now() + SWEEP_INTERVAL;
    writtenSinceSweep = 0;
    await own(`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM ${table} WHERE expires_at <= now() ORDER BY expires_at LIMIT ${SWEEP_SIZE} FOR UPDATE SKIP LOCKED))`);
  }

  return {
    get: (keys) => get(own, table, keys),
    async swap(swaps) {
      await sweep(swaps.length);
      // A user's open transaction may hold one of the rows. A batch does not wait for it while holding the others.
      return halving(swaps, (some) =>
        swap(own, table, some, some.length > 1).catch((error) => {
          if (some.length === 1 || sqlState(error) !== LOCK_NOT_AVAILABLE) throw error;
          return undefined;
        }),
      );
    },
    through: (query) => ({
      get: (keys) => get(query, table, keys),
      async swap(swaps) {
        // Beside the transaction, not in it, and not awaited: it may hold the only connection.
        sweep(swaps.length).catch((error) => db.report('Expired records cannot be cleared', error));
        return swap(query, table, swaps, false);
      },
    }),
  };
}
