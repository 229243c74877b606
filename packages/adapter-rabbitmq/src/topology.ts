import { ConfigError, laneOf, Mutex, messageOf, Once, pause, QueueMissingError } from '@loudq/core/adapter';
import type { Channel, Replies } from 'amqplib';
import { answerOf, type Connection, channelOn, codeOf, type Line, NOT_FOUND } from './connection.ts';
import { bindToLadder, LADDER_STEPS, QUORUM } from './delay-ladder.ts';

/** AMQP cannot list queues, so each new one leaves its name here. */
const REGISTRY = 'loudq.queues';
/**
 * A node writes its list of quorum queues to disk 500 ms after a change. Killed before that, 3.10 comes back with the
 * new queue unusable, and without the messages that it had confirmed.
 */
const CREATION_TIME = 1000;
const ACCESS_REFUSED = 403;
const PRECONDITION_FAILED = 406;

/**
 * AMQP does not count unacknowledged messages, so whoever holds letters of a dead queue also subscribes to this empty
 * one. Its consumer count tells other readers that they are not seeing everything.
 */
export const readersOf = (queue: string): string | undefined =>
  laneOf(queue) === 'dead' ? `${queue}/readers` : undefined;

const plainChannelOn = (connection: Connection) =>
  channelOn(
    connection,
    (model) => model.createChannel(),
    (line) => line,
  );

/** Declares and inspects queues, on a channel of its own, since every refusal closes the channel. */
export class Topology {
  readonly #connection: Connection;
  readonly #open: () => Promise<Line>;
  readonly #turns = new Mutex();
  readonly #ladder = new Once(async () => {
    for (const step of LADDER_STEPS) await this.#use(step);
  });

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#open = plainChannelOn(connection);
  }

  /** Undefined if the queue does not exist. */
  async inspect(queue: string): Promise<Replies.AssertQueue | undefined> {
    try {
      return await this.#use((channel) => channel.checkQueue(queue));
    } catch (error) {
      if (codeOf(error) === NOT_FOUND) return undefined;
      throw error;
    }
  }

  async require(queue: string): Promise<Replies.AssertQueue> {
    const found = await this.inspect(queue);
    if (!found) throw new QueueMissingError(queue);
    return found;
  }

  /** `register` publishes to a queue. */
  async declare(queue: string, register: (registry: string, name: string) => Promise<void>): Promise<void> {
    const isMain = laneOf(queue) === 'main';
    if (isMain) await this.#ladder.run();
    const isNew = !(await this.inspect(queue));
    // A dead queue too, since another producer may have made the main one.
    if (isNew && (isMain || laneOf(queue) === 'dead')) {
      // First, so that a crash cannot leave a queue that no listing shows.
      await this.#use((channel) => channel.assertQueue(REGISTRY, { arguments: { 'x-queue-type': 'classic' } }));
      await register(REGISTRY, queue);
    }
    await this.#use(async (channel) => {
      const readers = readersOf(queue);
      if (readers) await channel.assertQueue(readers, { arguments: { 'x-queue-type': 'classic' } });
      await channel.assertQueue(queue, { arguments: QUORUM });
      if (isMain) await bindToLadder(channel, queue);
    });
    if (isNew) await pause(CREATION_TIME);
  }

  /** The ladder may have lost a part, so the next `declare` goes over it again. */
  distrustLadder(): void {
    this.#ladder.reset();
  }

  /** Declaring a queue that exists changes nothing, and fails if its settings differ. Resolves to the difference. */
  async compare(queue: string): Promise<string | undefined> {
    if (!(await this.inspect(queue))) return undefined;
    return this.#use((channel) => channel.assertQueue(queue, { arguments: QUORUM })).then(() => undefined, messageOf);
  }

  /** Undefined if there is no registry to read. */
  async list(): Promise<string[] | undefined> {
    if (!(await this.inspect(REGISTRY))) return undefined;
    for (let tries = 1; ; tries++) {
      try {
        return await this.#readRegistry();
      } catch (error) {
        if (codeOf(error) !== ACCESS_REFUSED) throw error;
        if (!/exclusive/.test(messageOf(error))) return undefined;
        if (tries === 100) throw error;
        await pause(20 + Math.random() * 50);
      }
    }
  }

  /** Takes every name, as the only consumer, and puts them back by closing the channel. */
  async #readRegistry(): Promise<string[]> {
    const { session, channel } = await plainChannelOn(this.#connection)();
    const names = new Set<string>();
    const read = async () => {
      await channel.consume(
        REGISTRY,
        (message) => {
          if (!message) return;
          if (names.has(String(message.content))) channel.ack(message);
          names.add(String(message.content));
        },
        { exclusive: true },
      );
      while ((await channel.checkQueue(REGISTRY)).messageCount > 0) await pause(5);
      // The last deliveries can be behind that answer, but not behind the next.
      await channel.checkQueue(REGISTRY);
      await channel.close();
    };
    await answerOf(session, read());
    return [...names];
  }

  #use<T>(work: (channel: Channel) => Promise<T>): Promise<T> {
    return this.#connection.session().then(() =>
      this.#turns.run(async () => {
        const { session, channel } = await this.#open();
        try {
          return await answerOf(session, work(channel));
        } catch (error) {
          if (codeOf(error) === PRECONDITION_FAILED) {
            throw new ConfigError(
              `A queue exists with other settings: ${messageOf(error)}. Delete it, or keep it with provision=false.`,
            );
          }
          if (codeOf(error) === ACCESS_REFUSED)
            throw new ConfigError(`${messageOf(error)}. Grant the permission, or set provision=false.`);
          throw error;
        }
      }),
    );
  }
}
