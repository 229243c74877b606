import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Server } from '@loudq/conformance';
import { type ConfirmChannel, connect, type Options } from 'amqplib';
import type { Box } from './box.ts';
import { startContainer } from './container.ts';
import { findProgram, freePort, Sandbox, startLocal } from './local.ts';

/** Stops idle schedulers from spinning, which would take both cores of a small machine. */
const NO_SPINNING = '+sbwt none +sbwtdcpu none +sbwtdio none';
/** As docs/production.md advises. A delayed job that is due as the node boots waits this long, by default 3 minutes. */
const PROMPT_FORWARDING = '-rabbit dead_letter_worker_publisher_confirm_timeout 10000';
const SERVER_ARGS = `${NO_SPINNING} ${PROMPT_FORWARDING}`;

// Debian's wrappers on the PATH would switch user and use the system's folders.
const findTool = (name: string) => findProgram(name, '/usr/lib/rabbitmq/bin');
export const findRabbitmq = () => findTool('rabbitmq-server');
export const rabbitmqUrl = (port: number) => `amqp://guest:guest@127.0.0.1:${port}`;

export async function withChannel<T>(port: number, use: (channel: ConfirmChannel) => Promise<T>): Promise<T> {
  // Each call rejects with the same error.
  const ignore = () => {};
  const connection = (await connect(rabbitmqUrl(port), { timeout: 5000 })).on('error', ignore);
  try {
    return await use((await connection.createConfirmChannel()).on('error', ignore));
  } finally {
    await connection.close();
  }
}

const probe = (port: number) => withChannel(port, (channel) => channel.checkExchange('amq.direct'));

/** `configure` returns lines for rabbitmq.conf, and may write files to the folder. */
export async function localRabbitmq(configure: (folder: string) => string = () => ''): Promise<Box> {
  const [port, distribution, mapper] = [await freePort(), await freePort(), await freePort()];
  const sandbox = new Sandbox('rabbitmq', (folder) => ({
    RABBITMQ_NODENAME: `loudq${port}@localhost`,
    RABBITMQ_NODE_IP_ADDRESS: '127.0.0.1',
    RABBITMQ_NODE_PORT: String(port),
    RABBITMQ_DIST_PORT: String(distribution),
    RABBITMQ_MNESIA_BASE: join(folder, 'data'),
    RABBITMQ_LOG_BASE: folder,
    RABBITMQ_LOGS: '-',
    RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'plugins'),
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: `${SERVER_ARGS} -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}`,
    RABBITMQ_CTL_ERL_ARGS: '-kernel inet_dist_use_interface {127,0,0,1}',
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: String(mapper),
  }));
  writeFileSync(join(sandbox.folder, 'rabbitmq.conf'), `log.console.level = warning\n${configure(sandbox.folder)}\n`);

  // Erlang's port mapper would otherwise be started as a daemon, and outlive the suite.
  const epmd = findProgram('epmd') ?? '';
  const names = await startLocal(sandbox, mapper, [epmd], () => sandbox.run([epmd, '-names']));
  const box = await startLocal(sandbox, port, [findRabbitmq() ?? ''], () => probe(port)).catch(async (error) => {
    await names.stop();
    throw error;
  });
  return {
    ...box,
    stop: () => box.kill().then(names.stop),
    exec: ([tool = '', ...args]) => box.exec([findTool(tool) ?? tool, ...args]),
  };
}

export const rabbitmqContainer = () =>
  startContainer(
    {
      name: 'RABBITMQ',
      image: 'rabbitmq:4.0',
      environment: { RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: SERVER_ARGS },
      port: 5672,
    },
    probe,
  );

export function rabbitmqServer({ port, kill, restart, stop, exec }: Box): Server {
  const url = rabbitmqUrl(port);
  const deleteQueue = (queue: string) => withChannel(port, (channel) => channel.deleteQueue(queue));
  const redeclare = async (queue: string, options: Options.AssertQueue) => {
    await deleteQueue(queue);
    await withChannel(port, (channel) => channel.assertQueue(queue, options));
    return () => deleteQueue(queue);
  };
  const limitTo = (queue: string, bytes: number) =>
    redeclare(queue, { arguments: { 'x-max-length-bytes': bytes, 'x-overflow': 'reject-publish' } });
  const setWatermark = (fraction: string) => exec(['rabbitmqctl', 'set_vm_memory_high_watermark', fraction]);

  return {
    url,
    kill,
    restart,
    stop,
    deleteQueue,
    sendNative: (queue, json) =>
      withChannel(port, (channel) => {
        channel.sendToQueue(queue, Buffer.from(json));
        return channel.waitForConfirms();
      }),
    refuseAll: (queue) => limitTo(queue, 0),
    async refuseSome(queue) {
      await limitTo(queue, 10_000);
      await withChannel(port, (channel) => channel.bindQueue(queue, 'loudq.delay.due', `#.${queue}`));
      // The limit only refuses messages, and removing it would take the queue's contents along.
      return async () => {};
    },
    fill: () => setWatermark('0').then(() => () => setWatermark('0.4')),
    unsafeSettings: [
      {
        name: 'x-message-ttl',
        apply: (queue) =>
          redeclare(queue, {
            messageTtl: 60_000,
            arguments: { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 },
          }),
        url,
        overrideUrl: `${url}?provision=false`,
      },
    ],
  };
}
