import type { Runtime } from '../client/runtime.ts';
import type { IndexedLetter, LetterQuery, Tally, TimeRange } from '../ports/store.ts';
import { browse } from './dead-queue.ts';
import { readLetter, type StoredLetter } from './letter.ts';
import type { LetterBatch } from './source.ts';

const PAGE_SIZE = 500;

/** Moves a dead queue's letters into the index: stored first, then acked, so that a crash loses none. */
export async function collectLetters(runtime: Runtime, queue: string, signal?: AbortSignal): Promise<void> {
  const { store, transport } = runtime;
  // Letters that this reader cannot see are being collected by another.
  for await (const { letters, remove } of browse(runtime, queue, undefined, signal)) {
    const rows = [...new Map(letters.map((stored) => [stored.letter.deathId, rowOf(stored)])).values()];
    await store?.call('Indexing dead letters', (it) => it.letters.add(transport.namespace, rows));
    await remove(letters);
  }
}

function rowOf({ letter: { deathId, id, queue, job, reason, group, diedAt }, body }: StoredLetter): IndexedLetter {
  return { deathId, id, queue, job, reason, group, diedAt: diedAt.getTime(), body: Buffer.from(body) };
}

export async function* pageIndex(
  { store, transport }: Runtime,
  query: LetterQuery,
  size = PAGE_SIZE,
): AsyncGenerator<LetterBatch> {
  if (!store) return;
  const { namespace } = transport;
  const remove = async (letters: StoredLetter[]) => {
    const deathIds = letters.map(({ letter }) => letter.deathId);
    if (deathIds.length > 0) await store.call('Removing dead letters', (it) => it.letters.remove(namespace, deathIds));
  };
  let after: string | undefined;
  do {
    const page = await store.call('Reading dead letters', (it) => it.letters.page(namespace, query, size, after));
    const letters = page.letters.map(({ body, diedAt, ...row }) => readLetter(body, { ...row, storedAt: diedAt }));
    yield { letters, remove };
    after = page.next;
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
