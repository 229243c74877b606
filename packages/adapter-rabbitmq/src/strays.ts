import { type AdapterContext, type Broker, Mutex } from '@loudq/core/adapter';
import { UNROUTABLE } from './delay-ladder.ts';
import type { Tag } from './inbox.ts';
import { sendStraightOn } from './ladder-exit.ts';
import type { Topology } from './topology.ts';

/** Delayed jobs that came due while their queue was gone. */
export class Strays {
  readonly #broker: Broker<Tag>;
  readonly #topology: Topology;
  readonly #turns = new Mutex();
  #waiting = false;

  constructor(broker: Broker<Tag>, topology: Topology) {
    this.#broker = broker;
    this.#topology = topology;
  }

  async warn(context: AdapterContext): Promise<void> {
    const count = await this.#count();
    if (count === 0) return;
    context.warn(
      `${count} delayed jobs came due when their queue was gone. They wait in ${UNROUTABLE} until a worker starts on it.`,
    );
  }

  /** In the background. It serves every queue, because another worker cannot see the strays that this one holds. */
  sendHome(report: AdapterContext['report']): void {
    if (this.#waiting) return;
    this.#waiting = true;
    this.#turns
      .run(async () => {
        this.#waiting = false;
        if ((await this.#count()) > 0) await sendStraightOn(this.#broker, UNROUTABLE);
      })
      .catch((error) => report(`The jobs in ${UNROUTABLE} cannot be returned to their queues`, error));
  }

  async #count(): Promise<number> {
    return (await this.#topology.inspect(UNROUTABLE))?.messageCount ?? 0;
  }
}
