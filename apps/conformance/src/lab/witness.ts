import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';

export interface Sighting {
  event: 'start' | 'end';
  /** The job's label. */
  n: string | number;
  attempt: number;
  /** The kinds in the job's history when it ran. */
  history: string[];
  /** Who ran it. */
  by: string;
  /** The machine's real time, whatever the worker's clock says. */
  at: number;
}

const realNow = Date.now;

/** What really ran, in an append-only file that outlives any process and owes nothing to loudq's own counters. */
export class Witness {
  readonly path: string;
  readonly #fd: number;
  readonly #seen: Sighting[] = [];
  #offset = 0;
  #closed = false;

  constructor(path: string) {
    this.path = path;
    this.#fd = openSync(path, 'a+');
  }

  record(sighting: Omit<Sighting, 'at'>): void {
    // A handler that ignores its abort can outlast its scenario.
    if (!this.#closed) writeSync(this.#fd, `${JSON.stringify({ ...sighting, at: realNow() })}\n`);
  }

  all(): Sighting[] {
    const buffer = Buffer.alloc(fstatSync(this.#fd).size - this.#offset);
    const length = readSync(this.#fd, buffer, 0, buffer.length, this.#offset);
    const whole = buffer.subarray(0, buffer.subarray(0, length).lastIndexOf('\n') + 1);
    this.#offset += whole.length;
    for (const line of whole.toString().split('\n')) {
      // SIGKILL can cut a write short, and the next line then begins in the middle of this one.
      if (line) this.#seen.push(JSON.parse(line.slice(line.lastIndexOf('{"event"'))));
    }
    return this.#seen;
  }

  starts(n?: Sighting['n']): Sighting[] {
    return this.all().filter((it) => it.event === 'start' && (n === undefined || it.n === n));
  }

  /** Runs that succeeded. */
  ends(n?: Sighting['n']): Sighting[] {
    return this.all().filter((it) => it.event === 'end' && (n === undefined || it.n === n));
  }

  finished(): Set<Sighting['n']> {
    return new Set(this.ends().map((it) => it.n));
  }

  close(): void {
    this.#closed = true;
    closeSync(this.#fd);
  }
}
