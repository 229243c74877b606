import { isNativeError } from 'node:util/types';
import type { Reason } from '../envelope/envelope.ts';
import { classify, type FailureKind, retryAfterOf } from '../failure/classify.ts';
import { describeError, type ErrorRecord, peek } from '../failure/describe.ts';
import { defaultBackoff } from '../job/backoff.ts';
import type { JobPolicy } from '../job/job.ts';
import { Permanent, Retry } from '../job/outcomes.ts';
import type { Ending } from './attempt.ts';

export type Failure = { kind: FailureKind; error: ErrorRecord };

export type Verdict =
  | { outcome: 'acknowledged' }
  | (Failure & { outcome: 'retry'; delay: number })
  | (Failure & { outcome: 'dead_letter'; reason: Reason });

export interface Circumstances {
  attempt: number;
  now: number;
  /** The job's backoff function failed, and the default took its place. */
  onBackoffError(error: unknown): void;
}

const ACKNOWLEDGED: Verdict = { outcome: 'acknowledged' };

/** Turns what a handler did into what becomes of its job. */
export function judge(
  job: JobPolicy,
  ending: Extract<Ending, { type: 'returned' | 'threw' | 'timeout' }>,
  { attempt, now, onBackoffError }: Circumstances,
): Verdict {
  const thrown = ending.type === 'returned' ? requestIn(ending.value) : ending.error;
  if (ending.type === 'returned' && !thrown) return ACKNOWLEDGED;

  const request = isRequest(thrown) ? thrown : undefined;
  const cause = request ? (request.cause ?? request.message) : thrown;
  const error = describeError(cause);
  const failure = { kind: classify(error), error };
  if (request?.outcome === 'dead_letter') return { ...failure, outcome: 'dead_letter', reason: 'permanent' };
  if (attempt >= job.attempts) return { ...failure, outcome: 'dead_letter', reason: 'exhausted' };

  let delay: number;
  try {
    delay = request?.after ?? job.backoff(attempt, structuredClone(error));
  } catch (backoffError) {
    onBackoffError(backoffError);
    delay = defaultBackoff(attempt);
  }
  // Every job told to come back at the same moment would otherwise do just that.
  const retryAfter = Math.ceil(retryAfterOf(cause, now) * (1 + Math.random() / 10));
  return { ...failure, outcome: 'retry', delay: Math.max(delay, retryAfter) };
}

// By shape, not by class: a returned request from a second copy of this package must not count as a success.
function isRequest(value: unknown): value is Retry | Permanent {
  return isNativeError(value) && ['retry', 'dead_letter'].includes(peek(value, 'outcome') as string);
}

function requestIn(returned: unknown): Retry | Permanent | undefined {
  if (returned === undefined) return undefined;
  if (returned === 'retry') return new Retry(undefined);
  if (returned === 'dead_letter') return new Permanent(undefined);
  return isRequest(returned) ? returned : undefined;
}
