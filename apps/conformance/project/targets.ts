import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Target } from '@loudq/conformance';
import { closePglite, memoryServer } from './one-process.ts';
import { localPostgres, postgresServer } from './servers/postgres.ts';

const ONE_PROCESS = 'It lives inside one process: there is no server to kill, and no connection to cut.';
const NO_UNSAFE_SETTINGS = 'The broker has no setting that makes it delete jobs.';

const cannotKill = async () => {
  throw new Error(ONE_PROCESS);
};
const inProcess = { kill: cannotKill, restart: cannotKill };
const oneProcessAdapter = import.meta.resolve('./one-process.ts');

export const TARGETS: Record<string, Target> = {
  postgres: {
    name: 'Postgres',
    adapter: import.meta.resolve('@loudq/adapter-pgboss'),
    start: async () => postgresServer(await localPostgres()),
    lacks: { unsafeSettings: NO_UNSAFE_SETTINGS },
  },
  pglite: {
    name: 'PGlite',
    adapter: oneProcessAdapter,
    async start() {
      const folder = mkdtempSync(join(tmpdir(), 'loudq-pglite-'));
      const stop = () => closePglite(folder).finally(() => rmSync(folder, { recursive: true }));
      return { ...inProcess, url: `pglite:${folder}`, stop };
    },
    lacks: {
      server: ONE_PROCESS,
      deleteQueue: 'No other program can reach the database to delete a queue.',
      unsafeSettings: NO_UNSAFE_SETTINGS,
    },
  },
  memory: {
    name: 'memory',
    adapter: oneProcessAdapter,
    start: async () => ({
      ...inProcess,
      url: 'memory:',
      stop: async () => {},
      deleteQueue: async (queue) => memoryServer.queues.delete(queue),
    }),
    lacks: { server: ONE_PROCESS, unsafeSettings: NO_UNSAFE_SETTINGS },
  },
};
