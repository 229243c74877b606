import { type AdapterContext, ConfigError, messageOf, RefusedError } from '@loudq/core/adapter';
import type { RedisClient } from './options.ts';

const BAD_CREDENTIALS = /WRONGPASS|NOAUTH|invalid password|without any password configured|DB index is out of range/i;

export const isReplyError = (error: unknown): error is Error => Object(error).name === 'ReplyError';

/** Redis runs a command whole or answers with an error, and the scripts here check before they write. */
export function explain(error: unknown): Error {
  return isReplyError(error)
    ? new RefusedError(`Redis refused the command: ${error.message}`, { cause: error })
    : (error as Error);
}

/** One connection, made when it is needed and made anew after it breaks. `State` is what belongs to one client. */
export class Connection<State = undefined> {
  readonly #newClient: () => RedisClient;
  readonly #setUp: (client: RedisClient) => State | Promise<State>;
  #client: RedisClient | undefined;
  #ready: Promise<{ client: RedisClient; state: State }> | undefined;
  #closed = false;
  context: AdapterContext | undefined;

  constructor(newClient: () => RedisClient, setUp: (client: RedisClient) => State | Promise<State>) {
    this.#newClient = newClient;
    this.#setUp = setUp;
  }

  async use<T>(work: (client: RedisClient, state: State) => Promise<T>): Promise<T> {
    if (this.#closed) throw new RefusedError('The Redis connection is closed');
    this.#ready ??= this.#connect();
    const { client, state } = await this.#ready;
    try {
      return await work(client, state);
    } catch (error) {
      throw explain(error);
    }
  }

  /** Resolves when the current client has gone. */
  async ended(): Promise<void> {
    const client = this.#client;
    if (client) await new Promise((resolve) => client.once('end', resolve));
  }

  /** Ends whatever is under way. The next use connects again. */
  drop(client = this.#client): void {
    if (client === this.#client) {
      this.#client = undefined;
      this.#ready = undefined;
    }
    client?.disconnect();
  }

  close(): void {
    this.#closed = true;
    this.drop();
  }

  async #connect(): Promise<{ client: RedisClient; state: State }> {
    const client = this.#newClient();
    this.#client = client;
    let lastError: unknown;
    let connected = false;
    client.on('error', (error) => {
      lastError = Object(error).lastNodeError ?? error;
      if (connected && client === this.#client) this.context?.report('A Redis connection broke', lastError);
    });
    client.once('end', () => client === this.#client && this.drop(client));
    try {
      await client.connect();
      const state = await this.#setUp(client);
      if (lastError && BAD_CREDENTIALS.test(messageOf(lastError))) throw lastError;
      connected = true;
      return { client, state };
    } catch (error) {
      this.drop(client);
      if (error instanceof ConfigError) throw error;
      // connect() only ever says "Connection is closed".
      const why = messageOf(lastError ?? error);
      if (BAD_CREDENTIALS.test(why)) throw new ConfigError(`Redis refused the connection: ${why} Check the URL.`);
      throw new RefusedError(`Redis cannot be reached: ${why}`, { cause: lastError ?? error });
    }
  }
}
