import { Roster } from '../async/roster.ts';
import { Wakeup } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import type { AttemptRun } from './attempt.ts';
import type { Backlog, Waiting } from './backlog.ts';
import { type Landlord, Occupant } from './occupant.ts';
import type { Settler } from './settler.ts';

/** Runs waiting jobs, no more than `concurrency` at once, taking the queues in turn. */
export class Slots {
  readonly #concurrency: number;
  readonly #landlord: Landlord;
  readonly #backlogs: Backlog[] = [];
  readonly #attempts = new Roster<AttemptRun>();
  readonly #changed = new Wakeup();
  readonly #onFree: () => void;
  #taken = 0;
  #turn = 0;
  #pauses = 0;
  #filling = false;

  constructor(concurrency: number, settler: Settler, runtime: Runtime, onFree: () => void) {
    this.#concurrency = concurrency;
    this.#onFree = onFree;
    this.#landlord = {
      runtime,
      settler,
      stuck: 0,
      ended: (attempt) => {
        this.#attempts.delete(attempt);
        this.#changed.ring();
      },
      vacated: (backlog, duration) => {
        this.#taken--;
        backlog.finished(duration);
        this.#changed.ring();
        this.fill();
        onFree();
      },
    };
  }

  get taken(): number {
    return this.#taken;
  }

  get free(): number {
    return this.#concurrency - this.#taken;
  }

  get stuck(): number {
    return this.#landlord.stuck;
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
    const attempts = this.#attempts.list();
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
    const { attempt } = new Occupant(this.#landlord, backlog, job, handler);
    this.#taken++;
    backlog.started();
    this.#attempts.add(attempt);
    job.lease.onLost = () => attempt.interrupt('The lease was lost, so another worker may have this job');
    void attempt.start();
  }
}
