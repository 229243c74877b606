import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Arena } from './arenas.ts';
import type { ContenderName } from './contenders/index.ts';
import type { Part } from './player.ts';
import type { Reading, Shape } from './roles.ts';
import { MILLION, type Workload } from './workloads.ts';

export interface Outcome {
  rate?: number;
  /** The share of the slots' time that handlers were working. */
  busy?: number;
  p50?: number;
  p99?: number;
  /** For each job. */
  billed?: number;
}

/** Starts fresh processes, lets them go together, and gathers what they read. */
async function play(part: Part, processes: number, store: string | undefined): Promise<Reading[]> {
  const env = { ...process.env, BENCH_STORE: store };
  const stderr = process.env.BENCH_DEBUG ? 'inherit' : 'ignore';
  const players = Array.from({ length: processes }, () => {
    const child = fork(join(import.meta.dirname, 'player.ts'), [JSON.stringify(part)], {
      env,
      stdio: ['ignore', 'ignore', stderr, 'ipc'],
    });
    const exited = once(child, 'close');
    const crashed = exited.then(() =>
      Promise.reject(new Error(`${part.contender} crashed. Set BENCH_DEBUG=1 to see why.`)),
    );
    return { child, exited, next: () => Promise.race([once(child, 'message'), crashed]) };
  });
  await Promise.all(players.map(({ next }) => next()));
  const readings = await Promise.all(players.map(({ child, next }) => child.send('go') && next()));
  await Promise.all(players.map(({ exited }) => exited));
  return readings.map((message) => Object(message)[0]);
}

export async function runTrial(
  arena: Arena,
  url: string,
  contender: ContenderName,
  workload: Workload,
  ceiling: number,
): Promise<Outcome> {
  const { role, processes = 1, delayed, share = 1, duration = 2000 } = workload;
  const backlog = role === 'drain' ? Math.round((ceiling * share * duration) / 1000) : 0;
  const shape: Shape = { bytes: 100, concurrency: 100, handler: 'noop', delay: 0, backlog, duration, ...workload };
  const store = contender === 'loudq' ? undefined : arena.store;
  // The same messages in the same queue, several times sooner.
  const filler = contender === 'Rascal' ? 'amqplib' : contender;
  const fill = (changes: Partial<Shape>) =>
    play({ contender: filler, url: arena.urlAt(arena.port), role: 'fill', shape: { ...shape, ...changes } }, 1, store);

  await arena.reset();
  await arena.billed?.();
  if (delayed) await fill({ backlog: delayed, delay: 600_000 });
  if (shape.backlog > 0) await fill({}).then(arena.settle);
  // The server rewrites its log after so many, which is not what is being measured.
  if (delayed || shape.backlog >= MILLION) await sleep(15_000);
  const readings = (await play({ contender, url, role, shape }, processes, store)).filter(({ count }) => count > 0);

  const waits = readings.flatMap((it) => it.waits ?? []).sort((a, b) => a - b);
  if (waits.length > 0) return { p50: waits[waits.length >> 1], p99: waits[Math.floor(waits.length * 0.99)] };
  const sum = (field: 'count' | 'busy') => readings.reduce((total, it) => total + (it[field] ?? 0), 0);
  const elapsed = Math.max(...readings.map(({ to }) => to)) - Math.min(...readings.map(({ from }) => from));
  return {
    rate: (sum('count') * 1000) / elapsed,
    busy: shape.handler === 'mixed' ? sum('busy') / (elapsed * shape.concurrency) : undefined,
    billed:
      sum('count') === shape.backlog && workload.whole && arena.billed
        ? (await arena.billed()) / sum('count')
        : undefined,
  };
}
