import { Wakeup } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { noStatus } from '../results/errors.ts';
import { markOnce } from '../transactions/once.ts';
import { type AttemptHost, AttemptRun } from './attempt.ts';
import type { Backlog, Waiting } from './backlog.ts';
import { refOf } from './held-job.ts';
import type { Settler } from './settler.ts';

/** The longest that a handler which ignores its abort keeps its slot. */
const MAX_LINGER = 30_000;

/** Runs waiting jobs, no more than `concurrency` at once, taking the queues in turn. */
export class Slots {
  readonly #concurrency: number;
  readonly #settler: Settler;
  readonly #runtime: Runtime;
  readonly #onLayerError = (error: unknown) => this.#runtime.reporter.callbackFailed('An attempt middleware', error);
  readonly #backlogs: Backlog[] = [];
  readonly #attempts = new Set<AttemptRun>();
  readonly #changed = new Wakeup();
  readonly #onFree: () => void;
  #taken = 0;
  #stuck = 0;
  #turn = 0;
  #pauses = 0;
  #filling = false;

  constructor(concurrency: number, settler: Settler, runtime: Runtime, onFree: () => void) {
    this.#concurrency = concurrency;
    this.#settler = settler;
    this.#runtime = runtime;
    this.#onFree = onFree;
  }

  get taken(): number {
    return this.#taken;
  }

  get free(): number {
    return this.#concurrency - this.#taken;
  }

  /** Handlers that were written off and have still not returned. */
  get stuck(): number {
    return this.#stuck;
  }

  get paused(): boolean {
    return this.#pauses > 0;
  }

  serve(backlog: Backlog): void {
    this.#backlogs.push(backlog);
  }

  pause(): void {
    this.#pauses++;
  }

  resume(): void {
    this.#pauses--;
    this.fill();
    this.#onFree();
  }

  /** Resolves when no handler has a slot. */
  emptied(signal?: AbortSignal): Promise<void> {
    return this.#changed.until(() => this.#taken === 0, signal);
  }

  /** Resolves when every attempt has ended, though a handler may linger. */
  concluded(): Promise<void> {
    return this.#changed.until(() => this.#attempts.size === 0);
  }

  /** Returns how many attempts it cut short. */
  interruptAll(why: string): number {
    const attempts = [...this.#attempts];
    for (const attempt of attempts) attempt.interrupt(why);
    return attempts.length;
  }

  fill(): void {
    // A handler that throws at once frees its slot inside start(), and the loop below is already on it.
    if (this.#filling) return;
    this.#filling = true;
    for (let misses = 0; misses < this.#backlogs.length && this.free > 0 && !this.paused; ) {
      this.#turn = (this.#turn + 1) % this.#backlogs.length;
      const backlog = this.#backlogs[this.#turn] as Backlog;
      const next = backlog.next();
      misses = next ? 0 : misses + 1;
      if (next) this.start(backlog, next);
    }
    this.#filling = false;
  }

  start(backlog: Backlog, { job, handler }: Waiting): void {
    const startedAt = performance.now();
    let hasSlot = true;
    let linger: NodeJS.Timeout | undefined;
    const freeSlot = () => {
      hasSlot = false;
      this.#taken--;
      backlog.finished(performance.now() - startedAt);
      this.#changed.ring();
      this.fill();
      this.#onFree();
    };
    const writeOff = () => {
      this.#stuck++;
      this.#runtime.reporter.emit('stuck', refOf(job));
      freeSlot();
    };

    const { envelope, tracker } = job;
    const host: AttemptHost = {
      ended: (ending) => {
        this.#attempts.delete(attempt);
        void this.#settler.conclude(job, handler.job, ending, Math.round(performance.now() - startedAt));
        if (!attempt.aborted) return;
        linger = setTimeout(writeOff, Math.min(handler.job.timeout, MAX_LINGER)).unref();
        this.#changed.ring();
      },
      returned: () => {
        clearTimeout(linger);
        if (hasSlot) freeSlot();
        else this.#stuck--;
      },
      admit: tracker && ((parsed) => tracker.admit(parsed)),
      key: () => tracker?.key,
      progress(value) {
        if (!tracker) throw noStatus(envelope.job);
        tracker.progress(value);
      },
      once: (tx, step) => markOnce(this.#runtime, handler.job, envelope.id, tx, step),
      layers: this.#runtime.layers.attempt,
      onLayerError: this.#onLayerError,
    };
    const attempt = new AttemptRun(host, handler, envelope);
    this.#taken++;
    backlog.started();
    this.#attempts.add(attempt);
    job.lease.onLost = () => attempt.interrupt('The lease was lost, so another worker may have this job');
    void attempt.start();
  }
}
