import { localPostgres, postgresUrl, sql } from '../../conformance/project/servers/postgres.ts';
import { localRabbitmq, rabbitmqUrl, withChannel } from '../../conformance/project/servers/rabbitmq.ts';
import { localRedis, redisUrl, withRedis } from '../../conformance/project/servers/redis.ts';
import { localSqs } from '../../conformance/project/servers/sqs.ts';
import { QUEUE } from './contender.ts';
import type { ContenderName } from './contenders/index.ts';

/** A throwaway broker that all contenders use in turn. */
export interface Arena {
  port: number;
  urlAt(port: number): string;
  /** For loudq's keys and results, on a broker that has no store. */
  store?: string;
  /** Leaves no trace of the last trial. */
  reset(): Promise<unknown>;
  /** Does at once what the server would do within a minute of a queue being filled. */
  settle?(): Promise<unknown>;
  stop(): Promise<unknown>;
  /** Requests that SQS would bill, since the last call. */
  billed?(): Promise<number>;
}

export interface Venue {
  peers: ContenderName[];
  /** Jobs a second that nothing here is expected to pass, to size backlogs by. */
  ceiling: number;
  start(): Promise<Arena>;
}

const startRedis = () => localRedis(['--appendfsync', 'everysec']);
const flush = (port: number) => withRedis(port, (client) => client.flushall());

async function withStore(arena: Arena): Promise<Arena> {
  const { port, stop } = await startRedis();
  return {
    ...arena,
    store: redisUrl(port),
    reset: () => arena.reset().then(() => flush(port)),
    stop: () => arena.stop().finally(stop),
  };
}

export const VENUES: Record<string, Venue> = {
  postgres: {
    peers: ['pg-boss', 'graphile-worker', 'BullMQ on Postgres'],
    ceiling: 70_000,
    async start() {
      const { port, stop } = await localPostgres();
      const statements = ['DROP DATABASE IF EXISTS bench WITH (FORCE)', 'CREATE DATABASE bench'];
      const reset = async () => {
        for (const statement of statements) await sql(postgresUrl(port), statement);
      };
      const urlAt = (at: number) => postgresUrl(at).replace(/postgres$/, 'bench');
      return { port, stop, reset, urlAt, settle: () => sql(urlAt(port), 'ANALYZE') };
    },
  },
  redis: {
    peers: ['BullMQ'],
    ceiling: 75_000,
    start: () => startRedis().then(({ port, stop }) => ({ port, stop, urlAt: redisUrl, reset: () => flush(port) })),
  },
  rabbitmq: {
    peers: ['Rascal', 'amqplib'],
    ceiling: 70_000,
    async start() {
      const { port, stop } = await localRabbitmq();
      // Purged, not deleted: loudq waits a second for a new queue to reach the disk.
      const purge = (queue: string) => withChannel(port, (channel) => channel.purgeQueue(queue));
      const reset = () =>
        Promise.allSettled([QUEUE, `loudq/${QUEUE}`, `loudq/${QUEUE}/dead`, `loudq/${QUEUE}/suspect`].map(purge));
      return withStore({ port, stop, reset, urlAt: rabbitmqUrl });
    },
  },
  sqs: {
    peers: ['SDK and sqs-consumer'],
    ceiling: 12_000,
    async start() {
      const { route, stop, api, control } = await localSqs();
      const reset = async () => {
        for (const QueueUrl of (await api.listQueues({})).QueueUrls ?? []) {
          // Ends the polls of the last trial's process, which would take jobs of the next and hide them for a lease.
          await api.sendMessage({ QueueUrl, MessageBody: '{}' });
          await api.purgeQueue({ QueueUrl });
        }
      };
      const billed = async () => {
        const count = Object.values((await control({})).billed).reduce((a, b) => a + b, 0);
        await control({ billed: {} });
        return count;
      };
      return withStore({ port: route?.port as number, urlAt: route?.via as never, stop, reset, billed });
    },
  },
};
