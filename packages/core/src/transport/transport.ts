import { Once } from '../async/once.ts';
import { withDeadline } from '../async/time.ts';
import { ConfigError } from '../errors.ts';
import { scrub } from '../failure/scrub.ts';
import type { AdapterContext, Broker, Limits } from '../ports/broker.ts';
import { addressOf, LANES, type Lane, queueOf, receiptsAddress } from './addresses.ts';
import type { Clock } from './clock.ts';
import { QueueLink } from './queue-link.ts';

/** Calls an adapter with a deadline, and scrubs its errors. */
export async function bounded<T>(what: string, call: () => Promise<T>, limit?: number): Promise<T> {
  try {
    return await withDeadline(what, call(), limit);
  } catch (error) {
    throw scrub(what, error);
  }
}

export const closedError = () =>
  new ConfigError('The client is closed. Make a new one with connect() or createClient()');

/** A broker as the rest of the core sees it: one namespace, opened on first use. */
export class Transport {
  readonly broker: Broker;
  readonly namespace: string;
  readonly clock: Clock;
  readonly receipts: QueueLink;
  readonly #opened: Once;
  readonly #links = new Map<string, Record<Lane, QueueLink>>();
  readonly #usedQueues: Set<string>;
  #syncing: Promise<void> | undefined;
  #closed = false;

  constructor(broker: Broker, namespace: string, queues: string[], clock: Clock, context: AdapterContext) {
    this.broker = broker;
    this.namespace = namespace;
    this.clock = clock;
    this.receipts = new QueueLink(this, receiptsAddress(namespace));
    this.#usedQueues = new Set(queues);
    this.#opened = new Once(() =>
      bounded(`Connecting to ${broker.name}`, () => broker.open(context), broker.openTimeout),
    );
  }

  get limits(): Limits {
    return this.broker.limits;
  }

  get clockIsStale(): boolean {
    return this.broker.time !== undefined && this.clock.stale;
  }

  async open(): Promise<void> {
    this.assertNotClosed();
    await this.#opened.run();
  }

  assertNotClosed(): void {
    if (this.#closed) throw closedError();
  }

  link(queue: string, lane: Lane = 'main'): QueueLink {
    let lanes = this.#links.get(queue);
    if (!lanes) {
      lanes = Object.fromEntries(
        LANES.map((it) => [it, new QueueLink(this, addressOf(this.namespace, queue, it))]),
      ) as Record<Lane, QueueLink>;
      this.#links.set(queue, lanes);
    }
    return lanes[lane];
  }

  /** Remembers a queue, for a broker that cannot list its own. */
  noteQueue(queue: string): void {
    this.#usedQueues.add(queue);
  }

  /** `listed` says whether the broker vouches that there are no others. */
  async queues(): Promise<{ names: string[]; listed: boolean }> {
    await this.open();
    const addresses = await bounded(`Listing the queues of ${this.broker.name}`, async () =>
      this.broker.queues?.(`${this.namespace}/`),
    );
    const names = new Set([...this.#usedQueues, ...(addresses ?? []).flatMap((address) => queueOf(address) ?? [])]);
    return { names: [...names].sort(), listed: addresses !== undefined };
  }

  /** `address` is a queue that exists. */
  async syncClock(address: string): Promise<void> {
    if (!this.clockIsStale) return;
    const read = () => (this.broker as Required<Broker>).time(address);
    this.#syncing ??= this.clock
      .sync(() => bounded(`Reading the clock of ${this.broker.name}`, read))
      .finally(() => {
        this.#syncing = undefined;
      });
    await this.#syncing;
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const link of [this.receipts, ...[...this.#links.values()].flatMap(Object.values)]) link.abandon();
    await bounded(`Closing ${this.broker.name}`, () => this.broker.close());
  }
}
