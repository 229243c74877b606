import type { Reason } from '../envelope/envelope.ts';
import { classify, type FailureKind, retryAfterOf } from '../failure/classify.ts';
import { copyOf, describeError, type ErrorRecord } from '../failure/describe.ts';
import { defaultBackoff } from '../job/backoff.ts';
import type { JobPolicy } from '../job/job.ts';
import { isRequest, type Retry } from '../job/outcomes.ts';
import type { Ending } from './attempt.ts';

export type Verdict = { kind: FailureKind; error: ErrorRecord } & (
  | { outcome: 'retry'; delay: number }
  | { outcome: 'dead_letter'; reason: Reason }
);

export type FailedEnding = Extract<Ending, { error: unknown }>;

export interface Circumstances {
  attempt: number;
  now: number;
  /** The job's backoff function failed, and the default took its place. */
  onBackoffError(error: unknown): void;
}

/** Turns a failed attempt into what becomes of its job. */
export function judge(
  job: JobPolicy,
  { type, error: thrown }: FailedEnding,
  { attempt, now, onBackoffError }: Circumstances,
): Verdict {
  const request = isRequest(thrown) ? thrown : undefined;
  const cause = request ? (request.cause ?? request.message) : thrown;
  const error = describeError(cause);
  const failure = { kind: classify(error), error };
  if (type !== 'failed')
    return { ...failure, outcome: 'dead_letter', reason: type === 'undecodable' ? type : 'invalid' };
  if (request?.outcome === 'dead_letter') return { ...failure, outcome: 'dead_letter', reason: 'permanent' };
  if (attempt >= job.attempts) return { ...failure, outcome: 'dead_letter', reason: 'exhausted' };

  let delay: number;
  try {
    delay = (request as Retry | undefined)?.after ?? job.backoff(attempt, copyOf(error));
  } catch (backoffError) {
    onBackoffError(backoffError);
    delay = defaultBackoff(attempt);
  }
  // Every job told to come back at the same moment would otherwise do just that.
  const retryAfter = Math.ceil(retryAfterOf(cause, now) * (1 + Math.random() / 10));
  return { ...failure, outcome: 'retry', delay: Math.max(delay, retryAfter) };
}
