import type { DeadLetter } from './letter.ts';
import type { Scan } from './scan.ts';

export interface LetterPage {
  letters: DeadLetter[];
  /** Pass it as `after` for the next page. */
  next?: string;
}

/** A listing from a dead queue is held in memory, up to this many bytes. */
const MAX_LISTED_BYTES = 256 * 2 ** 20;
const MAX_PAGE = 1000;

/** Reads all and lets go, so that a slow loop over the listing hides nothing from others. By death id. */
export async function readBrowsed(scan: Scan): Promise<Map<string, DeadLetter>> {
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

export async function* listLetters(scan: Scan, browsed: Map<string, DeadLetter>): AsyncGenerator<DeadLetter> {
  for await (const { letters } of scan.indexed()) {
    for (const { letter } of letters) if (!browsed.has(letter.deathId)) yield letter;
  }
  yield* [...browsed.values()].sort((a, b) => a.diedAt.getTime() - b.diedAt.getTime());
}

export async function readPage(scan: Scan, limit: number, after: string | undefined): Promise<LetterPage> {
  for await (const { letters, next } of scan.indexed(Math.min(limit, MAX_PAGE), scan.query, after)) {
    return { letters: letters.map(({ letter }) => letter), next };
  }
  return { letters: [] };
}
