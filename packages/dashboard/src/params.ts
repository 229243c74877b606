import type { LetterFilter } from '@loudq/core';

export type Params = Record<string, string | undefined>;

const FILTER_FIELDS = ['group', 'job', 'queue', 'reason', 'id', 'since', 'until'] as const;

/** The filter's fields alone, without the empty ones that a form sends. */
export function filterParams(params: Params): Params {
  return Object.fromEntries(FILTER_FIELDS.flatMap((field) => (params[field] ? [[field, String(params[field])]] : [])));
}

// A browser's time field has no zone, and the pages label it UTC.
const timeOf = (text: string) => new Date(text.endsWith('Z') ? text : `${text}Z`);

/** The core checks the values. */
export function filterOf(params: Params): LetterFilter {
  const { id, since, until, ...fields } = filterParams(params);
  return {
    ...fields,
    ...(id && { ids: [id] }),
    ...(since && { since: timeOf(since) }),
    ...(until && { until: timeOf(until) }),
  };
}
