import { defineJob, httpError } from 'loudq';
import { z } from 'zod';
import type { Holds } from './holds.ts';

export const expireHold = defineJob({
  name: 'reservation.expire',
  input: z.object({ reservationId: z.string(), expiresAt: z.iso.datetime() }),
  timeout: '2s',
  attempts: 3,
  backoff: { initial: '500ms', max: '1m' },
});

/** Tells the partner that a hold has run out, so that the seat can be sold again. */
export function expiryHandler(holds: Holds, webhookUrl: string) {
  return expireHold.handle(async ({ reservationId, expiresAt }, { id, signal }) => {
    const hold = holds.get(reservationId);
    if (hold?.status !== 'held' || hold.expiresAt !== expiresAt) return;

    const response = await fetch(webhookUrl, {
      method: 'POST',
      // A job can run twice. Its id stays the same, so the partner can tell.
      headers: { 'content-type': 'application/json', 'idempotency-key': id },
      body: JSON.stringify({ reservationId, expiresAt }),
      signal,
    });
    if (!response.ok) throw httpError(response);
  });
}
