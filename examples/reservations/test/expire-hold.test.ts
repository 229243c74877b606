import { createTestClient, runHandler } from 'loudq/testing';
import { expect, test } from 'vitest';
import { expireHold, expiryHandler } from '../src/expire-hold.ts';
import { Holds } from '../src/holds.ts';
import { startPartner } from '../src/partner.ts';

const hold = { reservationId: 'seat-1', expiresAt: '2030-01-01T12:15:00.000Z' };

function holdsWith(status) {
  const holds = new Holds();
  holds.save({ ...hold, status });
  return holds;
}

test('a 15-minute hold is released when it ends, and not before', async () => {
  using partner = await startPartner();
  await using client = createTestClient({ now: new Date('2030-01-01T12:00:00Z') });
  await client.work([expiryHandler(holdsWith('held'), partner.url)]);
  await client.enqueue(expireHold, hold, { at: new Date(hold.expiresAt) });

  await client.advance('14m');
  expect(partner.released).toEqual(new Set());
  await client.advance('1m');
  expect(partner.released).toEqual(new Set(['seat-1']));
});

test('a paid hold is not released', async () => {
  using partner = await startPartner();
  expect(await runHandler(expiryHandler(holdsWith('paid'), partner.url), hold)).toEqual({ outcome: 'acknowledged' });
  expect(partner.released).toEqual(new Set());
});

test('a 503 is retried, until the third attempt', async () => {
  using partner = await startPartner({ 'seat-1': [503, 503] });
  const handler = expiryHandler(holdsWith('held'), partner.url);
  expect(await runHandler(handler, hold)).toMatchObject({ outcome: 'retry', kind: 'http' });
  expect(await runHandler(handler, hold, { attempt: 3 })).toMatchObject({
    outcome: 'dead_letter',
    reason: 'exhausted',
  });
});
