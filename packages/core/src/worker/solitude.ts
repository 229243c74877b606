import { Mutex } from '../async/mutex.ts';

/** A worker, as far as running a job alone is concerned. */
export interface Neighbour {
  /** Starts no more jobs, and resolves when it runs none and has settled all, or when the signal aborts. */
  drain(signal: AbortSignal): Promise<void>;
  resume(): void;
}

// A crash takes the whole process, so this is shared by every worker of every client in it.
const neighbours = new Set<Neighbour>();
const turns = new Mutex();
let current: { drained: Set<Neighbour>; signal: AbortSignal } | undefined;

/** Returns a function that undoes it. */
export function moveIn(neighbour: Neighbour): () => void {
  neighbours.add(neighbour);
  if (current) {
    current.drained.add(neighbour);
    void neighbour.drain(current.signal);
  }
  return () => neighbours.delete(neighbour);
}

/** Runs `task` while no other job runs in this process. If the signal aborts, `task` must not rely on that. */
export function alone(signal: AbortSignal, task: () => Promise<void>): Promise<void> {
  return turns.run(async () => {
    const drained = new Set(neighbours);
    current = { drained, signal };
    try {
      await Promise.all([...drained].map((neighbour) => neighbour.drain(signal)));
      await task();
    } finally {
      current = undefined;
      for (const neighbour of drained) neighbour.resume();
    }
  });
}
