import ms from 'ms';
import { pause } from '../async/time.ts';
import type { Runtime } from '../client/runtime.ts';
import { isServed, type QueueStats, readStats } from '../client/stats.ts';
import type { LetterGroup } from '../dead-letters/groups.ts';
import type { Ownership } from '../envelope/envelope.ts';
import { counted } from '../failure/text.ts';
import { SECOND } from '../options.ts';
import { readOwnership } from './fleet.ts';

/** Something that needs a person. */
export interface Condition extends Ownership {
  /** The same for as long as the condition lasts. */
  id: string;
  kind: 'dead_letters' | 'overdue' | 'backlog' | 'unhealthy';
  summary: string;
  /** What to do next. */
  advice: string;
}

/** A backlog counts as unattended if it has not moved in this long. */
const BACKLOG_WATCH = 3 * SECOND;

export function letterConditions(groups: LetterGroup[], now: number): Condition[] {
  const causes = groups.map(
    ({ group, count, sample: { job, queue, why, owner, runbook } }): Condition => ({
      id: `dead_letters ${group}`,
      kind: 'dead_letters',
      summary: `${counted(count, 'dead letter')} of ${job || queue}: ${why}`,
      advice: `See the causes with "loudq dlq groups". Once this one is fixed: "loudq dlq redrive --group ${group}".`,
      owner,
      runbook,
    }),
  );
  const late = groups
    .filter(({ sample }) => sample.reviewBy.getTime() < now)
    .toSorted((a, b) => a.oldest.getTime() - b.oldest.getTime());
  const overdue = [...Map.groupBy(late, ({ sample }) => sample.job || sample.queue)].map(
    ([job, [oldest]]): Condition => {
      const { diedAt, owner, runbook } = (oldest as LetterGroup).sample;
      const summary = `Dead letters of ${job} are past their review: the oldest has waited ${ms(now - diedAt.getTime(), { long: true })}`;
      return { id: `overdue ${job}`, kind: 'overdue', summary, advice: 'Redrive or discard them.', owner, runbook };
    },
  );
  return [...causes, ...overdue];
}

const unattended = (stats: QueueStats) => (isServed(stats) ? 0 : (stats.ready ?? 0) + stats.suspect) + stats.outbox;

/** Looks twice, because between two jobs even a busy queue has nobody on it. */
export async function backlogConditions(
  runtime: Runtime,
  stats: QueueStats[],
  signal?: AbortSignal,
): Promise<Condition[]> {
  const before = new Map(stats.filter(unattended).map((it) => [it.queue, unattended(it)]));
  if (before.size === 0) return [];
  await pause(BACKLOG_WATCH, signal);
  const stuck = (await readStats(runtime)).filter((it) => unattended(it) >= (before.get(it.queue) ?? Infinity));
  return Promise.all(
    stuck.map(async (it) => ({
      id: `backlog ${it.queue}`,
      kind: 'backlog' as const,
      summary: `${it.queue} has ${counted(unattended(it), 'due job')}, and no worker is taking any`,
      advice: 'Start a worker for this queue.',
      ...(await readOwnership(runtime, it.queue)),
    })),
  );
}

/** One condition for the whole fleet. `complaints` is by worker. */
export function healthConditions(complaints: Map<string, string>, ownership: Ownership = {}): Condition[] {
  const [first] = complaints;
  if (!first) return [];
  const summary = `${counted(complaints.size, 'unhealthy worker')}. ${first[0]}: ${first[1]}`;
  return [
    {
      id: 'unhealthy',
      kind: 'unhealthy',
      summary,
      advice: "Check the broker, the store and the worker's log.",
      ...ownership,
    },
  ];
}
