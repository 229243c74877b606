import type { DeadLetter, DeadLetters, LetterFilter } from '@loudq/core';
import type { SharedOptions } from './options.ts';

const PAGE_SIZE = 50;
/** A search answers after this long with what it has, and offers to go on. */
const SEARCH_TIME = 500;

export function redacted(letter: DeadLetter, redact: SharedOptions['redact']): DeadLetter {
  if (!redact) return letter;
  const hide = (input: unknown) =>
    input === undefined ? input : redact(input, { job: letter.job, queue: letter.queue });
  const edits = letter.edits.map(({ at, who, why, input }) => ({ at, who, why, input: hide(input) }));
  return { ...letter, input: hide(letter.input), key: undefined, raw: undefined, edits };
}

export const inputText = ({ raw, input }: DeadLetter, indent?: number): string =>
  raw ? Buffer.from(raw).toString() : (JSON.stringify(input, null, indent) ?? '');

/** Only what would be shown is searched, so a search cannot be used to guess what is redacted. */
export async function findLetters(
  source: DeadLetters,
  filter: LetterFilter,
  text: string,
  from: string | undefined,
  redact: SharedOptions['redact'],
) {
  const needle = text.toLowerCase();
  const byId = text && !from ? await source.get(text, filter) : undefined;
  if (byId) return { letters: [redacted(byId, redact)], next: undefined };

  const letters: DeadLetter[] = [];
  const began = performance.now();
  let next = from;
  do {
    const page = await source.page(filter, { limit: text ? 250 : PAGE_SIZE, after: next });
    const shown = page.letters.map((letter) => redacted(letter, redact));
    letters.push(
      ...shown.filter(
        (it) => !text || [it.id, it.key, it.why, inputText(it)].some((field) => field?.toLowerCase().includes(needle)),
      ),
    );
    next = page.next;
  } while (next && letters.length < PAGE_SIZE && performance.now() - began < SEARCH_TIME);
  return { letters, next };
}
