import type { Attempt, Reason } from '../envelope/envelope.ts';
import type { SkipReason } from '../keys/keys.ts';
import { DAY } from '../options.ts';
import { ABSENT, type RecordLink, type Seen } from '../transport/record-link.ts';

/** Where a job stands. */
export type JobStatus<Result = unknown> =
  /** Nothing is stored under this id: it is wrong, or its result has expired. */
  | { state: 'unknown' }
  | { state: 'waiting' }
  | { state: 'running'; attempt: number; progress?: unknown }
  | { state: 'retrying'; attempt: number; why: string; retryAt: string }
  | { state: 'succeeded'; result: Result }
  | { state: 'dead'; reason: Reason; why: string; history: Attempt[] }
  /** Its key was cancelled, or went to another job. */
  | { state: 'skipped'; reason: SkipReason };

export type StatusRecord = Exclude<JobStatus, { state: 'unknown' }> & { redrives?: number };

export const hasEnded = (status: JobStatus | undefined): boolean =>
  ['succeeded', 'dead', 'skipped'].includes(status?.state ?? '');

/** A job that has not ended keeps its status for this long past its due time, even in a backlog. */
const UNFINISHED_ALLOWANCE = 30 * DAY;

const WAITING: StatusRecord = { state: 'waiting' };
const AS_ENQUEUED: Seen<StatusRecord> = { text: JSON.stringify(WAITING), value: WAITING };

/** Copies of a job can run side by side, so writes arrive in any order. */
function supersedes(next: StatusRecord, current: StatusRecord | undefined): boolean {
  if (!current) return true;
  if (current.state === 'succeeded') return false;
  if (next.state === 'succeeded') return true;
  const redrivesSince = (next.redrives ?? 0) - (current.redrives ?? 0);
  if (redrivesSince !== 0) return redrivesSince > 0;
  return next.state !== 'waiting' && !hasEnded(current);
}

export const statusKey = (namespace: string, job: string, id: string) => `${namespace}/status/${job}/${id}`;

export interface StatusScope {
  records: RecordLink;
  namespace: string;
  job: string;
  retention: number;
  wake(key: string): Promise<void>;
}

/** The stored status of one job that has an output. */
export class StatusWriter {
  readonly #scope: StatusScope;
  readonly #key: string;
  #seen: Seen<StatusRecord> | undefined;

  constructor(scope: StatusScope, id: string) {
    this.#scope = scope;
    this.#key = statusKey(scope.namespace, scope.job, id);
  }

  /** Resolves to the status that then stands. `dueIn` is how long the job is expected to stay as it is. */
  async write(status: StatusRecord, dueIn = 0, since?: number): Promise<StatusRecord | undefined> {
    const { records, retention, wake } = this.#scope;
    const ttl = hasEnded(status) ? retention : Math.max(0, dueIn) + retention + UNFINISHED_ALLOWANCE;
    const guess = this.#seen ?? (status.state === 'waiting' ? ABSENT : AS_ENQUEUED);
    const change = (current?: StatusRecord) => (supersedes(status, current) ? { value: status, ttl } : undefined);
    this.#seen = await records.update(this.#key, change, guess, since);
    if (hasEnded(status)) void wake(this.#key);
    return this.#seen.value;
  }
}
