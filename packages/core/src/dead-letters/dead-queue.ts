import { allOrFirstError } from '../async/all.ts';
import { pause } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { total } from '../client/stats.ts';
import { SECOND } from '../options.ts';
import { Outages } from '../reporting/outages.ts';
import { type Lease, Leases } from '../transport/leases.ts';
import { readLetter, type StoredLetter } from './letter.ts';
import type { LetterBatch, OnGap } from './source.ts';

/** How long the letters that a killed reader held stay hidden. */
const BROWSE_LEASE = 10 * SECOND;
/** SQS lets a queue have about 120,000 messages in flight. */
const MAX_BROWSED = 100_000;
/** One answer with nothing in it proves little, so a reader that is not sure asks this often. */
const QUIET_ROUNDS = 3;
const QUIET_WAIT = 200;
const READER_PATIENCE = BROWSE_LEASE + 2 * SECOND;

/** Decides when a reader has seen every letter that was there at its start, on a queue that need not keep order. */
class Coverage {
  readonly expected: number;
  /** Letters from before the start. */
  earlier = 0;
  later = 0;
  quietRounds = 0;

  constructor(expected: number) {
    this.expected = expected;
  }

  get done(): boolean {
    return this.quietRounds >= QUIET_ROUNDS || this.later > MAX_BROWSED;
  }

  note(earlier: number, later: number, asked: number): void {
    this.earlier += earlier;
    this.later += later;
    const allCounted = this.earlier >= this.expected;
    // A full answer of new letters may be hiding old ones behind it.
    if (earlier > 0 || (later === asked && !allCounted)) this.quietRounds = 0;
    else this.quietRounds += allCounted && later === 0 ? QUIET_ROUNDS : 1;
  }
}

export interface BrowseOptions {
  /** Without it, the reader does not wait to make sure that the queue is empty. */
  onGap?: OnGap;
  /** Waits a while for letters that another reader is holding. */
  patient?: boolean;
  signal?: AbortSignal;
}

/**
 * Reads a dead queue the only way that every broker allows: each letter is received, held so that it does not come
 * again, and released at the end.
 */
export async function* browse(
  { transport, clock, reporter }: Runtime,
  queue: string,
  { onGap, patient, signal }: BrowseOptions,
): AsyncGenerator<LetterBatch> {
  const { approximateDepth, batch } = transport.limits;
  const link = transport.link(queue, 'dead');
  const giveUpAt = performance.now() + (patient ? READER_PATIENCE : 0);
  const mayWait = () => performance.now() < giveUpAt && !signal?.aborted;
  let depth = await link.depth();
  // Two readers would each hide half of the letters from the other.
  while (depth?.active && mayWait()) depth = await pause(QUIET_WAIT, signal).then(() => link.depth());
  if (!depth || (total(depth) === 0 && !approximateDepth)) return;
  await transport.syncClock(link.address);

  const startedAt = clock.latest();
  const coverage = new Coverage(total(depth));
  const outages = new Outages(reporter);
  const leases = new Leases(BROWSE_LEASE, outages);

  const receive = async () => {
    const wait = coverage.quietRounds > 0 || (onGap && approximateDepth) ? QUIET_WAIT : 0;
    const deliveries = await link.receive({ max: batch.size, lease: BROWSE_LEASE, wait, signal });
    return deliveries.map(({ body, id, sentAt, receipt }): [StoredLetter, Lease] => [
      readLetter(body, { queue, transportId: id, storedAt: sentAt ?? startedAt }),
      leases.hold(link, receipt),
    ]);
  };
  const ack = async (lease: Lease) => {
    if (!(await link.ack(lease.receipt)))
      onGap?.(`The hold on letters of ${queue} was lost, so some may still be there`);
    leases.drop(lease);
  };

  try {
    while (!signal?.aborted && !coverage.done) {
      if (leases.size >= MAX_BROWSED) {
        return onGap?.(
          `Only ${MAX_BROWSED} letters of ${queue} can be read without a store. Add one, with indexDeadLetters`,
        );
      }
      const receives = Math.min(
        batch.parallel,
        Math.max(1, Math.ceil((coverage.expected - coverage.earlier) / batch.size)),
      );
      const held = new Map((await allOrFirstError(Array.from({ length: receives }, receive))).flat());
      const letters = [...held.keys()];
      const earlier = letters.filter(({ letter }) => letter.diedAt.getTime() <= startedAt).length;
      coverage.note(earlier, letters.length - earlier, receives * batch.size);
      const remove = (letter: StoredLetter) => ack(held.get(letter) as Lease);
      if (letters.length > 0) yield { letters, remove };
      const isShort = coverage.done && coverage.earlier < coverage.expected && mayWait();
      if (isShort && ((await link.depth())?.active ?? 0) > leases.size) coverage.quietRounds = 1;
    }
    const { expected, earlier } = coverage;
    if (earlier < expected) {
      onGap?.(
        `${queue} counted ${expected} dead letters, but ${earlier} could be read. Another reader may be holding some`,
      );
    }
  } finally {
    await outages.watch(`Letters of ${queue} stay hidden until their lease ends`, async () => {
      const results = await link.release(leases.close().map((lease) => lease.receipt));
      const failure = results.find((result) => result instanceof Error);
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
  for await (const { letters, remove } of browse(runtime, queue, { onGap, signal })) {
    const old = letters.filter(({ storedAt }) => runtime.clock.now() - storedAt >= maxAge);
    await allOrFirstError(old.map((letter) => link.send(letter.body).then(() => remove(letter))));
  }
  if (gap && !signal.aborted)
    runtime.reporter.emit('warning', { message: `Not every dead letter was refreshed. ${gap}` });
}
