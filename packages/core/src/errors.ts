/** The base of every error that loudq raises. */
export class LoudqError extends Error {
  override name = 'LoudqError';
}

/** An option, a name or a server setting is wrong. Trying again will not help. */
export class ConfigError extends LoudqError {
  override name = 'ConfigError';
}

/** The input cannot travel as a job. Nothing was stored. */
export class InvalidInputError extends LoudqError {
  override name = 'InvalidInputError';
}

/** A broker or store failed, or did not answer in time. The request may have taken effect. */
export class BrokerError extends LoudqError {
  override name = 'BrokerError';
}

/** The request certainly took no effect. */
export class RefusedError extends BrokerError {
  override name = 'RefusedError';
}

/** The queue does not exist. The core provisions it again. */
export class QueueMissingError extends RefusedError {
  override name = 'QueueMissingError';

  constructor(queue: string, options?: ErrorOptions) {
    super(
      `The queue "${queue}" does not exist on the broker. With provision=false, make the queues that "loudq doctor" lists`,
      options,
    );
  }
}

/** The broker did not confirm a job. */
export class EnqueueError extends LoudqError {
  override name = 'EnqueueError';
  /** The id under which the job runs, if it was stored after all. */
  readonly id: string;
  readonly stored: 'no' | 'maybe';

  constructor(job: string, id: string, cause: Error) {
    const stored = cause instanceof RefusedError || cause instanceof ConfigError ? 'no' : 'maybe';
    const advice =
      stored === 'no'
        ? 'was not stored, so it is safe to enqueue again'
        : 'may have been stored, so enqueuing it again may run it twice';
    super(`Job "${job}" ${advice}. ${cause.message}`, { cause });
    this.id = id;
    this.stored = stored;
  }
}

/** Some jobs of several were not confirmed. `results` has one entry for each, in order. */
export class PartialEnqueueError<Result = unknown> extends LoudqError {
  override name = 'PartialEnqueueError';
  declare readonly results: (Result | Error)[];

  constructor(results: (Result | Error)[]) {
    const failures = results.filter((result) => result instanceof Error);
    const [first] = failures;
    super(
      `${failures.length} of ${results.length} jobs were not confirmed; the others are stored. ` +
        `See error.results. The first failure, at index ${results.indexOf(first as Error)}: ${first?.message}`,
      { cause: first },
    );
    // Not enumerable, so that logging this error does not print a million entries.
    Object.defineProperty(this, 'results', { value: results });
  }
}
