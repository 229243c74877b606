import { allOrFirstError } from '../async/all.ts';
import type { Runtime } from '../client/runtime.ts';
import type { Store, Transactions } from '../ports/store.ts';

const BATCH = 200;

/**
 * Moves committed jobs from the outbox to the broker: sent first, then removed, so that a crash loses none.
 * A job that cannot be sent stays claimed for one lease, and so holds up no others.
 */
export async function relayOutbox({ store, transport }: Runtime, lease: number, signal: AbortSignal): Promise<void> {
  const outbox = <T>(action: string, use: (outbox: Transactions) => Promise<T>) =>
    store?.call(action, (it: Store) => use(it.transactions as Transactions));

  while (!signal.aborted) {
    const jobs = (await outbox('Reading the outbox', (it) => it.claim(transport.namespace, BATCH, lease))) ?? [];
    const sent: string[] = [];
    try {
      await allOrFirstError(
        jobs.map(({ id, queue, body, due }) =>
          transport
            .link(queue)
            .send(body, due)
            .then(() => sent.push(id)),
        ),
      );
    } finally {
      if (sent.length > 0) await outbox('Clearing the outbox', (it) => it.remove(sent));
    }
    if (jobs.length < BATCH) return;
  }
}
