import { parseJson } from '../envelope/decode.ts';
import type { Envelope } from '../envelope/envelope.ts';
import type { JobPolicy } from '../job/job.ts';
import type { Body } from '../ports/broker.ts';
import type { JobRef } from '../reporting/events.ts';
import type { Lane } from '../transport/addresses.ts';
import type { Lease } from '../transport/leases.ts';
import type { Tracker } from './tracker.ts';

/** A message that this worker has leased. */
export interface Held {
  readonly queue: string;
  readonly lane: Lane;
  readonly lease: Lease;
  /** As it arrived. */
  readonly body: Body;
  /** Called once, when the worker has decided what becomes of the message. */
  readonly done: () => void;
}

export interface HeldJob extends Held {
  readonly envelope: Envelope;
  /** For a job with a key or an output. */
  readonly tracker: Tracker | undefined;
  /** Undefined for a job that this worker does not know. */
  readonly policy: JobPolicy | undefined;
}

export const refOf = ({ envelope, queue }: HeldJob): JobRef => ({ id: envelope.id, job: envelope.job, queue });

export const changed = (job: HeldJob, fields: Partial<Envelope>): HeldJob => ({
  ...job,
  envelope: { ...job.envelope, ...fields },
});

/** A handler may have changed its input. Reading it again here spares the jobs that succeed a copy. */
export function afterAttempt(job: HeldJob): HeldJob {
  const input = job.envelope.input === undefined ? undefined : (parseJson(job.body) as Envelope).input;
  return changed(job, { ...job.tracker?.fields, input });
}
