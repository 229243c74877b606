import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from 'loudq';
import { expireHold, expiryHandler } from './expire-hold.ts';
import { Holds } from './holds.ts';
import { chapter, say, storyLogger, waitUntil } from './narrator.ts';
import { type Fault, startPartner } from './partner.ts';

const HOLD_MS = 3000;
const PAID = ['seat-2', 'seat-9'];
const FAULTS: Record<string, Fault[]> = {
  'seat-3': [503],
  'seat-4': ['hang', 'reset'],
  'seat-5': ['hang', 'reset', 503, 503],
  'seat-6': [503, 503, 503, 503],
  'seat-7': ['reset', 'hang', 'hang', 'hang'],
};

const folder = mkdtempSync(join(tmpdir(), 'loudq-demo-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const brokerUrl = process.env.LOUDQ_BROKER || `pglite:${folder}`;

chapter(`1. Ten seats are held for ${HOLD_MS / 1000} seconds, on ${brokerUrl.split(':')[0]}`);
const reservations = new Map<string, string>();
const holds = new Holds();
using partner = await startPartner(FAULTS);
// A namespace of its own, so that nothing left on a shared broker joins the story.
await using client = await connect(brokerUrl, {
  namespace: `demo-${Date.now().toString(36)}`,
  logger: storyLogger(reservations),
});
await client.work([expiryHandler(holds, partner.url)]);

const acknowledged = new Set<string>();
const dead = new Set<string>();
client.on('acknowledged', ({ id }) => acknowledged.add(id));
client.on('deadLetter', ({ id }) => dead.add(id));

for (let seat = 1; seat <= 10; seat++) {
  const hold = { reservationId: `seat-${seat}`, expiresAt: new Date(Date.now() + HOLD_MS).toISOString() };
  holds.save({ ...hold, status: PAID.includes(hold.reservationId) ? 'paid' : 'held' });
  const { id } = await client.enqueue(expireHold, hold, { at: new Date(hold.expiresAt) });
  reservations.set(id, hold.reservationId);
}
say(`${PAID.join(' and ')} are paid in time.`);

chapter("2. The others expire, and the partner's webhook is having a bad day");
await waitUntil(() => acknowledged.size + dead.size === reservations.size);

chapter('3. What could not be delivered is kept, with the cause of every attempt');
for await (const { id, reason, history } of client.deadLetters.list({ job: expireHold.name })) {
  say(`${reservations.get(id)} (${reason})`);
  for (const { attempt, kind, error } of history)
    say(`  ${attempt}. ${kind.padEnd(7)} ${(error.cause ?? error).message}`);
}

chapter('4. The partner repairs the webhook, and the dead letters are redriven');
partner.repair();
await client.deadLetters.redrive({ job: expireHold.name });
await waitUntil(() => acknowledged.size === reservations.size);

chapter('5. The closing account');
let unexplained = 0;
for (const [id, reservationId] of reservations) {
  const paid = holds.get(reservationId)?.status === 'paid';
  const explained = acknowledged.has(id) && paid !== partner.released.has(reservationId);
  const story = paid ? 'paid, so never released' : `released${dead.has(id) ? ' after the redrive' : ''}`;
  if (!explained) unexplained++;
  say(`${reservationId.padEnd(8)} ${explained ? story : 'UNEXPLAINED'}`);
}
say(`\n  ${reservations.size} holds, ${unexplained} unexplained.`);
process.exitCode = unexplained === 0 ? 0 : 1;
