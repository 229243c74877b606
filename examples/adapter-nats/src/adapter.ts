import {
  type Broker,
  CALL_DEADLINE,
  ConfigError,
  type Delivery,
  laneOf,
  messageOf,
  Once,
  pause,
  QueueMissingError,
  RefusedError,
  spell,
  type UrlAdapter,
  unspell,
} from '@loudq/core/adapter';
import { AckPolicy, JetStreamApiError, jetstream, jetstreamManager, RetentionPolicy } from '@nats-io/jetstream';
import { connect, createInbox, headers, type Msg, type NatsConnection, nanos } from '@nats-io/transport-node';

/** The subject that settles a delivery, and when its lease ends on `performance.now()`. */
interface Receipt {
  subject: string;
  until: number;
}

const CONSUMER = 'loudq';
const DUE = 'Loudq-Due';
const POLL_INTERVAL = 50;
const PULL_PATIENCE = 1000;
/** Inside the core's deadline, so that a silent connection is gone before the next try. */
const TIMEOUT = CALL_DEADLINE - 3000;
/** Only for the moment between a delivery and the NAK that sets its real lease. */
const FIRST_LEASE = 2000;
const STREAM_NOT_FOUND = 10059;

const hideFor = (millis: number) => `-NAK {"delay":${nanos(Math.max(1, Math.ceil(millis)))}}`;

