import { REASONS, type Reason } from '../envelope/envelope.ts';
import { ConfigError } from '../errors.ts';
import { date, listOf, name, oneOf, readOptions, text } from '../options.ts';
import type { Bucket, LetterQuery } from '../ports/store.ts';
import type { DeadLetter } from './letter.ts';

/** A letter must match every field that is given. */
export interface LetterFilter {
  job?: string;
  queue?: string;
  group?: string;
  reason?: Reason;
  /** Died at or after this. */
  since?: Date;
  /** Died at or before this. */
  until?: Date;
  /** Job ids. An empty list matches nothing. */
  ids?: string[];
}

const FIELDS = {
  job: name,
  queue: name,
  group: text,
  reason: oneOf(REASONS),
  since: date,
  until: date,
  ids: listOf(text),
};

export function readFilter(where: string, filter: LetterFilter | undefined): LetterQuery {
  const { since, until, ...rest } = readOptions(where, filter, FIELDS);
  return { ...rest, since: since?.getTime(), until: until?.getTime() };
}

export function matchesBucket(query: LetterQuery, bucket: Bucket): boolean {
  return (['job', 'queue', 'group', 'reason'] as const).every(
    (field) => (query[field] ?? bucket[field]) === bucket[field],
  );
}

export function matcher(query: LetterQuery): (letter: DeadLetter) => boolean {
  const { since = -Infinity, until = Infinity } = query;
  const ids = query.ids && new Set(query.ids);
  return (letter) => {
    const diedAt = letter.diedAt.getTime();
    return diedAt >= since && diedAt <= until && (ids?.has(letter.id) ?? true) && matchesBucket(query, letter);
  };
}

/** For operations that change letters: a variable that is undefined by mistake must not widen the filter to all. */
export function readStrictFilter(where: string, filter: LetterFilter): LetterQuery {
  const blank =
    filter === undefined ? 'the filter' : Object.entries(filter ?? {}).find(([, value]) => value === undefined)?.[0];
  if (blank)
    throw new ConfigError(`${where}: ${blank} is undefined. Leave a field out to match any value, or pass {} for all.`);
  return readFilter(where, filter);
}
