import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { findPostgres, localPostgres, postgresServer } from '../project/servers/postgres.ts';
import { findRabbitmq, localRabbitmq, rabbitmqServer } from '../project/servers/rabbitmq.ts';
import { findRedis, localRedis, redisServer } from '../project/servers/redis.ts';
import { localSqs } from '../project/servers/sqs.ts';
import { missing } from './support.ts';

export const SHOP = join(import.meta.dirname, 'fixtures/shop.ts');
const BIN = join(import.meta.dirname, '../../../packages/loudq/bin/loudq.js');

export const BROKERS = {
  postgres: {
    absent: () => missing('postgres', findPostgres()),
    start: async () => postgresServer(await localPostgres()),
  },
  redis: { absent: () => missing('redis-server', findRedis()), start: async () => redisServer([await localRedis()]) },
  rabbitmq: {
    absent: () => missing('rabbitmq-server', findRabbitmq()),
    start: async () => rabbitmqServer(await localRabbitmq()),
  },
  sqs: { absent: () => false, start: localSqs },
};

/** Returns a function that runs the real command. Its result has `exitCode`, `stdout` and `stderr`. */
export const cliWith =
  (env) =>
  (args, options = {}) => {
    const child = execa(process.execPath, [BIN, ...args], {
      env: { NO_COLOR: '1', ...env },
      reject: false,
      maxBuffer: 2 ** 28,
      ...options,
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };

export function shopFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'loudq-shop-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ['outage', 'sent']) writeFileSync(join(folder, name), '');
  return {
    folder,
    endOutage: () => rmSync(join(folder, 'outage')),
    sent: () => readFileSync(join(folder, 'sent'), 'utf8').split('\n').filter(Boolean),
    write(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
  };
}

/** One in ten has no customer, which the handler does not expect. */
export const orders = (count) =>
  Array.from({ length: count }, (_, order) => ({
    order,
    customer: order % 10 === 3 ? null : { email: `customer${order}@example.com` },
  }));
