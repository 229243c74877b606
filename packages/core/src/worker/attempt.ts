import type { StandardSchemaV1 } from '@standard-schema/spec';
import ms from 'ms';
import { type AttemptInfo, type Layer, runThrough } from '../client/middleware.ts';
import { encodeValue, MAX_RESULT_BYTES } from '../envelope/encode.ts';
import type { Envelope } from '../envelope/envelope.ts';
import { rawOf } from '../envelope/foreign.ts';
import type { Handler, JobContext, JobPolicy } from '../job/job.ts';
import { requestIn } from '../job/outcomes.ts';
import { failingFields } from '../job/schema.ts';
import type { SkipReason } from '../keys/keys.ts';

/** How an attempt ended. */
export type Ending =
  /** `result` is the JSON of a job's output. */
  | { type: 'succeeded'; result?: string }
  | { type: 'failed'; error: unknown }
  /** The handler's work is done, but what it returned cannot be kept. */
  | { type: 'bad-output'; error: unknown }
  | { type: 'undecodable'; error: unknown }
  | { type: 'invalid'; why: string }
  | { type: 'skipped'; reason: SkipReason }
  /** The store could not say whether the job may run. */
  | { type: 'postponed' }
  /** The worker took the job away. That is not the job's failure. */
  | { type: 'interrupted' };

/** What an attempt needs from whoever runs it. */
export interface AttemptHost extends Pick<JobContext, 'progress' | 'once'> {
  /** Called once. A handler's result after a timeout or an interruption is ignored. */
  ended(ending: Ending): void;
  /** The handler's code has returned, which after an abort may be much later, or never. */
  returned(): void;
  tracker?: {
    /** Asks the store whether the job may run. Resolves to an ending if not. */
    admit(parsed: unknown): Promise<Ending | undefined>;
    readonly key: string | undefined;
  };
  layers: Layer<AttemptInfo>[];
  onLayerError(error: unknown): void;
}

/** One run of a handler, bounded by its job's timeout. */
export class AttemptRun {
  seat = -1;
  readonly #host: AttemptHost;
  readonly #handler: Handler;
  readonly #envelope: Envelope;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<unknown> | undefined;
  #ended = false;

  /** The envelope's input is the handler's to change. */
  constructor(host: AttemptHost, handler: Handler, envelope: Envelope) {
    this.#host = host;
    this.#handler = handler;
    this.#envelope = envelope;
  }

  /** Whether the handler may still be running although the attempt has ended. */
  get aborted(): boolean {
    return this.#controller?.signal.aborted ?? false;
  }

