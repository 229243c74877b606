import { type Client, createClient, type DeadLetters, type ExportedLetter, memory } from '@loudq/core';
import { Once } from '@loudq/core/adapter';

export interface LetterView {
  letters: DeadLetters;
  /** When the letters were read, if they are a copy. */
  takenAt?: Date;
  incomplete?: string;
}

const MAX_COPY_BYTES = 128 * 2 ** 20;
const QUIET = { info() {}, warn() {}, error() {} };

/**
 * Where pages read letters. Reading a dead queue hides its letters from others, so without an index it is copied
 * once, and again only when a person asks or has changed something.
 */
export class LetterSource {
  readonly #client: Client;
  readonly #copy = new Once(() => this.#takeCopy());

  constructor(client: Client) {
    this.#client = client;
  }

  async view(): Promise<LetterView> {
    return this.#client.deadLetters.indexed ? { letters: this.#client.deadLetters } : this.#copy.run();
  }

  /** For requests that a timer made, which must not cause a scan. */
  get isAtHand(): boolean {
    return this.#client.deadLetters.indexed || this.#copy.done;
  }

  forget(): void {
    this.#copy.reset();
  }

  async #takeCopy(): Promise<LetterView> {
    const takenAt = new Date();
    const listing = this.#client.deadLetters.export();
    let tooLarge: string | undefined;
    async function* bounded(): AsyncGenerator<ExportedLetter> {
      let bytes = 0;
      for await (const letter of listing) {
        bytes += JSON.stringify(letter).length;
        if (bytes > MAX_COPY_BYTES) {
          tooLarge = `Without a store, only the first ${MAX_COPY_BYTES / 2 ** 20} MiB of letters are shown`;
          return;
        }
        yield letter;
      }
    }
    // Its failures reach the page as errors, and its audit lines would be about nothing real.
    const { deadLetters: letters } = createClient({ broker: memory(), logger: QUIET });
    await letters.import(bounded());
    await letters.page({}, { limit: 1 });
    return { letters, takenAt, incomplete: tooLarge ?? listing.incomplete };
  }
}
