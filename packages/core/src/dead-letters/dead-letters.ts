import { Mutex } from '../async/mutex.ts';
import type { Runtime } from '../client/runtime.ts';
import { recordsOf } from '../client/tracking.ts';
import { ConfigError } from '../errors.ts';
import { abortSignal, callable, count, readOptions, text } from '../options.ts';
import type { LetterQuery } from '../ports/store.ts';
import { ATTRIBUTION, type Attribution, type AuditEntry, audited, describeQuery, readAudit } from './audit.ts';
import { withInput } from './edit.ts';
import { type LetterFilter, readFilter, readStrictFilter } from './filter.ts';
import { first, groupLetters, type LetterGroup, type Trend, trendOf } from './groups.ts';
import type { DeadLetter, StoredLetter } from './letter.ts';
import { type LetterPage, listLetters, readBrowsed, readPage } from './listing.ts';
import { REDRIVE_OPTIONS, Redrive, type RedriveOptions, type RedriveProgress } from './redrive.ts';
import { type MaybeIncomplete, Scan } from './scan.ts';
import { settleLetters } from './settle.ts';
import { type ExportedLetter, exportLetter, importLetters } from './transfer.ts';

/** `incomplete` is known once the iteration has ended. */
export type Listing<Item> = AsyncIterable<Item> & MaybeIncomplete;
export type RedriveResult = RedriveProgress & MaybeIncomplete;
export type DiscardResult = { discarded: number } & MaybeIncomplete;

export interface DiscardOptions extends Attribution {
  signal?: AbortSignal;
  onProgress?(soFar: { discarded: number }): void;
}

export type EditOptions = Pick<RedriveOptions, 'who' | 'why' | 'canary'> & Pick<LetterFilter, 'job' | 'queue'>;

/** Finds, explains, redrives and discards the jobs that could not be done. */
export class DeadLetters {
  readonly #runtime: Runtime;
  /** Readers of a dead queue hide letters from each other. Readers of the index do not. */
  readonly #readers = new Mutex();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Whether letters are kept in the store. If not, every read goes through the whole dead queue. */
  get indexed(): boolean {
    return this.#runtime.indexesLetters;
  }

  /** Oldest first. It is safe to redrive or discard inside the loop. */
  list(filter?: LetterFilter): Listing<DeadLetter> {
    const query = readFilter('deadLetters.list()', filter);
    const begin = () => this.#scan(query, async (scan) => ({ scan, browsed: await readBrowsed(scan) }));
    const listing: Listing<DeadLetter> = {
      async *[Symbol.asyncIterator]() {
        const { scan, browsed } = await begin();
        listing.incomplete = scan.incomplete;
        yield* listLetters(scan, browsed);
      },
    };
    return listing;
  }

