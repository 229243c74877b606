import { allOrFirstError } from '../async/all.ts';
import type { Runtime } from '../client/runtime.ts';
import { recordsOf } from '../client/tracking.ts';
import { encode } from '../envelope/encode.ts';
import { revive } from '../envelope/envelope.ts';
import { identityOf, type StoredLetter } from './letter.ts';
import type { Scan } from './scan.ts';

/** Sends a letter's job again, unless its key has been replaced or cancelled. The caller deletes the letter afterwards. */
export async function resend(runtime: Runtime, { letter, envelope, body }: StoredLetter): Promise<boolean> {
  const { transport } = runtime;
  const { key, bid, status } = (envelope && recordsOf(runtime, envelope)) ?? {};
  if (bid && (await key?.isSuperseded(bid))) return false;
  const revived = envelope && encode(revive(envelope), transport.limits.bytes);
  await transport.link(letter.queue).send(revived ?? body);
  await status?.write({ state: 'waiting', redrives: letter.redrives + 1 });
  return true;
}

/** Frees the key of a letter that is about to be discarded. */
export async function forget(runtime: Runtime, { envelope }: StoredLetter): Promise<boolean> {
  const { key, bid } = (envelope && recordsOf(runtime, envelope)) ?? {};
  if (bid) await key?.release(bid);
  return true;
}

/**
 * Acts on each job once, then deletes that death and its copies. A job that has died again since is left for the
 * next operation, and so is a letter that the action failed on or turned down.
 */
export async function settleLetters(scan: Scan, act: (letter: StoredLetter) => Promise<boolean>): Promise<void> {
  const handled = new Map<string, { redrives: number; acted: Promise<boolean> }>();
  for await (const { letters, remove } of scan.all()) {
    const done: StoredLetter[] = [];
    const settling = letters.map(async (stored) => {
      const identity = identityOf(stored.letter);
      const { redrives } = stored.letter;
      const job = handled.get(identity) ?? { redrives, acted: act(stored) };
      handled.set(identity, job);
      if (redrives <= job.redrives && (await job.acted)) done.push(stored);
    });
    try {
      await allOrFirstError(settling);
    } finally {
      await remove(done);
    }
  }
}
