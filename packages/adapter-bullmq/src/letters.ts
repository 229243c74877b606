import type { Bucket, IndexedLetter, LetterIndex, LetterQuery, TimeRange } from '@loudq/core/adapter';
import type { Connection } from './connection.ts';
import type { RedisClient } from './options.ts';

// Under one namespace's prefix:
//   body, facts    hashes by death id. A fact is "position \0 bucket \0 job id"
//   all, in:BUCKET sorted sets of positions, each "time deathId", so that their text order is their time order
//   ids            a sorted set of "job id \0 position"
//   buckets        the set of buckets that have letters

/** KEYS: the prefix. ARGV: death id, position, bucket, job id and body of each letter. */
const add = `
local p = KEYS[1]
for i = 1, #ARGV, 5 do
  local death, position, bucket, id = unpack(ARGV, i, i + 3)
  if redis.call('HSETNX', p .. 'body', death, ARGV[i + 4]) == 1 then
    redis.call('HSET', p .. 'facts', death, position .. '\\0' .. bucket .. '\\0' .. id)
    redis.call('ZADD', p .. 'all', 0, position)
    redis.call('ZADD', p .. 'in:' .. bucket, 0, position)
    redis.call('ZADD', p .. 'ids', 0, id .. '\\0' .. position)
    redis.call('SADD', p .. 'buckets', bucket)
  end
end`;

/** KEYS: the prefix. ARGV: death ids. */
const remove = `
local p = KEYS[1]
for _, death in ipairs(ARGV) do
  local facts = redis.call('HGET', p .. 'facts', death)
  if facts then
    local position, bucket, id = string.match(facts, '^(%Z*)%z(%Z*)%z(.*)$')
    redis.call('HDEL', p .. 'body', death)
    redis.call('HDEL', p .. 'facts', death)
    redis.call('ZREM', p .. 'all', position)
    redis.call('ZREM', p .. 'in:' .. bucket, position)
    redis.call('ZREM', p .. 'ids', id .. '\\0' .. position)
    if redis.call('EXISTS', p .. 'in:' .. bucket) == 0 then redis.call('SREM', p .. 'buckets', bucket) end
  end
end`;

const FIELDS = ['queue', 'job', 'reason', 'group'] as const;
/** With more matching buckets than this, reading all letters and letting the core filter is cheaper. */
const MAX_MERGED = 50;
const TIME_DIGITS = 16;

const nameOf = (bucket: Partial<Bucket>) => JSON.stringify(FIELDS.map((field) => bucket[field]));
const bucketOf = (name: string) =>
  Object.fromEntries(JSON.parse(name).map((value: string, index: number) => [FIELDS[index], value])) as Bucket;
const stamp = (time: number) => String(Math.max(0, time)).padStart(TIME_DIGITS, '0');
const timeOf = (position: string) => Number(position.slice(0, TIME_DIGITS));
const deathOf = (position: string) => position.slice(TIME_DIGITS + 1);

function bounds({ since, until }: TimeRange, after?: string): [string, string] {
  return [after ? `(${after}` : `[${stamp(since ?? 0)}`, until === undefined ? '+' : `(${stamp(until + 1)}`];
}

async function findPositions(client: RedisClient, prefix: string, query: LetterQuery, limit: number, after?: string) {
  if (query.ids) {
    const found = await Promise.all(
      [...new Set(query.ids)].map((id) => client.zrangebylex(`${prefix}ids`, `[${id}\0`, `(${id}\x01`)),
    );
    return found
      .flat()
      .map((entry) => entry.slice(entry.indexOf('\0') + 1))
      .filter((position) => position > (after ?? ''));
  }
  const given = FIELDS.filter((field) => query[field] !== undefined);
  let sets = ['all'];
  if (given.length > 0) {
    const names = given.length === FIELDS.length ? [nameOf(query)] : await client.smembers(`${prefix}buckets`);
    const matching = names.filter((name) => given.every((field) => bucketOf(name)[field] === query[field]));
    if (matching.length <= MAX_MERGED) sets = matching.map((name) => `in:${name}`);
  }
  return (
    await Promise.all(sets.map((set) => client.zrangebylex(prefix + set, ...bounds(query, after), 'LIMIT', 0, limit)))
  ).flat();
}

export function redisLetters(connection: Connection, root: string): LetterIndex {
  const on = <T>(namespace: string, work: (client: RedisClient, prefix: string) => Promise<T>) =>
    connection.use((client) => work(client, `${root}letters:${namespace}:`));

  return {
    add: (namespace, letters) =>
      on(namespace, async (client, prefix) => {
        const args = letters.flatMap((it) => [
          it.deathId,
          `${stamp(it.diedAt)} ${it.deathId}`,
          nameOf(it),
          it.id,
          Buffer.from(it.body),
        ]);
        await client.eval(add, 1, prefix, ...args);
      }),

    page: (namespace, query, limit, after) =>
      on(namespace, async (client, prefix) => {
        const positions = (await findPositions(client, prefix, query, limit, after)).sort().slice(0, limit);
        if (positions.length === 0) return { letters: [] };
        const deathIds = positions.map(deathOf);
        const [facts, bodies] = await Promise.all([
          client.hmget(`${prefix}facts`, ...deathIds),
          client.hmgetBuffer(`${prefix}body`, ...deathIds),
        ]);
        const letters = facts.flatMap((fact, index): IndexedLetter[] => {
          const body = bodies[index];
          // Removed since its position was read.
          if (!fact || !body) return [];
          const [position = '', bucket = '', id = ''] = fact.split('\0');
          return [{ ...bucketOf(bucket), id, deathId: deathOf(position), diedAt: timeOf(position), body }];
        });
        return { letters, next: positions[limit - 1] };
      }),

    tally: (namespace, range) =>
      on(namespace, async (client, prefix) => {
        const tallies = (await client.smembers(`${prefix}buckets`)).map(async (name) => {
          const args = [`${prefix}in:${name}`, ...bounds(range)] as const;
          const [count, [first]] = await Promise.all([
            client.zlexcount(...args),
            client.zrangebylex(...args, 'LIMIT', 0, 1),
          ]);
          return first ? [{ ...bucketOf(name), count, oldest: timeOf(first) }] : [];
        });
        return (await Promise.all(tallies)).flat();
      }),

    remove: (namespace, deathIds) =>
      on(namespace, async (client, prefix) => void (await client.eval(remove, 1, prefix, ...deathIds))),
  };
}
