SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA loudq;
CREATE SCHEMA loudq_store;
CREATE TYPE loudq.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION loudq.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN
      WITH q as (
        INSERT INTO loudq.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          loudq.job_now(),
          loudq.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;
      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;
      EXECUTE format('CREATE TABLE loudq.%I (LIKE loudq.job INCLUDING DEFAULTS)', tablename);
      EXECUTE loudq.job_table_format($cmd$ALTER TABLE loudq.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$ALTER TABLE loudq.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES loudq.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$ALTER TABLE loudq.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES loudq.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i11 ON loudq.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON loudq.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i7 ON loudq.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i9 ON loudq.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i12 ON loudq.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON loudq.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i14 ON loudq.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i15 ON loudq.job (name, created_on)$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i16 ON loudq.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i17 ON loudq.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);
      IF options->>'policy' = 'short' THEN
        EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON loudq.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON loudq.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON loudq.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON loudq.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE loudq.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON loudq.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE loudq.job_table_format($cmd$CREATE INDEX job_i10 ON loudq.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE loudq.job_table_format($cmd$ALTER TABLE loudq.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;
      EXECUTE format('ALTER TABLE loudq.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE loudq.job ATTACH PARTITION loudq.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;
CREATE FUNCTION loudq.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM loudq.queue
      WHERE name = queue_name
      INTO v_table, v_partition;
      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS loudq.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM loudq.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM loudq.queue WHERE name = queue_name;
    END;
    $$;
CREATE FUNCTION loudq.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;
CREATE FUNCTION loudq.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;
CREATE FUNCTION loudq.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM loudq.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        EXECUTE loudq.job_table_format(command, tbl_name);
        RETURN;
      END IF;
      EXECUTE loudq.job_table_format(command, 'job_common');
      FOR tbl IN SELECT table_name FROM loudq.queue WHERE partition = true
      LOOP
        EXECUTE loudq.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;
CREATE FUNCTION loudq.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM loudq.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        INSERT INTO loudq.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          loudq.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;
      INSERT INTO loudq.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        loudq.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        loudq.job_table_format(command, queue.table_name)
      FROM loudq.queue
      WHERE partition = true;
    END;
    $$;
CREATE FUNCTION loudq_store.ack_642bf7da(text, uuid[], integer[]) RETURNS TABLE(places integer[])
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY WITH held AS MATERIALIZED (
    SELECT job.ctid AS row, given.place::int FROM unnest($2, $3) WITH ORDINALITY given (id, fence, place),
    LATERAL (SELECT ctid, state, retry_count FROM loudq.job_common WHERE name = $1 AND id BETWEEN given.id AND given.id ORDER BY id LIMIT 1 FOR UPDATE) job
    WHERE job.state = 'active' AND job.retry_count = given.fence), changed AS (DELETE FROM loudq.job_common WHERE ctid = ANY (ARRAY(SELECT row FROM held))) SELECT ARRAY(SELECT place FROM held); END $_$;
CREATE FUNCTION loudq_store.claim_325f6f7f(text, integer, double precision) RETURNS TABLE(id uuid, fence integer, body text, "sentAt" double precision)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY 
        UPDATE loudq.job_common
        SET state = 'active', started_on = now(), start_after = statement_timestamp() + $3::float8 * interval '1 millisecond', retry_count = retry_count + (started_on IS NOT NULL)::int
        WHERE ctid = ANY (ARRAY(SELECT ctid FROM (
    SELECT ctid FROM loudq.job_common WHERE name = $1 AND state = 'active' AND NOT blocked AND start_after <= statement_timestamp() ORDER BY start_after LIMIT $2 FOR UPDATE SKIP LOCKED) active UNION ALL SELECT ctid FROM (
    SELECT ctid FROM loudq.job_common WHERE name = $1 AND state = 'retry' AND NOT blocked AND start_after <= statement_timestamp() ORDER BY start_after LIMIT $2 FOR UPDATE SKIP LOCKED) retry UNION ALL SELECT ctid FROM (
    SELECT ctid FROM loudq.job_common WHERE name = $1 AND state = 'created' AND NOT blocked AND start_after <= statement_timestamp() ORDER BY start_after LIMIT $2 FOR UPDATE SKIP LOCKED) created LIMIT $2))
        RETURNING id, retry_count, coalesce(data #>> '{}', 'null'), floor(date_part('epoch', created_on) * 1000); END $_$;
CREATE FUNCTION loudq_store.extend_73203363(text, uuid[], integer[], double precision) RETURNS TABLE(places integer[])
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY WITH held AS MATERIALIZED (
    SELECT job.ctid AS row, given.place::int FROM unnest($2, $3) WITH ORDINALITY given (id, fence, place),
    LATERAL (SELECT ctid, state, retry_count FROM loudq.job_common WHERE name = $1 AND id BETWEEN given.id AND given.id ORDER BY id LIMIT 1 FOR UPDATE) job
    WHERE job.state = 'active' AND job.retry_count = given.fence), changed AS (UPDATE loudq.job_common SET start_after = statement_timestamp() + $4::float8 * interval '1 millisecond' WHERE ctid = ANY (ARRAY(SELECT row FROM held))) SELECT ARRAY(SELECT place FROM held); END $_$;
CREATE FUNCTION loudq_store.nextdue_3579fa78(text) RETURNS TABLE(wait double precision)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY SELECT date_part('epoch', least((SELECT start_after FROM loudq.job_common WHERE name = $1 AND state = 'active' AND NOT blocked ORDER BY start_after LIMIT 1), (SELECT start_after FROM loudq.job_common WHERE name = $1 AND state = 'retry' AND NOT blocked ORDER BY start_after LIMIT 1), (SELECT start_after FROM loudq.job_common WHERE name = $1 AND state = 'created' AND NOT blocked ORDER BY start_after LIMIT 1)) - now()) * 1000 FROM loudq.queue WHERE name = $1; END $_$;
CREATE FUNCTION loudq_store.release_bb9d4be9(text, uuid[], integer[]) RETURNS TABLE(places integer[])
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY WITH held AS MATERIALIZED (
    SELECT job.ctid AS row, given.place::int FROM unnest($2, $3) WITH ORDINALITY given (id, fence, place),
    LATERAL (SELECT ctid, state, retry_count FROM loudq.job_common WHERE name = $1 AND id BETWEEN given.id AND given.id ORDER BY id LIMIT 1 FOR UPDATE) job
    WHERE job.state = 'active' AND job.retry_count = given.fence), changed AS (UPDATE loudq.job_common SET state = 'created', start_after = created_on WHERE ctid = ANY (ARRAY(SELECT row FROM held))) SELECT ARRAY(SELECT place FROM held); END $_$;
CREATE FUNCTION loudq_store.replace_a052a380(text, uuid[], integer[], text, text[], double precision[]) RETURNS TABLE(places integer[], woken integer)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY 
        WITH held AS MATERIALIZED (
    SELECT job.ctid AS row, given.place::int FROM unnest($2, $3) WITH ORDINALITY given (id, fence, place),
    LATERAL (SELECT ctid, state, retry_count FROM loudq.job_common WHERE name = $1 AND id BETWEEN given.id AND given.id ORDER BY id LIMIT 1 FOR UPDATE) job
    WHERE job.state = 'active' AND job.retry_count = given.fence),
        moved AS (SELECT body, delay FROM unnest($5, $6) WITH ORDINALITY copy (body, delay, place) WHERE place = ANY (ARRAY(SELECT place FROM held))),
        removed AS (DELETE FROM loudq.job_common WHERE ctid = ANY (ARRAY(SELECT row FROM held))),
        added AS (
    INSERT INTO loudq.job_common (name, data, start_after, policy, retry_limit, expire_seconds, keep_until)
    SELECT $4, to_jsonb(body), statement_timestamp() + delay::float8 * interval '1 millisecond', 'standard', 2147483647, 2147483647, '9999-01-01' FROM moved)
        SELECT ARRAY(SELECT place FROM held), (SELECT count(*)::int FROM (SELECT pg_notify('pgboss_b8ba73c1ffa5a5800dacbaa6', $4) FROM moved WHERE delay < 2000 LIMIT 1) woken); END $_$;
CREATE FUNCTION loudq_store.send_996d511c(text, text[], double precision[]) RETURNS TABLE(woken integer)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$ #variable_conflict use_column
BEGIN RETURN QUERY WITH given AS (SELECT * FROM unnest($2, $3) given (body, delay)), added AS (
    INSERT INTO loudq.job_common (name, data, start_after, policy, retry_limit, expire_seconds, keep_until)
    SELECT $1, to_jsonb(body), statement_timestamp() + delay::float8 * interval '1 millisecond', 'standard', 2147483647, 2147483647, '9999-01-01' FROM given) SELECT (SELECT count(*)::int FROM (SELECT pg_notify('pgboss_b8ba73c1ffa5a5800dacbaa6', $1) FROM given WHERE delay < 2000 LIMIT 1) woken); END $_$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE loudq.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);
CREATE TABLE loudq.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);
CREATE TABLE loudq.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state loudq.job_state DEFAULT 'created'::loudq.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);
CREATE TABLE loudq.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state loudq.job_state DEFAULT 'created'::loudq.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);
CREATE TABLE loudq.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);
CREATE TABLE loudq.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);
CREATE TABLE loudq.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);
CREATE TABLE loudq.queue_stats_20270102 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE loudq.queue_stats_20270103 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE loudq.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);
CREATE TABLE loudq.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE loudq.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);
CREATE TABLE loudq.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE loudq_store.letter (
    namespace text NOT NULL COLLATE pg_catalog."C",
    death_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    died_at bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE loudq_store.letter_count (
    namespace text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    slot bigint NOT NULL,
    count integer NOT NULL
);
CREATE TABLE loudq_store.outbox (
    id bigint NOT NULL,
    namespace text NOT NULL,
    queue text NOT NULL,
    body text NOT NULL,
    due bigint,
    claimable_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE loudq_store.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME loudq_store.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE loudq_store.record (
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE loudq_store.version (
    version integer
);
ALTER TABLE ONLY loudq.job ATTACH PARTITION loudq.job_common DEFAULT;
ALTER TABLE ONLY loudq.queue_stats ATTACH PARTITION loudq.queue_stats_20270102 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');
ALTER TABLE ONLY loudq.queue_stats ATTACH PARTITION loudq.queue_stats_20270103 FOR VALUES FROM ('2027-01-03 00:00:00+00') TO ('2027-01-04 00:00:00+00');
INSERT INTO loudq.job_common VALUES ('50235cfd-bdeb-480b-b046-936767c27c68', 'loudq/stored', 0, '"{\"v\":1,\"id\":\"640532b3-c509-47e0-bdd0-9845d62568c5\",\"job\":\"stored\",\"enqueuedAt\":\"2027-01-02T12:24:24.123Z\",\"meta\":{\"request\":\"r1\"},\"input\":\"retrying\",\"attempts\":1,\"history\":[{\"attempt\":1,\"kind\":\"http\",\"startedAt\":\"2027-01-02T12:24:24.185Z\",\"durationMs\":0,\"worker\":\"vm:16478\",\"error\":{\"name\":\"HttpError\",\"message\":\"HTTP 503\",\"status\":503}}],\"due\":\"2027-01-02T12:24:29.185Z\"}"', 'created', 2147483647, 0, 0, false, NULL, 2147483647, 604800, NULL, NULL, NULL, NULL, '2027-01-02 12:24:29.187077+00', '2027-01-02 12:24:24.18691+00', NULL, NULL, '9999-01-01 00:00:00+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO loudq.job_common VALUES ('a046c967-f360-4fda-b96a-84e97d08ffac', 'loudq/stored', 0, '"{\"v\":1,\"id\":\"896d0a65-800c-46cc-a752-c788ee0853a7\",\"job\":\"stored\",\"enqueuedAt\":\"2027-01-02T12:24:24.793Z\",\"meta\":{\"request\":\"r1\"},\"input\":{\"order\":7}}"', 'created', 2147483647, 0, 0, false, NULL, 2147483647, 604800, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.79426+00', '2027-01-02 12:24:24.794106+00', NULL, NULL, '9999-01-01 00:00:00+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO loudq.job_common VALUES ('550509c2-0142-45f3-ae3f-48339b54bbdc', 'loudq/answered', 0, '"{\"v\":1,\"id\":\"d606c760-3260-4f01-8227-61dcb861d4ef\",\"job\":\"answered\",\"enqueuedAt\":\"2027-01-02T12:24:24.795Z\",\"meta\":{\"request\":\"r1\"},\"key\":\"waiting\",\"tracked\":true,\"retention\":2840184000000,\"generation\":1,\"input\":\"waiting\"}"', 'created', 2147483647, 0, 0, false, NULL, 2147483647, 604800, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.796908+00', '2027-01-02 12:24:24.796802+00', NULL, NULL, '9999-01-01 00:00:00+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO loudq.job_common VALUES ('ed13fe3a-dd2d-49fd-b402-2a7979a2ea8e', 'loudq/answered', 0, '"{\"v\":1,\"id\":\"8bd73db7-3d45-46e3-b132-a67877c08184\",\"job\":\"answered\",\"enqueuedAt\":\"2027-01-02T12:24:24.795Z\",\"meta\":{\"request\":\"r1\"},\"key\":\"cancelled\",\"tracked\":true,\"retention\":2840184000000,\"generation\":1,\"input\":\"cancelled\"}"', 'created', 2147483647, 0, 0, false, NULL, 2147483647, 604800, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.796908+00', '2027-01-02 12:24:24.796802+00', NULL, NULL, '9999-01-01 00:00:00+00', NULL, NULL, 'standard', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO loudq.queue VALUES ('loudq/stored', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.046781+00', '2027-01-02 12:24:24.046781+00');
INSERT INTO loudq.queue VALUES ('loudq/stored/dead', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.081643+00', '2027-01-02 12:24:24.081643+00');
INSERT INTO loudq.queue VALUES ('loudq/stored/suspect', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.081447+00', '2027-01-02 12:24:24.081447+00');
INSERT INTO loudq.queue VALUES ('loudq/stored/solo', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.082386+00', '2027-01-02 12:24:24.082386+00');
INSERT INTO loudq.queue VALUES ('loudq/answered', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.083584+00', '2027-01-02 12:24:24.083584+00');
INSERT INTO loudq.queue VALUES ('loudq/answered/dead', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.084705+00', '2027-01-02 12:24:24.084705+00');
INSERT INTO loudq.queue VALUES ('loudq/answered/suspect', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.085411+00', '2027-01-02 12:24:24.085411+00');
INSERT INTO loudq.queue VALUES ('loudq/answered/solo', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.085615+00', '2027-01-02 12:24:24.085615+00');
INSERT INTO loudq.queue VALUES ('loudq/loudq/receipts', 'standard', 2147483647, 0, false, NULL, 900, 2147483647, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, true, NULL, NULL, NULL, NULL, NULL, '2027-01-02 12:24:24.767464+00', '2027-01-02 12:24:24.767464+00');
INSERT INTO loudq.version VALUES (48, NULL, '2027-01-02 12:24:24.026485+00', NULL, NULL, NULL);
INSERT INTO loudq_store.letter VALUES ('loudq', '0a322bb4a4b5e6c5b9dcfce2ae94715b-0', 'a310fb67-0961-4e09-8186-c25f4b692345', 'stored', 'stored', 'permanent', '418e44636746', 1798892664185, '\x7b2276223a312c226964223a2261333130666236372d303936312d346530392d383138362d633235663462363932333435222c226a6f62223a2273746f726564222c22656e7175657565644174223a22323032372d30312d30325431323a32343a32342e3132335a222c226d657461223a7b2272657175657374223a227231227d2c22696e707574223a7b2274657874223a22c3a9205c7530303030205c75643833645c7564653030227d2c22617474656d707473223a312c22686973746f7279223a5b7b22617474656d7074223a312c226b696e64223a226572726f72222c22737461727465644174223a22323032372d30312d30325431323a32343a32342e3138345a222c226475726174696f6e4d73223a312c22776f726b6572223a22766d3a3136343738222c226572726f72223a7b226e616d65223a224572726f72222c226d657373616765223a224e6f2073756368206163636f756e74222c226361757365223a7b226e616d65223a224572726f72222c226d657373616765223a22436c6f73656420696e204d6179227d7d7d5d2c226465617468223a7b22726561736f6e223a227065726d616e656e74222c22776879223a224e6f2073756368206163636f756e743a20436c6f73656420696e204d6179222c2267726f7570223a22343138653434363336373436222c226174223a22323032372d30312d30325431323a32343a32342e3138355a222c226f776e6572223a225061796d656e7473222c2272756e626f6f6b223a2268747470733a2f2f77696b692e6578616d706c652e636f6d2f73746f726564227d7d');
INSERT INTO loudq_store.letter VALUES ('loudq', 'db55bd8740ea630f1ccbbf85a556a703-0', '007ee06b-bfd2-4535-b27c-54b3287c860c', 'answered', 'answered', 'permanent', '8f85d00720a9', 1798892664242, '\x7b2276223a312c226964223a2230303765653036622d626664322d343533352d623237632d353462333238376338363063222c226a6f62223a22616e737765726564222c22656e7175657565644174223a22323032372d30312d30325431323a32343a32342e3230395a222c226d657461223a7b2272657175657374223a227231227d2c226b6579223a2264696573222c22747261636b6564223a747275652c22726574656e74696f6e223a323834303138343030303030302c2267656e65726174696f6e223a312c22696e707574223a2264696573222c22617474656d707473223a312c22686973746f7279223a5b7b22617474656d7074223a312c226b696e64223a226572726f72222c22737461727465644174223a22323032372d30312d30325431323a32343a32342e3233385a222c226475726174696f6e4d73223a342c22776f726b6572223a22766d3a3136343738222c226572726f72223a7b226e616d65223a224572726f72222c226d657373616765223a224e6f20616e73776572227d7d5d2c226465617468223a7b22726561736f6e223a227065726d616e656e74222c22776879223a224e6f20616e73776572222c2267726f7570223a22386638356430303732306139222c226174223a22323032372d30312d30325431323a32343a32342e3234325a227d7d');
INSERT INTO loudq_store.letter VALUES ('loudq', '85c4b28125301437565c4d94d775bb1e-1', '5c4cbef9-5460-4568-8c2e-4b0fc30e355c', 'stored', 'stored', 'permanent', '418e44636746', 1798892664775, '\x7b2276223a312c226964223a2235633463626566392d353436302d343536382d386332652d346230666333306533353563222c226a6f62223a2273746f726564222c22656e7175657565644174223a22323032372d30312d30325431323a32343a32342e3132335a222c226d657461223a7b2272657175657374223a227231227d2c22696e707574223a227374696c6c2077726f6e67222c22686973746f7279223a5b7b22617474656d7074223a312c226b696e64223a226572726f72222c22737461727465644174223a22323032372d30312d30325431323a32343a32342e3138345a222c226475726174696f6e4d73223a312c22776f726b6572223a22766d3a3136343738222c226572726f72223a7b226e616d65223a224572726f72222c226d657373616765223a224e6f2073756368206163636f756e74222c226361757365223a7b226e616d65223a224572726f72222c226d657373616765223a22436c6f73656420696e204d6179227d7d7d2c7b22617474656d7074223a312c226b696e64223a226572726f72222c22737461727465644174223a22323032372d30312d30325431323a32343a32342e3737345a222c226475726174696f6e4d73223a302c22776f726b6572223a22766d3a3136343738222c226572726f72223a7b226e616d65223a224572726f72222c226d657373616765223a224e6f2073756368206163636f756e74222c226361757365223a7b226e616d65223a224572726f72222c226d657373616765223a22436c6f73656420696e204d6179227d7d7d5d2c226564697473223a5b7b226174223a22323032372d30312d30325431323a32343a32342e3736365a222c2277686f223a226f6e2d63616c6c222c22776879223a2241207479706f222c22696e707574223a227479706f227d5d2c227265647269766573223a312c22617474656d707473223a312c226465617468223a7b22726561736f6e223a227065726d616e656e74222c22776879223a224e6f2073756368206163636f756e743a20436c6f73656420696e204d6179222c2267726f7570223a22343138653434363336373436222c226174223a22323032372d30312d30325431323a32343a32342e3737355a222c226f776e6572223a225061796d656e7473222c2272756e626f6f6b223a2268747470733a2f2f77696b692e6578616d706c652e636f6d2f73746f726564227d7d');
INSERT INTO loudq_store.letter_count VALUES ('loudq', '8f85d00720a9', 'answered', 'answered', 'permanent', 2998154, 1);
INSERT INTO loudq_store.letter_count VALUES ('loudq', '418e44636746', 'stored', 'stored', 'permanent', 2998154, 2);
INSERT INTO loudq_store.outbox OVERRIDING SYSTEM VALUE VALUES (1, 'loudq', 'stored', '{"v":1,"id":"1ad37e5b-bfd5-4de5-bf90-4a770b668087","job":"stored","enqueuedAt":"2027-01-02T12:24:24.836Z","input":"in the outbox"}', NULL, '2027-01-02 12:24:24.84118+00');
INSERT INTO loudq_store.record VALUES ('loudq/owner/stored', '{"owner":"Payments","runbook":"https://wiki.example.com/stored"}', '2028-01-03 12:24:24.152151+00');
INSERT INTO loudq_store.record VALUES ('loudq/status/answered/54190000-a2da-4eeb-a835-5bc044cb22bf', '{"state":"succeeded","result":{"answer":42}}', '2117-01-03 00:24:24.201315+00');
INSERT INTO loudq_store.record VALUES ('loudq/key/answered/WL9bVHjl0ft0Qdrv-f0e1gpK1fv', '{"id":"54190000-a2da-4eeb-a835-5bc044cb22bf","generation":1,"state":"done","until":4639076664202}', '2117-01-03 00:24:24.203046+00');
INSERT INTO loudq_store.record VALUES ('loudq/key/answered/EgB2HqYcFmE73dpqsfd9wAW6lKg', '{"id":"007ee06b-bfd2-4535-b27c-54b3287c860c","generation":1,"state":"live"}', '2117-02-02 00:24:24.21667+00');
INSERT INTO loudq_store.record VALUES ('loudq/status/answered/007ee06b-bfd2-4535-b27c-54b3287c860c', '{"state":"dead","reason":"permanent","why":"No answer","history":[{"attempt":1,"kind":"error","startedAt":"2027-01-02T12:24:24.238Z","durationMs":4,"worker":"vm:16478","error":{"name":"Error","message":"No answer"}}]}', '2117-01-03 00:24:24.249557+00');
INSERT INTO loudq_store.record VALUES ('loudq/audit/count', '1', '2028-01-03 12:24:24.75583+00');
INSERT INTO loudq_store.record VALUES ('loudq/audit/1', '{"at":"2027-01-02T12:24:24.753Z","who":"on-call","why":"A typo","action":"edit","scope":"ids=5c4cbef9-5460-4568-8c2e-4b0fc30e355c","outcome":"halted","count":1,"detail":"They fail again: No such account: Closed in May"}', '2028-01-03 12:24:24.790896+00');
INSERT INTO loudq_store.record VALUES ('loudq/key/answered/cc6P9MF5GIAVscNvpNhtlYGj6fK', '{"id":"d606c760-3260-4f01-8227-61dcb861d4ef","generation":1,"state":"live"}', '2117-02-02 00:24:24.798446+00');
INSERT INTO loudq_store.record VALUES ('loudq/status/answered/d606c760-3260-4f01-8227-61dcb861d4ef', '{"state":"waiting"}', '2117-02-02 00:24:24.799483+00');
INSERT INTO loudq_store.record VALUES ('loudq/key/answered/BiNMHPM9-FNkrttd4uZdwvyxRP9', '{"generation":2,"state":"cancelled"}', '2117-02-02 00:24:24.801214+00');
INSERT INTO loudq_store.record VALUES ('loudq/status/answered/8bd73db7-3d45-46e3-b132-a67877c08184', '{"state":"skipped","reason":"cancelled"}', '2117-01-03 00:24:24.802033+00');
INSERT INTO loudq_store.version VALUES (1);
SELECT pg_catalog.setval('loudq_store.outbox_id_seq', 1, true);
ALTER TABLE ONLY loudq.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);
ALTER TABLE ONLY loudq.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY loudq.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY loudq.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY loudq.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);
ALTER TABLE ONLY loudq.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY loudq.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY loudq.queue_stats_20270102
    ADD CONSTRAINT queue_stats_20270102_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY loudq.queue_stats_20270103
    ADD CONSTRAINT queue_stats_20270103_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY loudq.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);
ALTER TABLE ONLY loudq.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY loudq.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY loudq.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);
ALTER TABLE ONLY loudq_store.letter_count
    ADD CONSTRAINT letter_count_pkey PRIMARY KEY (namespace, slot, fingerprint, queue, job, reason);
ALTER TABLE ONLY loudq_store.letter
    ADD CONSTRAINT letter_pkey PRIMARY KEY (death_id, namespace);
ALTER TABLE ONLY loudq_store.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY loudq_store.record
    ADD CONSTRAINT record_pkey PRIMARY KEY (key);
CREATE UNIQUE INDEX job_common_i1 ON loudq.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::loudq.job_state) AND (policy = 'short'::text));
CREATE INDEX job_common_i10 ON loudq.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::loudq.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i11 ON loudq.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::loudq.job_state) AND (NOT blocked));
CREATE INDEX job_common_i12 ON loudq.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);
CREATE UNIQUE INDEX job_common_i13 ON loudq.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::loudq.job_state) AND upsert_by_key);
CREATE INDEX job_common_i14 ON loudq.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::loudq.job_state, 'retry'::loudq.job_state, 'active'::loudq.job_state, 'failed'::loudq.job_state]));
CREATE INDEX job_common_i15 ON loudq.job_common USING btree (name, created_on);
CREATE INDEX job_common_i16 ON loudq.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);
CREATE INDEX job_common_i17 ON loudq.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::loudq.job_state) AND (singleton_key IS NOT NULL));
CREATE UNIQUE INDEX job_common_i2 ON loudq.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::loudq.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX job_common_i3 ON loudq.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::loudq.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX job_common_i4 ON loudq.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::loudq.job_state) AND (singleton_on IS NOT NULL));
CREATE UNIQUE INDEX job_common_i6 ON loudq.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::loudq.job_state) AND (policy = 'exclusive'::text));
CREATE INDEX job_common_i7 ON loudq.job_common USING btree (name, group_id) WHERE ((state = 'active'::loudq.job_state) AND (group_id IS NOT NULL));
CREATE UNIQUE INDEX job_common_i8 ON loudq.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::loudq.job_state, 'retry'::loudq.job_state, 'failed'::loudq.job_state])) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i9 ON loudq.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::loudq.job_state));
CREATE INDEX job_dep_parent_idx ON loudq.job_dependency USING btree (parent_name, parent_id);
CREATE INDEX queue_stats_i1 ON ONLY loudq.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20270102_name_captured_on_deferred_count_queued_idx ON loudq.queue_stats_20270102 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20270103_name_captured_on_deferred_count_queued_idx ON loudq.queue_stats_20270103 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON loudq.warning USING btree (created_on DESC);
CREATE INDEX letter_fingerprint_namespace_died_at_death_id_idx ON loudq_store.letter USING btree (fingerprint, namespace, died_at, death_id);
CREATE INDEX letter_id_idx ON loudq_store.letter USING btree (id);
CREATE INDEX letter_namespace_died_at_death_id_idx ON loudq_store.letter USING btree (namespace, died_at, death_id);
CREATE INDEX outbox_namespace_claimable_at_idx ON loudq_store.outbox USING btree (namespace, claimable_at);
CREATE INDEX record_expires_at_idx ON loudq_store.record USING btree (expires_at);
ALTER INDEX loudq.job_pkey ATTACH PARTITION loudq.job_common_pkey;
ALTER INDEX loudq.queue_stats_i1 ATTACH PARTITION loudq.queue_stats_20270102_name_captured_on_deferred_count_queued_idx;
ALTER INDEX loudq.queue_stats_pkey ATTACH PARTITION loudq.queue_stats_20270102_pkey;
ALTER INDEX loudq.queue_stats_i1 ATTACH PARTITION loudq.queue_stats_20270103_name_captured_on_deferred_count_queued_idx;
ALTER INDEX loudq.queue_stats_pkey ATTACH PARTITION loudq.queue_stats_20270103_pkey;
ALTER TABLE ONLY loudq.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES loudq.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY loudq.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES loudq.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY loudq.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES loudq.queue(name);
ALTER TABLE ONLY loudq.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES loudq.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY loudq.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES loudq.queue(name) ON DELETE CASCADE;

