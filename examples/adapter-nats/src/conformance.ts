import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runConformance, type Server } from '@loudq/conformance';
import { spell } from '@loudq/core/adapter';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import getPort, { portNumbers } from 'get-port';

async function start(): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), 'nats-'));
  // Below the ports that the kernel gives to clients, so that it is still free at a restart.
  const port = await getPort({ host: '127.0.0.1', port: portNumbers(24_000, 25_000) });
  // Debian puts it in /usr/sbin.
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  let child: ChildProcess;

  const restart = () =>
    new Promise<void>((resolve, reject) => {
      child = spawn(
        'nats-server',
        ['--jetstream', '--store_dir', folder, '--addr', '127.0.0.1', '--port', String(port)],
        { env },
      );
      child.on('error', reject).on('exit', () => reject(new Error('nats-server exited')));
      child.stderr?.on('data', (log) => String(log).includes('Server is ready') && resolve());
    });
  const kill = async () => void (child.kill('SIGKILL') && (await once(child, 'exit')));

  await restart();
  return {
    url: `nats://127.0.0.1:${port}`,
    kill,
    restart,
    stop: () => kill().then(() => rmSync(folder, { recursive: true })),
    async deleteQueue(queue) {
      const nc = await connect({ port });
      await (await jetstreamManager(nc)).streams.delete(spell(queue)).finally(() => nc.close());
    },
  };
}

const { passed } = await runConformance(
  {
    name: 'NATS',
    adapter: import.meta.resolve('./adapter.ts'),
    start,
    lacks: {
      clock: "The adapter does not read the server's clock.",
      store: 'This example has no store.',
      postgres: 'This example has no Postgres.',
      unsafeSettings: 'The adapter makes its own streams, and the server refuses one with other settings.',
    },
  },
  { only: process.argv[2]?.split(',') },
);
process.exit(passed ? 0 : 1);
