import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Attempt } from '../envelope/envelope.ts';
import type { ErrorRecord } from '../failure/describe.ts';
import {
  callable,
  check,
  count,
  type Duration,
  duration,
  LONGEST_TIMER,
  name,
  readOptions,
  SECOND,
} from '../options.ts';
import { type Backoff, backoff, defaultBackoff } from './backoff.ts';
import type { OutcomeWord, Permanent, Retry } from './outcomes.ts';
import { schema, typed } from './schema.ts';

export interface JobOptions<Input, Parsed> {
  name: string;
  /** Checked at enqueue, and again before each attempt. The handler gets the parsed value. */
  input?: StandardSchemaV1<Input, Parsed>;
  /** Default: the job's name. */
  queue?: string;
  /** For each attempt. Default: 30 s. */
  timeout?: Duration;
  /** Default: 10. */
  attempts?: number;
  /** Default: `{ initial: '4s', max: '30m' }`. */
  backoff?: Backoff;
}

export interface JobContext {
  /** The same in every attempt, and after a redrive. */
  readonly id: string;
  /** From 1. */
  readonly attempt: number;
  /** The failed attempts so far, oldest first. */
  readonly history: readonly Attempt[];
  /** Aborts at the timeout, when the lease is lost, and at the deadline of `stop()`. */
  readonly signal: AbortSignal;
}

export type HandlerFunction<Parsed> = (
  input: Parsed,
  context: JobContext,
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler may return the promise of any void function
) => Promise<void | OutcomeWord | Retry | Permanent>;

/** What the core needs of a job, whatever its types. */
export interface JobPolicy {
  readonly name: string;
  readonly queue: string;
  readonly input: StandardSchemaV1;
  readonly timeout: number;
  readonly attempts: number;
  backoff(attempt: number, error: ErrorRecord): number;
}

/** The contract that producers and workers share. */
export interface Job<Input = unknown, Parsed = Input> extends JobPolicy {
  readonly input: StandardSchemaV1<Input, Parsed>;
  handle(run: HandlerFunction<Parsed>): Handler<Input>;
}

/** A job with the code that does it. */
export interface Handler<Input = unknown> {
  readonly job: JobPolicy & { readonly input: StandardSchemaV1<Input, unknown> };
  run(input: unknown, context: JobContext): Promise<unknown>;
}

export function defineJob<Input = unknown, Parsed = Input>(options: JobOptions<Input, Parsed>): Job<Input, Parsed> {
  const jobName = name(options?.name, 'defineJob(): name');
  const where = `defineJob("${jobName}")`;
  const given = readOptions(where, options, {
    name,
    input: schema,
    queue: name,
    timeout: duration(1, LONGEST_TIMER),
    attempts: count,
    backoff,
  });
  const job: Job<Input, Parsed> = Object.freeze({
    queue: jobName,
    timeout: 30 * SECOND,
    attempts: 10,
    backoff: defaultBackoff,
    ...given,
    name: jobName,
    input: (given.input ?? typed()) as StandardSchemaV1<Input, Parsed>,
    handle: (run: HandlerFunction<Parsed>) => ({ job, run: callable<Handler['run']>()(run, `${where}: the handler`) }),
  });
  return job;
}

export const definedJob = check<JobPolicy>(
  'made by defineJob()',
  (value) => typeof Object(value).handle === 'function',
);

export const jobHandler = check<Handler>(
  'made by job.handle(async (input) => { ... })',
  (value) => typeof Object(value).run === 'function' && typeof Object(value).job === 'object',
);
