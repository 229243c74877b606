import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, globSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa, execaSync } from 'execa';
import getPort, { portNumbers } from 'get-port';
import pidtree from 'pidtree';
import { type Box, whenReady } from './box.ts';

/** Outside the range that the kernel gives to clients, so that a killed server's port is still free at its restart. */
export function freePort(): Promise<number> {
  const first = 10_000 + Math.floor(Math.random() * 11_000);
  return getPort({ host: '127.0.0.1', port: portNumbers(first, first + 1000) });
}

/** Looks in `folders`, which may be patterns, and then on the PATH. */
export function findProgram(name: string, ...folders: string[]): string | undefined {
  const places = [...folders, ...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return places.flatMap((folder) => globSync(join(folder, name)).sort().reverse())[0];
}

/** A temporary folder, and the account that works in it: servers refuse to run as root. */
export class Sandbox {
  readonly folder = mkdtempSync(join(tmpdir(), 'loudq-server-'));
  readonly options: { cwd: string; uid?: number; gid?: number; env: NodeJS.ProcessEnv };

  constructor(account?: string, env: (folder: string) => NodeJS.ProcessEnv = () => ({})) {
    this.options = { cwd: this.folder, env: { ...process.env, HOME: this.folder, ...env(this.folder) } };
    if (account && process.getuid?.() === 0) {
      const [uid, gid] = ['-u', '-g'].map((flag) => Number(execaSync('id', [flag, account]).stdout)) as [
        number,
        number,
      ];
      chownSync(this.folder, uid, gid);
      Object.assign(this.options, { uid, gid });
    }
  }

  run([command = '', ...args]: string[]): Promise<unknown> {
    return execa(command, args, this.options);
  }
}

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGQUIT');
});

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    // A short-lived child may have ended since it was listed.
    if (Object(error).code !== 'ESRCH') throw error;
  }
}

/** Starts a throwaway server process. Killing it kills its children too, as a power cut would. */
export async function startLocal(
  sandbox: Sandbox,
  port: number,
  [command = '', ...args]: string[],
  probe: () => Promise<unknown>,
): Promise<Box> {
  let child: ChildProcess | undefined;
  let log = '';

  const restart = async () => {
    const launch = () => {
      const started = spawn(command, args, { ...sandbox.options, stdio: ['ignore', 'pipe', 'pipe'] });
      for (const stream of [started.stdout, started.stderr]) {
        stream.on('data', (chunk) => {
          log = (log + chunk).slice(-4000);
        });
      }
      running.add(started.once('exit', () => running.delete(started)));
      child = started;
    };
    await whenReady(
      () => {
        // It exits at once while the processes of its last life still hold their locks.
        if (!child || !running.has(child)) launch();
        return probe();
      },
      () => log,
    );
  };

  const kill = async () => {
    if (!child?.pid || !running.has(child)) return;
    const exited = once(child, 'exit');
    signal(child.pid, 'SIGSTOP');
    for (const pid of await pidtree(child.pid, { root: true })) signal(pid, 'SIGKILL');
    await exited;
  };

  const stop = async () => {
    await kill();
    // Not synchronously: on a busy disk that would cost the scenarios on other servers their leases.
    await rm(sandbox.folder, { recursive: true, force: true, maxRetries: 5 });
  };

  await restart().catch(async (error) => {
    await stop();
    throw error;
  });
  return { port, kill, restart, stop, exec: (tool) => sandbox.run(tool) };
}
