import type { Client, Job, Worker } from 'loudq';
import type pg from 'pg';

type Hold = { reservationId: string; expiresAt: string };

// What the manual's examples take as given.
declare global {
  const client: Client;
  const worker: Worker;
  const pool: pg.Pool;
  const hold: Hold;
  const expireHold: Job<Hold>;
  const webhookUrl: string;
}
