import type { IndexedLetter, LetterIndex, Tally } from '@loudq/core/adapter';
import type { Database } from './database.ts';
import { routines } from './routines.ts';

/** Letters are also counted in slots of ten minutes, so that a million can be grouped without reading them. */
export const SLOT = 600_000;
export const BUCKET = 'fingerprint, queue, job, reason';
const END_OF_TIME = Number.MAX_SAFE_INTEGER - 1;

/**
 * Letters come in bursts, which the planner learns of late. So each way of reading is a routine, with a range and an
 * order that only its own index can give.
 */
function letterRoutines(schema: string) {
  const table = `${schema}.letter`;
  /** Takes: namespace, limit, the cursor's time and id, until, queue, job, reason, group, ids. */
  const page = (range: string, order = 'died_at, death_id') => ({
    takes: ['text', 'int', 'bigint', 'text', 'bigint', 'text', 'text', 'text', 'text', 'text[]'],
    gives: '"deathId" text, id text, queue text, job text, reason text, "group" text, "diedAt" float8, body bytea',
    query: `
      SELECT death_id, id, queue, job, reason, fingerprint, died_at::float8 AS at, body FROM ${table}
      WHERE ${range} AND ($6 IS NULL OR queue = $6) AND ($7 IS NULL OR job = $7) AND ($8 IS NULL OR reason = $8)
      ORDER BY ${order} LIMIT $2`,
  });
  const ragged = (condition: string) =>
    `SELECT ${BUCKET}, 1 FROM ${table} WHERE namespace = $1 AND ${condition} ORDER BY died_at`;

  return routines(schema, {
    letters: page('namespace = $1 AND (died_at, death_id) > ($3, $4) AND died_at <= $5'),
    lettersOfGroup: page(
      '(fingerprint, namespace, died_at, death_id) > ($9, $1, $3, $4) AND (fingerprint, namespace, died_at) <= ($9, $1, $5)',
      'fingerprint, namespace, died_at, death_id',
    ),
    lettersOfJobs: page(
      `id = ANY ($10) AND namespace || '' = $1 AND (died_at, death_id) > ($3, $4) AND died_at <= $5
       AND ($9 IS NULL OR fingerprint = $9)`,
    ),
    /** Whole slots, $4 to $5, come from the counts, and the two ragged ends from the letters. */
    tally: {
      takes: ['text', ...Array(6).fill('bigint')],
      gives: '"group" text, queue text, job text, reason text, count int, oldest float8',
      query: `
        SELECT ${BUCKET}, sum(count)::int, (
          SELECT died_at FROM ${table} letter
          WHERE (letter.fingerprint, namespace, died_at) >= (part.fingerprint, $1, $2) AND letter.fingerprint <= part.fingerprint
            AND (namespace || '', letter.queue, letter.job, letter.reason) = ($1, part.queue, part.job, part.reason)
          ORDER BY letter.fingerprint, namespace, died_at LIMIT 1)::float8
        FROM (
          SELECT ${BUCKET}, count FROM ${schema}.letter_count WHERE namespace = $1 AND slot >= $4 AND slot < $5
          UNION ALL (${ragged('died_at >= $2 AND died_at < $6')}) UNION ALL (${ragged('died_at >= $7 AND died_at <= $3')})) part
        GROUP BY ${BUCKET} HAVING sum(count) > 0`,
    },
  });
}

export function letterReads(db: Database, schema: string) {
  const { calls, install } = letterRoutines(schema);
  const reads: Pick<LetterIndex, 'page' | 'tally'> = {
    async page(namespace, { since = -END_OF_TIME, until = END_OF_TIME, queue, job, reason, group, ids }, limit, after) {
      const [diedAt, deathId] = after?.split(' ') ?? [];
      // One lower bound: given two, the index may start from the earlier at every page.
      const cursor = Number(diedAt) >= since ? [diedAt, deathId] : [since, ''];
      const call = ids ? calls.lettersOfJobs : group === undefined ? calls.letters : calls.lettersOfGroup;
      const filters = [queue, job, reason, group, ids].map((value) => value ?? null);
      const letters = await db.query<IndexedLetter>(call, [namespace, limit, ...cursor, until, ...filters]);
      const last = letters[limit - 1];
      return { letters, next: last && `${last.diedAt} ${last.deathId}` };
    },

    tally(namespace, { since = 0, until = END_OF_TIME }) {
      const [from, to] = [Math.ceil(since / SLOT), Math.floor((until + 1) / SLOT)];
      const ends = from > to ? [until + 1, until + 1] : [from * SLOT, to * SLOT];
      return db.query<Tally>(calls.tally, [namespace, since, until, from, to, ...ends]);
    },
  };
  return { reads, install };
}
