import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Handle, Payload } from './contender.ts';

export interface Shape {
  bytes: number;
  /** Concurrent calls, or slots. */
  concurrency: number;
  /** For how long to measure, in ms. */
  duration: number;
  /** How many jobs are put in the queue first. A drain ends early when it has had them all. */
  backlog: number;
  handler: 'noop' | 'mixed' | 'failing';
  delay: number;
}

/** Jobs counted between two moments on the machine's clock, or measured waits in ms. */
export interface Reading {
  count: number;
  from: number;
  to: number;
  /** Time that handlers spent working. */
  busy?: number;
  waits?: number[];
}

export const now = () => performance.timeOrigin + performance.now();

// Not one repeated letter, which Postgres would compress to nothing.
const payloadOf = (bytes: number): Payload => ({
  padding: Buffer.from(Array.from({ length: bytes }, () => 97 + Math.floor(Math.random() * 26)))
    .toString()
    .slice(15),
});
const bulkSize = ({ bytes }: Shape) => Math.max(40, Math.min(5000, Math.floor(4e6 / bytes)));

/** The first fifth is left out, while code is compiled and connections are made. */
const WARM_UP = 0.2;

async function repeatedly(shape: Shape, lanes: number, each: number, call: () => Promise<unknown>): Promise<Reading> {
  await call();
  const start = now() + shape.duration * WARM_UP;
  const reading = { count: 0, from: 0, to: 0 };
  const lane = async () => {
    while (now() < start + shape.duration) {
      const began = now();
      await call();
      if (began < start) continue;
      reading.from ||= began;
      reading.count += each;
      reading.to = now();
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return reading;
}

async function work(
  contender: Contender,
  shape: Shape,
  enough: (count: number) => boolean = () => false,
): Promise<Reading> {
  const reading = { count: 0, from: 0, to: 0, busy: 0 };
  const handlers: Record<Shape['handler'], Handle> = {
    noop: async () => {},
    failing: () => Promise.reject(new Error('The mail server is down')),
    async mixed({ slow }) {
      const began = now();
      await sleep(slow ? 200 : 3);
      reading.busy += now() - began;
    },
  };
  const handle = handlers[shape.handler];
  const timed: Handle = (payload) => {
    reading.from ||= now();
    return handle(payload);
  };
  await contender.work?.(timed, { concurrency: shape.concurrency, uneven: shape.handler === 'mixed' }, () => {
    reading.count++;
    reading.to = now();
  });
  // With jobs waiting, the first fetch counts too: it can hold most of a small backlog.
  if (shape.backlog > 0) reading.from ||= now();
  const isOver = () => reading.from > 0 && (now() > reading.from + shape.duration || enough(reading.count));
  while (!isOver()) await sleep(20);
  return { ...reading };
}

/** What one process does in a trial. */
export const ROLES = {
  async fill(contender: Contender, shape: Shape): Promise<Reading> {
    const payload = payloadOf(shape.bytes);
    for (let left = shape.backlog; left > 0; left -= bulkSize(shape)) {
      const size = Math.min(left, bulkSize(shape));
      const payloads = Array.from({ length: size }, (_, n) =>
        shape.handler === 'mixed' ? { ...payload, slow: n % 20 === 0 } : payload,
      );
      await (shape.delay
        ? Promise.all(payloads.map((it) => contender.enqueue(it, shape.delay)))
        : contender.enqueueBulk(payloads));
    }
    return { count: shape.backlog, from: 0, to: 0 };
  },

  enqueue(contender: Contender, shape: Shape): Promise<Reading> {
    const payload = payloadOf(shape.bytes);
    return repeatedly(shape, shape.concurrency, 1, () => contender.enqueue(payload));
  },

  bulk(contender: Contender, shape: Shape): Promise<Reading> {
    const payloads = Array(bulkSize(shape)).fill(payloadOf(shape.bytes));
    return repeatedly(shape, 1, payloads.length, () => contender.enqueueBulk(payloads));
  },

  drain: (contender: Contender, shape: Shape) => work(contender, shape, (count) => count >= shape.backlog),

  /** Enqueues and works in one process. What counts is the jobs that have ended. */
  async both(contender: Contender, shape: Shape): Promise<Reading> {
    const working = work(contender, shape);
    // For some libraries the first call sets the queue up, and the worker's time starts with the job that it brings.
    await Promise.all([working, ROLES.enqueue(contender, shape)]);
    return working;
  },

  /** One job at a time, to a worker with nothing to do: the wait from the call, or from the due time, to the handler. */
  async latency(contender: Contender, shape: Shape): Promise<Reading> {
    const waits: number[] = [];
    await contender.work?.(
      async ({ at = 0 }) => void waits.push(now() - at),
      { concurrency: 10, uneven: false },
      () => {},
    );
    const payload = payloadOf(shape.bytes);
    const [warmUp, measured] = [shape.delay ? 0 : 50, shape.delay ? 60 : 150];
    await sleep(200);
    for (let sent = 0; sent < warmUp + measured; sent++) {
      await contender.enqueue({ ...payload, at: now() + shape.delay }, shape.delay);
      await sleep(sent < warmUp ? 1 : 8);
    }
    while (waits.length < warmUp + measured) await sleep(20);
    return { count: measured, from: 0, to: 0, waits: waits.slice(warmUp) };
  },
};

export type Role = keyof typeof ROLES;
