import { setTimeout as sleep } from 'node:timers/promises';

/** A server program that is running somewhere on this machine: as a process, or in a container. */
export interface Box {
  /** On loopback. The same after a restart. */
  port: number;
  kill(): Promise<void>;
  restart(): Promise<void>;
  stop(): Promise<void>;
  /** Runs one of the server's own tools beside it. */
  exec(command: string[]): Promise<unknown>;
}

export type Route = 'local' | 'containers';

const START_DEADLINE = 120_000;

/** Tries until `probe` stops failing. `log` explains a server that never comes up. */
export async function whenReady(probe: () => Promise<unknown>, log: () => string | Promise<string>): Promise<void> {
  const deadline = performance.now() + START_DEADLINE;
  for (;;) {
    try {
      await probe();
      return;
    } catch (cause) {
      if (performance.now() > deadline)
        throw new Error(`The server did not start. Its log:\n${await log()}`, { cause });
      await sleep(100);
    }
  }
}
