import { randomUUID } from 'node:crypto';
import { pause, Wakeup } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { isServed } from '../client/stats.ts';
import { iso, type Probe } from '../envelope/envelope.ts';
import { messageOf } from '../failure/scrub.ts';
import { MINUTE, SECOND } from '../options.ts';
import type { StoredLetter } from './letter.ts';
import { takeReceipts } from './receipts.ts';

export interface CanaryGroup {
  group: string;
  sent: number;
  succeeded: number;
  failed: number;
  /** Why the rest of the group was left untouched. */
  halted?: string;
}

/** Each success makes room for this many more, so a healthy group goes 1, 4, 16, 64... */
const GROWTH = 3;
const MAX_IN_FLIGHT = 1000;
/** A group halts when over a tenth of its last 50 answers are failures: at first, that means any. */
const RECENT = 50;
const TOLERATED = 0.1;
/** After this long with no answer, the queue is checked for a worker. */
const SILENCE = 8 * SECOND;
/** A worker that is there but never answers gets this long, and a probe is an ordinary job after twice that. */
const PATIENCE = 5 * MINUTE;

/** The letters of one cause. They are judged apart, so a bug that is not fixed stops only its own. */
class Trial {
  readonly tally: CanaryGroup;
  readonly queue: string;
  readonly #recent: boolean[] = [];
  readonly #waiting: ((admitted: boolean) => void)[] = [];
  inFlight = 0;
  heardAt = performance.now();

  constructor(group: string, queue: string) {
    this.tally = { group, sent: 0, succeeded: 0, failed: 0 };
    this.queue = queue;
  }

  admit(): Promise<boolean> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#letIn();
    });
  }

  /** An admitted letter was not sent after all. */
  withdraw(): void {
    this.inFlight--;
    this.#letIn();
  }

  note(failure: string | undefined): void {
    this.heardAt = performance.now();
    this.tally[failure === undefined ? 'succeeded' : 'failed']++;
    if (this.#recent.push(failure !== undefined) > RECENT) this.#recent.shift();
    if (failure !== undefined && this.#recent.filter(Boolean).length > this.#recent.length * TOLERATED)
      this.halt(`They fail again: ${failure}`);
    this.withdraw();
  }

  halt(why: string): void {
    this.tally.halted ??= why;
    this.turnAway();
  }

  turnAway(): void {
    for (const resolve of this.#waiting.splice(0)) resolve(false);
  }

  #letIn(): void {
    if (this.tally.halted) this.turnAway();
    while (this.#waiting.length > 0 && this.inFlight < Math.min(1 + GROWTH * this.tally.succeeded, MAX_IN_FLIGHT)) {
      if (this.inFlight++ === 0) this.heardAt = performance.now();
      this.#waiting.shift()?.(true);
    }
  }
}

/** Lets letters through only as fast as earlier ones with the same cause are seen to succeed. */
export class Canary {
  readonly #runtime: Runtime;
  readonly #id = randomUUID();
  readonly #trials = new Map<string, Trial>();
  readonly #unanswered = new Map<number, Trial>();
  readonly #changed = new Wakeup();
  readonly #ending = new AbortController();
  readonly #onAnswer: () => void;
  #listening: Promise<void> | undefined;
  #probes = 0;

  constructor(runtime: Runtime, onAnswer: () => void, signal?: AbortSignal) {
    this.#runtime = runtime;
    this.#onAnswer = onAnswer;
    signal?.addEventListener('abort', () => this.#end(), { signal: this.#ending.signal });
  }

  get groups(): CanaryGroup[] {
    return [...this.#trials.values()].map(({ tally }) => ({ ...tally }));
  }

  /** Waits for the letter's turn. Resolves to what `send` did, or to undefined if its group has halted. */
  async pass(
    { letter, envelope }: StoredLetter,
    send: (probe: Probe) => Promise<boolean>,
  ): Promise<boolean | undefined> {
    const { transport, clock } = this.#runtime;
    const trial = this.#trials.get(letter.group) ?? new Trial(letter.group, letter.queue);
    this.#trials.set(letter.group, trial);
    if (!envelope)
      trial.halt('These messages are not jobs, so they cannot be watched. Redrive them without the canary');
    if (!transport.receipts.ready) await transport.receipts.prepare();
    if (this.#ending.signal.aborted || !(await trial.admit())) return undefined;

    const n = this.#probes++;
    this.#unanswered.set(n, trial);
    this.#listening ??= this.#listen();
    try {
      const sent = await send({ canary: this.#id, n, until: iso(clock.now() + 2 * PATIENCE) });
      if (sent) trial.tally.sent++;
      else if (this.#unanswered.delete(n)) trial.withdraw();
      return sent;
    } catch (error) {
      this.#end();
      throw error;
    }
  }

  /** Waits for the answers that are still out. */
  async finish(): Promise<void> {
    await this.#changed.until(() => this.#unanswered.size === 0, this.#ending.signal);
    this.#end();
    await this.#listening;
  }

  #end(): void {
    this.#ending.abort();
    for (const trial of this.#trials.values()) trial.turnAway();
  }

  async #listen(): Promise<void> {
    const { size, parallel } = this.#runtime.transport.limits.batch;
    const { signal } = this.#ending;
    let receives = 1;
    try {
      while (!signal.aborted) {
        const receipts = await takeReceipts(this.#runtime, this.#id, receives, signal);
        for (const { n, failure } of receipts) {
          this.#unanswered.get(n)?.note(failure);
          this.#unanswered.delete(n);
        }
        // Only as many at once as will find something, since the slowest holds up the round.
        receives = Math.max(1, Math.min(parallel, receives * 2, Math.floor(this.#unanswered.size / size / 2)));
        if (receipts.length === 0) await pause(50, signal);
        await this.#giveUpOnSilence();
        this.#changed.ring();
        this.#onAnswer();
      }
    } catch (error) {
      for (const trial of this.#trials.values()) trial.halt(`The answers cannot be read: ${messageOf(error)}`);
      this.#end();
    }
  }

  async #giveUpOnSilence(): Promise<void> {
    const silent = [...new Set(this.#unanswered.values())].filter(
      ({ heardAt }) => performance.now() - heardAt > SILENCE,
    );
    for (const [queue, trials] of Map.groupBy(silent, (trial) => trial.queue)) {
      const served = isServed(await this.#runtime.transport.link(queue).depth());
      const hopeless = trials.filter(({ heardAt }) => !served || performance.now() - heardAt > PATIENCE);
      for (const trial of hopeless) {
        const why = served
          ? `Its workers have not answered in ${PATIENCE / MINUTE} minutes`
          : `No worker is running on ${queue}`;
        trial.halt(`${why}. What was sent stays in the queue`);
      }
      for (const [n, trial] of this.#unanswered) if (hopeless.includes(trial)) this.#unanswered.delete(n);
    }
  }
}
