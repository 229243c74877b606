import { GenericContainer, getContainerRuntimeClient, Wait } from 'testcontainers';
import { type Box, whenReady } from './box.ts';
import { freePort } from './local.ts';

export interface ContainerRecipe {
  /** Names the settings `LOUDQ_TEST_<name>_IMAGE` and `LOUDQ_TEST_<name>_COMMAND`. The command is run by `sh -c`. */
  name: string;
  image: string;
  command?: string[];
  environment?: Record<string, string>;
  port: number;
}

class LoopbackContainer extends GenericContainer {
  withLoopbackPort(container: number, host: number): this {
    this.withExposedPorts({ container, host });
    this.hostConfig.PortBindings = { [`${container}/tcp`]: [{ HostIp: '127.0.0.1', HostPort: String(host) }] };
    return this;
  }
}

/** Why there is no container engine, or undefined if there is one. */
export function whyNoEngine(): Promise<string | undefined> {
  return getContainerRuntimeClient().then(
    () => undefined,
    (error) => error.message,
  );
}

export async function startContainer(recipe: ContainerRecipe, probe: (port: number) => Promise<unknown>): Promise<Box> {
  const setting = (name: string) => process.env[`LOUDQ_TEST_${recipe.name}_${name}`];
  const script = setting('COMMAND');
  const command = script ? ['sh', '-c', script] : recipe.command;
  const port = await freePort();
  const builder = new LoopbackContainer(setting('IMAGE') ?? recipe.image)
    .withLoopbackPort(recipe.port, port)
    .withEnvironment(recipe.environment ?? {})
    // The probe decides when it is ready, as it must after a restart too.
    .withWaitStrategy(Wait.forSuccessfulCommand('true'));
  const started = await (command ? builder.withCommand(command) : builder).start();
  const container = (await getContainerRuntimeClient()).container.getById(started.getId());
  const ready = () =>
    whenReady(
      () => probe(port),
      async () => String(await container.logs({ stdout: true, stderr: true, tail: 40 })),
    );
  const stop = async () => void (await started.stop({ timeout: 0 }));

  await ready().catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    port,
    stop,
    async kill() {
      await container.kill();
      await container.wait();
    },
    restart: () => container.start().then(ready),
    async exec(tool) {
      const { exitCode, output } = await started.exec(tool);
      if (exitCode !== 0) throw new Error(`${tool.join(' ')} failed: ${output}`);
    },
  };
}
