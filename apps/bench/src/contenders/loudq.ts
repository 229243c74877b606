import { connect, defineJob, typed } from 'loudq';
import { type Contender, type Open, type Payload, QUEUE } from '../contender.ts';

// Every failure is still formatted and written, as it is by default; the process's standard error is discarded.
const shape = { name: QUEUE, input: typed<Payload>(), attempts: 1 };
let keys = 0;

const opening =
  (job: ReturnType<typeof defineJob<Payload, Payload, unknown>>, calls = false): Open =>
  async (url): Promise<Contender> => {
    const client = await connect(url, { store: process.env.BENCH_STORE });
    const keyed = (payload: Payload) => (job.key ? { ...payload, key: `${process.pid}-${keys++}` } : payload);
    return {
      enqueue: (payload, delay) =>
        calls ? client.call(job, payload) : client.enqueue(job, keyed(payload), delay ? { delay } : undefined),
      enqueueBulk: (payloads) => client.enqueueMany(job, job.key ? payloads.map(keyed) : payloads),
      work(handle, { concurrency }, counted) {
        // Only once the broker has the outcome, which is later than any peer is counted.
        client.on('acknowledged', counted);
        client.on('deadLetter', counted);
        return client.work([job.handle(handle)], { concurrency });
      },
    };
  };

export const plain = opening(defineJob(shape));
export const keyed = opening(defineJob({ ...shape, key: (payload) => Object(payload).key }));
export const calling = opening(defineJob({ ...shape, output: typed<unknown>() }), true);
