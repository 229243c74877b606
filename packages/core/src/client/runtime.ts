import type { Reporter } from '../reporting/reporter.ts';
import type { Clock } from '../transport/clock.ts';
import type { StoreLink } from '../transport/store-link.ts';
import type { Transport } from '../transport/transport.ts';
import type { layersOf } from './middleware.ts';

/** What a client shares with its producers, workers and operator tools. */
export interface Runtime {
  readonly transport: Transport;
  readonly clock: Clock;
  readonly reporter: Reporter;
  readonly store: StoreLink | undefined;
  /** Whether dead letters are moved from the dead queues into the store's index. */
  readonly indexesLetters: boolean;
  /** Whether jobs enqueued in a transaction go through the store's outbox. */
  readonly relaysOutbox: boolean;
  readonly layers: ReturnType<typeof layersOf>;
}
