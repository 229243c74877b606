import { randomUUID } from 'node:crypto';
import { BrokerError, type Message, messageOf, QueueMissingError, RefusedError } from '@loudq/core/adapter';
import type { ConfirmChannel } from 'amqplib';
import { answerOf, type Connection, channelOn, type Line } from './connection.ts';
import { routeFor } from './delay-ladder.ts';

/** AMQP's own timestamp has whole seconds. Ids carry the time instead of a header, which costs far more to encode. */
const newIdPrefix = (now: number) => `lq.${now}.${randomUUID()}.`;

export function sentAtOf(messageId: unknown): number | undefined {
  return typeof messageId === 'string' && messageId.startsWith('lq.')
    ? Number.parseInt(messageId.slice(3), 10)
    : undefined;
}

/** Publishes persistently, and answers for a message only when the server has confirmed and routed it. */
export function publisherOn(connection: Connection) {
  const open = channelOn(
    connection,
    (model) => model.createConfirmChannel(),
    (line: Line<ConfirmChannel>) => {
      // An unroutable message is confirmed too, but it is returned first.
      const returned = new Set<string>();
      line.channel.on('return', ({ properties }) => returned.add(properties.messageId));
      return { line, returned };
    },
  );

  return async (queue: string, messages: Message[], now: number): Promise<(Error | undefined)[]> => {
    const { line, returned } = await open();
    const { session, channel } = line;
    if (session.blocked)
      throw new RefusedError(`RabbitMQ is blocking publishers: ${session.blocked}. Free its memory or disk`);

    const results: (Error | undefined)[] = messages.map(() => undefined);
    const confirmed = Promise.withResolvers<void>();
    const prefix = newIdPrefix(now);
    let unconfirmed = messages.length;
    messages.forEach(({ body, delay }, index) => {
      const { exchange, routingKey } = routeFor(queue, delay);
      const messageId = prefix + index;
      // No header is copied from a delivery: a stale x-death would make the server drop the message as a cycle.
      channel.publish(
        exchange,
        routingKey,
        Buffer.from(body),
        { persistent: true, mandatory: true, messageId },
        (error) => {
          if (returned.size > 0 && returned.delete(messageId))
            results[index] = new QueueMissingError(exchange || queue);
          else if (error) results[index] = failureOf(line);
          if (--unconfirmed === 0) confirmed.resolve();
        },
      );
    });
    await answerOf(session, confirmed.promise);
    return results;
  };
}

// A nack is no proof that nothing was stored: a quorum queue that loses its leader sends one too.
function failureOf({ closed }: Line): Error {
  return new BrokerError(
    closed
      ? `RabbitMQ did not confirm the message: ${messageOf(closed)}`
      : 'RabbitMQ rejected the message. Check whether the queue is at a length limit',
  );
}
