import { messageOf } from '../failure/scrub.ts';
import type { Reporter } from './reporter.ts';

/** The activities that are failing right now. */
export class Outages {
  readonly #reporter: Reporter;
  readonly #current = new Map<string, string>();

  constructor(reporter: Reporter) {
    this.#reporter = reporter;
  }

  failed(what: string, error: unknown): void {
    this.#current.set(what, messageOf(error));
    this.#reporter.problem(what, error);
  }

  succeeded(what: string): void {
    if (this.#current.delete(what)) this.#reporter.recovered(what);
  }

  /** Runs the activity and records how it went. Undefined if it failed. */
  async watch<T>(what: string, activity: () => Promise<T>): Promise<T | undefined> {
    try {
      const result = await activity();
      this.succeeded(what);
      return result;
    } catch (error) {
      this.failed(what, error);
      return undefined;
    }
  }

  list(): string[] {
    return [...this.#current].map(([what, message]) => `${what}: ${message}`);
  }
}
