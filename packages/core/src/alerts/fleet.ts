import type { Runtime } from '../client/runtime.ts';
import type { Ownership } from '../envelope/envelope.ts';
import { DAY } from '../options.ts';

// What workers leave in the store for whoever checks on them. A healthy worker of jobs with no owner leaves nothing.

type Complaints = Record<string, { problem: string; until: number }>;

const complaintsKey = ({ transport }: Runtime) => `${transport.namespace}/unhealthy`;
const ownershipKey = ({ transport }: Runtime, queue: string) => `${transport.namespace}/owner/${queue}`;

const current = (all: Complaints | undefined, now: number) =>
  Object.entries(all ?? {}).filter(([, { until }]) => until > now);

/** Without a `problem`, withdraws the worker's complaint. One that is not repeated within `life` lapses. */
export async function complain(
  runtime: Runtime,
  worker: string,
  problem: string | undefined,
  life: number,
): Promise<void> {
  await runtime.store?.records.update<Complaints>(complaintsKey(runtime), (all) => {
    const now = runtime.clock.now();
    const others = Object.fromEntries(current(all, now).filter(([name]) => name !== worker));
    return {
      value: problem === undefined ? others : { ...others, [worker]: { problem, until: now + life } },
      ttl: DAY,
    };
  });
}

/** By worker. */
export async function readComplaints(runtime: Runtime): Promise<Map<string, string>> {
  const record = await runtime.store?.records.read<Complaints>(complaintsKey(runtime));
  return new Map(current(record?.value, runtime.clock.now()).map(([worker, { problem }]) => [worker, problem]));
}

export async function publishOwnership(runtime: Runtime, queue: string, { owner, runbook }: Ownership): Promise<void> {
  await runtime.store?.records.update(ownershipKey(runtime, queue), () => ({
    value: { owner, runbook },
    ttl: 366 * DAY,
  }));
}

export async function readOwnership(runtime: Runtime, queue: string): Promise<Ownership> {
  return (await runtime.store?.records.read<Ownership>(ownershipKey(runtime, queue)))?.value ?? {};
}
