import type { Runtime } from '../client/runtime.ts';
import type { JobPolicy } from '../job/job.ts';
import { DAY, name } from '../options.ts';
import { ABSENT } from '../transport/record-link.ts';
import { linkTo, transaction } from './transaction.ts';

/** A marker must outlast every redelivery, and the redrive of a letter that has lain for a while. */
const MIN_MARKER_LIFE = 30 * DAY;

/** Writes a marker in the handler's transaction. A copy of the job that runs at the same time waits for its commit. */
export async function markOnce(
  runtime: Runtime,
  job: JobPolicy,
  id: string,
  tx: unknown,
  step = 'once',
): Promise<boolean> {
  const { records } = linkTo(runtime, transaction(tx, 'once(): the transaction'));
  const key = `${runtime.transport.namespace}/once/${job.name}/${id}/${name(step, 'once(): the step')}`;
  let isFirst = false;
  const mark = (marked: true | undefined) => {
    isFirst = !marked;
    return isFirst ? { value: true as const, ttl: Math.max(job.retention, MIN_MARKER_LIFE) } : undefined;
  };
  await records.update<true>(key, mark, ABSENT);
  return isFirst;
}
