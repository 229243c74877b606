import type { Handler } from '../job/job.ts';
import type { HeldJob } from './held-job.ts';

export interface Waiting {
  job: HeldJob;
  handler: Handler;
  /** When it began to wait, on `performance.now()`. */
  since: number;
}

/** Enough jobs are fetched ahead to keep the slots busy for this long. */
const PREFETCH_WORK = 100;
const MAX_PREFETCH = 2000;
const MAX_PREFETCH_BYTES = 16 * 2 ** 20;
/** A job that has waited this long for a slot here could have run elsewhere. */
const STALE_AFTER = 1000;
/** Even a job that is holding its queue's turn is offered to other workers this often. */
const LONGEST_TURN = 10_000;
/** How much each new measurement moves an average. */
const SMOOTHING = 0.02;

/** The jobs of one queue that this worker holds, and how many more it should take. */
export class Backlog {
  readonly limit: number;
  readonly #canStart: (waiting: Waiting) => boolean;
  #waiting: Waiting[] = [];
  #running = 0;
  #samples = 0;
  #meanDuration = 0;
  #meanBytes = 0;

  /** `canStart` deals with a job that it turns down. */
  constructor(limit: number, canStart: (waiting: Waiting) => boolean) {
    this.limit = limit;
    this.#canStart = canStart;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  get running(): number {
    return this.#running;
  }

  get meanBytes(): number {
    return this.#meanBytes;
  }

  /** Never more than have finished, so that one quick job among slow ones does not start a hoard. */
  get prefetch(): number {
    const byWork = (this.limit * PREFETCH_WORK) / this.#meanDuration;
    return Math.floor(Math.min(byWork, this.#samples, MAX_PREFETCH, MAX_PREFETCH_BYTES / this.#meanBytes));
  }

  add(waiting: Waiting): void {
    this.#meanBytes += (waiting.job.body.length - this.#meanBytes) * (this.#meanBytes ? SMOOTHING : 1);
    // A suspect has waited through two leases already.
    if (waiting.job.lane === 'main') this.#waiting.push(waiting);
    else this.#waiting.unshift(waiting);
  }

  next(): Waiting | undefined {
    while (this.#running < this.limit) {
      const waiting = this.#waiting.shift();
      if (!waiting || this.#canStart(waiting)) return waiting;
    }
    return undefined;
  }

  started(): void {
    this.#running++;
  }

  finished(duration: number): void {
    this.#running--;
    this.#samples++;
    this.#meanDuration += (duration - this.#meanDuration) * Math.max(SMOOTHING, 1 / this.#samples);
  }

  /** Takes out the jobs that should go back to the broker because the handlers have slowed down. Suspects stay. */
  takeStale(keepFirst: boolean): Waiting[] {
    const keep = keepFirst && performance.now() - (this.#waiting[0]?.since ?? 0) < LONGEST_TURN ? 1 : 0;
    const kept = this.#waiting.filter(({ job }, index) => index < keep || job.lane !== 'main');
    const surplus = this.#waiting.filter(({ job }, index) => index >= keep && job.lane === 'main');
    if (!surplus[0] || performance.now() - surplus[0].since < STALE_AFTER) return [];
    this.#waiting = kept;
    this.#samples = 0;
    return surplus;
  }

  takeAll(): Waiting[] {
    return this.#waiting.splice(0);
  }
}
