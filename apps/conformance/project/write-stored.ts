// Writes the fixtures of today's stored formats, with the real code:  write-stored.ts VERSION
// Run it once for each new format. The fixtures of released ones never change.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { connect, deadLetter, httpError } from 'loudq';
import { findPostgres, localPostgres, postgresUrl, sql } from './servers/postgres.ts';
import { localRedis, redisUrl, withRedis } from './servers/redis.ts';
import { answered, stored } from './stored-jobs.ts';

const version = `v${Number(process.argv[2])}`;
function write(path: string, content: string): void {
  const file = join(import.meta.dirname, '..', path);
  if (existsSync(file)) throw new Error(`${path} exists. A new format needs a new version.`);
  writeFileSync(file, content);
}

// Stacks would tell of the machine that wrote them.
Error.stackTraceLimit = 0;
const quiet = { info() {}, warn() {}, error() {} };

/** Leaves a job in every state, a record of every kind, and letters in the index. */
async function live(url: string): Promise<void> {
  const middleware = [
    {
      enqueue: (info: { meta: object }, next: () => Promise<unknown>) =>
        Object.assign(info.meta, { request: 'r1' }) && next(),
    },
  ];
  await using client = await connect(url, { logger: quiet, middleware });
  const worker = await client.work([
    stored.handle(async (input) => {
      if (input === 'retrying') throw httpError(new Response(null, { status: 503 }));
      return deadLetter(new Error('No such account', { cause: 'Closed in May' }));
    }),
    answered.handle(async (input) => (input === 'dies' ? deadLetter('No answer') : { answer: 42 })),
  ]);
  const [, edited] = await client.enqueueMany(stored, ['retrying', 'typo', { text: 'é \0 😀' }]);
  await client.call(answered, 'done');
  await Promise.allSettled([client.call(answered, 'dies')]);
  await sleep(500);
  await client.deadLetters.edit(edited?.id as string, 'still wrong', { canary: true, who: 'on-call', why: 'A typo' });
  await worker.stop();
  await client.enqueue(stored, { order: 7 });
  await client.enqueueMany(answered, ['waiting', 'cancelled']);
  await client.cancel(answered, 'cancelled');
  await client.deadLetters.groups();
}

const [postgres, redis] = [await localPostgres(), await localRedis()];
try {
  const url = postgresUrl(postgres.port);
  await Promise.all([live(url), live(redisUrl(redis.port))]);
  await using relayed = await connect('memory:', { store: url, logger: quiet });
  await relayed.enqueue(stored, 'in the outbox', {
    tx: { executeSql: async (text, values) => ({ rows: await sql(url, text, values) }) },
  });

  const bodies = async (query: string) => (await sql(url, query)).map(({ body }) => String(body));
  const waiting = await bodies("SELECT data #>> '{}' AS body FROM loudq.job WHERE name = 'loudq/stored'");
  const dead = await bodies("SELECT body FROM loudq_store.letter WHERE queue = 'stored'");
  write(`src/stored/envelopes-${version}.json`, `${JSON.stringify({ waiting, dead }, null, 2)}\n`);

  const { stdout: dump } = await execa(join(findPostgres() ?? '', 'pg_dump'), ['--inserts', '--no-owner', url]);
  write(`test/stored/postgres-${version}.sql`, `${dump.replace(/^(?:--.*|\\.*)?\n/gm, '')}\n`);

  const commands = await withRedis(redis.port, async (client) => {
    const restore: Record<string, (key: string) => Promise<unknown[]>> = {
      string: async (key) => ['SET', key, await client.get(key)],
      hash: async (key) => ['HSET', key, ...Object.entries(await client.hgetall(key)).flat()],
      list: async (key) => ['RPUSH', key, ...(await client.lrange(key, 0, -1))],
      set: async (key) => ['SADD', key, ...(await client.smembers(key))],
      zset: async (key) => ['ZADD', key, ...(await client.zrange(key, 0, '-1', 'WITHSCORES')).reverse()],
    };
    return Promise.all((await client.keys('*')).sort().map(async (key) => restore[await client.type(key)]?.(key)));
  });
  write(
    `test/stored/redis-${version}.jsonl`,
    commands.flatMap((command) => (command ? `${JSON.stringify(command)}\n` : [])).join(''),
  );
} finally {
  await Promise.all([postgres.stop(), redis.stop()]);
}
