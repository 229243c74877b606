import ms from 'ms';
import { ConfigError } from '../errors.ts';
import { type Handler, jobHandler } from '../job/job.ts';
import {
  count,
  type Duration,
  duration,
  HOUR,
  LONGEST_TIMER,
  listOf,
  MINUTE,
  readOptions,
  SECOND,
} from '../options.ts';
import type { Broker } from '../ports/broker.ts';

export interface WorkOptions {
  /** The most handlers running at once, over all queues. Default: 10. */
  concurrency?: number;
  /** How long a crashed or frozen worker keeps its jobs. Renewed while a job runs. Default: 30 s; at least 2 s. */
  lease?: Duration;
  /** How long a job that this worker cannot run waits for a newer worker, before it is dead-lettered. Default: 15 min. */
  deployGrace?: Duration;
  /** How often to repeat that dead letters are waiting. Default: 5 min. */
  remindEvery?: Duration;
}

export interface WorkSettings {
  /** By queue, then by job name. */
  handlers: Map<string, Map<string, Handler>>;
  concurrency: number;
  lease: number;
  deployGrace: number;
  remindEvery: number;
  /** The longest wait of one receive, and the pause between looks at the suspect lanes. */
  pollInterval: number;
}

/** What a delivery needs beyond its attempt: a wait for a slot, and the calls that settle it. */
const LEASE_MARGIN = MINUTE;

export function readWorkSettings(broker: Broker, list: unknown, options: unknown): WorkSettings {
  const given = readOptions('work()', options, {
    concurrency: count,
    lease: duration(2 * SECOND, Math.min(HOUR, broker.limits.lease)),
    deployGrace: duration(),
    remindEvery: duration(SECOND, LONGEST_TIMER),
  });
  const settings = { concurrency: 10, lease: 30 * SECOND, deployGrace: 15 * MINUTE, remindEvery: 5 * MINUTE, ...given };
  // Under half of stop()'s default deadline, because some brokers cannot cancel a receive.
  const pollInterval = Math.min(settings.lease / 2, 4 * SECOND);
  return { ...settings, pollInterval, handlers: byQueue(broker, listOf(jobHandler)(list, 'work(): handlers')) };
}

function byQueue(broker: Broker, list: Handler[]): WorkSettings['handlers'] {
  if (list.length === 0) throw new ConfigError('work(): give at least one handler, as in work([job.handle(...)]).');
  const queues: WorkSettings['handlers'] = new Map();
  for (const handler of list) {
    const { name, queue, timeout } = handler.job;
    const handlers = queues.get(queue) ?? new Map();
    if (handlers.has(name)) throw new ConfigError(`work(): job "${name}" has two handlers. Keep one.`);
    if (timeout + LEASE_MARGIN > broker.limits.lease) {
      throw new ConfigError(
        `work(): job "${name}" has a timeout of ${ms(timeout)}, but ${broker.name} takes a job back after ` +
          `${ms(broker.limits.lease)}. Keep the timeout a minute below that, or split the job.`,
      );
    }
    queues.set(queue, handlers.set(name, handler));
  }
  return queues;
}
