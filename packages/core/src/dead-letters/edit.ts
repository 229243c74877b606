import type { Runtime } from '../client/runtime.ts';
import { encode, encodeValue, RESERVED_BYTES } from '../envelope/encode.ts';
import { type Edit, type Envelope, isNewer, iso } from '../envelope/envelope.ts';
import { ConfigError, InvalidInputError } from '../errors.ts';
import { type Attribution, whoIs } from './audit.ts';
import type { StoredLetter } from './letter.ts';

/** The letter with another input, and with the one it had kept in its record. */
export function withInput(
  { transport, clock }: Runtime,
  stored: StoredLetter,
  input: unknown,
  by: Attribution,
): StoredLetter {
  const { envelope, letter } = stored;
  if (!envelope || isNewer(envelope))
    throw new ConfigError(`Letter ${letter.id} is not a job that this version can read, so it cannot be edited.`);
  const room = transport.limits.bytes - RESERVED_BYTES;
  encodeValue(letter.job, 'input', input, room);

  const { raw, rawBase64 } = envelope;
  const edit: Edit = { at: iso(clock.now()), who: whoIs(by), why: by.why, input: envelope.input, raw, rawBase64 };
  const edited: Envelope = {
    ...envelope,
    input,
    raw: undefined,
    rawBase64: undefined,
    edits: [...(envelope.edits ?? []), edit],
  };
  if (encode({ ...edited, history: [] }, room) === undefined) {
    throw new InvalidInputError(
      `The old and the new input together are over the limit of ${room} bytes. Enqueue a new job, and discard the letter.`,
    );
  }
  return { ...stored, envelope: edited };
}
