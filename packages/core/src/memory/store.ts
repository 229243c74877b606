import { matchesBucket } from '../dead-letters/filter.ts';
import type { AdapterContext } from '../ports/broker.ts';
import type { IndexedLetter, LetterIndex, Records, Store, Tally, TimeRange, Wakeups } from '../ports/store.ts';

const positionOf = ({ diedAt, deathId }: IndexedLetter) => `${String(diedAt).padStart(16, '0')} ${deathId}`;

/** The contents of a memory store, which several clients can share. */
export class MemoryShelf {
  readonly records = new Map<string, { value: string; expiresAt: number }>();
  readonly letters = new Map<string, Map<string, IndexedLetter>>();
  readonly listeners = new Set<(key: string) => void>();
}

const MIN_SWEEP_SIZE = 1000;

/** A store that lasts as long as the process. For tests. */
export function memoryStore(shelf = new MemoryShelf()): Store {
  let now = () => Date.now();
  let listener: ((key: string) => void) | undefined;
  let sweepAt = MIN_SWEEP_SIZE;

  const read = (key: string) => {
    const record = shelf.records.get(key);
    if (record && record.expiresAt > now()) return record.value;
    shelf.records.delete(key);
    return undefined;
  };
  const records: Records = {
    get: async (keys) => keys.map(read),
    async swap(swaps) {
      if (shelf.records.size >= sweepAt) {
        for (const key of shelf.records.keys()) read(key);
        sweepAt = Math.max(MIN_SWEEP_SIZE, shelf.records.size * 2);
      }
      return swaps.map(({ key, expected, value, ttl }) => {
        if (read(key) !== expected) return false;
        shelf.records.set(key, { value, expiresAt: now() + ttl });
        return true;
      });
    },
  };

  const within = (namespace: string, { since = -Infinity, until = Infinity }: TimeRange) =>
    [...(shelf.letters.get(namespace)?.values() ?? [])].filter(({ diedAt }) => diedAt >= since && diedAt <= until);
  const letters: LetterIndex = {
    async add(namespace, added) {
      const known = shelf.letters.get(namespace) ?? new Map();
      shelf.letters.set(namespace, known);
      for (const letter of added) if (!known.has(letter.deathId)) known.set(letter.deathId, letter);
    },
    async page(namespace, query, limit, after = '') {
      const page = within(namespace, query)
        .filter((letter) => matchesBucket(query, letter))
        .map((letter) => ({ letter, position: positionOf(letter) }))
        .filter(({ position }) => position > after)
        .sort((a, b) => (a.position < b.position ? -1 : 1))
        .slice(0, limit);
      return { letters: page.map(({ letter }) => letter), next: page[limit - 1]?.position };
    },
    async tally(namespace, range) {
      const tallies = new Map<string, Tally>();
      for (const { queue, job, reason, group, diedAt } of within(namespace, range)) {
        const key = [queue, job, reason, group].join(' ');
        const { count = 0, oldest = diedAt } = tallies.get(key) ?? {};
        tallies.set(key, { queue, job, reason, group, count: count + 1, oldest: Math.min(oldest, diedAt) });
      }
      return [...tallies.values()];
    },
    async remove(namespace, deathIds) {
      for (const deathId of deathIds) shelf.letters.get(namespace)?.delete(deathId);
    },
  };

  const wakeups: Wakeups = {
    async publish(keys) {
      for (const onKey of shelf.listeners) keys.forEach(onKey);
    },
    listen(onKey) {
      listener = onKey;
      shelf.listeners.add(onKey);
    },
  };

  return {
    name: 'memory',
    records,
    letters,
    wakeups,
    async open(context: AdapterContext) {
      now = context.now;
    },
    async close() {
      if (listener) shelf.listeners.delete(listener);
    },
  };
}
