import { Batcher } from '../async/batcher.ts';
import { Mutex } from '../async/mutex.ts';
import type { Runtime } from '../client/runtime.ts';
import { ConfigError } from '../errors.ts';
import { check } from '../options.ts';
import type { SqlTransaction, Staged } from '../ports/store.ts';
import { addressOf } from '../transport/addresses.ts';
import { batchedRecords, type RecordLink } from '../transport/record-link.ts';
import { STORE_BATCH } from '../transport/store-link.ts';
import { bounded } from '../transport/transport.ts';

/** A `pg` client or a PGlite transaction as it is; any other through one of pg-boss's wrappers, such as `fromKysely`. */
export type Transaction = SqlTransaction | { query(text: string, values: unknown[]): Promise<{ rows: unknown[] }> };

// A pool has `query` too, but would run each statement outside the caller's transaction.
export const transaction = check<Transaction>(
  'the client that began the transaction (not its pool), or a wrapper such as fromKysely(trx)',
  (value) =>
    typeof Object(value).executeSql === 'function' ||
    (typeof Object(value).query === 'function' && !('totalCount' in Object(value))),
);

const ONE_AT_A_TIME = { ...STORE_BATCH, parallel: 1 };

/** The caller's transaction, as a place to put jobs and records. */
class TransactionLink {
  readonly records: RecordLink;
  readonly #sends: Batcher<Staged, undefined>;

  constructor({ store, transport, relaysOutbox }: Runtime, given: Transaction) {
    const sql = store?.store.transactions;
    if (!store || !sql) {
      throw new ConfigError(
        "A transaction needs a store in the same Postgres database. Connect with { store: 'postgres://...' }.",
      );
    }
    const tx =
      'executeSql' in given
        ? given
        : { executeSql: (text: string, values: unknown[] = []) => given.query(text, values) };
    // A connection runs one statement at a time.
    const turns = new Mutex();
    const call = <T>(action: string, run: () => Promise<T>) =>
      bounded(`${action} in the transaction`, async () => {
        await Promise.all([store.open(), relaysOutbox || transport.open()]);
        return turns.run(run);
      });

    this.records = batchedRecords('the transaction', ONE_AT_A_TIME, (action, use) =>
      call(action, () => use(sql.records(tx))),
    );
    this.#sends = new Batcher('Enqueuing in the transaction', ONE_AT_A_TIME, async (jobs: Staged[]) => {
      const { namespace, broker, clock } = transport;
      if (relaysOutbox) {
        await call('Enqueuing', () => sql.stage(tx, namespace, jobs, outboxKey(namespace)));
      } else {
        for (const [queue, own] of Map.groupBy(jobs, (job) => job.queue)) {
          const messages = own.map(({ body, due }) => ({ body, delay: Math.max(0, (due ?? 0) - clock.now()) }));
          await call('Enqueuing', async () => broker.sendIn?.(tx, addressOf(namespace, queue), messages));
        }
      }
      return jobs.map(() => undefined);
    });
  }

  send(job: Staged, since: number): Promise<void> {
    return this.#sends.add(job, job.body.length, since);
  }
}

/** The wake-up that tells relays of new jobs. */
export const outboxKey = (namespace: string) => `${namespace}/outbox`;

const links = new WeakMap<Runtime, WeakMap<Transaction, TransactionLink>>();

/** The same link for the same transaction, so that calls made together share statements. */
export function linkTo(runtime: Runtime, tx: Transaction): TransactionLink {
  const own = links.get(runtime) ?? new WeakMap();
  const link = own.get(tx) ?? new TransactionLink(runtime, tx);
  links.set(runtime, own.set(tx, link));
  return link;
}
