import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { classify, retryAfterOf } from '../src/failure/classify.ts';
import { describeError } from '../src/failure/describe.ts';
import { fingerprint } from '../src/failure/fingerprint.ts';
import { httpError } from '../src/index.ts';
import { SEEDED } from './support.ts';

const errorWith = (fields) => Object.assign(new Error('failed'), fields);
const groupOf = (error) => fingerprint('job', 'error', describeError(error));

test.each([
  ['error', new TypeError('x is not a function')],
  ['error', errorWith({ status: 1 })],
  ['timeout', new DOMException('late', 'TimeoutError')],
  ['timeout', errorWith({ cause: errorWith({ code: 'UND_ERR_CONNECT_TIMEOUT' }) })],
  ['network', errorWith({ cause: new AggregateError([errorWith({ code: 'ECONNREFUSED' })]) })],
  ['network', errorWith({ code: 'CERT_HAS_EXPIRED' })],
  ['http', errorWith({ response: { status: 502 } })],
  ['http', errorWith({ $metadata: { httpStatusCode: 400 } })],
  ['http', new Response(null, { status: 404 })],
])('classifies as %s: case %#', (kind, error) => {
  expect(classify(describeError(error))).toBe(kind);
});

test('Retry-After is read as seconds or a date, from any client, and is capped at a day', () => {
  const now = Date.parse('2030-01-01T00:00:00Z');
  const from = (value) => httpError(new Response(null, { status: 429, headers: { 'retry-after': value } }));
  expect(retryAfterOf(from('7'), now)).toBe(7000);
  expect(retryAfterOf(new Error('wrapped', { cause: from('Tue, 01 Jan 2030 00:01:00 GMT') }), now)).toBe(60_000);
  expect(retryAfterOf(errorWith({ response: { headers: { 'retry-after': '2' } } }), now)).toBe(2000);
  expect(retryAfterOf(from('99999999999'), now)).toBe(86_400_000);
  expect(retryAfterOf(from('soon'), now)).toBe(0);
});

test('ids, numbers, addresses and paths do not split a group', async () => {
  const make = (id, number, email) =>
    new Error(`Order ${id} of ${email} failed after ${number} ms at https://shop.test/${id}`);
  const expected = groupOf(make('1', 2, 'a@b.c'));
  const email = fc.stringMatching(/^[a-z.]{1,12}@[a-z]{1,8}\.test$/);
  await fc.assert(
    fc.property(fc.oneof(fc.uuid(), fc.ulid(), fc.constant('cus_NffrFeUfNVHib')), fc.nat(), email, (...parts) => {
      expect(groupOf(make(...parts))).toBe(expected);
    }),
    SEEDED,
  );
});

test('another status, code, name or wording is another group', () => {
  const errors = [
    {},
    { status: 500 },
    { status: 503 },
    { code: 'A' },
    { name: 'Other' },
    { message: 'user_account is null' },
  ];
  expect(new Set(errors.map((fields) => groupOf(errorWith(fields)))).size).toBe(errors.length);
});

test('credentials stay out of records', () => {
  const response = { status: 500, url: 'https://hooks.test/T0/hunter2', headers: new Headers() };
  const thrown = [
    new Error('cannot reach postgres://app:hun@ter2hunter2@db/x'),
    new Error(`${'x'.repeat(980)} redis://:hunter2hunter2hunter2@cache`),
    new Error('GET https://api.test/?page=1&api_key=hunter2 failed'),
    { config: { authorization: 'hunter2' } },
    httpError(response),
  ];
  expect(JSON.stringify(thrown.map(describeError))).not.toContain('hunter');
});

test('anything at all can be described', async () => {
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const describable = (value) => expect(JSON.stringify(describeError(value))).toContain('"message"');
  for (const value of [revoked.proxy, Symbol('s'), () => {}]) describable(value);
  const anything = fc.anything({ withBigInt: true, withMap: true, withNullPrototype: true });
  await fc.assert(
    fc.property(anything, (value) => void describable(value)),
    SEEDED,
  );
});
