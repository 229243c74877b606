import { type AdapterContext, Wakeup } from '@loudq/core/adapter';
import { Connection } from './connection.ts';
import type { RedisClient } from './options.ts';

/** Short, because a pop that outlives its waiter takes a wake-up from other workers. */
const BLOCK_SECONDS = 1;

/** Wakes a worker when a queue's marker is set, as BullMQ's producers and our scripts do for every new job. */
export class MarkerWatch {
  readonly arrivals = new Wakeup();
  readonly #connection: Connection;
  readonly #context: AdapterContext;
  #popping = false;
  #waiters = 0;
  #closed = false;

  constructor(newClient: () => RedisClient, context: AdapterContext) {
    this.#connection = new Connection(newClient, () => undefined);
    this.#context = context;
  }

  async wait(marker: string, limit: number, signal?: AbortSignal): Promise<void> {
    this.#waiters++;
    void this.#pop(marker);
    await this.arrivals.wait(Math.min(limit, BLOCK_SECONDS * 1000), signal);
    this.#waiters--;
  }

  close(): void {
    this.#closed = true;
    this.#connection.close();
  }

  async #pop(marker: string): Promise<void> {
    if (this.#popping) return;
    this.#popping = true;
    try {
      await this.#connection.use(async (client) => {
        while (this.#waiters > 0) {
          const [, member, score] = (await client.bzpopmin(marker, BLOCK_SECONDS)) ?? [];
          if (member === undefined) continue;
          if (this.#waiters === 0) await client.zadd(marker, score as string, member);
          return this.arrivals.ring();
        }
      });
    } catch (error) {
      if (!this.#closed) this.#context.report('Redis cannot wake this worker, which polls meanwhile', error);
    }
    this.#popping = false;
  }
}
