import { ConfigError, type Diagnosis } from '@loudq/core/adapter';
import type { Cluster, Redis } from 'ioredis';
import { isReplyError } from './connection.ts';
import type { RedisClient } from './options.ts';

const primariesOf = (client: RedisClient): Redis[] =>
  client.isCluster ? (client as Cluster).nodes('master') : [client as Redis];

function unlessForbidden<T>(asking: Promise<T>, fallback: T): Promise<T> {
  return asking.catch((error) => {
    if (isReplyError(error) && /NOPERM|unknown (?:sub)?command|not allowed|disabled/i.test(error.message))
      return fallback;
    throw error;
  });
}

/** What `checkServer` leaves out, because it needs CONFIG or is a matter of taste. */
export async function diagnoseServer(client: RedisClient): Promise<Diagnosis> {
  const [node] = primariesOf(client) as [Redis];
  const sync = (await unlessForbidden(node.config('GET', 'appendfsync') as Promise<string[]>, []))[1];
  const notes = ['A failover to a replica loses the last jobs that were confirmed.'];
  if (!sync) notes.push('This Redis does not show appendfsync. Ask its provider.');
  if (sync === 'everysec')
    notes.push('With appendfsync everysec, a crash can lose the last two seconds of jobs. "always" loses none.');
  return {
    problems:
      sync === 'no' ? ['Redis has appendfsync no, so a power cut loses about 30 s of jobs. Set it to always.'] : [],
    notes,
  };
}

/** Refuses a Redis that would lose jobs by design, and returns warnings about one that might. INFO works where CONFIG does not. */
export async function checkServer(client: RedisClient, allowEviction: boolean): Promise<string[]> {
  const warnings = new Set<string>();
  for (const node of primariesOf(client)) {
    const info = await unlessForbidden(node.info(), '');
    const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];

    if (field('cluster_enabled') === '1' && !client.isCluster) {
      throw new ConfigError('This Redis is a cluster. Add ?cluster=true to the URL.');
    }
    if (/^(?:[1-5]\.|6\.[01]\.)/.test(field('redis_version') ?? '')) {
      throw new ConfigError(`This Redis is version ${field('redis_version')}. Upgrade it to 6.2 or later.`);
    }
    const policy = field('maxmemory_policy');
    if (policy && policy !== 'noeviction' && !allowEviction) {
      throw new ConfigError(
        `Redis has maxmemory-policy ${policy}, so it deletes jobs when it is full. ` +
          'Set it to noeviction, or accept the risk with allowEviction=true.',
      );
    }
    const aof = field('aof_enabled');
    if (aof === '0')
      warnings.add('Redis runs without AOF, so a restart loses the jobs since its last snapshot. Set appendonly yes.');
    if (!policy || !aof) {
      warnings.add(
        'This Redis does not show its settings. Check with its provider that maxmemory-policy is noeviction and that AOF is on.',
      );
    }
  }
  return [...warnings];
}
