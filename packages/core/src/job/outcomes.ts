import { type Duration, duration, readOptions } from '../options.ts';

export type OutcomeWord = 'acknowledged' | 'retry' | 'dead_letter';

/** Made by `retry()`. */
export class Retry extends Error {
  override name = 'Retry';
  readonly outcome = 'retry';
  readonly after: number | undefined;

  constructor(cause: unknown, after?: number) {
    super('The handler asked for a retry and gave no cause', { cause });
    this.after = after;
  }
}

/** Made by `deadLetter()`. */
export class Permanent extends Error {
  override name = 'Permanent';
  readonly outcome = 'dead_letter';

  constructor(cause: unknown) {
    super('The handler asked for a dead letter and gave no cause', { cause });
  }
}

/** Return or throw this to fail the attempt. `after` takes the place of the job's backoff. */
export function retry(options?: { cause?: unknown; after?: Duration }): Retry {
  const { cause, after } = readOptions('retry()', options, { cause: (value) => value, after: duration() });
  return new Retry(cause, after);
}

/** Return or throw this when another attempt cannot help. `why` is a sentence or an error. */
export function deadLetter(why: unknown): Permanent {
  return new Permanent(why);
}
