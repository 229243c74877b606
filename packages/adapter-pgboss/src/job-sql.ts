import { routines } from './routines.ts';

/** pg-boss keeps these in 32-bit columns and has no "never": the most is 68 years. */
const MAX_INT = 2 ** 31 - 1;
/** These reach jobs that are sent with pg-boss's own client. */
export const QUEUE_OPTIONS = { retryLimit: MAX_INT, retentionSeconds: MAX_INT, notify: true };

const after = (millis: string) => `statement_timestamp() + ${millis}::float8 * interval '1 millisecond'`;

/**
 * A version 7 UUID: the time and 50 random bits for the statement, then the row's number. With pg-boss's random ids,
 * every job of a batch would touch another page of the primary key, at its send, its claim and its ack.
 */
const ORDERED_ID = `((SELECT lpad(to_hex((date_part('epoch', clock_timestamp()) * 1000)::bigint), 12, '0') || '7'
  || substr(replace(gen_random_uuid()::text, '-', ''), 14, 13)) || lpad(to_hex(row_number() OVER ()), 6, '0'))::uuid`;

/** Workers poll more often than this, so a job due later needs no wake-up. */
const WAKE_HORIZON = 2000;

/**
 * Statements on pg-boss's job table. Its API cannot retry a job with new data, nor lease one for under ten seconds.
 *
 * An active row's `start_after` is the end of its lease, so one index finds both due jobs and abandoned ones.
 * `retry_count` rises with every claim after the first, as in pg-boss, and fences the settling statements.
 * A body is kept as a JSON string, because jsonb cannot hold NUL or a lone surrogate.
 */
