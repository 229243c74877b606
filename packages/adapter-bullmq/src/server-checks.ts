import { ConfigError } from '@loudq/core/adapter';
import type { Cluster, Redis } from 'ioredis';
import { isReplyError } from './connection.ts';
import type { RedisClient } from './options.ts';

export const primariesOf = (client: RedisClient): Redis[] =>
  client.isCluster ? (client as Cluster).nodes('master') : [client as Redis];

/** Refuses a Redis that would lose jobs by design, and returns warnings about one that might. INFO works where CONFIG does not. */
export async function checkServer(client: RedisClient, allowEviction: boolean): Promise<string[]> {
  const warnings = new Set<string>();
  for (const node of primariesOf(client)) {
    const info = await node.info().catch((error) => {
      if (isReplyError(error) && /NOPERM|unknown command|not allowed|disabled/i.test(error.message)) return '';
      throw error;
    });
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
