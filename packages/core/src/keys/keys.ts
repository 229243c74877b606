import { hash } from 'node:crypto';
import type { RecordLink, Seen } from '../transport/record-link.ts';
import { type Bid, isOwner, isTaken, type KeyRecord, mayClaim, ttlOf } from './key-record.ts';

export interface KeyScope {
  records: RecordLink;
  namespace: string;
  job: string;
  retention: number;
  now(): number;
}

export type Sighting = Seen<KeyRecord>;

export interface Submission {
  id: string;
  due: number | undefined;
  replace: boolean;
  /** Resolves when the broker has the job. */
  send(bid: Bid): Promise<void>;
  /** The claim failed after the send. Return to carry on, since the worker claims too. */
  onClaimFailure(error: unknown): void;
  /** Another producer got in first, so a replace goes again. Resolves to the id of the new try. */
  retry(): Promise<string>;
  since?: number;
}

export interface Submitted {
  /** The job that has the key. */
  id: string;
  duplicate: boolean;
  /** The job that a replace has taken the key from. */
  replaced?: string;
}

export type SkipReason = 'duplicate' | 'replaced' | 'cancelled' | 'done';

/**
 * One idempotency key. Claiming it and then sending would lose the job if the process died in between, so a producer
 * looks, sends, and only then claims; and a worker claims for a producer that never got that far.
 */
export class Key {
  readonly #scope: KeyScope;
  readonly #name: string;

  constructor(scope: KeyScope, key: string) {
    this.#scope = scope;
    // Hashed, so that any text will do. JSON first, because hashing would make all lone surrogates alike.
    this.#name = `${scope.namespace}/key/${scope.job}/${hash('sha256', JSON.stringify(key), 'base64url').slice(0, 27)}`;
  }

  async submit({ id, due, replace, send, onClaimFailure, retry, since }: Submission): Promise<Submitted> {
    for (;;) {
      let seen = await this.#scope.records.read<KeyRecord>(this.#name, since);
      const before = seen.value;
      if (!replace && isTaken(before, this.#scope.now())) return { id: before.id, duplicate: true };
      const bid = { id, generation: (before?.generation ?? 0) + 1 };
      if (due !== undefined) seen = await this.expect(due, seen, since);
      await send(bid);

      let after: KeyRecord | undefined;
      try {
        after = (await this.#claim(bid, seen, since)).value;
      } catch (error) {
        onClaimFailure(error);
        return { id, duplicate: false };
      }
      if (isOwner(after, bid))
        return { id, duplicate: false, replaced: before?.state === 'live' ? before.id : undefined };
      // A cancel that got in first is as good as one that came just after.
      if (!replace) return { id: after?.id ?? id, duplicate: after?.id !== undefined };
      id = await retry();
    }
  }

  /** Makes the record last until a message that is due far off has arrived, whoever has the key by then. */
  async expect(due: number, seen?: Sighting, since?: number): Promise<Sighting> {
    const isCovered = (record?: KeyRecord) =>
      due <= Math.max(record?.horizon ?? 0, this.#scope.now() + this.#scope.retention / 2);
    if (seen && isCovered(seen.value)) return seen;
    return this.#update(
      (record = { generation: 0, state: 'free' }) => (isCovered(record) ? undefined : { ...record, horizon: due }),
      seen,
      since,
    );
  }

  /** Resolves to the job that will now not run, if there was one. */
  async cancel(): Promise<string | undefined> {
    let cancelled: string | undefined;
    await this.#update((record) => {
      cancelled = record?.state === 'live' ? record.id : undefined;
      return { generation: (record?.generation ?? 0) + 1, state: 'cancelled', horizon: record?.horizon };
    });
    return cancelled;
  }

  /** Decides whether a delivery may run. One from a producer that knows nothing of keys has no generation yet. */
  async admit(id: string, generation: number | undefined): Promise<{ bid: Bid; seen: Sighting; skip?: SkipReason }> {
    let seen = await this.#scope.records.read<KeyRecord>(this.#name);
    const { value: before } = seen;
    const isNext = before?.id !== id && !isTaken(before, this.#scope.now());
    const bid = { id, generation: generation ?? (before?.generation ?? 0) + (isNext ? 1 : 0) };
    if (mayClaim(before, bid)) seen = await this.#claim(bid, seen);

    const { state, generation: current = 0 } = seen.value ?? {};
    if (isOwner(seen.value, bid))
      return { bid, seen, skip: state === 'live' ? undefined : state === 'done' ? 'done' : 'cancelled' };
    return {
      bid,
      seen,
      skip: state === 'cancelled' ? 'cancelled' : current > bid.generation ? 'replaced' : 'duplicate',
    };
  }

  async markDone(bid: Bid, seen?: Sighting): Promise<void> {
    const until = this.#scope.now() + this.#scope.retention;
    await this.#update(
      (record) =>
        record && isOwner(record, bid) && record.state !== 'done' ? { ...record, state: 'done', until } : undefined,
      seen,
    );
  }

  /** For a discarded letter. */
  async release(bid: Bid): Promise<void> {
    await this.#update((record) =>
      mayClaim(record, bid) || (isOwner(record, bid) && record?.state === 'live')
        ? { ...record, ...bid, state: 'free' }
        : undefined,
    );
  }

  /** Whether a worker would skip this job. */
  async isSuperseded(bid: Bid): Promise<boolean> {
    const { value: record } = await this.#scope.records.read<KeyRecord>(this.#name);
    return !mayClaim(record, bid) && !(isOwner(record, bid) && record?.state === 'live');
  }

  #claim(bid: Bid, seen: Sighting, since?: number): Promise<Sighting> {
    return this.#update(
      (record) => (mayClaim(record, bid) ? { ...bid, state: 'live', horizon: record?.horizon } : undefined),
      seen,
      since,
    );
  }

  #update(
    change: (record: KeyRecord | undefined) => KeyRecord | undefined,
    seen?: Sighting,
    since?: number,
  ): Promise<Sighting> {
    const { records, retention, now } = this.#scope;
    const withTtl = (record: KeyRecord | undefined) => {
      const value = change(record);
      return value && { value, ttl: ttlOf(value, retention, now()) };
    };
    return records.update(this.#name, withTtl, seen, since);
  }
}
