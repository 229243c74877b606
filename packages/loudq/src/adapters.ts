import { ConfigError, memory, memoryStore } from '@loudq/core';
import { type Broker, importPeer, type Store, type UrlAdapter } from '@loudq/core/adapter';

type Load = (purpose: string) => Promise<{ fromUrl: UrlAdapter }>;

const PGBOSS = '@loudq/adapter-pgboss';
const postgres: Load = (purpose) => importPeer(PGBOSS, purpose, () => import('@loudq/adapter-pgboss'));
const pglite: Load = (purpose) =>
  importPeer(PGBOSS, purpose, () => import('@loudq/adapter-pgboss'), `${PGBOSS} @electric-sql/pglite`);
const redis: Load = (purpose) => importPeer('@loudq/adapter-bullmq', purpose, () => import('@loudq/adapter-bullmq'));
const rabbitmq: Load = (purpose) =>
  importPeer('@loudq/adapter-rabbitmq', purpose, () => import('@loudq/adapter-rabbitmq'));
const sqs: Load = (purpose) => importPeer('@loudq/adapter-sqs', purpose, () => import('@loudq/adapter-sqs'));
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
