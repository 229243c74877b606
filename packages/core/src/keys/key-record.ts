import { DAY } from '../options.ts';

/** Who has a key. */
export interface KeyRecord {
  /** Rises with every new owner, and with every cancel. */
  generation: number;
  /** `live`: its job has not succeeded. `free`: its job was discarded, or it has had none. */
  state: 'live' | 'done' | 'cancelled' | 'free';
  id?: string;
  /** When a key that is done may be used again, in epoch ms. */
  until?: number;
  /** No message sent under the key is expected later than this. */
  horizon?: number;
}

/** One job's bid for a key, which travels in its envelope. */
export interface Bid {
  id: string;
  generation: number;
}

/** How long past its due time a message may sit in a backlog, and still find its key's record. */
const BACKLOG_ALLOWANCE = 30 * DAY;

export function isTaken(record: KeyRecord | undefined, now: number): record is KeyRecord & { id: string } {
  return record?.state === 'live' || (record?.state === 'done' && now < (record.until ?? 0));
}

export const mayClaim = (record: KeyRecord | undefined, bid: Bid): boolean =>
  (record?.generation ?? 0) < bid.generation;

export const isOwner = (record: KeyRecord | undefined, bid: Bid): boolean =>
  record?.id === bid.id && record.generation === bid.generation;

/** A record must outlive every message that it has to stop, so only a key with a single, finished job goes soon. */
export function ttlOf(record: KeyRecord, retention: number, now: number): number {
  const settled = record.state === 'done' && record.generation === 1;
  return Math.max(0, (record.horizon ?? 0) - now) + retention + (settled ? 0 : BACKLOG_ALLOWANCE);
}
