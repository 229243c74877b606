import { setMaxListeners } from 'node:events';
import { pause, reconnectDelay, Wakeup } from '../async/time.ts';
import type { Body } from '../ports/broker.ts';
import type { Outages } from '../reporting/outages.ts';
import type { Lease, Leases } from '../transport/leases.ts';
import type { QueueLink } from '../transport/queue-link.ts';
import type { Transport } from '../transport/transport.ts';

export interface Destination {
  link: QueueLink;
  body: Body;
  due?: number;
}

export interface MoveSteps {
  /** Runs once, first, and must not reject. */
  before?(): Promise<void>;
  /** Where to go if the destination fails. */
  fallback?(): Destination;
  /** Must succeed after the destination has the copy, and before the ack. */
  between?(): Promise<void>;
}

/** `lost`: the delivery was no longer ours, or could not be settled. Either way the broker still has the job. */
export type Moved = 'done' | 'diverted' | 'lost';

/** Long enough to outlast a broker's restart or failover, so that finished work is not run again. */
const PATIENCE = 60_000;

/** Settles deliveries, and keeps trying while the broker is away. It never rejects. */
export class Mover {
  readonly #atomic: boolean;
  readonly #leases: Leases;
  readonly #outages: Outages;
  readonly #abandoned = new AbortController();
  /** Rings whenever a delivery has been settled. */
  readonly progress = new Wakeup();
  #pending = 0;

  constructor(transport: Transport, leases: Leases, outages: Outages) {
    this.#atomic = transport.broker.replace !== undefined;
    this.#leases = leases;
    this.#outages = outages;
    setMaxListeners(0, this.#abandoned.signal);
  }

  get pending(): number {
    return this.#pending;
  }

  flushed(): Promise<void> {
    return this.progress.until(() => this.#pending === 0);
  }

  /** Stops trying again. The broker redelivers what is left. */
  abandon(): void {
    this.#abandoned.abort();
  }

  /** `before` must succeed first. */
  ack(lease: Lease, before?: () => Promise<void>): Promise<Moved> {
    const ack = () => lease.link.ack(lease.receipt);
    return this.#persist(lease, before ? () => before().then(ack) : ack);
  }

  /** Puts a new message in the delivery's place. */
  move(lease: Lease, destination: Destination, { before, fallback, between }: MoveSteps): Promise<Moved> {
    let sent: Moved | undefined;
    const place = async (put: (to: Destination) => Promise<boolean>): Promise<Moved> => {
      if (!fallback) return (await put(destination)) ? 'done' : 'lost';
      const stored = await this.#outages.watch(`${destination.link.address} takes no messages`, () => put(destination));
      if (stored !== undefined) return stored ? 'done' : 'lost';
      return (await put(fallback())) ? 'diverted' : 'lost';
    };

    const preparing = before?.();
    return this.#persist(lease, async () => {
      if (preparing) await preparing;
      if (this.#atomic && !between)
        return place(({ link, body, due }) => lease.link.replace(lease.receipt, link, body, due));
      if (!sent) {
        // Nothing fences a send, so a worker that may have lost the job asks first.
        if (this.#leases.inDoubt(lease) && !lease.lost) await this.#leases.renew(lease.link, [lease]);
        if (lease.lost) return 'lost';
        sent = await place(({ link, body, due }) => link.send(body, due).then(() => true));
      }
      if (sent === 'done') await between?.();
      // Only after the copy is confirmed: a crash in between duplicates the job, and cannot lose it.
      await lease.link.ack(lease.receipt);
      return sent;
    });
  }

  /** `settle` may answer only whether the delivery was still ours. */
  async #persist(lease: Lease, settle: () => Promise<Moved | boolean>): Promise<Moved> {
    const what = `Jobs on ${lease.link.address} cannot be settled`;
    let giveUpAt: number | undefined;
    this.#pending++;
    // A renewal that crosses the ack would report a loss that is none.
    lease.onLost = undefined;
    try {
      for (let failures = 1; ; failures++) {
        try {
          const moved = await settle();
          this.#outages.succeeded(what);
          return moved === true ? 'done' : moved || 'lost';
        } catch (error) {
          this.#outages.failed(what, error);
          giveUpAt ??= performance.now() + PATIENCE;
          await pause(reconnectDelay(failures), this.#abandoned.signal);
          if (this.#abandoned.signal.aborted || performance.now() > giveUpAt) return 'lost';
        }
      }
    } finally {
      this.#leases.drop(lease);
      this.#pending--;
      this.progress.ring();
    }
  }
}
