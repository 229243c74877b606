import type { Runtime } from '../client/runtime.ts';
import { deathOf, rawLetterFacts } from '../dead-letters/letter.ts';
import { liveProbe, sendReceipt } from '../dead-letters/receipts.ts';
import type { Undecodable } from '../envelope/decode.ts';
import { encode } from '../envelope/encode.ts';
import { type Attempt, type Death, isNewer, iso, type Reason } from '../envelope/envelope.ts';
import { copyOf, summarize } from '../failure/describe.ts';
import type { JobPolicy } from '../job/job.ts';
import type { SkipReason } from '../keys/keys.ts';
import { SECOND } from '../options.ts';
import type { Body } from '../ports/broker.ts';
import type { Events, JobRef } from '../reporting/events.ts';
import type { Lane } from '../transport/addresses.ts';
import type { Ending } from './attempt.ts';
import { afterAttempt, changed, type Held, type HeldJob, refOf } from './held-job.ts';
import type { Moved, Mover } from './mover.ts';
import { WORKER_NAME } from './settings.ts';
import { type FailedEnding, judge } from './verdict.ts';

/** How long a job waits on its own queue when the store or the dead queue has failed it. */
const POSTPONE_DELAY = 3 * SECOND;
const DEFER_DELAY = { min: SECOND, max: 30 * SECOND };

/** Carries out each decision about a job, and reports it. */
export class Settler {
  readonly #runtime: Runtime;
  readonly #mover: Mover;
  readonly #deployGrace: number;
  readonly #onBuried: () => void;
  /** How many deliveries were skipped because of their key or an earlier success. */
  skipped = 0;

  constructor(runtime: Runtime, mover: Mover, deployGrace: number, onBuried: () => void) {
    this.#runtime = runtime;
    this.#mover = mover;
    this.#deployGrace = deployGrace;
    this.#onBuried = onBuried;
  }

  conclude(job: HeldJob, policy: JobPolicy, ending: Ending, durationMs: number): Promise<void> {
    const { clock } = this.#runtime;
    job.tracker?.end();
    switch (ending.type) {
      case 'succeeded':
        return this.#succeed(job, ending.result, durationMs);
      case 'skipped':
        return this.#skip(job, ending.reason);
      case 'interrupted':
        return this.giveBack(changed(afterAttempt(job), { expires: undefined }));
      case 'postponed':
        return this.move(afterAttempt(job), 'main', clock.now() + POSTPONE_DELAY);
      case 'invalid':
        return this.defer(afterAttempt(job), 'invalid', ending.why);
      default:
        return this.#fail(afterAttempt(job), policy, ending, durationMs);
    }
  }

  /** Returns a job at no charge. It goes back as a copy, since a release would count as a lost delivery. */
  giveBack(job: HeldJob): Promise<void> {
    return this.move(job, job.lane === 'main' ? 'main' : 'suspect');
  }

  /** `before` runs first, and must not reject. */
  async move(job: HeldJob, lane: Lane, due?: number, before?: () => Promise<void>): Promise<void> {
    const { transport } = this.#runtime;
    const body = encode(job.envelope, transport.limits.bytes);
    if (body === undefined) return this.buryRaw(job);
    job.done();
    const moved = await this.#mover.move(job.lease, { link: transport.link(job.queue, lane), body, due }, { before });
    if (moved === 'lost') this.#lost(refOf(job));
  }

