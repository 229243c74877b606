import type { StandardSchemaV1 } from '@standard-schema/spec';
import ms from 'ms';
import type { Envelope } from '../envelope/envelope.ts';
import type { Handler, JobContext } from '../job/job.ts';
import { failingFields } from '../job/schema.ts';

/** How an attempt ended. */
export type Ending =
  | { type: 'returned'; value: unknown }
  | { type: 'threw'; error: unknown }
  | { type: 'timeout'; error: Error }
  | { type: 'invalid'; why: string }
  /** The worker took the job away. That is not the job's failure. */
  | { type: 'interrupted' };

export interface AttemptObserver {
  /** Called once. A handler's result after a timeout or an interruption is ignored. */
  ended(ending: Ending): void;
  /** The handler's code has returned, which after an abort may be much later, or never. */
  returned(): void;
}

/** One run of a handler, bounded by its job's timeout. */
export class AttemptRun {
  readonly #observer: AttemptObserver;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;

  constructor(observer: AttemptObserver) {
    this.#observer = observer;
  }

  /** `input` is the handler's to change. */
  async start(handler: Handler, envelope: Envelope, input: unknown): Promise<void> {
    const { timeout, input: schema } = handler.job;
    this.#timer = setTimeout(() => {
      const error = new Error(`The attempt did not finish within ${timeout % 1000 ? `${timeout}ms` : ms(timeout)}`);
      this.#abort({ type: 'timeout', error }, Object.assign(error, { name: 'TimeoutError', stack: undefined }));
    }, timeout);

    let ending: Ending;
    try {
      const checking = schema['~standard'].validate(input);
      const checked: StandardSchemaV1.Result<unknown> = checking instanceof Promise ? await checking : checking;
      if (checked.issues) {
        ending = {
          type: 'invalid',
          why: `The input fails the worker's schema at ${failingFields('input', checked.issues)}`,
        };
      } else if (this.#ended) {
        ending = { type: 'interrupted' };
      } else {
        ending = { type: 'returned', value: await handler.run(checked.value, this.#context(envelope)) };
      }
    } catch (error) {
      ending = { type: 'threw', error };
    }
    this.#end(ending);
    this.#observer.returned();
  }

  interrupt(why: string): void {
    this.#abort({ type: 'interrupted' }, new DOMException(why, 'AbortError'));
  }

  #context(envelope: Envelope): JobContext {
    const run = this;
    return {
      id: envelope.id,
      attempt: (envelope.attempts ?? 0) + 1,
      history: envelope.history ? structuredClone(envelope.history) : [],
      // Made on demand: a signal costs more than the rest of a short job.
      get signal() {
        run.#controller ??= new AbortController();
        return run.#controller.signal;
      },
    };
  }

  #abort(ending: Ending, reason: Error): void {
    if (this.#ended) return;
    this.#end(ending);
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
  }

  #end(ending: Ending): void {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#observer.ended(ending);
  }
}
