import { allOrFirstError } from '../async/all.ts';
import { identityOf, type StoredLetter } from './letter.ts';
import type { Scan } from './scan.ts';

/** Copies of one death lie close together, so forgetting the oldest of very many jobs costs at worst a duplicate. */
const REMEMBERED = 50_000;

/**
 * Acts on each job once, then deletes that death and its copies. A job that has died again since is left for the
 * next operation, and so is a letter that the action failed on or turned down.
 */
export async function settleLetters(
  scan: Scan,
  act: (letter: StoredLetter) => Promise<boolean>,
  isOver: () => boolean,
): Promise<void> {
  let recent = new Map<string, { redrives: number; acted: Promise<boolean> }>();
  let older = recent;
  for await (const { letters, remove } of scan.all()) {
    const settle = async (stored: StoredLetter) => {
      const identity = identityOf(stored.letter);
      const { redrives } = stored.letter;
      const job = recent.get(identity) ?? older.get(identity) ?? { redrives, acted: act(stored) };
      recent.set(identity, job);
      if ((await job.acted) && redrives <= job.redrives) await remove(stored);
    };
    await allOrFirstError(letters.map(settle));
    if (isOver()) return;
    if (recent.size > REMEMBERED) [older, recent] = [recent, new Map()];
  }
}
