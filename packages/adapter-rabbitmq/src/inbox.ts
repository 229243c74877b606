import {
  type Delivery,
  endsWithin,
  pause,
  QueueMissingError,
  type ReceiveOptions,
  type SubscribeOptions,
  type Subscription,
} from '@loudq/core/adapter';
import type { Message } from 'amqplib';
import { answerOf, codeOf, type Line, NOT_FOUND } from './connection.ts';
import { sentAtOf } from './publisher.ts';

/** A delivery tag means something only on its own channel: on any other it would ack a different message. */
export interface Tag {
  inbox: Inbox;
  tag: number;
  routingKey: string;
}

const MAX_PREFETCH = 65_535;
const POLL_INTERVAL = 100;
/** Deliveries that were on their way have all arrived once none has come for this long. */
const QUIET_TIME = 40;
const MAX_QUIET_WAIT = 1000;
/** How long to wait for messages that the server counted, but that another reader may have taken. */
const BULK_WAIT = 1000;

/** One channel that takes messages from one queue. Its leases last exactly as long as it does. */
export class Inbox {
  readonly #line: Line;
  readonly #queue: string;
  /** In the order of delivery. */
  readonly #unsettled = new Set<number>();
  readonly #failures = new Set<(error: Error) => void>();
  #lastDeliveryAt = 0;
  #cancelling: Promise<unknown> | undefined;
  #receiving = 0;
  #presence: Promise<string> | undefined;

  constructor(line: Line, queue: string) {
    this.#line = line;
    this.#queue = queue;
    line.channel.on('close', () => {
      this.#unsettled.clear();
      for (const fail of this.#failures) fail(line.closed as Error);
    });
  }

  #holds({ tag }: Tag): boolean {
    return this.#unsettled.has(tag);
  }

