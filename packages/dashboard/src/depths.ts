import type { Client, QueueStats } from '@loudq/core';

export interface QueueHistory extends QueueStats {
  /** Jobs that were waiting or running at each look, oldest first. */
  depths: number[];
}

const MIN_GAP = 4000;
const KEPT = 180;

/** Remembers the queues' depth at each look. An open page looks every five seconds, and nothing else does. */
export class Depths {
  readonly #client: Client;
  readonly #history = new Map<string, number[]>();
  #lookedAt = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  async look(): Promise<QueueHistory[]> {
    const stats = await this.#client.stats();
    const sinceLast = Date.now() - this.#lookedAt;
    // Points from before a long gap would pass for recent ones.
    if (sinceLast > KEPT * MIN_GAP) this.#history.clear();
    if (sinceLast >= MIN_GAP) this.#lookedAt = Date.now();
    return stats.map((queue) => {
      const earlier = this.#history.get(queue.queue) ?? [];
      const depths = [
        ...(sinceLast >= MIN_GAP ? earlier : earlier.slice(0, -1)),
        (queue.ready ?? 0) + (queue.active ?? 0),
      ].slice(-KEPT);
      this.#history.set(queue.queue, depths);
      return { ...queue, depths };
    });
  }
}
