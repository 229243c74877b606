import { hostname } from 'node:os';
import type { Runtime } from '../client/runtime.ts';
import { deathOf, rawLetterFacts } from '../dead-letters/letter.ts';
import type { Undecodable } from '../envelope/decode.ts';
import { encode } from '../envelope/encode.ts';
import { type Attempt, type Death, type Envelope, iso, type Reason } from '../envelope/envelope.ts';
import type { JobPolicy } from '../job/job.ts';
import { SECOND } from '../options.ts';
import type { JobRef } from '../reporting/events.ts';
import type { Lane } from '../transport/addresses.ts';
import type { Ending } from './attempt.ts';
import { type Held, type HeldJob, refOf, withStoredInput } from './held-job.ts';
import type { Destination, Moved, Mover } from './mover.ts';
import { judge } from './verdict.ts';

const WORKER = `${hostname()}:${process.pid}`;
/** How long a letter waits on its own queue after the dead queue refused it. */
const REBURY_DELAY = 5 * SECOND;
const DEFER_DELAY = { min: SECOND, max: 30 * SECOND };

/** Carries out each decision about a job, and reports it. */
export class Settler {
  readonly #runtime: Runtime;
  readonly #mover: Mover;
  readonly #deployGrace: number;
  readonly #onBuried: (queue: string) => void;

  constructor(runtime: Runtime, mover: Mover, deployGrace: number, onBuried: (queue: string) => void) {
    this.#runtime = runtime;
    this.#mover = mover;
    this.#deployGrace = deployGrace;
    this.#onBuried = onBuried;
  }

  async conclude(job: HeldJob, policy: JobPolicy, ending: Ending, durationMs: number): Promise<void> {
    if (ending.type === 'interrupted') return this.giveBack(withStoredInput(job));
    if (ending.type === 'invalid') return this.defer(withStoredInput(job), 'invalid', ending.why);

    const { clock, reporter } = this.#runtime;
    const attempt = (job.envelope.attempts ?? 0) + 1;
    const now = clock.now();
    const verdict = judge(policy, ending, {
      attempt,
      now,
      onBackoffError: (error) => reporter.callbackFailed(`The backoff function of "${policy.name}"`, error),
    });
    if (verdict.outcome === 'acknowledged') {
      job.done();
      if ((await this.#mover.ack(job.lease)) === 'lost') return reporter.emit('leaseLost', refOf(job));
      return reporter.emit('acknowledged', { ...refOf(job), attempt, durationMs });
    }

    const { kind, error } = verdict;
    const record: Attempt = { attempt, kind, startedAt: iso(now - durationMs), durationMs, worker: WORKER, error };
    const retryInMs = verdict.outcome === 'retry' ? verdict.delay : undefined;
    const history = [...(job.envelope.history ?? []), record];
    // An attempt that ended, however badly, did not crash the worker: the job is no longer a suspect.
    const envelope = {
      ...withStoredInput(job).envelope,
      attempts: attempt,
      history,
      losses: undefined,
      deferredAt: undefined,
    };
    const settling =
      verdict.outcome === 'retry'
        ? this.#reschedule(job, envelope, clock.latest() + verdict.delay)
        : this.bury({ ...job, envelope }, verdict.reason);
    reporter.emit('attemptFailed', { ...refOf(job), ...record, attempts: policy.attempts, retryInMs });
    return settling;
  }

  /** Returns a job at no charge. It goes back as a copy, since a release would count as a lost delivery. */
  giveBack(job: HeldJob): Promise<void> {
    return this.move(job, job.lane === 'main' ? 'main' : 'suspect');
  }

  async move(job: HeldJob, lane: Lane, due?: number): Promise<void> {
    const body = encode(job.envelope, this.#runtime.transport.limits.bytes);
    if (body === undefined) return this.buryRaw(job);
    const moved = await this.#send(job, { link: this.#runtime.transport.link(job.queue, lane), body, due });
    if (moved === 'lost') this.#runtime.reporter.emit('leaseLost', refOf(job));
  }

  /** Leaves the job for a newer worker, until the grace period is over. */
  defer(job: HeldJob, reason: Reason, why: string): Promise<void> {
    const now = this.#runtime.clock.now();
    const deferredAt = job.envelope.deferredAt ?? iso(now);
    const waited = now - Date.parse(deferredAt);
    if (waited >= this.#deployGrace) return this.bury(job, reason, why);

    this.#runtime.reporter.emit('deferred', { ...refOf(job), reason, why });
    const delay = Math.min(Math.max(waited / 4, DEFER_DELAY.min), DEFER_DELAY.max, this.#deployGrace - waited);
    return this.move({ ...job, envelope: { ...job.envelope, deferredAt } }, 'main', now + delay);
  }

  /** Without `why`, the last attempt is the cause. */
  bury(job: HeldJob, reason: Reason, why?: string): Promise<void> {
    return this.rebury(job, deathOf(job.envelope, reason, why, this.#runtime.clock.now()));
  }

  async rebury(job: HeldJob, { pending: _, ...death }: Death): Promise<void> {
    const { bytes } = this.#runtime.transport.limits;
    const at = iso(this.#runtime.clock.now());
    const letter = encode({ ...job.envelope, death: { ...death, at } }, bytes);
    if (letter === undefined) return this.buryRaw(job);
    const waiting = () => encode({ ...job.envelope, death: { ...death, pending: true } }, bytes) ?? job.body;
    await this.#toDeadQueue(job, letter, waiting, {
      ...refOf(job),
      reason: death.reason,
      group: death.group,
      why: death.why,
    });
  }

  /** For a message that cannot be read, or has no room for a record: it goes to the dead queue unchanged. */
  buryRaw(held: Held, undecodable?: Undecodable): Promise<void> {
    const facts = rawLetterFacts(held.body, undecodable ?? (held as HeldJob).envelope);
    return this.#toDeadQueue(held, held.body, () => held.body, { ...facts, queue: held.queue });
  }

  #reschedule(job: HeldJob, envelope: Envelope, due: number): Promise<void> {
    return this.move({ ...job, envelope: { ...envelope, due: iso(due) } }, 'main', due);
  }

  async #toDeadQueue(
    held: Held,
    body: Held['body'],
    waiting: () => Held['body'],
    event: JobRef & Omit<Death, 'at'>,
  ): Promise<void> {
    const { transport, clock, reporter } = this.#runtime;
    // Holding letters while the dead queue is away would fill the worker, and stop the jobs that can run.
    const fallback = () => ({ link: transport.link(held.queue), body: waiting(), due: clock.now() + REBURY_DELAY });
    const moved = await this.#send(held, { link: transport.link(held.queue, 'dead'), body }, fallback);
    if (moved === 'lost') reporter.emit('leaseLost', { id: event.id, job: event.job, queue: event.queue });
    if (moved !== 'done') return;
    reporter.emit('deadLetter', event);
    this.#onBuried(held.queue);
  }

  #send(held: Held, destination: Destination, fallback?: () => Destination): Promise<Moved> {
    held.done();
    return this.#mover.move(held.lease, destination, fallback);
  }
}
