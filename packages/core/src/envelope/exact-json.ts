import { InvalidInputError } from '../errors.ts';
import { messageOf } from '../failure/scrub.ts';

function keepExact(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  if (typeof value !== 'number' || Number.isSafeInteger(value) || !/^-?\d+$/.test(source) || String(value) === source)
    return value;
  throw new RangeError(`${source} is too large to be kept exactly. Put it in quotes`);
}

/** Reads JSON that a person wrote, and refuses an integer that would lose digits. */
export function parseExactJson(where: string, text: string): unknown {
  try {
    // Looking at every number is slow, and only long ones can lose digits.
    return JSON.parse(text, /\d{16}/.test(text) ? keepExact : undefined);
  } catch (error) {
    throw new InvalidInputError(`${where} is not valid JSON: ${messageOf(error)}`);
  }
}
