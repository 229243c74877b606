import type { Runtime } from '../client/runtime.ts';
import { decode, Undecodable } from '../envelope/decode.ts';
import type { Death } from '../envelope/envelope.ts';
import { adopt } from '../envelope/foreign.ts';
import type { Handler } from '../job/job.ts';
import type { Delivery } from '../ports/broker.ts';
import type { Outages } from '../reporting/outages.ts';
import type { Lane } from '../transport/addresses.ts';
import type { Leases } from '../transport/leases.ts';
import type { QueueLink } from '../transport/queue-link.ts';
import { Backlog } from './backlog.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { type HeldJob, refOf } from './held-job.ts';
import type { Mover } from './mover.ts';
import { PullFeed } from './pull-feed.ts';
import { PushFeed } from './push-feed.ts';
import type { QueuePlan, WorkSettings } from './settings.ts';
import type { Settler } from './settler.ts';
import type { Slots } from './slots.ts';
import { Tracker } from './tracker.ts';
import { forLane, recordLosses, triage } from './triage.ts';

/** The parts that the queues of one worker share. */
export interface Crew {
  runtime: Runtime;
  settings: WorkSettings;
  outages: Outages;
  leases: Leases;
  mover: Mover;
  settler: Settler;
  slots: Slots;
}

export interface Intake {
  lane: Lane;
  link: QueueLink;
  done(): void;
  /** The process has been drained for this delivery. */
  alone?: boolean;
  /** Takes over a suspect that must run alone. */
  isolate?(job: HeldJob): Promise<void>;
}

/** No more is received while this many results are waiting to be settled. */
const MAX_UNSETTLED = 5000;

/** Takes the deliveries of one queue and sends each on its way: to a slot, or back to the broker. */
export class QueueWorker {
  readonly queue: string;
  readonly backlog: Backlog;
  readonly #crew: Crew;
  readonly #handlers: Map<string, Handler>;
  readonly #decoder: string | undefined;
  readonly #feed: Feed;
  readonly #notYetDue = new Map<HeldJob, NodeJS.Timeout>();
  #stopped = false;

  constructor(crew: Crew, { queue, handlers, concurrency, decoder }: QueuePlan) {
    const { runtime, settings, outages, leases, settler, slots } = crew;
    this.queue = queue;
    this.#crew = crew;
    this.#handlers = handlers;
    this.#decoder = decoder;
    this.backlog = new Backlog(concurrency, ({ job }) => {
      const { expires } = job.envelope;
      if (leases.inDoubt(job.lease)) void settler.giveBack(job);
      else if (expires && Date.parse(expires) < runtime.clock.now())
        void settler.bury(job, 'expired', 'It was not started in time');
      else return true;
      this.refill();
      return false;
    });
    slots.serve(this.backlog);

    const link = runtime.transport.link(queue);
    const options: FeedOptions = {
      link,
      outages,
      lease: settings.lease,
      room: () => this.#room(),
      prefetch: () => this.backlog.prefetch,
      meanBytes: () => this.backlog.meanBytes,
      deliver: (delivery, done) => this.accept(delivery, { lane: 'main', link, done }),
    };
    this.#feed = runtime.transport.broker.subscribe
      ? new PushFeed(options, () => leases.renewOlderThan(0))
      : new PullFeed(options, runtime.transport.limits.batch, settings.pollInterval);
  }

  refill(): void {
    this.#feed.refill();
  }

  accept(delivery: Delivery, intake: Intake): void {
    // A delivery that needs no slot leaves room for another.
    void this.#route(delivery, intake)?.then(() => this.refill());
  }

  /** Returns jobs that are waiting too long here, so that other workers can have them. */
  async shed(): Promise<void> {
    const stale = this.backlog.takeStale(this.#isShutOut());
    if (stale.length === 0) return;
    await this.#feed.retract();
    for (const { job } of stale) void this.#crew.settler.giveBack(job);
  }

  /** Takes no more for now, and returns what has not started. */
  async vacate(): Promise<void> {
    await this.#feed.retract();
    this.#giveBackWaiting();
  }

  /** Resolves when no more deliveries can come. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const stopping = this.#feed.stop();
    this.#giveBackWaiting();
    await stopping;
  }

  /** Returns the settling of a delivery that will not run here. */
  #route(delivery: Delivery, { lane, link, done, isolate, alone = false }: Intake): Promise<void> | undefined {
    const { runtime, outages, leases, settler } = this.#crew;
    const { queue } = this;
    const { body } = delivery;
    const lease = leases.hold(link, delivery.receipt);
    const plain = decode(body, delivery.id);
    const decoded = this.#decoder ? adopt(plain, this.#decoder, body, delivery.id) : plain;
    if (decoded instanceof Undecodable) return settler.buryRaw({ queue, lane, lease, body, done }, decoded);

    const now = runtime.clock.now();
    const { envelope, lost } = recordLosses(decoded, delivery.count, now);
    const handler = this.#handlers.get(envelope.job);
    const tracker = Tracker.for(runtime, outages, envelope, handler?.job);
    const job: HeldJob = {
      queue,
      lane,
      lease,
      body,
      done,
      tracker,
      policy: handler?.job,
      envelope: forLane(envelope, lane),
    };
    // Only the latest: whoever held the job before has reported the earlier ones.
    for (const loss of lost.slice(-1)) runtime.reporter.emit('attemptFailed', { ...refOf(job), ...loss });

    const next = triage(job.envelope, handler, { lane, alone, now, wasLost: lost.length > 0 });
    switch (next.action) {
      case 'run':
        this.#admit(job, next.handler, next.wait, alone);
        return undefined;
      case 'isolate':
        return isolate?.(job);
      case 'move':
        return settler.move(job, next.lane, next.due);
      case 'defer':
        return settler.defer(job, next.reason, next.why);
      case 'bury':
        return settler.bury(job, next.reason, next.why);
      case 'rebury':
        return settler.rebury(job, envelope.death as Death);
    }
  }

  #admit(job: HeldJob, handler: Handler, wait: number, alone: boolean): void {
    const { settler, slots, runtime } = this.#crew;
    if (this.#stopped) {
      void settler.giveBack(job);
    } else if (wait > 0) {
      // Timers can fire a little early, so the clock is read again.
      const due = runtime.clock.now() + wait;
      const timer = setTimeout(() => {
        this.#notYetDue.delete(job);
        this.#admit(job, handler, due - runtime.clock.now(), alone);
      }, wait);
      this.#notYetDue.set(job, timer);
    } else if (alone) {
      slots.start(this.backlog, { job, handler, since: 0 });
    } else {
      this.backlog.add({ job, handler, since: job.lease.renewedAt });
      slots.fill();
    }
  }

  #giveBackWaiting(): void {
    const jobs = [...this.backlog.takeAll().map(({ job }) => job), ...this.#notYetDue.keys()];
    for (const timer of this.#notYetDue.values()) clearTimeout(timer);
    this.#notYetDue.clear();
    for (const job of jobs) void this.#crew.settler.giveBack(job);
  }

  /** Other queues have every slot. This one keeps a job ready for the next that is freed, or it might never get one. */
  #isShutOut(): boolean {
    return this.#crew.settings.sharesSlots && this.backlog.running === 0;
  }

  #room(): number {
    const { slots, mover } = this.#crew;
    const { backlog } = this;
    if (slots.paused || mover.pending > MAX_UNSETTLED) return 0;
    const free = Math.max(Math.min(slots.free, backlog.limit - backlog.running), this.#isShutOut() ? 1 : 0);
    return free + backlog.prefetch - backlog.waiting - this.#notYetDue.size;
  }
}
