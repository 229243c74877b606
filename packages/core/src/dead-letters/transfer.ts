import { allOrFirstError } from '../async/all.ts';
import type { Runtime } from '../client/runtime.ts';
import { decode, Undecodable } from '../envelope/decode.ts';
import { encode } from '../envelope/encode.ts';
import { InvalidInputError } from '../errors.ts';
import { isName } from '../options.ts';
import type { Body } from '../ports/broker.ts';
import type { StoredLetter } from './letter.ts';

/** A letter as plain JSON: its whole envelope, or the bytes of a message that has none. */
export type ExportedLetter = { queue: string } & ({ envelope: object } | { base64: string });

export function exportLetter({ letter: { queue }, envelope, body }: StoredLetter): ExportedLetter {
  return envelope?.death ? { queue, envelope } : { queue, base64: Buffer.from(body).toString('base64') };
}

/** Throws if it is not what `exportLetter` makes. */
export function readExported(given: unknown, maxBytes = Infinity): { queue: string; body: Body } {
  const refuse = (problem: string) => new InvalidInputError(`It is not an exported letter: ${problem}.`);
  const { queue, envelope, base64 } = Object(given);
  if (!isName(queue)) throw refuse('its "queue" is missing or not a name');
  if (typeof base64 === 'string') {
    const body = Buffer.from(base64, 'base64');
    if (body.toString('base64') !== base64) throw refuse('its "base64" is damaged');
    return { queue, body };
  }
  const decoded = decode(JSON.stringify(envelope ?? null));
  if (decoded instanceof Undecodable) throw refuse(`its "envelope" is unusable. ${decoded.why}`);
  const body = encode(decoded, maxBytes);
  if (body === undefined) throw refuse(`it is over this broker's limit of ${maxBytes} bytes`);
  return { queue, body };
}

export async function importLetters(
  { transport }: Runtime,
  letters: AsyncIterable<unknown> | Iterable<unknown>,
  onStored: () => void,
) {
  const { bytes, batch } = transport.limits;
  let sending: Promise<void>[] = [];
  let bytesSending = 0;
  const flush = () => {
    const sent = allOrFirstError(sending);
    [sending, bytesSending] = [[], 0];
    return sent;
  };
  try {
    for await (const letter of letters) {
      const { queue, body } = readExported(letter, bytes);
      transport.noteQueue(queue);
      // The main lane too, since some brokers list only those.
      if (!transport.link(queue).ready) await transport.link(queue).prepare();
      const stored = transport.link(queue, 'dead').send(body).then(onStored);
      // Its failure is thrown by the next flush, and is not unhandled meanwhile.
      void Promise.allSettled([stored]);
      bytesSending += body.length;
      if (sending.push(stored) >= batch.size * batch.parallel || bytesSending >= batch.bytes * batch.parallel)
        await flush();
    }
  } finally {
    await flush();
  }
}
