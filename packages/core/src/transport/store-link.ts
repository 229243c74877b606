import { Once } from '../async/once.ts';
import type { AdapterContext } from '../ports/broker.ts';
import type { Store } from '../ports/store.ts';
import { bounded, closedError } from './transport.ts';

/** A store as the rest of the core sees it: opened on first use, with every call bounded. */
export class StoreLink {
  readonly #store: Store;
  readonly #opened: Once;
  #closed = false;

  constructor(store: Store, context: AdapterContext) {
    this.#store = store;
    this.#opened = new Once(() =>
      bounded(`Connecting to the ${store.name} store`, () => store.open(context), store.openTimeout),
    );
  }

  async open(): Promise<void> {
    if (this.#closed) throw closedError();
    await this.#opened.run();
  }

  call<T>(action: string, use: (store: Store) => Promise<T>): Promise<T> {
    return bounded(`${action} (${this.#store.name} store)`, async () => {
      await this.open();
      return use(this.#store);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await bounded(`Closing the ${this.#store.name} store`, () => this.#store.close());
  }
}
