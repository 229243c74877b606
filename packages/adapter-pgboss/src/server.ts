import { Socket } from 'node:net';
import { type AdapterContext, CALL_DEADLINE, endsWithin, Once, pause, reconnectDelay } from '@loudq/core/adapter';
import pg from 'pg';
import type { Database, Listener } from './database.ts';
import { explainConnectError, explainQueryError } from './sql-errors.ts';

// Both end inside the core's deadline, so that a dead connection is thrown away before the next try.
const CONNECT_TIMEOUT = 5000;
const QUERY_TIMEOUT = CALL_DEADLINE - 1000;
/** pg-boss may build an index during an upgrade. */
const MIGRATION_TIMEOUT = 60 * 60_000;
const GOODBYE_TIME = 500;

/** A Postgres server. It keeps no session state, so it works through PgBouncer in transaction mode. */
export class ServerDatabase implements Database {
  readonly name = 'Postgres';
  readonly #pool: pg.Pool;
  readonly #ownsPool: boolean;
  readonly #sockets = new Set<Socket>();
  readonly #listeners = new Map<string, Listener>();
  readonly #closing = new AbortController();
  readonly #opened = new Once(() => this.#checkDurability());
  #context: AdapterContext | undefined;
  #subscribe: ((channel: string) => void) | undefined;

  constructor(source: string | pg.Pool) {
    this.#ownsPool = typeof source === 'string';
    if (typeof source !== 'string') {
      this.#pool = source;
      return;
    }
    this.#pool = new pg.Pool({
      connectionString: source,
      fallback_application_name: 'loudq',
      connectionTimeoutMillis: CONNECT_TIMEOUT,
      keepAlive: true,
      stream: () => this.#newSocket(),
    });
    this.#pool.on('error', (error) => this.report('An idle Postgres connection broke', error));
  }

  open(context: AdapterContext): Promise<void> {
    this.#context = context;
    return this.#opened.run();
  }

  async query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    try {
      return (await this.#run(text, values, QUERY_TIMEOUT)) as Row[];
    } catch (error) {
      throw explainQueryError(error);
    }
  }

  async executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    return { rows: await this.#run(text, values, MIGRATION_TIMEOUT) };
  }

  listen(channel: string, listener: Listener): void {
    this.#listeners.set(channel, listener);
    if (this.#listeners.size === 1) void this.#keepListening();
    else this.#subscribe?.(channel);
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    if (this.#ownsPool) await endsWithin(this.#pool.end(), GOODBYE_TIME);
    // A polite goodbye to a silent server would keep the process alive.
    for (const socket of this.#sockets) socket.destroy();
  }

  async #run(text: string, values: unknown[] | undefined, timeout: number): Promise<unknown[]> {
    const client = await this.#pool.connect().catch((error) => {
      throw explainConnectError(error);
    });
    // The query rejects with the same error. Without a listener it would also crash the process.
    let failure: Error | undefined;
    const onError = (error: Error) => {
      failure = error;
    };
    client.on('error', onError);
    try {
      const result = await client.query({ text, values, query_timeout: timeout } as pg.QueryConfig);
      return [result].flat().flatMap(({ rows }) => rows);
    } catch (error) {
      // The connection may be dead, or inside a failed transaction.
      failure = error as Error;
      throw error;
    } finally {
      client.release(failure);
      if (!failure) client.off('error', onError);
    }
  }

  async #checkDurability(): Promise<void> {
    const unsafe = await this.query<{ name: string }>(
      `SELECT name FROM unnest(ARRAY['fsync', 'synchronous_commit']) name WHERE current_setting(name) = 'off'`,
    );
    for (const { name } of unsafe) {
      this.#context?.warn(
        `Postgres runs with ${name} = off, so a crash can lose jobs that it has confirmed. Turn it on.`,
      );
    }
  }

  /** On a connection of its own: one taken from the user's pool would never go back. */
  async #keepListening(): Promise<void> {
    const { signal } = this.#closing;
    const { options } = this.#pool;
    for (let failures = 1; !signal.aborted; failures++) {
      const stream = options.stream && !this.#ownsPool ? options.stream : () => this.#newSocket();
      const client = new pg.Client({
        ...options,
        password: options.password,
        connectionTimeoutMillis: CONNECT_TIMEOUT,
        keepAlive: true,
        stream,
      });
      const { promise: broken, resolve: onBreak } = Promise.withResolvers<unknown>();
      signal.addEventListener('abort', onBreak);
      client.on('error', onBreak);
      client.on('notification', ({ channel, payload = '' }) => this.#listeners.get(channel)?.onPayload(payload));
      const subscribe = (channel: string) => {
        client
          .query(`LISTEN ${pg.escapeIdentifier(channel)}`)
          .then(() => this.#listeners.get(channel)?.onGap(), onBreak);
      };
      client.connect().then(() => {
        failures = 1;
        this.#subscribe = subscribe;
        for (const channel of this.#listeners.keys()) subscribe(channel);
      }, onBreak);

      const cause = await broken;
      this.#subscribe = undefined;
      signal.removeEventListener('abort', onBreak);
      this.report('Postgres cannot wake this process, which polls meanwhile', cause);
      await endsWithin(client.end(), GOODBYE_TIME).then((ended) => ended || client.connection.stream.destroy());
      await pause(reconnectDelay(failures), signal);
    }
  }

  #newSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.once('close', () => this.#sockets.delete(socket));
  }

  report(what: string, error: unknown): void {
    if (!this.#closing.signal.aborted) this.#context?.report(what, error);
  }
}
