import { allOrFirstError } from '../async/all.ts';
import type { Runtime } from '../client/runtime.ts';
import { total } from '../client/stats.ts';
import { SECOND } from '../options.ts';
import type { Delivery } from '../ports/broker.ts';
import { Outages } from '../reporting/outages.ts';
import { type Lease, Leases } from '../transport/leases.ts';
import { readLetter, type StoredLetter } from './letter.ts';
import type { LetterBatch, OnGap } from './source.ts';

/** How long the letters that a killed reader held stay hidden. */
const BROWSE_LEASE = 10 * SECOND;
/** SQS lets a queue have about 120,000 messages in flight. */
export const MAX_BROWSED = 100_000;
/** An empty answer does not prove that a queue is empty, so a reader that expects more asks this often. */
const QUIET_ROUNDS = 3;
const QUIET_WAIT = 200;

/**
 * Reads a dead queue the only way that every broker allows: each letter is received, held so that it does not come
 * again, and released at the end. Stops once it finds only letters that arrived after it began.
 */
export async function* browse(
  { transport, clock, reporter }: Runtime,
  queue: string,
  onGap: OnGap | undefined,
  signal?: AbortSignal,
): AsyncGenerator<LetterBatch> {
  const link = transport.link(queue, 'dead');
  const depth = await link.depth();
  if (!depth || (total(depth) === 0 && !transport.limits.approximateDepth)) return;
  await transport.syncClock(link.address);

  const startedAt = clock.latest();
  const expected = total(depth);
  const { size, parallel } = transport.limits.batch;
  const leases = new Leases(BROWSE_LEASE, new Outages(reporter));
  const held = new Set<Lease>();
  let seen = 0;
  let quietRounds = 0;

  const receive = async () => {
    const wait = quietRounds > 0 || transport.limits.approximateDepth ? QUIET_WAIT : 0;
    const deliveries = await link.receive({ max: size, lease: BROWSE_LEASE, wait, signal });
    return deliveries.map((delivery): [StoredLetter, Lease] => {
      const lease = leases.hold(link, delivery.receipt);
      held.add(lease);
      return [letterOf(delivery), lease];
    });
  };
  const letterOf = ({ body, id, sentAt }: Delivery) =>
    readLetter(body, { queue, transportId: id, storedAt: sentAt ?? startedAt });

  try {
    while (!signal?.aborted && quietRounds < (seen >= expected ? 1 : QUIET_ROUNDS)) {
      if (held.size >= MAX_BROWSED) {
        return onGap?.(
          `Only ${MAX_BROWSED} letters of ${queue} can be read without a store. Add one, with indexDeadLetters`,
        );
      }
      const receives = Math.min(parallel, Math.max(1, Math.ceil((expected - seen) / size)));
      const batch = new Map<StoredLetter, Lease>(
        (await allOrFirstError(Array.from({ length: receives }, receive))).flat(),
      );
      const letters = [...batch.keys()];
      const earlier = letters.filter(({ letter }) => letter.diedAt.getTime() <= startedAt).length;
      // Where clocks differ, an old letter may look new, so the count at the start has a say too.
      quietRounds = earlier > 0 || (letters.length > 0 && seen < expected) ? 0 : quietRounds + 1;
      seen += letters.length;

      const remove = (done: StoredLetter[]) =>
        allOrFirstError(
          done.map(async (letter) => {
            const lease = batch.get(letter) as Lease;
            const removed = await link.ack(lease.receipt);
            if (!removed) onGap?.(`The hold on letters of ${queue} was lost, so some may still be there`);
            held.delete(lease);
            leases.drop(lease);
          }),
        );
      if (letters.length > 0) yield { letters, remove: async (done) => void (await remove(done)) };
    }
    if (seen < expected) {
      onGap?.(
        `${queue} counted ${expected} dead letters, but ${seen} could be read. Another reader may be holding some`,
      );
    }
  } finally {
    leases.close();
    await new Outages(reporter).watch(`Letters of ${queue} stay hidden until their lease ends`, async () => {
      const failure = (await link.release([...held].map((lease) => lease.receipt))).find(
        (result) => result instanceof Error,
      );
      if (failure) throw failure;
    });
  }
}

/** Sends old letters to the back of their dead queue, which restarts the broker's retention. */
export async function refreshLetters(runtime: Runtime, queue: string, maxAge: number, signal: AbortSignal) {
  const link = runtime.transport.link(queue, 'dead');
  let gap: string | undefined;
  const onGap = (why: string) => {
    gap = why;
  };
  for await (const { letters, remove } of browse(runtime, queue, onGap, signal)) {
    const old = letters.filter(({ storedAt }) => runtime.clock.now() - storedAt >= maxAge);
    await allOrFirstError(old.map(({ body }) => link.send(body)));
    await remove(old);
  }
  if (gap && !signal.aborted)
    runtime.reporter.emit('warning', { message: `Not every dead letter was refreshed. ${gap}` });
}
