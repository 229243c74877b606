import { setTimeout as sleep } from 'node:timers/promises';
import { defineJob, typed } from 'loudq';

export const soakJob = defineJob({
  name: 'soak',
  input: typed<{ n: number; padding: string }>(),
  backoff: { initial: 100 },
});

export default soakJob.handle(async ({ n }, { attempt, signal }) => {
  if (n % 10 === 0) await sleep(5, undefined, { signal });
  if (n % 100 === 1 && attempt === 1) throw new Error(`Job ${n} failed`);
});
