import { AsyncLocalStorage } from 'node:async_hooks';
import { expect, test } from 'vitest';
import { defineJob } from '../src/index.ts';
import { createTestClient } from '../src/testing.ts';
import { recordingLogger } from './support.ts';

const job = defineJob({ name: 'a', attempts: 2, timeout: 30 });
const reasons = async (client) => (await client.deadLetters.groups()).map(({ sample }) => sample.why).sort();

test('request context travels from the enqueue to every attempt, and to no other job', async () => {
  const request = new AsyncLocalStorage();
  const context = {
    enqueue({ meta }, next) {
      if (request.getStore()) meta.requestId = request.getStore();
      return next();
    },
    attempt: ({ meta }, next) => request.run(meta.requestId, next),
  };
  await using client = createTestClient({ middleware: [context], logger: recordingLogger() });
  const seen = [];
  await client.work([job.handle(async (input) => seen.push(`${input} ${request.getStore()}`) && 'retry')], {
    concurrency: 1,
  });
  await Promise.all([request.run('r1', () => client.enqueue(job, 1)), client.enqueue(job, 2)]);
  await client.advance('1m');
  expect(seen.sort()).toEqual(['1 r1', '1 r1', '2 undefined', '2 undefined']);
});

test('an error tracker sees throws, returned failures and timeouts, and cannot swallow them', async () => {
  const tracked = new Set();
  const tracker = { attempt: (_, next) => next().catch((error) => tracked.add(error.name)) };
  await using client = createTestClient({ middleware: [tracker], logger: recordingLogger() });
  const ways = {
    throws: async () => JSON.parse(''),
    returns: async () => 'dead_letter',
    hangs: () => new Promise(() => {}),
  };
  await client.work([job.handle((way) => ways[way]())]);
  await client.enqueueMany(job, Object.keys(ways));
  await client.advance('1m');
  expect(tracked).toEqual(new Set(['SyntaxError', 'Permanent', 'TimeoutError']));
  expect(await reasons(client)).toHaveLength(3);
});

test('a middleware that throws late changes nothing, and one that forgets next() is a failure', async () => {
  const late = (_, next) => next().then(() => Promise.reject(new Error('Too late')));
  const logger = recordingLogger();
  const forgetful = async ({ input }, next) => input === 'ok' && next();
  await using client = createTestClient({
    middleware: [{ enqueue: late, attempt: late }, { attempt: forgetful }],
    logger,
  });
  await client.work([job.handle(async () => {})]);
  await client.enqueueMany(job, ['ok', 'forgotten']);
  await client.advance('1m');
  expect(await reasons(client)).toEqual([expect.stringContaining('without calling next()')]);
  expect(logger.lines.filter(({ event }) => event === 'problem')).toHaveLength(2);
});
