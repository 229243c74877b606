import { ConfigError, memory, memoryStore } from '@loudq/core';
import { type Broker, missingPeer, type Store, type UrlAdapter } from '@loudq/core/adapter';

type Load = (purpose: string) => Promise<{ fromUrl: UrlAdapter }>;

const PGBOSS = '@loudq/adapter-pgboss';
const pgboss =
  (install: string): Load =>
  (purpose) =>
    import('@loudq/adapter-pgboss').catch(missingPeer(PGBOSS, purpose, install));
const postgres = pgboss(PGBOSS);
const pglite = pgboss(`${PGBOSS} @electric-sql/pglite`);
const redis: Load = (purpose) => import('@loudq/adapter-bullmq').catch(missingPeer('@loudq/adapter-bullmq', purpose));
const rabbitmq: Load = (purpose) =>
  import('@loudq/adapter-rabbitmq').catch(missingPeer('@loudq/adapter-rabbitmq', purpose));
const sqs: Load = (purpose) => import('@loudq/adapter-sqs').catch(missingPeer('@loudq/adapter-sqs', purpose));
const inMemory: Load = async () => ({ fromUrl: { broker: () => memory(), store: () => memoryStore() } });

const SCHEMES = new Map<string, Load>([
  ['postgres', postgres],
  ['postgresql', postgres],
  ['redis', redis],
  ['rediss', redis],
  ['amqp', rabbitmq],
  ['amqps', rabbitmq],
  ['sqs', sqs],
  ['pglite', pglite],
  ['memory', inMemory],
]);

// The URL is never quoted in an error: it may hold a password in a place where it cannot be found to hide it.
async function adapterFor(role: string, url: unknown): Promise<{ scheme: string; adapter: UrlAdapter }> {
  const scheme = typeof url === 'string' ? /^([a-z][a-z+]{0,20}):/i.exec(url)?.[1]?.toLowerCase() : undefined;
  const load = SCHEMES.get(scheme ?? '');
  if (scheme && load) return { scheme, adapter: (await load(`${scheme}: URLs`)).fromUrl };
  const problem = scheme ? `has the unknown scheme "${scheme}:"` : url ? 'has no scheme' : 'is missing';
  const known = [...SCHEMES.keys()].map((name) => `${name}:`).join(' ');
  throw new ConfigError(`connect(): the ${role} URL ${problem}. Start it with one of: ${known}`);
}

export async function brokerFor(url: string): Promise<Broker> {
  return (await adapterFor('broker', url)).adapter.broker(url);
}

export async function storeFor(url: string): Promise<Store> {
  const { scheme, adapter } = await adapterFor('store', url);
  if (!adapter.store)
    throw new ConfigError(`connect(): ${scheme}: cannot be a store. Use a Postgres, Redis or PGlite URL.`);
  return adapter.store(url);
}
