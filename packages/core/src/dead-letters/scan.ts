import { pause } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { cannotListQueues } from '../client/stats.ts';
import type { LetterQuery } from '../ports/store.ts';
import { browse } from './dead-queue.ts';
import { matcher } from './filter.ts';
import { collectLetters, pageIndex } from './letter-index.ts';
import type { LetterBatch, OnGap } from './source.ts';

/** How long to let a worker finish moving letters into the index. */
const COLLECTOR_PATIENCE = { rounds: 20, pause: 100 };

export interface MaybeIncomplete {
  /** Why letters may have been missed; undefined when none were. It is logged too. */
  incomplete?: string;
}

/** One operation's view of the letters that match a query, wherever they are kept. */
export class Scan {
  readonly query: LetterQuery;
  /** Why letters may have been missed. */
  incomplete: string | undefined;
  readonly #runtime: Runtime;
  #queuesToBrowse: string[] = [];

  readonly noteGap: OnGap = (why) => {
    this.incomplete ??= why;
  };

  private constructor(runtime: Runtime, query: LetterQuery) {
    this.#runtime = runtime;
    this.query = query;
  }

  /** With `cutOff`, letters that died later are left out. It is read once the broker's clock is known. */
  static async begin(runtime: Runtime, query: LetterQuery, cutOff?: () => number): Promise<Scan> {
    const scan = new Scan(runtime, { ...query });
    const queues = await scan.#findQueues();
    if (cutOff) scan.query.until = Math.min(query.until ?? Infinity, cutOff());
    if (runtime.indexesLetters) await Promise.all(queues.map((queue) => scan.#collect(queue)));
    else scan.#queuesToBrowse = queues;
    return scan;
  }

  /** The index is read even by a client that does not fill it, because another may. */
  indexed(pageSize?: number, query = this.query, after?: string): AsyncGenerator<LetterBatch> {
    return this.#matching(pageIndex(this.#runtime, query, pageSize, after), query);
  }

  async *browsed(): AsyncGenerator<LetterBatch> {
    for (const queue of this.#queuesToBrowse)
      yield* this.#matching(browse(this.#runtime, queue, { onGap: this.noteGap, patient: true }), this.query);
  }

  async *all(): AsyncGenerator<LetterBatch> {
    yield* this.indexed();
    yield* this.browsed();
  }

  /** Ends the scan, and says so if it may have missed letters. */
  finish(): void {
    if (this.incomplete)
      this.#runtime.reporter.emit('warning', { message: `Some dead letters may be missing. ${this.incomplete}` });
  }

  /** Adds to a result why it may be incomplete. */
  qualify<T extends object>(result: T): T & MaybeIncomplete {
    return this.incomplete ? Object.assign(result, { incomplete: this.incomplete }) : result;
  }

  async *#matching(batches: AsyncIterable<LetterBatch>, query: LetterQuery): AsyncGenerator<LetterBatch> {
    const matches = matcher(query);
    for await (const { letters, ...rest } of batches) {
      yield { letters: letters.filter(({ letter }) => matches(letter)), ...rest };
    }
  }

  /** The dead queues that exist and may hold matching letters. */
  async #findQueues(): Promise<string[]> {
    const { transport } = this.#runtime;
    const { queue, job } = this.query;
    const { names, listed } = queue ? { names: [queue], listed: true } : await transport.queues();
    const guessed = !listed && job !== undefined && !names.includes(job);
    const candidates = guessed ? [...names, job] : names;
    if (!listed && candidates.length === 0) throw cannotListQueues(transport);

    const depths = await Promise.all(candidates.map((name) => transport.link(name, 'dead').depth()));
    const found = candidates.filter((_, index) => depths[index]);
    if (found[0]) await transport.syncClock(transport.link(found[0], 'dead').address);
    if (guessed && found.length === 0)
      this.noteGap(`There is no queue named ${job}. If the job has another, filter by queue`);
    return found;
  }

  async #collect(queue: string): Promise<void> {
    const { transport } = this.#runtime;
    const link = transport.link(queue, 'dead');
    await collectLetters(this.#runtime, queue);
    for (let round = 0; (await link.depth())?.active; round++) {
      if (round === COLLECTOR_PATIENCE.rounds)
        return this.noteGap(`Some letters of ${queue} are still on their way to the index`);
      await pause(COLLECTOR_PATIENCE.pause);
    }
  }
}