  /** Made on demand: a signal costs more than the rest of a short job. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  async start(): Promise<void> {
    this.#startTimer();
    let ending: Ending;
    try {
      ending = await this.#run();
    } catch (error) {
      ending = { type: 'failed', error };
    }
    this.#end(ending);
    if (this.#running) await Promise.allSettled([this.#running]);
    this.#host.returned();
  }

  interrupt(why: string): void {
    this.#abort({ type: 'interrupted' }, new DOMException(why, 'AbortError'));
  }

  /** Stops the timeout for a wait that is not the job's fault, and then starts it afresh. */
  async excuse<T>(wait: Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    try {
      return await wait;
    } finally {
      if (!this.#ended) this.#startTimer();
    }
  }

  async #run(): Promise<Ending> {
    const { job } = this.#handler;
    let { input } = this.#envelope;
    const raw = job.decode && rawOf(this.#envelope);
    if (raw) {
      try {
        input = await job.decode?.(new TextDecoder().decode(raw), raw);
      } catch (error) {
        return { type: 'undecodable', error };
      }
    }

    const checking = job.input['~standard'].validate(input);
    const checked: StandardSchemaV1.Result<unknown> = checking instanceof Promise ? await checking : checking;
    if (checked.issues)
      return {
        type: 'invalid',
        why: `The input fails the worker's schema at ${failingFields('input', checked.issues)}`,
      };

    const { tracker, layers } = this.#host;
    if (tracker && !this.#ended) {
      const refusal = await this.excuse(tracker.admit(checked.value));
      if (refusal) return refusal;
    }
    if (this.#ended) return { type: 'interrupted' };

    const value = await (layers.length > 0
      ? this.#callThrough(layers, checked.value)
      : this.#handler.run(checked.value, this.#context()));
    const request = requestIn(value, job);
    if (request) return { type: 'failed', error: request };
    return job.output ? keep(job, value) : SUCCEEDED;
  }

  /** Middleware sees every way of failing as a rejection, and at the moment that it happens. */
  #callThrough(layers: Layer<AttemptInfo>[], input: unknown): Promise<unknown> {
    const { job } = this.#handler;
    const context = this.#context();
    const { id, attempt, signal } = context;
    const call = async () => {
      signal.throwIfAborted();
      const aborted = Promise.withResolvers<never>();
      signal.addEventListener('abort', () => aborted.reject(signal.reason));
      this.#running = this.#handler.run(input, context);
      const value = await Promise.race([aborted.promise, this.#running]);
      const request = requestIn(value, job);
      if (request) throw request;
      return value;
    };
    const info = { id, job: job.name, queue: job.queue, input, meta: this.#envelope.meta ?? {}, attempt, signal };
    return runThrough(layers, info, call, (error) => this.#host.onLayerError(error));
  }

  #context(): JobContext {
    return new Context(this, this.#envelope, this.#host);
  }

  #startTimer(): void {
    const { timeout } = this.#handler.job;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const error = new Error(`The attempt did not finish within ${timeout % 1000 ? `${timeout}ms` : ms(timeout)}`);
      this.#abort({ type: 'failed', error }, Object.assign(error, { name: 'TimeoutError', stack: undefined }));
    }, timeout);
  }

  #abort(ending: Ending, reason: Error): void {
    if (this.#ended) return;
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
    this.#end(ending);
  }

  #end(ending: Ending): void {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#host.ended(ending);
  }
}

// Registered, because the handler may come from another copy of this package.
const ATTEMPT = Symbol.for('loudq.attempt');

/** `signal` is an own property, so that it survives a spread. One shared getter keeps every context the same shape. */
class Context implements JobContext {
  static readonly #SIGNAL = {
    enumerable: true,
    get(this: Context) {
      return this.#run.signal;
    },
  };
  readonly #run: AttemptRun;
  readonly id: string;
  readonly key: string | undefined;
  readonly route: string | undefined;
  readonly attempt: number;
  readonly history: JobContext['history'];
  readonly progress: JobContext['progress'];
  readonly once: JobContext['once'];
  declare readonly signal: AbortSignal;

  constructor(run: AttemptRun, { id, route, attempts = 0, history }: Envelope, host: AttemptHost) {
    this.#run = run;
    this.id = id;
    this.key = host.tracker?.key;
    this.route = route;
    this.attempt = attempts + 1;
    this.history = history ? structuredClone(history) : [];
    this.progress = host.progress;
    this.once = host.once;
    Object.defineProperty(this, 'signal', Context.#SIGNAL);
  }

  get [ATTEMPT](): AttemptRun {
    return this.#run;
  }
}

/** For loudq's own handlers. */
export const attemptOf = (context: JobContext): AttemptRun => (context as Context)[ATTEMPT];

const SUCCEEDED: Ending = { type: 'succeeded' };

async function keep(job: JobPolicy, value: unknown): Promise<Ending> {
  try {
    const result = encodeValue(job.name, 'output', value, MAX_RESULT_BYTES);
    const { issues } = (await job.output?.['~standard'].validate(value)) ?? {};
    if (issues) throw new Error(`The handler's result fails the output schema at ${failingFields('output', issues)}`);
    return { type: 'succeeded', result };
  } catch (error) {
    return { type: 'bad-output', error };
  }
}
