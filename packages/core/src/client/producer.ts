import { randomUUID } from 'node:crypto';
import { endsWithin, Wakeup } from '../async/time.ts';
import { encodeNew, encodeValue, RESERVED_BYTES } from '../envelope/encode.ts';
import { iso } from '../envelope/envelope.ts';
import { ConfigError, EnqueueError, InvalidInputError, PartialEnqueueError, RefusedError } from '../errors.ts';
import { definedJob, type JobPolicy } from '../job/job.ts';
import { explainIssues } from '../job/schema.ts';
import { badOption, CENTURY, type Duration, date, duration, readOptions } from '../options.ts';
import type { Runtime } from './runtime.ts';

export interface EnqueueOptions {
  /** Run no earlier than this long from now. */
  delay?: Duration;
  /** Run no earlier than this, on the broker's clock. A time in the past means now. */
  at?: Date;
}

export interface Enqueued {
  id: string;
  /** A job with this key was already there, so nothing new will run. */
  duplicate: boolean;
}

const OPTIONS = { delay: duration(), at: date };

/** Checks jobs and sends them. */
export class Producer {
  readonly #runtime: Runtime;
  readonly #idle = new Wakeup();
  #pending = 0;
  #bytesTaken = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Resolves when no enqueue is under way. */
  flushed(): Promise<void> {
    return this.#idle.until(() => this.#pending === 0);
  }

  async enqueue(job: JobPolicy, input: unknown, options?: EnqueueOptions): Promise<Enqueued> {
    const since = performance.now();
    const { transport, clock } = this.#runtime;
    definedJob(job, 'enqueue(): the job');
    const { delay, at } = this.#readOptions(options);
    // Before the first await, so that the caller may go on to change the object.
    const json = encodeValue(job.name, 'input', input, transport.limits.bytes - RESERVED_BYTES);
    this.#bytesTaken += json?.length ?? 0;

    this.#pending++;
    try {
      let checked = job.input['~standard'].validate(input);
      if (checked instanceof Promise) checked = await checkInTime(job, checked);
      if (checked.issues) throw new InvalidInputError(`Job "${job.name}": ${explainIssues('input', checked.issues)}`);

      const id = randomUUID();
      const link = transport.link(job.queue);
      try {
        if (!link.ready) await link.prepare(since);
        transport.noteQueue(job.queue);
        const due = delay ? clock.latest() + delay : at?.getTime();
        const fields = { id, job: job.name, enqueuedAt: iso(clock.now()), due: due === undefined ? due : iso(due) };
        await link.send(encodeNew(fields, json), due, since);
      } catch (error) {
        throw new EnqueueError(job.name, id, error as Error);
      }
      return { id, duplicate: false };
    } finally {
      if (--this.#pending === 0) this.#idle.ring();
    }
  }

  /** Keeps only a window of jobs in flight, so that memory and each job's deadline do not depend on how many follow. */
  async enqueueMany<Input>(
    job: JobPolicy,
    inputs: Iterable<Input>,
    options?: EnqueueOptions | ((input: Input) => EnqueueOptions),
  ): Promise<Enqueued[]> {
    definedJob(job, 'enqueueMany(): the job');
    if (typeof inputs !== 'object' || !inputs?.[Symbol.iterator]) {
      throw new ConfigError('enqueueMany(): the inputs must be an array or another iterable.');
    }
    if (typeof options !== 'function') this.#readOptions(options);
    const enqueueOne = async (input: Input) =>
      this.enqueue(job, input, typeof options === 'function' ? options(input) : options);

    const results: (Enqueued | Error)[] = [];
    let outage: Error | undefined;
    this.#pending++;
    try {
      const { size, bytes, parallel } = this.#runtime.transport.limits.batch;
      let window: (Promise<Enqueued | Error> | Error)[] = [];
      let bytesBefore = this.#bytesTaken;
      const finishWindow = async () => {
        const answers = await Promise.all(window);
        results.push(...answers);
        window = [];
        bytesBefore = this.#bytesTaken;
        // Each further window would take as long to fail.
        if (!outage && answers.every((answer) => answer instanceof EnqueueError)) {
          outage = new EnqueueError(
            job.name,
            '',
            new RefusedError('It was not tried, because the jobs before it failed'),
          );
        }
      };
      for (const input of inputs) {
        window.push(outage ?? enqueueOne(input).catch(asError));
        if (window.length >= size * parallel || this.#bytesTaken - bytesBefore >= bytes * parallel)
          await finishWindow();
      }
      await finishWindow();
    } finally {
      if (--this.#pending === 0) this.#idle.ring();
    }
    if (results.some((result) => result instanceof Error)) throw new PartialEnqueueError(results);
    return results as Enqueued[];
  }

  #readOptions(options: EnqueueOptions | undefined) {
    const given = readOptions('enqueue()', options, OPTIONS);
    if (given.at && given.delay !== undefined) throw new ConfigError('enqueue(): give either delay or at, not both.');
    if (given.at && Math.abs(given.at.getTime() - Date.now()) > CENTURY) {
      throw badOption('enqueue(): at', 'within 100 years of now', given.at);
    }
    return given;
  }
}

const asError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

const SCHEMA_DEADLINE = 5000;

async function checkInTime<T>(job: JobPolicy, checking: Promise<T>): Promise<T> {
  if (await endsWithin(checking, SCHEMA_DEADLINE)) return checking;
  throw new InvalidInputError(`Job "${job.name}": its schema did not finish checking the input within 5 s.`);
}
