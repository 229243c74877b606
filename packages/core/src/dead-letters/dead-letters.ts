import { Mutex } from '../async/mutex.ts';
import type { Runtime } from '../client/runtime.ts';
import { ConfigError } from '../errors.ts';
import { text } from '../options.ts';
import { type LetterFilter, readFilter } from './filter.ts';
import { first, groupLetters, type LetterGroup } from './groups.ts';
import type { DeadLetter } from './letter.ts';
import { forget, resend, settleLetters } from './redrive.ts';
import { Scan } from './scan.ts';

export interface MaybeIncomplete {
  /** Why letters may have been missed; undefined when none were. It is logged too. */
  incomplete?: string;
}

/** `incomplete` is known once the iteration has ended. */
export type LetterListing = AsyncIterable<DeadLetter> & MaybeIncomplete;

export interface RedriveResult extends MaybeIncomplete {
  redriven: number;
  /** Letters that were kept, because their key has since been replaced or cancelled. */
  superseded: number;
  /** Whether it stopped before the last matching letter. */
  halted: boolean;
}

export interface DiscardResult extends MaybeIncomplete {
  discarded: number;
}

/** A listing from a dead queue is held in memory, up to this many bytes. */
const MAX_LISTED_BYTES = 256 * 2 ** 20;

/** Finds, explains, redrives and discards the jobs that could not be done. */
export class DeadLetters {
  readonly #runtime: Runtime;
  /** Readers of a dead queue hide letters from each other. */
  readonly #readers = new Mutex();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Oldest first. It is safe to redrive or discard inside the loop. */
  list(filter?: LetterFilter): LetterListing {
    const query = readFilter('deadLetters.list()', filter);
    const begin = () =>
      this.#readers.run(async () => {
        const scan = await Scan.begin(this.#runtime, query);
        return { scan, browsed: await readBrowsed(scan) };
      });
    const listing: LetterListing = {
      async *[Symbol.asyncIterator]() {
        const { scan, browsed } = await begin();
        listing.incomplete = scan.finish();
        for await (const { letters } of scan.indexed()) {
          for (const { letter } of letters) if (!browsed.has(letter.deathId)) yield letter;
        }
        yield* [...browsed.values()].sort((a, b) => a.diedAt.getTime() - b.diedAt.getTime());
      },
    };
    return listing;
  }

  /** The letter of the job with this id. A filter can say where to look. */
  async get(id: string, filter?: Omit<LetterFilter, 'ids'>): Promise<DeadLetter | undefined> {
    const ids = [text(id, 'deadLetters.get(): the id')];
    return this.#scan({ ...readFilter('deadLetters.get()', filter), ids }, false, (scan) => first(scan.all()));
  }

  /** The causes, most common first. */
  async groups(filter?: LetterFilter): Promise<LetterGroup[] & MaybeIncomplete> {
    return this.#scan(readFilter('deadLetters.groups()', filter), false, async (scan) =>
      withGap(await groupLetters(this.#runtime, scan), scan),
    );
  }

  /** Sends the jobs again, with their ids and history, and with fresh attempts. `{}` means all. */
  async redrive(filter: LetterFilter): Promise<RedriveResult> {
    const { count, refused, ...rest } = await this.#settle('redrive', 'redriven', filter, resend);
    return { redriven: count, superseded: refused, halted: false, ...rest };
  }

  /** Deletes the letters for good, and frees their keys. `{}` means all. */
  async discard(filter: LetterFilter): Promise<DiscardResult> {
    const { count, refused: _, ...rest } = await this.#settle('discard', 'discarded', filter, forget);
    return { discarded: count, ...rest };
  }

  async #settle(verb: string, action: 'redriven' | 'discarded', filter: LetterFilter, act: typeof resend) {
    const where = `deadLetters.${verb}()`;
    // A variable that is undefined by mistake must not widen the filter to every letter.
    const blank =
      filter === undefined ? 'the filter' : Object.entries(filter ?? {}).find(([, value]) => value === undefined)?.[0];
    if (blank)
      throw new ConfigError(
        `${where}: ${blank} is undefined. Leave a field out to match any value, or pass {} for all.`,
      );

    return this.#scan(readFilter(where, filter), true, async (scan) => {
      let [count, refused] = [0, 0];
      try {
        await settleLetters(scan, async (letter) => {
          const done = await act(this.#runtime, letter);
          if (done) count++;
          else refused++;
          return done;
        });
      } finally {
        if (count > 0) this.#runtime.reporter.emit('deadLettersHandled', { action, count });
      }
      return withGap({ count, refused }, scan);
    });
  }

  #scan<T>(query: Scan['query'], fromNow: boolean, use: (scan: Scan) => Promise<T>): Promise<T> {
    return this.#readers.run(async () => {
      const scan = await Scan.begin(this.#runtime, query, fromNow);
      const result = await use(scan);
      scan.finish();
      return result;
    });
  }
}

function withGap<T extends object>(result: T, { gap }: Scan): T & MaybeIncomplete {
  return gap ? Object.assign(result, { incomplete: gap }) : result;
}

/** Reads all and lets go, so that a slow loop over the listing hides nothing from others. */
async function readBrowsed(scan: Scan): Promise<Map<string, DeadLetter>> {
  const found = new Map<string, DeadLetter>();
  let bytes = 0;
  for await (const { letters } of scan.browsed()) {
    for (const { letter, body } of letters) {
      found.set(letter.deathId, letter);
      bytes += body.length;
    }
    if (bytes > MAX_LISTED_BYTES) {
      scan.noteGap(`A listing without a store ends after ${MAX_LISTED_BYTES / 2 ** 20} MiB. Narrow the filter`);
      break;
    }
  }
  return found;
}
