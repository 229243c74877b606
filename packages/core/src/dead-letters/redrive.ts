import { setMaxListeners } from 'node:events';
import { pause } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { recordsOf } from '../client/tracking.ts';
import { encode } from '../envelope/encode.ts';
import { type Probe, revive } from '../envelope/envelope.ts';
import { abortSignal, callable, check, count, flag, SECOND } from '../options.ts';
import { traceRedrive } from '../telemetry/tracing.ts';
import { ATTRIBUTION, type Attribution, type AuditProgress } from './audit.ts';
import { Canary, type CanaryGroup } from './canary.ts';
import type { StoredLetter } from './letter.ts';
import type { Scan } from './scan.ts';
import { settleLetters } from './settle.ts';

export interface RedriveOptions extends Attribution {
  /** Send one letter of each group first, send more only as they succeed, and halt a group that fails again. */
  canary?: boolean;
  /** The most letters to send each second. */
  rate?: number;
  /** The most letters to send. */
  limit?: number;
  /** Only count. */
  dryRun?: boolean;
  /** Halts the redrive. Running it again finishes it. */
  signal?: AbortSignal;
  onProgress?(soFar: RedriveProgress): void;
}

export interface RedriveProgress {
  redriven: number;
  /** Letters that were kept, because their key has since been replaced or cancelled. */
  superseded: number;
  /** Whether the canary or the signal left matching letters untouched. */
  halted: boolean;
  /** With a canary, how each group fared. */
  groups?: CanaryGroup[];
}

export const REDRIVE_OPTIONS = {
  ...ATTRIBUTION,
  canary: flag,
  rate: check<number>('a number of letters a second, above 0', (value) => typeof value === 'number' && value > 0),
  limit: count,
  dryRun: flag,
  signal: abortSignal,
  onProgress: callable<(soFar: RedriveProgress) => void>(),
};

const PROGRESS_INTERVAL = 100;

/** Sends letters again. Each is deleted only after its job is confirmed, so an interruption loses none. */
export class Redrive {
  readonly #runtime: Runtime;
  readonly #options: RedriveOptions;
  readonly #audit: AuditProgress;
  readonly #canary: Canary | undefined;
  /** Sent, or about to be. */
  #taken = 0;
  #superseded = 0;
  #nextTurn = 0;
  #reportedAt = 0;

  constructor(runtime: Runtime, options: RedriveOptions, audit: AuditProgress) {
    this.#runtime = runtime;
    this.#options = options;
    this.#audit = audit;
    if (options.signal) setMaxListeners(0, options.signal);
    if (options.canary && !options.dryRun) this.#canary = new Canary(runtime, () => this.#report(), options.signal);
  }

  /** `change` edits each letter on its way. */
  async run(scan: Scan, change = (letter: StoredLetter) => letter): Promise<RedriveProgress> {
    const onlyGroupHasHalted = () => scan.query.group !== undefined && this.#progress().halted;
    try {
      await settleLetters(
        scan,
        (letter) => this.#redrive(change(letter)),
        () => this.#isOver() || onlyGroupHasHalted(),
      );
    } finally {
      await this.#canary?.finish();
    }
    const result = this.#progress();
    this.#audit.halted = result.halted;
    this.#audit.detail = result.groups?.find(({ halted }) => halted)?.halted;
    return result;
  }

  /** Whether to delete the letter. */
  async #redrive(letter: StoredLetter): Promise<boolean> {
    if (this.#isOver()) return false;
    const { key, bid } = (letter.envelope && recordsOf(this.#runtime, letter.envelope)) ?? {};
    if (bid && (await key?.isSuperseded(bid))) {
      this.#superseded++;
      return false;
    }
    const sent = await (this.#canary?.pass(letter, (probe) => this.#send(letter, probe)) ?? this.#send(letter));
    return sent === true && !this.#options.dryRun;
  }

  async #send({ letter, envelope, body }: StoredLetter, probe?: Probe): Promise<boolean> {
    const { transport } = this.#runtime;
    const { rate, dryRun, signal } = this.#options;
    if (this.#isOver()) return false;
    this.#taken++;
    if (rate && !dryRun) {
      const turn = Math.max(this.#nextTurn, performance.now());
      this.#nextTurn = turn + SECOND / rate;
      await pause(turn - performance.now(), signal);
      if (signal?.aborted) return false;
    }
    if (!dryRun) {
      const revived =
        envelope &&
        encode({ ...revive(envelope), probe, meta: traceRedrive(letter, envelope.meta) }, transport.limits.bytes);
      await transport.link(letter.queue).send(revived ?? body);
      await (envelope && recordsOf(this.#runtime, envelope))?.status?.write({
        state: 'waiting',
        redrives: letter.redrives + 1,
      });
    }
    this.#audit.count++;
    this.#report();
    return true;
  }

  #isOver(): boolean {
    const { limit = Infinity, signal } = this.#options;
    return this.#taken >= limit || signal?.aborted === true;
  }

  #progress(): RedriveProgress {
    const groups = this.#canary?.groups;
    const halted = this.#options.signal?.aborted === true || (groups?.some((group) => group.halted) ?? false);
    return { redriven: this.#audit.count, superseded: this.#superseded, halted, ...(groups && { groups }) };
  }

  #report(): void {
    const { onProgress } = this.#options;
    if (!onProgress || performance.now() - this.#reportedAt < PROGRESS_INTERVAL) return;
    this.#reportedAt = performance.now();
    this.#runtime.reporter.guard('onProgress', () => onProgress(this.#progress()));
  }
}
