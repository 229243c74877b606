import type { Records } from '@loudq/core/adapter';
import type { Database } from './database.ts';

const SWEEP_INTERVAL = 10_000;
const SWEEP_SIZE = 5000;

export function postgresRecords(db: Database, schema: string): Records {
  const table = `${schema}.record`;
  let nextSweep = 0;
  let writtenSinceSweep = 0;

  /** Writers clear expired rows, at least as fast as they add new ones. */
  async function sweep(writing: number): Promise<void> {
    writtenSinceSweep += writing;
    if (performance.now() < nextSweep && writtenSinceSweep < SWEEP_SIZE / 2) return;
    nextSweep = performance.now() + SWEEP_INTERVAL;
    writtenSinceSweep = 0;
    await db.query(`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM ${table} WHERE expires_at <= now() ORDER BY expires_at LIMIT ${SWEEP_SIZE} FOR UPDATE SKIP LOCKED))`);
  }

  return {
    async get(keys) {
      const rows = await db.query<{ value: string | null }>(
        `SELECT (SELECT CASE WHEN expires_at > now() THEN value END FROM ${table} WHERE key = given.key) AS value
         FROM unnest($1::text[]) WITH ORDINALITY given (key, position) ORDER BY position`,
        [keys],
      );
      return rows.map(({ value }) => value ?? undefined);
    },

    async swap(swaps) {
      await sweep(swaps.length);
      // One statement that takes its rows in key order, so that two batches cannot deadlock.
      const won = await db.query<{ key: string }>(
        `INSERT INTO ${table} AS record (key, value, expires_at)
         SELECT key, value, now() + ttl * interval '1 millisecond'
         FROM unnest($1::text[], $2::text[], $3::float8[]) given (key, value, ttl)
         WHERE $4::jsonb ->> key IS NULL OR (SELECT expires_at > now() FROM ${table} WHERE key = given.key)
         ORDER BY key COLLATE "C"
         ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at
         WHERE CASE WHEN record.expires_at > now() THEN record.value END IS NOT DISTINCT FROM $4::jsonb ->> record.key
         RETURNING key`,
        [
          swaps.map(({ key }) => key),
          swaps.map(({ value }) => value),
          swaps.map(({ ttl }) => ttl),
          Object.fromEntries(swaps.map(({ key, expected }) => [key, expected])),
        ],
      );
      const winners = new Set(won.map(({ key }) => key));
      return swaps.map(({ key }) => winners.has(key));
    },
  };
}
