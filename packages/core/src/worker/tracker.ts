import { endsWithin, pause } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { isTracked, Ledger, retentionField } from '../client/tracking.ts';
import { encodeValue } from '../envelope/encode.ts';
import { type Death, type Envelope, iso } from '../envelope/envelope.ts';
import { type JobPolicy, keyOf } from '../job/job.ts';
import type { Bid } from '../keys/key-record.ts';
import type { Key, Sighting } from '../keys/keys.ts';
import { DAY } from '../options.ts';
import type { Outages } from '../reporting/outages.ts';
import { noStatus } from '../results/errors.ts';
import type { StatusRecord, StatusWriter } from '../results/status-record.ts';
import type { Ending } from './attempt.ts';

const MAX_PROGRESS_BYTES = 4096;
const PROGRESS_INTERVAL = 250;
/** How long a dead letter keeps its key, unless it is redriven or discarded. */
const LETTER_HORIZON = 365 * DAY;
const STORE_FAILURE = 'Keys and results cannot be kept';

/** Keeps the store in step with one delivery of a job that has a key or an output. */
export class Tracker {
  /** What the envelope must carry from now on, for a job that came without it. */
  readonly fields: Partial<Envelope> = {};
  readonly #runtime: Runtime;
  readonly #outages: Outages;
  readonly #envelope: Envelope;
  readonly #policy: JobPolicy | undefined;
  #ledger: Ledger | undefined;
  #status: StatusWriter | undefined;
  #claim: { key: Key; bid: Bid; seen?: Sighting } | undefined;
  #progress: { json: string | undefined } | undefined;
  #showing: Promise<void> | undefined;
  #ended = false;

  /** Undefined for a job that keeps nothing in the store. */
  static for(
    runtime: Runtime,
    outages: Outages,
    envelope: Envelope,
    policy: JobPolicy | undefined,
  ): Tracker | undefined {
    const needed = envelope.key !== undefined || envelope.tracked || (policy && isTracked(policy));
    return needed ? new Tracker(runtime, outages, envelope, policy) : undefined;
  }

  private constructor(runtime: Runtime, outages: Outages, envelope: Envelope, policy: JobPolicy | undefined) {
    this.#runtime = runtime;
    this.#outages = outages;
    this.#envelope = envelope;
    this.#policy = policy;
    // A worker with no store, and so an older definition of the job, leaves it for a newer one.
    if (!runtime.store) return;
    const { id, job, key, generation, tracked, retention = policy?.retention } = envelope;
    this.#ledger = new Ledger(runtime, job, retention);
    this.#status = tracked || policy?.output ? this.#ledger.status(id) : undefined;
    if (key !== undefined && generation !== undefined)
      this.#claim = { key: this.#ledger.key(key), bid: { id, generation } };
    Object.assign(this.fields, {
      tracked: this.#status && true,
      retention: retentionField(retention),
    });
  }

  get key(): string | undefined {
    return this.fields.key ?? this.#envelope.key;
  }

  /** Resolves to an ending if the job must not run. Throws only what the job's `key` function does. */
  async admit(parsed: unknown): Promise<Ending | undefined> {
    if (!this.#ledger) return { type: 'invalid', why: 'It has a key or an output, and this worker has no store' };
    const key = this.#envelope.key ?? (this.#policy && keyOf(this.#policy, parsed));
    const answer = await this.#outages.watch(STORE_FAILURE, async () => ({ refusal: await this.#ask(key) }));
    return answer ? answer.refusal : { type: 'postponed' };
  }

  progress(value: unknown): void {
    const { job } = this.#envelope;
    if (!this.#status) throw noStatus(job);
    this.#progress = { json: encodeValue(job, 'progress', value, MAX_PROGRESS_BYTES) };
    this.#showing ??= this.#showProgress();
  }

  /** Before the ack. The result goes first: a redelivery that finds it knows not to run again. */
  async succeeded(json: string | undefined): Promise<void> {
    await this.#write({ state: 'succeeded', result: json === undefined ? json : JSON.parse(json) });
    await this.#claim?.key.markDone(this.#claim.bid, this.#claim.seen);
  }

  /** Never rejects, and soon resolves: the retry matters more than its record. */
  async retrying(attempt: number, why: string, due: number): Promise<void> {
    const dueIn = due - this.#runtime.clock.now();
    const record = () =>
      Promise.all([
        this.#write({ state: 'retrying', attempt, why, retryAt: iso(due) }, dueIn),
        this.#claim?.key.expect(due, this.#claim.seen),
      ]);
    await endsWithin(this.#outages.watch(STORE_FAILURE, record), 1000);
  }

  /** After the letter is stored and before the ack, so that a waiter who is told of it can find it. */
  async died({ reason, why }: Pick<Death, 'reason' | 'why'>, history: Envelope['history'] = []): Promise<void> {
    await this.#claim?.key.expect(this.#runtime.clock.now() + LETTER_HORIZON);
    await this.#write({ state: 'dead', reason, why, history });
  }

  /** The attempt is over, so any further progress is stale. */
  end(): void {
    this.#ended = true;
  }

  async #ask(name: string | undefined): Promise<Ending | undefined> {
    const { id, generation, attempts = 0 } = this.#envelope;
    if (name !== undefined) {
      const key = (this.#ledger as Ledger).key(name);
      const { bid, seen, skip } = await key.admit(id, generation);
      if (skip && skip !== 'done') await this.#write({ state: 'skipped', reason: skip });
      if (skip) return { type: 'skipped', reason: skip };
      this.#claim = { key, bid, seen };
      Object.assign(this.fields, { key: name, generation: bid.generation });
    }
    const status = await this.#write({ state: 'running', attempt: attempts + 1 });
    if (status?.state !== 'succeeded') return undefined;
    await this.#claim?.key.markDone(this.#claim.bid, this.#claim.seen);
    return { type: 'skipped', reason: 'done' };
  }

  async #showProgress(): Promise<void> {
    const attempt = (this.#envelope.attempts ?? 0) + 1;
    while (this.#progress && !this.#ended) {
      const { json } = this.#progress;
      this.#progress = undefined;
      await this.#outages.watch(STORE_FAILURE, async () =>
        this.#write({ state: 'running', attempt, progress: json && JSON.parse(json) }),
      );
      await pause(PROGRESS_INTERVAL);
    }
    this.#showing = undefined;
  }

  #write(status: StatusRecord, dueIn?: number): Promise<StatusRecord | undefined> | undefined {
    return this.#status?.write({ ...status, redrives: this.#envelope.redrives }, dueIn);
  }
}
