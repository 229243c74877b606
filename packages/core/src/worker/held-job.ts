import { parseJson } from '../envelope/decode.ts';
import type { Envelope } from '../envelope/envelope.ts';
import type { Body } from '../ports/broker.ts';
import type { JobRef } from '../reporting/events.ts';
import type { Lane } from '../transport/addresses.ts';
import type { Lease } from '../transport/leases.ts';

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
}

export const refOf = ({ envelope, queue }: HeldJob): JobRef => ({ id: envelope.id, job: envelope.job, queue });

/** A handler may have changed its input. Reading it again here spares the jobs that succeed a copy. */
export function withStoredInput(job: HeldJob): HeldJob {
  return { ...job, envelope: { ...job.envelope, input: (parseJson(job.body) as Envelope).input } };
}
