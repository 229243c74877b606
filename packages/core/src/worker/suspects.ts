import { pause } from '../async/time.ts';
import { receiveFailure } from './feed.ts';
import type { HeldJob } from './held-job.ts';
import type { Crew, Intake, QueueWorker } from './queue-worker.ts';
import { alone } from './solitude.ts';

/** How long to wait for a job that this worker has just put in the solo lane. */
const SOLO_WAIT = 2000;

/**
 * Finds the job that crashes workers, without blaming those that were beside it. A broker counts deliveries, not
 * runs, so only a delivery made to a drained process proves anything: that is what the solo lane is for.
 */
export class Suspects {
  readonly #crew: Crew;
  readonly #signal: AbortSignal;

  constructor(crew: Crew, signal: AbortSignal) {
    this.#crew = crew;
    this.#signal = signal;
  }

  /** Runs the queue's suspects one at a time, beside normal traffic, until the worker stops. */
  async patrol(workers: QueueWorker[]): Promise<void> {
    const { pollInterval } = this.#crew.settings;
    let soloCheckedAt = -Infinity;
    while (!this.#signal.aborted) {
      // Rarely, so as not to take a job from the worker that has just drained for it.
      if (performance.now() - soloCheckedAt >= pollInterval) {
        await Promise.all(workers.map((worker) => this.#takeOne(worker, 'solo')));
        soloCheckedAt = performance.now();
      }
      let found = false;
      for (const worker of workers) found = (await this.#takeOne(worker, 'suspect')) || found;
      if (!found) await pause(pollInterval, this.#signal);
    }
  }

  /** Resolves, to whether there was a delivery, when the worker has finished with it. */
  async #takeOne(worker: QueueWorker, lane: 'suspect' | 'solo', drained = false): Promise<boolean> {
    const { runtime, settings, outages } = this.#crew;
    const signal = this.#signal;
    if (signal.aborted) return false;
    const link = runtime.transport.link(worker.queue, lane);
    const deliveries = await outages.watch(receiveFailure(link), async () => {
      if (!link.ready) await link.prepare();
      return link.receive({ max: 1, lease: settings.lease, wait: drained ? SOLO_WAIT : 0, signal });
    });
    if (!deliveries?.[0]) return false;

    const { promise: finished, resolve: done } = Promise.withResolvers<void>();
    let isolating: Promise<void> | undefined;
    const isolate: Intake['isolate'] = (job) => {
      isolating = this.#runAlone(worker, job);
      return isolating;
    };
    worker.accept(deliveries[0], { lane, link, done, isolate, alone: drained });
    await Promise.all([finished, isolating]);
    return true;
  }

  #runAlone(worker: QueueWorker, job: HeldJob): Promise<void> {
    const { settler, mover } = this.#crew;
    return alone(this.#signal, async () => {
      if (this.#signal.aborted) return settler.giveBack(job);
      await settler.move(job, 'solo');
      await this.#takeOne(worker, 'solo', true);
      // Until its ack is in, a crash caused by another job would still condemn this one.
      await mover.flushed();
    });
  }
}
