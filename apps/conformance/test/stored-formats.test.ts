import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'loudq';
import { expect, onTestFinished, test } from 'vitest';
import { sql } from '../project/servers/postgres.ts';
import { withRedis } from '../project/servers/redis.ts';
import { answered, stored } from '../project/stored-jobs.ts';
import { BROKERS } from './shop-support.ts';
import { recordingLogger } from './support.ts';

const FOLDER = join(import.meta.dirname, 'stored');

const RESTORE = {
  // Time has passed since the rows were written, and their expiry is not what is being tested.
  postgres: (url, text) => sql(url, `${text}; UPDATE loudq_store.record SET expires_at = now() + interval '1 day'`),
  redis: (url, text) =>
    withRedis(Number(new URL(url).port), (client) =>
      Promise.all(
        text
          .trim()
          .split('\n')
          .map((line) => client.call(...JSON.parse(line))),
      ),
    ),
};

for (const file of readdirSync(FOLDER)) {
  const [broker] = file.split('-');
  test.skipIf(BROKERS[broker].absent())(`${file} opens whole`, async () => {
    const { url, stop } = await BROKERS[broker].start();
    onTestFinished(stop);
    await RESTORE[broker](url, readFileSync(join(FOLDER, file), 'utf8'));
    await using client = await connect(url, { logger: recordingLogger() });

    const letters = await Array.fromAsync(client.deadLetters.list({ job: 'stored' }));
    expect(letters).toMatchObject([
      { input: { text: 'é \0 😀' }, owner: 'Payments', why: 'No such account: Closed in May' },
      {
        input: 'still wrong',
        redrives: 1,
        edits: [{ input: 'typo', who: 'on-call' }],
        history: [{ attempt: 1 }, { attempt: 1 }],
      },
    ]);
    expect((await client.deadLetters.groups()).map(({ count }) => count)).toEqual([2, 1]);
    expect(await client.deadLetters.audit()).toMatchObject([{ action: 'edit', why: 'A typo' }]);

    const [done, dies, waiting] = await client.enqueueMany(answered, ['done', 'dies', 'waiting']);
    expect([done, dies, waiting].map(({ duplicate }) => duplicate)).toEqual([true, true, true]);
    expect(await client.result(answered, done.id)).toEqual({ answer: 42 });
    expect(await client.status(answered, dies.id)).toMatchObject({ state: 'dead', why: 'No answer' });

    const ran = [];
    const note = async (input, { history }) =>
      void ran.push(JSON.stringify([input, ...history.map(({ kind }) => kind)]));
    const worker = await client.work([stored.handle(note), answered.handle(note)]);
    await expect.poll(() => ran.toSorted()).toEqual(['["retrying","http"]', '["waiting"]', '[{"order":7}]']);
    await expect.poll(() => worker.health().skipped).toBe(1);
    if (broker !== 'postgres') return;
    await using relay = await connect('memory:', { store: url, logger: recordingLogger() });
    await relay.work([stored.handle(note)]);
    await expect.poll(() => ran.at(-1)).toBe('["in the outbox"]');
  });
}
