import { allOrFirstError } from '../async/all.ts';
import { Batcher } from '../async/batcher.ts';
import type { Runtime } from '../client/runtime.ts';
import type { IndexedLetter, LetterQuery, Tally, TimeRange } from '../ports/store.ts';
import { STORE_BATCH } from '../transport/store-link.ts';
import { browse } from './dead-queue.ts';
import { readLetter, type StoredLetter } from './letter.ts';
import type { LetterBatch } from './source.ts';

/** A letter can be a megabyte, so pages start small and grow as far as the letters' size allows. */
const FIRST_PAGE = 32;
const PAGE_BYTES = 16 * 2 ** 20;

/** Moves a dead queue's letters into the index: stored first, then acked, so that a crash loses none. */
export async function collectLetters(runtime: Runtime, queue: string, signal?: AbortSignal): Promise<void> {
  const { store, transport } = runtime;
  // Letters that this reader cannot see are being collected by another.
  for await (const { letters, remove } of browse(runtime, queue, { signal })) {
    const rows = [...new Map(letters.map((stored) => [stored.letter.deathId, rowOf(stored)])).values()];
    await store?.call('Indexing dead letters', (it) => it.letters.add(transport.namespace, rows));
    await allOrFirstError(letters.map(remove));
  }
}

function rowOf({ letter: { deathId, id, queue, job, reason, group, diedAt }, body }: StoredLetter): IndexedLetter {
  return { deathId, id, queue, job, reason, group, diedAt: diedAt.getTime(), body: Buffer.from(body) };
}

export async function* pageIndex(
  { store, transport }: Runtime,
  query: LetterQuery,
  size?: number,
  from?: string,
): AsyncGenerator<LetterBatch> {
  if (!store) return;
  const { namespace } = transport;
  const removals = new Batcher('Removing dead letters', STORE_BATCH, async (deathIds: string[]) => {
    await store.call('Removing dead letters', (it) => it.letters.remove(namespace, deathIds));
    return deathIds.map(() => undefined);
  });
  const remove = ({ letter }: StoredLetter) => removals.add(letter.deathId);
  let after = from;
  let limit = size ?? FIRST_PAGE;
  do {
    const page = await store.call('Reading dead letters', (it) => it.letters.page(namespace, query, limit, after));
    const letters = page.letters.map(({ body, diedAt, ...row }) => readLetter(body, { ...row, storedAt: diedAt }));
    yield { letters, remove, next: page.next };
    after = page.next;
    const largest = Math.max(1, ...page.letters.map(({ body }) => body.length));
    limit = size ?? Math.min(limit * 4, STORE_BATCH.size, Math.ceil(PAGE_BYTES / largest));
  } while (after !== undefined);
}

export async function tallyIndex({ store, transport }: Runtime, range: TimeRange = {}): Promise<Tally[]> {
  return (await store?.call('Counting dead letters', (it) => it.letters.tally(transport.namespace, range))) ?? [];
}

/** By queue. */
export async function countIndexed(runtime: Runtime): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { queue, count } of await tallyIndex(runtime)) counts.set(queue, (counts.get(queue) ?? 0) + count);
  return counts;
}
