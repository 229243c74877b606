import { allOrFirstError } from '../async/all.ts';
import type { Runtime } from '../client/runtime.ts';
import { encode } from '../envelope/encode.ts';
import { revive } from '../envelope/envelope.ts';
import { identityOf, type StoredLetter } from './letter.ts';
import type { Scan } from './scan.ts';

/** Sends a letter's job again. The caller deletes the letter only afterwards. */
export function resend({ transport }: Runtime, { letter, envelope, body }: StoredLetter): Promise<void> {
  const revived = envelope && encode(revive(envelope), transport.limits.bytes);
  return transport.link(letter.queue).send(revived ?? body);
}

/**
 * Acts on each job once, then deletes that death and its copies. A job that has died again since is left for the
 * next operation, and so is a letter that the action failed on.
 */
export async function settleLetters(
  scan: Scan,
  act: (letter: StoredLetter) => Promise<void>,
  onSettled: () => void,
): Promise<void> {
  const handled = new Map<string, { redrives: number; acted: Promise<void> }>();
  for await (const { letters, remove } of scan.all()) {
    const done: StoredLetter[] = [];
    const settling = letters.map(async (stored) => {
      const identity = identityOf(stored.letter);
      const { redrives } = stored.letter;
      let job = handled.get(identity);
      if (!job) {
        job = { redrives, acted: act(stored).then(onSettled) };
        handled.set(identity, job);
      }
      if (redrives > job.redrives) return;
      await job.acted;
      done.push(stored);
    });
    try {
      await allOrFirstError(settling);
    } finally {
      await remove(done);
    }
  }
}
