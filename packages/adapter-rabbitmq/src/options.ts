import type { ConnectionOptions } from 'node:tls';
import { ConfigError, type Duration, option, splitHosts } from '@loudq/core/adapter';

export interface RabbitmqOptions {
  /** `amqp://user:password@host1,host2:5673/vhost`. Hosts are tried in turn. */
  url: string;
  /** For `amqps://`, such as `{ ca, cert, key }`. */
  tls?: ConnectionOptions;
  /** With `false`, nothing is declared, and a missing queue is an error. Default: true. */
  provision?: boolean;
  /** The server's `consumer_timeout`, if you have changed it. It bounds a job's timeout. Default: 30 min. */
  consumerTimeout?: Duration;
}

export function readRabbitmqOptions(options: RabbitmqOptions) {
  const { url, ...given } = option.readOptions('rabbitmq()', options, {
    url: option.text,
    tls: option.check<ConnectionOptions>("Node's TLS options", (value) => typeof value === 'object' && value !== null),
    provision: option.flag,
    consumerTimeout: option.duration(2 * option.MINUTE),
  });
  const urls = splitHosts('rabbitmq()', option.text(url, 'rabbitmq(): url'));
  if (urls[0].protocol !== 'amqps:' && (given.tls || urls[0].protocol !== 'amqp:')) {
    throw new ConfigError(
      `rabbitmq(): the URL must start with ${given.tls ? 'amqps:// to use tls' : 'amqp:// or amqps://'}.`,
    );
  }
  return { provision: true, consumerTimeout: 30 * option.MINUTE, ...given, urls };
}

export type RabbitmqSettings = ReturnType<typeof readRabbitmqOptions>;
