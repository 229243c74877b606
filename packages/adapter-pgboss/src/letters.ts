import type { IndexedLetter, LetterIndex, LetterQuery, Tally } from '@loudq/core/adapter';
import type { Database } from './database.ts';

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
  return {
    async add(namespace, letters) {
      const fields = ['deathId', 'id', 'queue', 'job', 'reason', 'group', 'diedAt'] as const;
      const bodies = letters.map(({ body }) => Buffer.from(body).toString('base64'));
      await db.query(
        `INSERT INTO ${table} (namespace, death_id, id, queue, job, reason, fingerprint, died_at, body)
         SELECT $1, death_id, id, queue, job, reason, fingerprint, died_at, decode(body, 'base64')
         FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::bigint[], $9::text[])
           given (death_id, id, queue, job, reason, fingerprint, died_at, body)
         ORDER BY death_id ON CONFLICT DO NOTHING`,
        [namespace, ...fields.map((field) => letters.map((letter) => letter[field])), bodies],
      );
    },

    async page(namespace, query, limit, after) {
      const values: unknown[] = [namespace, limit];
      const [diedAt, deathId] = after ? JSON.parse(after) : [];
      const cursor = after ? `AND (died_at, death_id) > ($${values.push(diedAt)}, $${values.push(deathId)})` : '';
      const letters = await db.query<IndexedLetter>(
        `SELECT death_id AS "deathId", id, queue, job, reason, fingerprint AS "group", died_at::float8 AS "diedAt", body
         FROM ${table} WHERE ${where(values, query)} ${cursor} ORDER BY died_at, death_id LIMIT $2`,
        values,
      );
      const last = letters[limit - 1];
      return { letters, next: last && JSON.stringify([last.diedAt, last.deathId]) };
    },

    tally(namespace, { since, until }) {
      const values = [namespace];
      return db.query<Tally>(
        `SELECT fingerprint AS "group", queue, job, reason, count(*)::int AS count, min(died_at)::float8 AS oldest
         FROM ${table} WHERE ${where(values, { since, until })} GROUP BY fingerprint, queue, job, reason`,
        values,
      );
    },

    async remove(namespace, deathIds) {
      await db.query(
        `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
           SELECT (SELECT ctid FROM ${table} WHERE namespace = $1 AND death_id = given) FROM unnest($2::text[]) given))`,
        [namespace, deathIds],
      );
    },
  };
}