  /** Leaves the job for a newer worker, until the grace period is over. */
  defer(job: HeldJob, reason: Reason, why: string): Promise<void> {
    const now = this.#runtime.clock.now();
    const deferredAt = job.envelope.deferredAt ?? iso(now);
    const waited = now - Date.parse(deferredAt);
    if (waited >= this.#deployGrace || liveProbe(job.envelope, now)) return this.bury(job, reason, why);

    this.#runtime.reporter.emit('deferred', { ...refOf(job), reason, why });
    const delay = Math.min(Math.max(waited / 4, DEFER_DELAY.min), DEFER_DELAY.max, this.#deployGrace - waited);
    return this.move(changed(job, { deferredAt }), 'main', now + delay);
  }

  /** Without `why`, the last attempt is the cause. */
  bury(job: HeldJob, reason: Reason, why?: string): Promise<void> {
    return this.rebury(job, deathOf(job.envelope, reason, why, this.#runtime.clock.now()));
  }

  async rebury(job: HeldJob, { reason, why, group }: Death): Promise<void> {
    const { bytes } = this.#runtime.transport.limits;
    const { owner, runbook, reviewWithin } = job.policy ?? {};
    const death = { reason, why, group, at: iso(this.#runtime.clock.now()), owner, runbook, reviewWithin };
    const envelope = { ...job.envelope, ...job.tracker?.fields };
    const letter = encode({ ...envelope, death, probe: undefined }, bytes);
    if (letter === undefined) return this.buryRaw(job);
    const waiting = () => encode({ ...envelope, death: { ...death, pending: true } }, bytes) ?? job.body;
    await this.#toDeadQueue(job, letter, waiting, { ...refOf(job), reason, why, group });
  }

  /** For a message that cannot be read, or has no room for a record: it goes to the dead queue unchanged. */
  buryRaw(held: Held, undecodable?: Undecodable): Promise<void> {
    const facts = rawLetterFacts(held.body, undecodable ?? (held as HeldJob).envelope);
    return this.#toDeadQueue(held, held.body, () => held.body, { ...facts, queue: held.queue });
  }

  #succeed(job: HeldJob, result: string | undefined, durationMs: number): Promise<void> {
    const { tracker, envelope, queue } = job;
    const event = { id: envelope.id, job: envelope.job, queue, attempt: (envelope.attempts ?? 0) + 1, durationMs };
    const acking = this.#ack(job, tracker && (() => tracker.succeeded(result)));
    return this.#report(acking, 'acknowledged', event);
  }

  #skip(job: HeldJob, reason: SkipReason): Promise<void> {
    return this.#report(this.#ack(job), 'skipped', { ...refOf(job), reason });
  }

  #ack(job: HeldJob, before?: () => Promise<void>): Promise<Moved> {
    job.done();
    return this.#mover.ack(job.lease, this.#withReceipt(job, before));
  }

  /** It is given no job, so that thousands that wait for their acks do not keep their inputs in memory. */
  #report<Name extends 'acknowledged' | 'skipped'>(acking: Promise<Moved>, name: Name, event: Events[Name]) {
    const { reporter } = this.#runtime;
    return acking.then((moved) => {
      if (moved === 'lost') return this.#lost(event);
      if (name === 'skipped') this.skipped++;
      reporter.emit(name, event);
    });
  }

  #lost({ id, job, queue }: JobRef): void {
    this.#runtime.reporter.emit('leaseLost', { id, job, queue });
  }

  /** Adds to `step` the receipt that a canary redrive is waiting for, if it is. */
  #withReceipt({ envelope }: HeldJob, step: (() => Promise<void>) | undefined, failure?: string) {
    const probe = envelope.probe && liveProbe(envelope, this.#runtime.clock.now());
    if (!probe) return step;
    return async () => {
      await step?.();
      await sendReceipt(this.#runtime, { canary: probe.canary, n: probe.n, until: probe.until, failure });
    };
  }

  #fail(job: HeldJob, policy: JobPolicy, ending: FailedEnding, durationMs: number): Promise<void> {
    const { clock, reporter } = this.#runtime;
    const attempt = (job.envelope.attempts ?? 0) + 1;
    const now = clock.now();
    const onBackoffError = (error: unknown) =>
      reporter.callbackFailed(`The backoff function of "${policy.name}"`, error);
    const verdict = judge(liveProbe(job.envelope, now) ? { ...policy, attempts: 1 } : policy, ending, {
      attempt,
      now,
      onBackoffError,
    });

    const { kind, error } = verdict;
    const record: Attempt = { attempt, kind, startedAt: iso(now - durationMs), durationMs, worker: WORKER_NAME, error };
    const history = [...(job.envelope.history ?? []), record];
    // An attempt that ended, however badly, did not crash the worker: the job is no longer a suspect.
    const failed = changed(job, {
      attempts: attempt,
      history,
      losses: undefined,
      deferredAt: undefined,
      expires: undefined,
    });
    // A decoder's message may quote the body, so it stays in the history and out of the log.
    if (ending.type === 'undecodable')
      return this.bury(failed, 'undecodable', `The job's decode() threw ${error.name}`);

    const retryInMs = verdict.outcome === 'retry' ? verdict.delay : undefined;
    reporter.emit('attemptFailed', {
      ...refOf(job),
      ...record,
      error: copyOf(error),
      attempts: policy.attempts,
      retryInMs,
    });
    if (verdict.outcome === 'dead_letter') return this.bury(failed, verdict.reason);
    const due = clock.latest() + verdict.delay;
    const { tracker } = job;
    return this.move(
      changed(failed, { due: iso(due) }),
      'main',
      due,
      tracker && (() => tracker.retrying(attempt, summarize(error), due)),
    );
  }

  async #toDeadQueue(
    held: Held | HeldJob,
    body: Body,
    waiting: () => Body,
    event: JobRef & Omit<Death, 'at'>,
  ): Promise<void> {
    const { transport, clock, reporter } = this.#runtime;
    // Holding letters while the dead queue is away would fill the worker, and stop the jobs that can run.
    const fallback = () => ({ link: transport.link(held.queue), body: waiting(), due: clock.now() + POSTPONE_DELAY });
    const { tracker, envelope } = held as HeldJob;
    const record = tracker && (() => tracker.died(event, isNewer(envelope) ? [] : envelope.history));
    const between = envelope && this.#withReceipt(held as HeldJob, record, event.why);
    held.done();
    const moved = await this.#mover.move(
      held.lease,
      { link: transport.link(held.queue, 'dead'), body },
      { fallback, between },
    );
    if (moved === 'lost') this.#lost(event);
    if (moved !== 'done') return;
    reporter.emit('deadLetter', event);
    this.#onBuried();
  }
}
