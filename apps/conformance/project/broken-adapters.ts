import { postgres } from '@loudq/adapter-pgboss';
import { altered } from '@loudq/conformance';
import { type Broker, type Message, takeUrlOptions, textOf, type UrlAdapter } from '@loudq/core/adapter';

interface Flaw {
  /** The scenario that must fail. */
  caughtBy: string;
  changes(broker: Broker): Partial<Broker>;
}

const rewriting = (broker: Broker, change: (message: Message) => Message): Partial<Broker> => ({
  replace: undefined,
  send: (queue, messages) => broker.send(queue, messages.map(change)),
});

/** The Postgres adapter, each time with one mistake that an adapter's author could make. */
export const FLAWS: Record<string, Flaw> = {
  'acks before the copy is confirmed': {
    caughtBy: 'crash-mid-move',
    changes: (broker) => ({
      async replace(queue, target, moves) {
        const acked = await broker.ack(
          queue,
          moves.map(({ receipt }) => receipt),
        );
        await broker.send(target, moves);
        return acked;
      },
    }),
  },
  'fires early': {
    caughtBy: 'port-delay',
    changes: (broker) => rewriting(broker, ({ body, delay }) => ({ body, delay: Math.floor(delay / 1000) * 1000 })),
  },
  'drops a batch entry': {
    caughtBy: 'exactly-once',
    changes: (broker) => ({
      send: (queue, messages) =>
        broker.send(queue, messages.slice(0, 999)).then((results) => messages.map((_, index) => results[index])),
    }),
  },
  'hides a refused entry': {
    caughtBy: 'partial-batch',
    changes: (broker) => ({
      send: (queue, messages) => broker.send(queue, messages).then(() => messages.map(() => undefined)),
    }),
  },
  'ignores fencing': {
    caughtBy: 'frozen-worker',
    changes(broker) {
      const anyHolder = (receipt: unknown) =>
        [0, 1].map((later) => ({ ...Object(receipt), fence: Object(receipt).fence + later }));
      return {
        replace: undefined,
        extend: (queue, receipts, lease) => broker.extend(queue, receipts, lease).then(() => receipts.map(() => true)),
        ack: (queue, receipts) => broker.ack(queue, receipts.flatMap(anyHolder)).then(() => receipts.map(() => true)),
      };
    },
  },
  'never renews a lease': {
    caughtBy: 'long-job',
    changes: () => ({ extend: async (_, receipts) => receipts.map(() => true) }),
  },
  'does not count deliveries': {
    caughtBy: 'kill-workers',
    changes: (broker) => ({
      receive: async (...args) => (await broker.receive(...args)).map((delivery) => ({ ...delivery, count: 1 })),
    }),
  },
  "uses the worker's clock": {
    caughtBy: 'clock-skew',
    changes: () => ({ time: undefined }),
  },
  'mangles text': {
    caughtBy: 'odd-values',
    changes: (broker) =>
      rewriting(broker, ({ body, delay }) => ({ body: textOf(body).replaceAll('\\u0000b', 'b'), delay })),
  },
  'folds the case of names': {
    caughtBy: 'names',
    changes(broker) {
      const folded = (method: 'provision' | 'send' | 'receive' | 'ack') => (queue: string, rest: never) =>
        broker[method](queue.toLowerCase(), rest);
      return Object.fromEntries(
        (['provision', 'send', 'receive', 'ack'] as const).map((method) => [method, folded(method)]),
      );
    },
  },
  'deletes what it should release': {
    caughtBy: 'list-often',
    changes: (broker) => ({ release: (queue, receipts) => broker.ack(queue, receipts) }),
  },
};

export const fromUrl: UrlAdapter = {
  broker(given) {
    const { url, options } = takeUrlOptions(given, ['flaw']);
    const broker = postgres({ url });
    return altered(broker, FLAWS[String(options.flaw)]?.changes(broker) ?? {});
  },
};
