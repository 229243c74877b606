import { randomUUID } from 'node:crypto';
import { CALL_DEADLINE, pause, Wakeup } from '../async/time.ts';
import { encodeNew, encodeValue, RESERVED_BYTES } from '../envelope/encode.ts';
import { type Envelope, iso } from '../envelope/envelope.ts';
import { ConfigError, EnqueueError, RefusedError } from '../errors.ts';
import { definedJob, type JobPolicy, jobKey } from '../job/job.ts';
import type { Bid } from '../keys/key-record.ts';
import { readOptions } from '../options.ts';
import { linkTo, type Transaction, transaction } from '../transactions/transaction.ts';
import { type Draft, draftJob, type EnqueueOptions } from './draft.ts';
import { runThrough } from './middleware.ts';
import type { Runtime } from './runtime.ts';
import { isTracked, Ledger, retentionField } from './tracking.ts';

export interface Enqueued {
  /** For a duplicate, the id of the job that has the key. */
  id: string;
  /** A job with this key was already there, so nothing new will run. */
  duplicate: boolean;
}

const MAX_META_BYTES = 4096;

/** Sends jobs. */
export class Producer {
  readonly #runtime: Runtime;
  readonly #idle = new Wakeup();
  #pending = 0;
  #bytesTaken = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The size of all inputs so far. */
  get bytesTaken(): number {
    return this.#bytesTaken;
  }

  /** Resolves when no enqueue is under way. */
  flushed(): Promise<void> {
    return this.#idle.until(() => this.#pending === 0);
  }

  /** Makes `flushed` wait for the work. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.#pending++;
    try {
      return await work();
    } finally {
      if (--this.#pending === 0) this.#idle.ring();
    }
  }

  enqueue(job: JobPolicy, input: unknown, options?: EnqueueOptions): Promise<Enqueued> {
    return this.during(() => {
      const draft = this.draft(job, input, options);
      return draft instanceof Promise ? draft.then((it) => this.submit(it)) : this.submit(draft);
    });
  }

  draft(job: JobPolicy, input: unknown, options?: EnqueueOptions, route?: string): Draft | Promise<Draft> {
    return draftJob(job, input, options, this.#runtime.transport.limits.bytes - RESERVED_BYTES, route);
  }

  submit(draft: Draft): Promise<Enqueued> {
    const { layers, reporter } = this.#runtime;
    this.#bytesTaken += draft.json?.length ?? 0;
    if (layers.enqueue.length === 0) return this.#store(draft);

    const { job, id, input } = draft;
    const info = { id, job: job.name, queue: job.queue, input, meta: {} };
    const store = async () => {
      const meta = encodeValue(job.name, 'meta', info.meta, MAX_META_BYTES);
      return this.#store(draft, meta === '{}' ? undefined : JSON.parse(meta as string));
    };
    return runThrough(layers.enqueue, info, store, (error) => reporter.callbackFailed('An enqueue middleware', error));
  }

  /** Whether there was a job to cancel. One that is already running is not stopped. */
  async cancel(job: JobPolicy, key: string | number, options?: { tx?: Transaction }): Promise<boolean> {
    if (!definedJob(job, 'cancel(): the job').key) throw new ConfigError(`cancel(): job "${job.name}" has no key.`);
    const { tx } = readOptions('cancel()', options, { tx: transaction });
    const ledger = this.#ledger(job, tx);
    const cancelled = await ledger.key(jobKey(key, 'cancel(): the key')).cancel();
    if (cancelled && job.output) {
      await ledger.status(cancelled).write({ state: 'skipped', reason: 'cancelled' }).catch(this.#tolerate(tx));
    }
    return cancelled !== undefined;
  }

  async #store(draft: Draft, meta?: Envelope['meta']): Promise<Enqueued> {
    const { transport, clock } = this.#runtime;
    const { job, id, json, key, route, since } = draft;
    const { delay, at, expiresIn, tx } = draft.options;
    const ledger = isTracked(job) ? this.#ledger(job, tx) : undefined;
    const inTransaction = tx && linkTo(this.#runtime, tx);
    const link = transport.link(job.queue);
    let sending = false;
    try {
      // A transaction may hold the only connection, so nothing is awaited outside it.
      if (!link.ready && !tx) await link.prepare(since);
      transport.noteQueue(job.queue);
      const due = delay ? clock.latest() + delay : at?.getTime();
      const fields: Omit<Envelope, 'input'> = { id, job: job.name, enqueuedAt: iso(clock.now()), route, meta };
      if (due !== undefined) fields.due = iso(due);
      if (expiresIn) fields.expires = iso(Math.max(due ?? 0, clock.latest()) + expiresIn);
      if (ledger) Object.assign(fields, trackingFields(job, key));

      const send = (bid?: Bid) => {
        sending = true;
        if (bid) Object.assign(fields, bid);
        const body = encodeNew(fields, json);
        return inTransaction ? inTransaction.send({ queue: job.queue, body, due }, since) : link.send(body, due, since);
      };
      if (ledger) return await this.#storeTracked(draft, ledger, due, send);
      await send();
      return { id, duplicate: false };
    } catch (error) {
      const certain = sending || error instanceof ConfigError;
      throw new EnqueueError(job.name, id, certain ? (error as Error) : new RefusedError((error as Error).message));
    }
  }

  async #storeTracked(
    draft: Draft,
    ledger: Ledger,
    due: number | undefined,
    send: (bid?: Bid) => Promise<void>,
  ): Promise<Enqueued> {
    const { job, id, key, since } = draft;
    const { replace = false, tx } = draft.options;
    const tolerate = this.#tolerate(tx);
    let rounds = 0;
    const retry = async () => {
      if (performance.now() - since > CALL_DEADLINE - 1000)
        throw new RefusedError('Its key is being replaced by too many at once');
      await pause(Math.random() * Math.min(2 ** ++rounds, 200));
      return randomUUID();
    };

    const { replaced, ...enqueued } =
      key === undefined
        ? await send().then(() => ({ id, duplicate: false, replaced: undefined }))
        : await ledger.key(key).submit({ id, due, replace, send, since, retry, onClaimFailure: tolerate });
    if (job.output && !enqueued.duplicate) {
      await Promise.all([
        ledger.status(enqueued.id).write({ state: 'waiting' }, (due ?? 0) - this.#runtime.clock.now(), since),
        replaced && ledger.status(replaced).write({ state: 'skipped', reason: 'replaced' }, 0, since),
      ]).catch(tolerate);
    }
    return enqueued;
  }

  #ledger(job: JobPolicy, tx: Transaction | undefined): Ledger {
    return new Ledger(this.#runtime, job.name, job.retention, tx && linkTo(this.#runtime, tx).records);
  }

  /** The job is safe by now, and its worker repairs the record. In a transaction, though, any failure spoils it all. */
  #tolerate(tx: Transaction | undefined): (error: unknown) => void {
    return (error) => {
      if (tx) throw error;
      this.#runtime.reporter.problem('The store missed a change, which the worker will make instead', error);
    };
  }
}

function trackingFields(job: JobPolicy, key: string | undefined): Partial<Envelope> {
  return {
    key,
    tracked: job.output && true,
    retention: retentionField(job.retention),
  };
}