export function jobSql(schema: string, channel: string) {
  const jobs = `${schema}.job_common`;

  const insertInto = (queue: string, source: string) => `
    INSERT INTO ${jobs} (id, name, data, start_after, policy, retry_limit, expire_seconds, keep_until)
    SELECT ${ORDERED_ID}, ${queue}, to_jsonb(body), ${after('delay')}, 'standard', ${MAX_INT}, ${MAX_INT}, '9999-01-01' FROM ${source}`;
  const wake = (queue: string, source: string) =>
    `(SELECT count(*)::int FROM (SELECT pg_notify('${channel}', ${queue}) FROM ${source} WHERE delay < ${WAKE_HORIZON} LIMIT 1) woken)`;

  const states = ['active', 'retry', 'created'];
  const inState = (state: string) => `FROM ${jobs} WHERE name = $1 AND state = '${state}' AND NOT blocked`;
  const due = (state: string) => `SELECT ctid FROM (
    SELECT ctid ${inState(state)} AND start_after <= statement_timestamp() ORDER BY start_after LIMIT $2 FOR UPDATE SKIP LOCKED) ${state}`;
  const earliest = (state: string) => `(SELECT start_after ${inState(state)} ORDER BY start_after LIMIT 1)`;

  // A range with an order, which only the primary key can give. Rows are locked in the order of $2.
  const fenced = `held AS MATERIALIZED (
    SELECT job.ctid AS row, given.place::int FROM unnest($2, $3) WITH ORDINALITY given (id, fence, place),
    LATERAL (SELECT ctid, state, retry_count FROM ${jobs} WHERE name = $1 AND id BETWEEN given.id AND given.id ORDER BY id LIMIT 1 FOR UPDATE) job
    WHERE job.state = 'active' AND job.retry_count = given.fence)`;
  const heldRows = 'ctid = ANY (ARRAY(SELECT row FROM held))';
  const CLAIMS = ['text', 'uuid[]', 'int[]'];
  const onHeld = (change: string, ...more: string[]) => ({
    takes: [...CLAIMS, ...more],
    gives: 'places int[]',
    query: `WITH ${fenced}, changed AS (${change} WHERE ${heldRows}) SELECT ARRAY(SELECT place FROM held)`,
  });

  const { install, calls } = routines(`${schema}_store`, {
    send: {
      takes: ['text', 'text[]', 'float8[]'],
      gives: 'woken int',
      query: `WITH given AS (SELECT * FROM unnest($2, $3) given (body, delay)), added AS (${insertInto('$1', 'given')}) SELECT ${wake('$1', 'given')}`,
    },
    claim: {
      takes: ['text', 'int', 'float8'],
      gives: 'id uuid, fence int, body text, "sentAt" float8',
      query: `
        UPDATE ${jobs}
        SET state = 'active', started_on = now(), start_after = ${after('$3')}, retry_count = retry_count + (started_on IS NOT NULL)::int
        WHERE ctid = ANY (ARRAY(${states.map(due).join(' UNION ALL ')} LIMIT $2))
        RETURNING id, retry_count, coalesce(data #>> '{}', 'null'), floor(date_part('epoch', created_on) * 1000)`,
    },
    /** No row if the queue is gone. */
    nextDue: {
      takes: ['text'],
      gives: 'wait float8',
      query: `SELECT date_part('epoch', least(${states.map(earliest).join(', ')}) - now()) * 1000 FROM ${schema}.queue WHERE name = $1`,
    },
    /** No row if the queue is gone. Unlike a bitmap scan, an index scan reads a deleted job only once. */
    depth: {
      takes: ['text'],
      gives: 'ready int, delayed int, active int',
      query: `
        SELECT counts.* FROM ${schema}.queue, LATERAL (
          SELECT count(*) FILTER (WHERE start_after <= now())::int,
            count(*) FILTER (WHERE start_after > now() AND state <> 'active')::int,
            count(*) FILTER (WHERE start_after > now() AND state = 'active')::int
          FROM ${jobs} WHERE name = $1 AND state IN ('created', 'retry', 'active')) counts
        WHERE name = $1`,
    },
    ack: onHeld(`DELETE FROM ${jobs}`),
    release: onHeld(`UPDATE ${jobs} SET state = 'created', start_after = created_on`),
    extend: onHeld(`UPDATE ${jobs} SET start_after = ${after('$4')}`, 'float8'),
    replace: {
      takes: [...CLAIMS, 'text', 'text[]', 'float8[]'],
      gives: 'places int[], woken int',
      query: `
        WITH ${fenced},
        moved AS (SELECT body, delay FROM unnest($5, $6) WITH ORDINALITY copy (body, delay, place) WHERE place = ANY (ARRAY(SELECT place FROM held))),
        removed AS (DELETE FROM ${jobs} WHERE ${heldRows}),
        added AS (${insertInto('$4', 'moved')})
        SELECT ARRAY(SELECT place FROM held), ${wake('$4', 'moved')}`,
    },
  });

  return {
    ...calls,
    install,

    /** With text values and plain columns, which every wrapper of a transaction can carry. */
    sendIn: (create: boolean) => `
      WITH given AS (SELECT * FROM json_to_recordset($2::text::json) given (body text, delay float8)),
      added AS (${insertInto('$1::text', 'given')})
      SELECT ${wake('$1::text', 'given')} AS woken, (SELECT count(*) FROM (
        SELECT ${schema}.create_queue($1::text, '${JSON.stringify({ ...QUEUE_OPTIONS, policy: 'standard' })}')
        WHERE ${create} AND NOT EXISTS (SELECT FROM ${schema}.queue WHERE name = $1::text)) made)::int AS made`,

    hasten: `
      WITH woken AS (
        UPDATE ${jobs} SET start_after = now() WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM ${jobs} WHERE name = $1 AND state IN ('created', 'retry') AND NOT blocked AND start_after > now() LIMIT 10000))
        RETURNING 1)
      SELECT count(*)::int AS count FROM woken`,

    queue: `SELECT partition, policy FROM ${schema}.queue WHERE name = $1`,
    queues: `SELECT name FROM ${schema}.queue WHERE starts_with(name, $1)`,
    time: `SELECT floor(date_part('epoch', clock_timestamp()) * 1000) AS now`,
  };
}