  /** One page of the index, oldest first. It can be short, or empty, and still have a `next`. */
  async page(
    filter?: LetterFilter,
    options?: { limit?: number; after?: string },
  ): Promise<LetterPage & MaybeIncomplete> {
    const { limit = 50, after } = readOptions('deadLetters.page()', options, { limit: count, after: text });
    if (!this.indexed)
      throw new ConfigError('deadLetters.page() needs indexDeadLetters and a store. Use list() without them.');
    return this.#scan(readFilter('deadLetters.page()', filter), async (scan) =>
      scan.qualify(await readPage(scan, limit, after)),
    );
  }

  /** The letter of the job with this id. A filter can say where to look. */
  async get(id: string, filter?: Omit<LetterFilter, 'ids'>): Promise<DeadLetter | undefined> {
    const ids = [text(id, 'deadLetters.get(): the id')];
    return this.#scan({ ...readFilter('deadLetters.get()', filter), ids }, (scan) => first(scan.all()));
  }

  /** The causes, most common first. */
  async groups(filter?: LetterFilter): Promise<LetterGroup[] & MaybeIncomplete> {
    return this.#scan(readFilter('deadLetters.groups()', filter), async (scan) =>
      scan.qualify(await groupLetters(this.#runtime, scan)),
    );
  }

  /** By group, how many of the indexed letters died in each of the last 24 hours. */
  trend(): Promise<Trend> {
    return trendOf(this.#runtime);
  }

  /** Sends the jobs again, with their ids and history, and with fresh attempts. `{}` means all. */
  async redrive(filter: LetterFilter, options?: RedriveOptions): Promise<RedriveResult> {
    const query = readStrictFilter('deadLetters.redrive()', filter);
    return this.#redrive('redrive', query, readOptions('deadLetters.redrive()', options, REDRIVE_OPTIONS));
  }

  /** Redrives one job with another input. Its letter's `edits` will show the input that it had. */
  async edit(id: string, input: unknown, options: EditOptions = {}): Promise<RedriveResult> {
    const where = 'deadLetters.edit()';
    const { job, queue, ...rest } = options;
    const given = readOptions(where, rest, { ...ATTRIBUTION, canary: REDRIVE_OPTIONS.canary });
    const query = readFilter(where, { job, queue, ids: [id] });
    const result = await this.#redrive('edit', query, { ...given, limit: 1 }, (letter) =>
      withInput(this.#runtime, letter, input, given),
    );
    if (result.redriven + result.superseded === 0)
      throw new ConfigError(`${where}: no dead letter has the id ${id}. ${result.incomplete ?? ''}`.trim());
    return result;
  }

  /** Deletes the letters for good, and frees their keys. `{}` means all. */
  async discard(filter: LetterFilter, options?: DiscardOptions): Promise<DiscardResult> {
    const query = readStrictFilter('deadLetters.discard()', filter);
    const readers = { ...ATTRIBUTION, signal: abortSignal, onProgress: callable<DiscardOptions['onProgress']>() };
    const { signal, onProgress, ...by } = readOptions('deadLetters.discard()', options, readers);
    const calledAt = this.#runtime.clock.mark();
    return audited(this.#runtime, { ...by, action: 'discard', scope: describeQuery(query) }, (audit) => {
      const forget = async ({ envelope }: StoredLetter) => {
        const { key, bid } = (envelope && recordsOf(this.#runtime, envelope)) ?? {};
        if (bid) await key?.release(bid);
        audit.count++;
        return true;
      };
      const isOver = () => {
        this.#runtime.reporter.guard('onProgress', () => onProgress?.({ discarded: audit.count }));
        audit.halted = signal?.aborted;
        return audit.halted === true;
      };
      const discard = async (scan: Scan) => {
        await settleLetters(scan, forget, isOver);
        return scan.qualify({ discarded: audit.count });
      };
      return this.#scan(query, discard, calledAt);
    });
  }

  /** Streams whole letters, which stay where they are. Without an index, others cannot see them until it ends. */
  export(filter?: LetterFilter): Listing<ExportedLetter> {
    const query = readFilter('deadLetters.export()', filter);
    const begin = async () => {
      const ended = Promise.withResolvers<void>();
      const begun = Promise.withResolvers<Scan>();
      this.#scan(query, (scan) => Promise.resolve(begun.resolve(scan)).then(() => ended.promise)).catch(begun.reject);
      return { scan: await begun.promise, end: ended.resolve };
    };
    const listing: Listing<ExportedLetter> = {
      async *[Symbol.asyncIterator]() {
        const { scan, end } = await begin();
        try {
          for await (const { letters } of scan.all()) yield* letters.map(exportLetter);
          listing.incomplete = scan.incomplete;
        } finally {
          end();
        }
      },
    };
    return listing;
  }

  /** Adds exported letters. One that is already here is not added twice. */
  async import(
    letters: AsyncIterable<ExportedLetter> | Iterable<ExportedLetter>,
    options?: Attribution,
  ): Promise<{ imported: number }> {
    const by = readOptions('deadLetters.import()', options, ATTRIBUTION);
    return audited(this.#runtime, { ...by, action: 'import', scope: 'exported letters' }, async (audit) => {
      await importLetters(this.#runtime, letters, () => audit.count++);
      return { imported: audit.count };
    });
  }

  /** Who has done what, newest first, for a year. Undefined without a store: the trail is then only in the log. */
  audit(options?: { limit?: number }): Promise<AuditEntry[] | undefined> {
    return readAudit(
      this.#runtime,
      Math.min(readOptions('deadLetters.audit()', options, { limit: count }).limit ?? 100, 10_000),
    );
  }

  #redrive(
    action: 'redrive' | 'edit',
    query: LetterQuery,
    options: RedriveOptions,
    change?: (letter: StoredLetter) => StoredLetter,
  ) {
    const calledAt = this.#runtime.clock.mark();
    const run = (audit: { count: number }) =>
      this.#scan(
        query,
        async (scan) => scan.qualify(await new Redrive(this.#runtime, options, audit).run(scan, change)),
        calledAt,
      );
    const { who, why, dryRun } = options;
    return dryRun ? run({ count: 0 }) : audited(this.#runtime, { who, why, action, scope: describeQuery(query) }, run);
  }

  #scan<T>(query: LetterQuery, use: (scan: Scan) => Promise<T>, calledAt?: () => number): Promise<T> {
    const run = async () => {
      const scan = await Scan.begin(this.#runtime, query, calledAt);
      const result = await use(scan);
      scan.finish();
      return result;
    };
    return this.indexed ? run() : this.#readers.run(run);
  }
}
