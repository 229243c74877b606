import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { deadLetter, defineJob, retry } from '../src/index.ts';
import { runHandler } from '../src/testing.ts';
import { SEEDED } from './support.ts';

const job = defineJob({ name: 'a', attempts: 2, timeout: 50 });
const throwing = (error) => async () => {
  throw error;
};
const noCause = { message: expect.stringContaining('gave no cause') };

test.each([
  ['returning nothing', async () => {}, { outcome: 'acknowledged' }],
  ["'acknowledged'", async () => 'acknowledged', { outcome: 'acknowledged' }],
  ["'retry'", async () => 'retry', { outcome: 'retry', error: noCause }],
  ["'dead_letter'", async () => 'dead_letter', { outcome: 'dead_letter', reason: 'permanent', error: noCause }],
  [
    'a returned retry()',
    async () => retry({ after: '3s', cause: 'busy' }),
    { delay: 3000, error: { message: 'busy' } },
  ],
  ['a thrown retry()', throwing(retry({ after: 5 })), { outcome: 'retry', delay: 5 }],
  ['a returned deadLetter()', async () => deadLetter('gone'), { reason: 'permanent', error: { message: 'gone' } }],
  [
    'a thrown deadLetter()',
    throwing(deadLetter(new RangeError('x'))),
    { reason: 'permanent', error: { name: 'RangeError' } },
  ],
  ['throwing before any await', () => JSON.parse('{'), { outcome: 'retry', kind: 'error' }],
  ['hanging', () => new Promise(() => {}), { outcome: 'retry', kind: 'timeout' }],
])('%s', async (_, handler, verdict) => {
  expect(await runHandler(job.handle(handler), undefined)).toMatchObject(verdict);
});

test('retry() on the last attempt is a dead letter', async () => {
  const verdict = await runHandler(
    job.handle(async () => retry()),
    undefined,
    { attempt: 2 },
  );
  expect(verdict).toMatchObject({ outcome: 'dead_letter', reason: 'exhausted' });
});

test('the handler gets the parsed input, and a signal that survives a spread and aborts at the timeout', async () => {
  const parsing = defineJob({ name: 'a', timeout: 20, input: z.string().transform(async (it) => it.length) });
  let seen = {};
  await runHandler(
    parsing.handle(
      (input, context) =>
        new Promise(() => {
          seen = { input, ...context };
        }),
    ),
    'four',
  );
  expect(seen).toMatchObject({
    input: 4,
    attempt: 1,
    history: [],
    signal: { aborted: true, reason: { name: 'TimeoutError' } },
  });
  await expect(
    runHandler(
      parsing.handle(async () => {}),
      4,
    ),
  ).rejects.toThrow("fails the worker's schema");
});

test('backoff is finite and within its bounds for any attempt', async () => {
  await fc.assert(
    fc.property(fc.nat(1e6), fc.nat(1e9), fc.integer({ min: 1, max: 1e6 }), (initial, extra, attempt) => {
      const wait = defineJob({ name: 'a', backoff: { initial, max: initial + extra } }).backoff(attempt);
      expect(wait).toBeLessThanOrEqual(initial + extra);
      expect(wait).toBeGreaterThanOrEqual(Math.min(initial, (initial + extra) / 1.5));
    }),
    SEEDED,
  );
});

test('by default ten attempts span about 45 minutes', () => {
  const { attempts, backoff } = defineJob({ name: 'a' });
  const minutes =
    Array.from({ length: attempts - 1 }, (_, index) => backoff(index + 1)).reduce((a, b) => a + b) / 60_000;
  expect(minutes).toBeGreaterThan(34);
  expect(minutes).toBeLessThan(52);
});

test.each([
  [{ name: 'a', atempts: 3 }, 'unknown option "atempts". Did you mean "attempts"?'],
  [{ name: 'a', timeout: 'soon' }, 'defineJob("a"): timeout must be milliseconds or a string such as \'15m\''],
  [{ name: 'a', timeout: '30d' }, 'to 24d'],
  [{ name: 'a', attempts: 0 }, 'attempts must be a whole number from 1, but is 0'],
  [{ name: 'a', input: {} }, 'must be a Standard Schema'],
  [{ name: 'a', backoff: { initial: '2s', max: '1s' } }, 'max must be at least initial'],
  [{ name: 'a:b' }, 'letters and digits'],
  [undefined, 'name must be'],
])('defineJob(%j) says what is wrong', (options, message) => {
  expect(() => defineJob(options)).toThrow(message);
});
