import type { Envelope } from '../envelope/envelope.ts';
import { ConfigError } from '../errors.ts';
import { DEFAULT_RETENTION, type JobPolicy } from '../job/job.ts';
import type { Bid } from '../keys/key-record.ts';
import { Key } from '../keys/keys.ts';
import { StatusWriter } from '../results/status-record.ts';
import type { RecordLink } from '../transport/record-link.ts';
import type { StoreLink } from '../transport/store-link.ts';
import type { Runtime } from './runtime.ts';

/** An envelope leaves the default out. */
export const retentionField = (retention: number | undefined): number | undefined =>
  retention === DEFAULT_RETENTION ? undefined : retention;

/** Whether the job keeps anything in the store while it lives. */
export const isTracked = (job: JobPolicy): boolean => job.key !== undefined || job.output !== undefined;

export function requireStore({ store, transport }: Runtime, job: Pick<JobPolicy, 'name'>): StoreLink {
  if (store) return store;
  throw new ConfigError(
    `Job "${job.name}" has a key or an output, which need a store, and ${transport.broker.name} has none. ` +
      "Add one when connecting: { store: 'postgres://...' } or { store: 'redis://...' }.",
  );
}

/** Where one job's key and status are kept. */
export class Ledger {
  readonly #scope: ConstructorParameters<typeof Key>[0] & ConstructorParameters<typeof StatusWriter>[0];

  /** With `records`, it writes there instead: inside a transaction, nobody must be woken before the commit. */
  constructor(runtime: Runtime, name: string, retention = DEFAULT_RETENTION, records?: RecordLink) {
    const store = requireStore(runtime, { name });
    this.#scope = {
      records: records ?? store.records,
      namespace: runtime.transport.namespace,
      job: name,
      retention,
      now: () => runtime.clock.now(),
      wake: async (key) => (records ? undefined : store.wake(key)),
    };
  }

  key(key: string): Key {
    return new Key(this.#scope, key);
  }

  status(id: string): StatusWriter {
    return new StatusWriter(this.#scope, id);
  }
}

/** What the store holds for a job, going by its envelope alone. Undefined if nothing. */
export function recordsOf(
  runtime: Runtime,
  envelope: Envelope,
): { key?: Key; bid: Bid; status?: StatusWriter } | undefined {
  const { id, job, generation = 0, tracked, retention } = envelope;
  // Another producer's job has no claim on its key until a worker has given it a generation.
  const key = generation > 0 ? envelope.key : undefined;
  if (key === undefined && !tracked) return undefined;
  const ledger = new Ledger(runtime, job, retention);
  return {
    key: key === undefined ? undefined : ledger.key(key),
    bid: { id, generation },
    status: tracked && ledger.status(id),
  };
}
