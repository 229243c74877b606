import type { IndexedLetter, LetterIndex, LetterQuery, Tally } from '@loudq/core/adapter';
import type { Database } from './database.ts';

/** Letters are also counted in slots of ten minutes, so that a million can be grouped without reading them. */
const SLOT = 600_000;
const BUCKET = 'fingerprint, queue, job, reason';

const CONDITIONS = {
  queue: 'queue = $',
  job: 'job = $',
  reason: 'reason = $',
  group: 'fingerprint = $',
  since: 'died_at >= $',
  until: 'died_at <= $',
  ids: 'id = ANY ($)',
} satisfies Record<keyof LetterQuery, string>;

/** Adds the query's values to `values`, and returns the clause that uses them. */
function where(values: unknown[], query: LetterQuery): string {
  const given = Object.entries(CONDITIONS).filter(([field]) => query[field as keyof LetterQuery] !== undefined);
  const clauses = given.map(([field, clause]) =>
    clause.replace('$', () => `$${values.push(query[field as keyof LetterQuery])}`),
  );
  return ['namespace = $1', ...clauses].join(' AND ');
}

export function postgresLetters(db: Database, schema: string): LetterIndex {
  const table = `${schema}.letter`;
  const counts = `${schema}.letter_count`;
  /** Keeps the counts in step with the rows in `changed`. In one order, so that two writers cannot deadlock. */
  const recount = (sign: '+' | '-') => `
    INSERT INTO ${counts} AS known (namespace, slot, ${BUCKET}, count)
    SELECT $1, died_at / ${SLOT}, ${BUCKET}, ${sign}count(*) FROM changed GROUP BY 2, ${BUCKET} ORDER BY 2, ${BUCKET}
    ON CONFLICT (namespace, slot, ${BUCKET}) DO UPDATE SET count = known.count + excluded.count`;

  return {
    async add(namespace, letters) {
      const fields = ['deathId', 'id', 'queue', 'job', 'reason', 'group', 'diedAt'] as const;
      const bodies = letters.map(({ body }) => Buffer.from(body).toString('base64'));
      await db.query(
        `WITH changed AS (INSERT INTO ${table} (namespace, death_id, id, queue, job, reason, fingerprint, died_at, body)
         SELECT $1, death_id, id, queue, job, reason, fingerprint, died_at, decode(body, 'base64')
         FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::bigint[], $9::text[])
           given (death_id, id, queue, job, reason, fingerprint, died_at, body)
         ORDER BY death_id ON CONFLICT DO NOTHING RETURNING died_at, ${BUCKET})
         ${recount('+')}`,
        [namespace, ...fields.map((field) => letters.map((letter) => letter[field])), bodies],
      );
    },

    async page(namespace, query, limit, after) {
      const values: unknown[] = [namespace, limit];
      const [diedAt, deathId] = after?.split(' ') ?? [];
      const cursor = after ? `AND (died_at, death_id) > ($${values.push(diedAt)}, $${values.push(deathId)})` : '';
      const letters = await db.query<IndexedLetter>(
        `SELECT death_id AS "deathId", id, queue, job, reason, fingerprint AS "group", died_at::float8 AS "diedAt", body
         FROM ${table} WHERE ${where(values, query)} ${cursor} ORDER BY died_at, death_id LIMIT $2`,
        values,
      );
      const last = letters[limit - 1];
      return { letters, next: last && `${last.diedAt} ${last.deathId}` };
    },

    tally(namespace, { since = 0, until = Number.MAX_SAFE_INTEGER - 1 }) {
      // Whole slots come from the counts, and the two ragged ends from the letters.
      const [from, to] = [Math.ceil(since / SLOT), Math.floor((until + 1) / SLOT)];
      const ragged = (condition: string) =>
        `SELECT ${BUCKET}, count(*) FROM ${table} WHERE namespace = $1 AND ${condition} GROUP BY ${BUCKET}`;
      const ends = from > to ? [until + 1, until + 1] : [from * SLOT, to * SLOT];
      // The oldest is asked for as a range with an order, which only the fingerprint's index can give.
      return db.query<Tally>(
        `SELECT fingerprint AS "group", queue, job, reason, sum(count)::int AS count, (
           SELECT died_at FROM ${table} letter
           WHERE (letter.fingerprint, namespace, died_at) >= (part.fingerprint, $1, $2) AND letter.fingerprint <= part.fingerprint
             AND (namespace || '', letter.queue, letter.job, letter.reason) = ($1, part.queue, part.job, part.reason)
           ORDER BY letter.fingerprint, namespace, died_at LIMIT 1)::float8 AS oldest
         FROM (
           SELECT ${BUCKET}, count FROM ${counts} WHERE namespace = $1 AND slot >= $4 AND slot < $5
           UNION ALL ${ragged('died_at >= $2 AND died_at < $6')} UNION ALL ${ragged('died_at >= $7 AND died_at <= $3')}) part
         GROUP BY ${BUCKET} HAVING sum(count) > 0`,
        [namespace, since, until, from, to, ...ends],
      );
    },

    async remove(namespace, deathIds) {
      const left = await db.query<{ count: number }>(
        `WITH changed AS (
           DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
             SELECT (SELECT ctid FROM ${table} WHERE death_id = given AND namespace || '' = $1) FROM unnest($2::text[]) given))
           RETURNING died_at, ${BUCKET})
         ${recount('-')} RETURNING count`,
        [namespace, deathIds],
      );
      if (left.every(({ count }) => count > 0)) return;
      await db.query(
        `DELETE FROM ${counts} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${counts} WHERE namespace = $1 AND count = 0 FOR UPDATE SKIP LOCKED))`,
        [namespace],
      );
    },
  };
}
