import { randomUUID } from 'node:crypto';
import type { RedriveResult } from '@loudq/core';
import { messageOf } from '@loudq/core/adapter';

/** A redrive or discard that goes on after its request has been answered. */
export interface Operation {
  id: string;
  verb: 'Redrive' | 'Discard';
  total: number;
  state: 'running' | 'ended';
  progress: Partial<RedriveResult> & { discarded?: number };
  failure?: string;
  halt(): void;
}

type Work = (watch: {
  signal: AbortSignal;
  onProgress(progress: Operation['progress']): void;
}) => Promise<Operation['progress']>;

const KEPT = 50;

export class Operations {
  readonly #all = new Map<string, Operation>();
  readonly #running = new Set<Promise<void>>();
  readonly #onEnd: () => void;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  get(id: string): Operation | undefined {
    return this.#all.get(id);
  }

  start(verb: Operation['verb'], total: number, work: Work): Operation {
    const halting = new AbortController();
    const operation: Operation = {
      id: randomUUID(),
      verb,
      total,
      state: 'running',
      progress: {},
      halt: () => halting.abort(),
    };
    const onProgress = (progress: Operation['progress']) => {
      operation.progress = progress;
    };
    const running = work({ signal: halting.signal, onProgress })
      .then(onProgress, (error) => {
        operation.failure = messageOf(error);
      })
      .then(() => {
        this.#running.delete(running);
        this.#onEnd();
        operation.state = 'ended';
      });
    this.#running.add(running);
    this.#all.set(operation.id, operation);
    for (const { id, state } of this.#all.values())
      if (this.#all.size > KEPT && state === 'ended') this.#all.delete(id);
    return operation;
  }

  async haltAll(): Promise<void> {
    for (const operation of this.#all.values()) operation.halt();
    await Promise.all(this.#running);
  }
}
