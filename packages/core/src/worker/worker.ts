import { setMaxListeners } from 'node:events';
import { endsWithin, SETUP_DEADLINE } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { type Duration, duration, LONGEST_TIMER, readOptions, SECOND } from '../options.ts';
import { Outages } from '../reporting/outages.ts';
import { LANES } from '../transport/addresses.ts';
import { Leases } from '../transport/leases.ts';
import type { QueueLink } from '../transport/queue-link.ts';
import { Duties } from './duties.ts';
import { closeHandlers, openHandlers } from './handlers.ts';
import { Mover } from './mover.ts';
import { type Crew, QueueWorker } from './queue-worker.ts';
import { readWorkSettings, type WorkSettings } from './settings.ts';
import { Settler } from './settler.ts';
import { Slots } from './slots.ts';
import { moveIn } from './solitude.ts';
import { Suspects } from './suspects.ts';

export interface Health {
  healthy: boolean;
  /** Why not, one sentence each. */
  problems: string[];
  stopped: boolean;
  /** As many handlers are stuck as there are slots, which only a restart cures. */
  wedged: boolean;
  running: number;
  /** Received, and waiting for a slot. */
  waiting: number;
  /** Handlers that ignored their abort signal and have not returned. */
  stuck: number;
  /** Deliveries skipped since the start, because of their key or an earlier success. */
  skipped: number;
}

export interface Worker extends AsyncDisposable {
  health(): Health;
  /**
   * Takes no more jobs and waits for those running. At the timeout (default 10 s) they are aborted and given back at
   * no charge, which may take up to 2 s more.
   */
  stop(options?: { timeout?: Duration }): Promise<void>;
}

const STOP_TIMEOUT = 10 * SECOND;
const GIVE_BACK_TIME = 2 * SECOND;
const TICK = 250;

export class RunningWorker implements Worker {
  /** Resolves when a stopped worker has nothing left to do with the broker. */
  readonly finished: Promise<void>;
  readonly #crew: Crew;
  readonly #queues: QueueWorker[];
  readonly #stopping = new AbortController();
  readonly #background: Promise<unknown>;
  readonly #ticker: NodeJS.Timeout;
  readonly #moveOut: () => void;
  readonly #markFinished: () => void;
  #quiet: Promise<void> | undefined;
  #stopped: Promise<void> | undefined;
  #stoppedAt = 0;

  static async start(runtime: Runtime, handlers: unknown, options: unknown): Promise<RunningWorker> {
    const { transport, reporter } = runtime;
    const settings = readWorkSettings(runtime, handlers, options);
    await transport.open();
    const links = settings.queues.flatMap(({ queue }) => LANES.map((lane) => transport.link(queue, lane)));
    const prepare = (link: QueueLink) => link.prepare(performance.now(), SETUP_DEADLINE);
    // Now, so that its absence is not first found during an incident. Jobs can run without it.
    const receipts = Promise.allSettled([prepare(transport.receipts)]);
    await Promise.all(links.map(prepare));
    const [outcome] = await receipts;
    if (outcome.status === 'rejected') reporter.problem('A canary redrive will not work', outcome.reason);
    for (const { queue } of settings.queues) transport.noteQueue(queue);
    await openHandlers(settings.queues, reporter);
    return new RunningWorker(runtime, settings);
  }

  private constructor(runtime: Runtime, settings: WorkSettings) {
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    const outages = new Outages(runtime.reporter);
    const duties = new Duties(runtime, outages, signal);
    const leases = new Leases(settings.lease, outages);
    const mover = new Mover(runtime.transport, leases, outages);
    const settler = new Settler(runtime, mover, settings.deployGrace, () => duties.noteBurial());
    const slots = new Slots(settings.concurrency, settler, runtime, () => this.#refill());
    this.#crew = { runtime, settings, outages, leases, mover, settler, slots };
    this.#queues = settings.queues.map((plan) => new QueueWorker(this.#crew, plan));

    const { promise, resolve } = Promise.withResolvers<void>();
    this.finished = promise;
    this.#markFinished = resolve;
    this.#moveOut = moveIn({ drain: (until) => this.#drain(until), resume: () => slots.resume() });
    this.#ticker = setInterval(() => {
      for (const queue of this.#queues) void queue.shed();
      this.#refill();
    }, TICK);
    this.#background = Promise.all([
      new Suspects(this.#crew, signal).patrol(this.#queues),
      duties.run(settings, () => this.health().problems),
    ]);
    this.#refill();
  }

  health(): Health {
    const { outages, slots, settings, settler } = this.#crew;
    const problems = outages.list();
    const stopped = this.#stopping.signal.aborted;
    if (stopped) problems.unshift('The worker has been stopped');
    const wedged = slots.stuck >= settings.concurrency;
    if (wedged) problems.push(`${slots.stuck} handlers ignore their abort signal`);
    const waiting = this.#queues.reduce((sum, queue) => sum + queue.backlog.waiting, 0);
    return {
      healthy: problems.length === 0,
      problems,
      stopped,
      wedged,
      running: slots.taken,
      waiting,
      stuck: slots.stuck,
      skipped: settler.skipped,
    };
  }

  async stop(options?: { timeout?: Duration }): Promise<void> {
    const { timeout } = readOptions('stop()', options, { timeout: duration(0, LONGEST_TIMER) });
    // A later call may bring the deadline forward; one without a timeout only joins the first.
    const stopping = this.#stopped && timeout === undefined ? this.#stopped : this.#stopBy(timeout ?? STOP_TIMEOUT);
    this.#stopped = this.#stopped ? Promise.race([this.#stopped, stopping]) : stopping;
    await this.#stopped;
  }

  /** Stops, and waits for receives that could not be cancelled, so that what they bring is given back. */
  async finish(): Promise<void> {
    await this.stop();
    await this.finished;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #stopBy(timeout: number): Promise<void> {
    const { slots, mover, settings } = this.#crew;
    this.#quiet ??= this.#windDown();
    if (!(await endsWithin(this.#quiet, timeout)) && slots.interruptAll('The worker is stopping') > 0) {
      await endsWithin(mover.flushed(), GIVE_BACK_TIME);
    }
    const lastReceiveEnds = this.#stoppedAt + settings.pollInterval + GIVE_BACK_TIME;
    void endsWithin(this.#quiet, lastReceiveEnds - performance.now()).then(() => this.#release());
  }

  async #windDown(): Promise<void> {
    const { slots, mover } = this.#crew;
    this.#stoppedAt = performance.now();
    this.#stopping.abort();
    clearInterval(this.#ticker);
    await Promise.all([...this.#queues.map((queue) => queue.stop()), slots.concluded(), this.#background]);
    await mover.flushed();
  }

  async #release(): Promise<void> {
    this.#crew.mover.abandon();
    this.#crew.leases.close();
    this.#moveOut();
    await closeHandlers(this.#crew.settings.queues, this.#crew.runtime.reporter);
    this.#markFinished();
  }

  async #drain(signal: AbortSignal): Promise<void> {
    const { slots, mover } = this.#crew;
    slots.pause();
    await Promise.all([...this.#queues.map((queue) => queue.vacate()), slots.emptied(signal)]);
    await mover.progress.until(() => mover.pending === 0, signal);
  }

  #refill(): void {
    for (const queue of this.#queues) queue.refill();
  }
}
