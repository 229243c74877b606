import { ConfigError, option, splitHosts, takeUrlOptions } from '@loudq/core/adapter';
import { Cluster, type RedisOptions as IORedisOptions, Redis } from 'ioredis';

export type RedisClient = Redis | Cluster;

export type RedisOptions = (
  | { url: string }
  /** Only its settings are used: loudq opens connections of its own. */
  | { client: RedisClient }
) & {
  /** BullMQ's key prefix. Default: `bull`, where its tools look. */
  prefix?: string;
  /** With `false`, a queue that nobody has set up is an error. Default: true. */
  provision?: boolean;
  /** Start even on a Redis that may evict jobs. */
  allowEviction?: boolean;
};

export interface RedisSettings {
  /** A client that has not connected yet. */
  newClient(): RedisClient;
  prefix: string;
  provision: boolean;
  allowEviction: boolean;
}

// ioredis would hold commands while Redis is away and send them again later. The core must hear of it instead.
const FAIL_FAST = {
  lazyConnect: true,
  retryStrategy: () => null,
  sentinelRetryStrategy: () => null,
  autoResendUnfulfilledCommands: false,
  enableAutoPipelining: false,
  enableReadyCheck: false,
  connectTimeout: 5000,
  // Inside the core's deadline, so that a silent connection is gone before the next try.
  socketTimeout: 7000,
  disconnectTimeout: 500,
  replyMapping: 'legacy',
  // After a failover the old primary stays up as a replica.
  reconnectOnError: (error: Error) => error.message.includes('READONLY'),
} as const;

const CLUSTER_FAIL_FAST = { lazyConnect: true, clusterRetryStrategy: () => null, scaleReads: 'master' } as const;

function copyOf(client: RedisClient): RedisClient {
  if (!client.isCluster) return (client as Redis).duplicate(FAIL_FAST);
  const cluster = client as Cluster;
  return cluster.duplicate([], {
    ...CLUSTER_FAIL_FAST,
    redisOptions: { ...cluster.options.redisOptions, ...FAIL_FAST },
  });
}

function clientFactory(where: string, given: string): () => RedisClient {
  const { url, options } = takeUrlOptions(given, ['cluster', 'sentinel', 'sentinelPassword']);
  const urls = splitHosts(where, url);
  const [{ protocol, username, password, pathname, searchParams }] = urls;
  const { family } = option.readOptions(`${where}: the URL`, Object.fromEntries(searchParams), {
    family: option.oneOf(['0', '4', '6']),
  });
  const db = Number(pathname.slice(1));
  if (!Number.isInteger(db)) throw new ConfigError(`${where}: the URL's path must be a database number, such as /0.`);

  const tls = protocol === 'rediss:' ? {} : undefined;
  const shared: IORedisOptions = {
    ...FAIL_FAST,
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    family: Number(family ?? 0),
    tls,
  };
  const nodes = (defaultPort: number) =>
    urls.map(({ hostname, port }) => ({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || defaultPort) }));

  if (options.cluster) {
    // ioredis would look the name up itself and connect to the address, which no certificate matches.
    const dnsLookup = (name: string, found: (error: null, name: string) => void) => found(null, name);
    return () => new Cluster(nodes(6379), { ...CLUSTER_FAIL_FAST, dnsLookup, redisOptions: shared });
  }
  if (options.sentinel) {
    const sentinel = {
      sentinels: nodes(26379),
      name: String(options.sentinel),
      sentinelPassword: options.sentinelPassword as string | undefined,
      sentinelCommandTimeout: 2000,
      sentinelTLS: tls,
      enableTLSForSentinelMode: tls !== undefined,
      failoverDetector: true,
    };
    return () => new Redis({ ...shared, ...sentinel, db, replyMapping: 'legacy' });
  }
  if (urls.length > 1)
    throw new ConfigError(`${where}: several hosts need ?cluster=true or ?sentinel=NAME in the URL.`);
  return () => new Redis({ ...shared, ...nodes(6379)[0], db, replyMapping: 'legacy' });
}

export function readRedisOptions(where: string, options: RedisOptions): RedisSettings {
  const { url, client, ...given } = option.readOptions(where, options, {
    url: option.text,
    client: option.withMethods<RedisClient>('an ioredis Redis or Cluster', 'duplicate', 'defineCommand'),
    prefix: option.check<string>('text without braces', (value) => typeof value === 'string' && /^[^{}]+$/.test(value)),
    provision: option.flag,
    allowEviction: option.flag,
  });
  if (!url === !client) throw new ConfigError(`${where}: give either url or client.`);
  if (client?.options.keyPrefix)
    throw new ConfigError(`${where}: BullMQ cannot use ioredis's keyPrefix. Use the prefix option.`);
  const newClient = client ? () => copyOf(client) : clientFactory(where, url as string);
  return { prefix: 'bull', provision: true, allowEviction: false, ...given, newClient };
}