  async subscribe({ window, deliver, fail }: Omit<SubscribeOptions<Tag>, 'lease'>): Promise<Subscription> {
    const { channel } = this.#line;
    const onMessage = (message: Message | null) => {
      if (message) return deliver(this.#take(message));
      this.#failures.delete(fail);
      // The queue was deleted or the consumer timed out. Either way the tags are void, so the channel must go.
      if (!this.#line.closed) void Promise.allSettled([this.#close()]);
      fail(new QueueMissingError(this.#queue));
    };
    // Sent back to back: a prefetch applies to whichever consumer comes next.
    const [, { consumerTag }] = await this.#ask(
      Promise.all([channel.prefetch(Math.min(window, MAX_PREFETCH)), channel.consume(this.#queue, onMessage)]),
    );
    this.#failures.add(fail);
    return {
      cancel: async () => {
        if (this.#failures.delete(fail) && !this.#line.closed) await this.#cancel(consumerTag);
      },
    };
  }

  /** `readers` is a queue to be seen on for as long as any message is held. */
  async receive({ max, wait, signal }: ReceiveOptions, readers?: string): Promise<Delivery<Tag>[]> {
    const { channel } = this.#line;
    const until = performance.now() + wait;
    this.#receiving++;
    try {
      while (!signal?.aborted) {
        const first = await this.#ask(channel.get(this.#queue));
        if (first) {
          const deliveries = [this.#take(first)];
          if (readers)
            this.#presence ??= this.#ask(channel.consume(readers, () => {})).then(({ consumerTag }) => consumerTag);
          await this.#presence;
          await this.#takeMore(Math.min(max - 1, first.fields.messageCount), deliveries);
          return deliveries;
        }
        if (performance.now() >= until) break;
        await pause(Math.min(POLL_INTERVAL, until - performance.now()), signal);
      }
      return [];
    } finally {
      this.#receiving--;
      if (!this.#line.closed) await this.#leaveIfIdle();
    }
  }

  /** Resolves, to which tags were still held, once the server has read the answer. */
  async settle(tags: Tag[], how: 'ack' | 'nack'): Promise<boolean[]> {
    while (this.#cancelling) await this.#cancelling;
    const { channel } = this.#line;
    const held = tags.map((tag) => this.#holds(tag));
    const chosen = new Set(tags.filter((_, index) => held[index]).map(({ tag }) => tag));
    if (chosen.size === 0) return held;
    const send = (deliveryTag: number, allUpTo: boolean) =>
      channel[how]({ fields: { deliveryTag } } as Message, allUpTo);

    // One frame covers the oldest deliveries, but only as far as none of them is still running.
    let upTo: number | undefined;
    for (const tag of this.#unsettled) {
      if (!chosen.delete(tag)) break;
      this.#unsettled.delete(tag);
      upTo = tag;
    }
    if (upTo !== undefined) send(upTo, true);
    for (const tag of chosen) {
      this.#unsettled.delete(tag);
      send(tag, false);
    }

    // AMQP does not answer an ack, but a channel handles its frames in order.
    await this.#roundTrip();
    await this.#leaveIfIdle();
    return held;
  }

  /** Asks the server, because a process that was frozen has not yet noticed that its connection is gone. */
  async confirm(tags: Tag[]): Promise<boolean[]> {
    if (!this.#line.closed) await this.#roundTrip();
    return tags.map((tag) => this.#holds(tag));
  }

  #roundTrip(): Promise<unknown> {
    return this.#ask(this.#line.channel.prefetch(1));
  }

  async #leaveIfIdle(): Promise<void> {
    const presence = this.#presence;
    if (!presence || this.#unsettled.size > 0 || this.#receiving > 0) return;
    this.#presence = undefined;
    await this.#ask(this.#line.channel.cancel(await presence));
  }

  /** A get is a round trip and a disk write for each message, so the rest come through a short-lived consumer. */
  async #takeMore(count: number, deliveries: Delivery<Tag>[]): Promise<void> {
    if (count <= 0) return;
    const wanted = deliveries.length + count;
    const { promise: arrived, resolve, reject } = Promise.withResolvers<void>();
    const deliver = (delivery: Delivery<Tag>) => deliveries.push(delivery) === wanted && resolve();
    const subscription = await this.subscribe({ window: count, deliver, fail: reject });
    const full = await endsWithin(arrived, BULK_WAIT);
    // With a full window nothing can be on its way.
    if (full) this.#lastDeliveryAt = 0;
    await subscription.cancel();
  }

  /**
   * A quorum queue takes back what is on its way to a cancelled consumer, and counts that as a lost delivery. So acks
   * are held back, which stops new deliveries, until the last has arrived.
   */
  async #cancel(consumerTag: string): Promise<void> {
    const { channel } = this.#line;
    const cancel = async () => {
      const giveUpAt = performance.now() + MAX_QUIET_WAIT;
      // A get of nothing would take a message, so a count stands in for a round trip through the queue.
      await this.#ask(channel.checkQueue(this.#queue));
      while (performance.now() - this.#lastDeliveryAt < QUIET_TIME && performance.now() < giveUpAt)
        await pause(QUIET_TIME / 2);
      await this.#ask(channel.cancel(consumerTag));
    };
    const cancelling = cancel();
    const gate = Promise.allSettled([this.#cancelling, cancelling]).then(() => {
      if (this.#cancelling === gate) this.#cancelling = undefined;
    });
    this.#cancelling = gate;
    await cancelling;
  }

  async #close(): Promise<void> {
    this.#unsettled.clear();
    await this.#line.channel.close();
  }

  #take({ content, fields, properties }: Message): Delivery<Tag> {
    this.#unsettled.add(fields.deliveryTag);
    this.#lastDeliveryAt = performance.now();
    const { headers, messageId } = properties;
    // A header on a first delivery was copied by whoever published it. From 4.3, only the second counts every return.
    const returns = fields.redelivered
      ? Math.max(1, headers?.['x-delivery-count'] ?? 0, headers?.['x-acquired-count'] ?? 0)
      : 0;
    return {
      id: messageId,
      body: content,
      count: returns + 1,
      sentAt: sentAtOf(messageId),
      receipt: { inbox: this, tag: fields.deliveryTag, routingKey: fields.routingKey },
    };
  }

  async #ask<T>(request: Promise<T>): Promise<T> {
    try {
      return await answerOf(this.#line.session, request);
    } catch (error) {
      throw codeOf(this.#line.closed ?? error) === NOT_FOUND
        ? new QueueMissingError(this.#queue)
        : (this.#line.closed ?? error);
    }
  }
}
