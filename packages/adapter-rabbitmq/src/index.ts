import { type Broker, takeUrlOptions, type UrlAdapter } from '@loudq/core/adapter';
import { RabbitmqBroker } from './broker.ts';
import { type RabbitmqOptions, readRabbitmqOptions } from './options.ts';

export type { RabbitmqOptions };

/** A broker on RabbitMQ 3.10 or later, with quorum queues and no plugin. */
export function rabbitmq(options: RabbitmqOptions): Broker {
  return new RabbitmqBroker(readRabbitmqOptions(options));
}

export const fromUrl: UrlAdapter = {
  broker(given) {
    const { url, options } = takeUrlOptions(given, ['provision', 'consumerTimeout']);
    return rabbitmq({ ...options, url });
  },
};