export function nats(url: string): Broker<Receipt> {
  const { host, username, password } = new URL(url);
  const credentials = username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : {};
  let current: NatsConnection | undefined;
  let closed = false;

  // The client's own reconnection would buffer messages, and send them after the caller was told of a failure.
  const connection = new Once(async () => {
    try {
      current = await connect({ servers: host, ...credentials, reconnect: false, timeout: TIMEOUT });
    } catch (error) {
      const Kind = /authorization/i.test(messageOf(error)) ? ConfigError : RefusedError;
      throw new Kind(`NATS did not take the connection: ${messageOf(error)}`);
    }
    if (closed) await current.close();
    return current;
  });

  async function use<T>(queue: string, work: (nc: NatsConnection) => Promise<T>): Promise<T> {
    if (current?.isClosed() && !closed) connection.reset();
    const nc = await connection.run();
    const watchdog = setTimeout(() => nc.close(), TIMEOUT);
    try {
      return await work(nc);
    } catch (error) {
      throw explain(queue, error);
    } finally {
      clearTimeout(watchdog);
    }
  }

  function explain(queue: string, error: unknown): Error {
    const noResponders = /no responders|not enabled/i.test(messageOf(error));
    if (noResponders || (error instanceof JetStreamApiError && error.code === STREAM_NOT_FOUND))
      return new QueueMissingError(queue);
    return error instanceof JetStreamApiError ? new RefusedError(`NATS refused: ${error.message}`) : (error as Error);
  }

  const manager = (nc: NatsConnection) => jetstreamManager(nc, { checkAPI: false, timeout: CALL_DEADLINE });

  /** What is there now. The client's `fetch` would wait a second for a full batch. */
  async function pull(nc: NatsConnection, queue: string, batch: number): Promise<Msg[]> {
    const reply = createInbox();
    const subscription = nc.subscribe(reply);
    const messages: Msg[] = [];
    nc.publish(`$JS.API.CONSUMER.MSG.NEXT.${spell(queue)}.${CONSUMER}`, JSON.stringify({ batch, no_wait: true }), {
      reply,
    });
    // A pull from a deleted consumer may get no answer at all.
    let failure: unknown = new Error('The NATS connection ended');
    const doubt = setTimeout(async () => {
      try {
        await (await manager(nc)).consumers.info(spell(queue), CONSUMER);
      } catch (error) {
        failure = error;
        subscription.unsubscribe();
      }
    }, PULL_PATIENCE);
    try {
      for await (const message of subscription) {
        const status = message.headers?.code;
        if (status === 503 || status === 409) throw new QueueMissingError(queue);
        if (status || messages.push(message) === batch) return messages;
      }
      throw failure;
    } finally {
      clearTimeout(doubt);
    }
  }

  /** Leases the message, or hides it until it is due. */
  function take(message: Msg, lease: number): Delivery<Receipt>[] {
    const subject = message.reply as string;
    const [deliveries, sequence, , timestamp] = subject.split('.').slice(4).map(Number) as [
      number,
      number,
      number,
      number,
    ];
    const due = Number(message.headers?.get(DUE) || 0);
    // A delayed message always gives up its first delivery, so that the count can be put right.
    const hidden = due > 0 && (deliveries === 1 || due > Date.now());
    const until = performance.now() + lease;
    message.respond(hideFor(hidden ? due - Date.now() : lease));
    const sentAt = Math.floor(timestamp / 1e6);
    return hidden
      ? []
      : [
          {
            id: `${sentAt}-${sequence}`,
            body: message.data,
            count: deliveries - (due ? 1 : 0),
            sentAt,
            receipt: { subject, until },
          },
        ];
  }

  /** Sends the word for each receipt that still holds, and gives it `lease` more. */
  const settle = (queue: string, receipts: Receipt[], word: string, lease = -Infinity) =>
    use(queue, (nc) =>
      Promise.all(
        receipts.map(async (receipt) => {
          const askedAt = performance.now();
          if (askedAt >= receipt.until) return false;
          await nc.request(receipt.subject, word, { timeout: CALL_DEADLINE });
          // An ack that crossed this renewal has the last word.
          if (receipt.until > 0) receipt.until = askedAt + lease;
          return true;
        }),
      ),
    );

  return {
    name: 'NATS',
    limits: {
      // The server's max_payload, less room for headers.
      bytes: 2 ** 20 - 1024,
      delay: 86_400_000,
      lease: Infinity,
      retention: Infinity,
      binary: true,
      batch: { size: 256, bytes: 4 * 2 ** 20, parallel: 2 },
    },

    open: () => use('', async () => {}),

    provision: (queue) =>
      use(queue, async (nc) => {
        const { streams, consumers } = await manager(nc);
        const name = spell(queue);
        await streams.add({ name, subjects: [`loudq.${name}`], retention: RetentionPolicy.Workqueue });
        // Without limits, so that only the core ends a job.
        const unlimited = { max_deliver: -1, max_ack_pending: -1 };
        await consumers.add(name, {
          durable_name: CONSUMER,
          ack_policy: AckPolicy.Explicit,
          ack_wait: nanos(FIRST_LEASE),
          ...unlimited,
        });
      }),

    send: (queue, messages) =>
      use(queue, (nc) => {
        const js = jetstream(nc, { timeout: CALL_DEADLINE });
        const sending = messages.map(({ body, delay }) => {
          const extra = headers();
          if (delay > 0) extra.set(DUE, String(Date.now() + delay));
          return js.publish(`loudq.${spell(queue)}`, body, { headers: extra, retries: 1 });
        });
        return Promise.all(
          sending.map((it) =>
            it.then(
              () => undefined,
              (error) => explain(queue, error),
            ),
          ),
        );
      }),

    async receive(queue, { max, lease, wait, signal }) {
      const until = performance.now() + wait;
      while (!signal?.aborted) {
        const messages = await use(queue, (nc) => pull(nc, queue, max));
        const deliveries = messages.flatMap((message) => take(message, lease));
        if (deliveries.length > 0) return deliveries;
        if (messages.length > 0) continue;
        if (performance.now() >= until) break;
        await pause(POLL_INTERVAL, signal);
      }
      return [];
    },

    ack: (queue, receipts) => settle(queue, receipts, '+ACK'),
    release: (queue, receipts) => settle(queue, receipts, '-NAK'),
    extend: (queue, receipts, lease) => settle(queue, receipts, hideFor(lease), lease),

    // Delayed and leased messages look alike to the server. Only a main lane has delayed ones to keep out of the count.
    depth: (queue) =>
      use(queue, async (nc) => {
        const { streams, consumers } = await manager(nc);
        if (laneOf(queue) !== 'main') return { ready: (await streams.info(spell(queue))).state.messages };
        return { ready: (await consumers.info(spell(queue), CONSUMER)).num_pending };
      }),

    queues: (prefix) =>
      use(prefix, async (nc) =>
        (await Array.fromAsync((await manager(nc)).streams.names())).map(unspell).filter((it) => it.startsWith(prefix)),
      ),

    async close() {
      closed = true;
      await current?.close();
    },
  };
}

export const fromUrl: UrlAdapter = { broker: nats };
