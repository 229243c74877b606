import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Server, Target } from '@loudq/conformance';
import { closePglite, memoryServer } from './one-process.ts';
import type { Route } from './servers/box.ts';
import { findPostgres, localPostgres, postgresContainer, postgresServer } from './servers/postgres.ts';
import { findRabbitmq, localRabbitmq, rabbitmqContainer, rabbitmqServer } from './servers/rabbitmq.ts';
import { findRedis, localRedis, localRedisCluster, redisContainer, redisServer } from './servers/redis.ts';
import { localSqs } from './servers/sqs.ts';

/** By Debian's name for the package. */
export const PROGRAMS = { postgresql: findPostgres, 'redis-server': findRedis, 'rabbitmq-server': findRabbitmq };

export interface ProjectTarget extends Target {
  /** What must be installed on this machine. */
  programs: (keyof typeof PROGRAMS)[];
}

const adapterOf = (name: string) => import.meta.resolve(`@loudq/adapter-${name}`);
const ONE_PROCESS = 'It lives inside one process: there is no server to kill, and no connection to cut.';
const NO_UNSAFE_SETTINGS = 'The broker has no setting that makes it delete jobs.';
const NOT_OURS = 'The server is not a throwaway one, so the suite does it no harm.';

const cannotKill = async () => {
  throw new Error('This server cannot be killed.');
};
const unkillable = { kill: cannotKill, restart: cannotKill, stop: async () => {} };

async function withStore(
  startBroker: () => Promise<Server>,
  adapter: string,
  startStore: () => Promise<Server>,
): Promise<Server> {
  const store = await startStore();
  const server = await startBroker().catch(async (error) => {
    await store.stop();
    throw error;
  });
  return {
    ...server,
    store: { adapter: adapterOf(adapter), url: store.url },
    stop: () => server.stop().finally(store.stop),
  };
}

/** A broker that is already running, such as a real AWS account. The suite leaves its `lqtest...` queues there. */
export function givenTarget(url: string): ProjectTarget {
  const scheme = url.slice(0, url.indexOf(':'));
  const adapter = Object.entries({ pgboss: /^postgres/, bullmq: /^redis/, rabbitmq: /^amqp/, sqs: /^sqs/ }).find(
    ([, it]) => it.test(scheme),
  )?.[0];
  if (!adapter) throw new Error(`"${scheme}:" is not a broker that several processes can share.`);
  const lacks: Target['lacks'] = { kill: NOT_OURS, proxy: NOT_OURS, deleteQueue: NOT_OURS, unsafeSettings: NOT_OURS };
  if (adapter === 'sqs' || adapter === 'rabbitmq') lacks.store = 'No store was given.';
  if (adapter === 'rabbitmq') lacks.clock = NO_CLOCK;
  return {
    name: scheme,
    adapter: adapterOf(adapter),
    programs: [],
    lacks,
    start: async () => ({ ...unkillable, url }),
  };
}

const NO_CLOCK = "AMQP has no way to read the server's clock.";

export function targetsOn(route: Route): Record<string, ProjectTarget> {
  const local = route === 'local';
  const needs = (...programs: ProjectTarget['programs']) => (local ? programs : []);
  const postgres = async () => postgresServer(await (local ? localPostgres() : postgresContainer()));
  const redis = async () => redisServer([await (local ? localRedis() : redisContainer())]);
  const rabbitmq = async () => rabbitmqServer(await (local ? localRabbitmq() : rabbitmqContainer()));
  const oneProcess = { adapter: import.meta.resolve('./one-process.ts'), programs: [] };

  return {
    rabbitmq: {
      name: 'RabbitMQ',
      adapter: adapterOf('rabbitmq'),
      programs: needs('rabbitmq-server', 'postgresql'),
      start: () => withStore(rabbitmq, 'pgboss', postgres),
      lacks: { clock: NO_CLOCK },
    },
    sqs: {
      name: 'SQS (emulator)',
      adapter: adapterOf('sqs'),
      programs: needs('redis-server'),
      start: () => withStore(localSqs, 'bullmq', redis),
    },
    postgres: {
      name: 'Postgres',
      adapter: adapterOf('pgboss'),
      programs: needs('postgresql'),
      start: postgres,
      lacks: { unsafeSettings: NO_UNSAFE_SETTINGS },
    },
    redis: { name: 'Redis', adapter: adapterOf('bullmq'), programs: needs('redis-server'), start: redis },
    'redis-cluster': {
      name: 'Redis Cluster',
      adapter: adapterOf('bullmq'),
      programs: ['redis-server'],
      start: async () => redisServer(await localRedisCluster()),
      lacks: { proxy: 'A cluster sends its clients to each node directly, past any proxy.' },
    },
    pglite: {
      ...oneProcess,
      name: 'PGlite',
      async start() {
        const folder = mkdtempSync(join(tmpdir(), 'loudq-pglite-'));
        const stop = () => closePglite(folder).finally(() => rmSync(folder, { recursive: true }));
        return { ...unkillable, url: `pglite:${folder}`, stop };
      },
      lacks: {
        server: ONE_PROCESS,
        deleteQueue: 'No other program can reach the database to delete a queue.',
        unsafeSettings: NO_UNSAFE_SETTINGS,
      },
    },
    memory: {
      ...oneProcess,
      name: 'memory',
      start: async () => ({
        ...unkillable,
        url: 'memory:',
        deleteQueue: async (queue) => memoryServer.queues.delete(queue),
      }),
      lacks: { server: ONE_PROCESS, unsafeSettings: NO_UNSAFE_SETTINGS },
    },
  };
}
