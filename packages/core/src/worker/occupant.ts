import type { Runtime } from '../client/runtime.ts';
import type { Handler, JobContext } from '../job/job.ts';
import { noStatus } from '../results/errors.ts';
import { markOnce } from '../transactions/once.ts';
import { type AttemptHost, AttemptRun, type Ending } from './attempt.ts';
import type { Backlog } from './backlog.ts';
import { type HeldJob, refOf } from './held-job.ts';
import type { Settler } from './settler.ts';

/** The longest that a handler which ignores its abort keeps its slot. */
const MAX_LINGER = 30_000;

/** What an occupant tells the slots. */
export interface Landlord {
  runtime: Runtime;
  settler: Settler;
  ended(attempt: AttemptRun): void;
  vacated(backlog: Backlog, duration: number): void;
  /** Handlers that were written off and have still not returned. */
  stuck: number;
}

/** One job in a slot, from the start of its attempt until its handler returns or is written off. */
export class Occupant implements AttemptHost {
  readonly attempt: AttemptRun;
  readonly #landlord: Landlord;
  readonly #backlog: Backlog;
  readonly #job: HeldJob;
  readonly #handler: Handler;
  readonly #startedAt: number;
  #linger: NodeJS.Timeout | undefined;
  #writtenOff = false;

  constructor(landlord: Landlord, backlog: Backlog, job: HeldJob, handler: Handler) {
    this.#landlord = landlord;
    this.#backlog = backlog;
    this.#job = job;
    this.#handler = handler;
    this.#startedAt = performance.now();
    this.attempt = new AttemptRun(this, handler, job.envelope);
  }

  get tracker(): AttemptHost['tracker'] {
    return this.#job.tracker;
  }

  get layers(): AttemptHost['layers'] {
    return this.#landlord.runtime.layers.attempt;
  }

  onLayerError(error: unknown): void {
    this.#landlord.runtime.reporter.callbackFailed('An attempt middleware', error);
  }

  readonly progress: JobContext['progress'] = (value) => {
    const { tracker, envelope } = this.#job;
    if (!tracker) throw noStatus(envelope.job);
    tracker.progress(value);
  };

  readonly once: JobContext['once'] = (tx, step) =>
    markOnce(this.#landlord.runtime, this.#handler.job, this.#job.envelope.id, tx, step);

  ended(ending: Ending): void {
    const { job: policy } = this.#handler;
    void this.#landlord.settler.conclude(this.#job, policy, ending, Math.round(performance.now() - this.#startedAt));
    if (this.attempt.aborted)
      this.#linger = setTimeout(() => this.#writeOff(), Math.min(policy.timeout, MAX_LINGER)).unref();
    this.#landlord.ended(this.attempt);
  }

  returned(): void {
    clearTimeout(this.#linger);
    if (this.#writtenOff) this.#landlord.stuck--;
    else this.#vacate();
  }

  #writeOff(): void {
    this.#writtenOff = true;
    this.#landlord.stuck++;
    this.#landlord.runtime.reporter.emit('stuck', refOf(this.#job));
    this.#vacate();
  }

  #vacate(): void {
    this.#landlord.vacated(this.#backlog, performance.now() - this.#startedAt);
  }
}
