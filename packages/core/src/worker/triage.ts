import {
  type Attempt,
  ENVELOPE_VERSION,
  type Envelope,
  isNewer,
  iso,
  type Reason,
  revive,
} from '../envelope/envelope.ts';
import type { Handler } from '../job/job.ts';
import { SECOND } from '../options.ts';
import type { Lane } from '../transport/addresses.ts';

/** What to do with a delivery, before any of the user's code has seen it. */
export type Triage =
  | { action: 'run'; handler: Handler; wait: number }
  | { action: 'isolate' }
  | { action: 'move'; lane: Lane; due?: number }
  | { action: 'defer' | 'bury'; reason: Reason; why: string }
  | { action: 'rebury' };

/** After this many losses a job leaves the main lane. One more, in the suspect lane, and it must run alone. */
const SUSPECT_LOSSES = 2;
/** A remainder of a delay up to this is waited out here; a longer one goes back to the broker. */
const LOCAL_WAIT = SECOND;
/** A broker may count any number of deliveries, and the history need not list them all. */
const MAX_LOSSES_RECORDED = 5;

const LOST = {
  name: 'DeliveryLost',
  message: 'A worker held this job and never answered: it crashed, froze, or lost its connection',
};

/** Brings the envelope up to date with what the broker knows: each delivery before this one was lost. */
export function recordLosses(
  arrived: Envelope,
  deliveries: number,
  now: number,
): { envelope: Envelope; lost: Attempt[] } {
  // A letter outside the dead queue was moved there with the broker's own tools, which is a redrive.
  if (arrived.death && !arrived.death.pending) return { envelope: revive(arrived), lost: [] };
  if (deliveries <= 1 || arrived.death || isNewer(arrived)) return { envelope: arrived, lost: [] };

  const attempt = (arrived.attempts ?? 0) + 1;
  const lost = Array.from(
    { length: Math.min(deliveries - 1, MAX_LOSSES_RECORDED) },
    (): Attempt => ({ attempt, kind: 'lost', startedAt: iso(now), durationMs: 0, worker: 'unknown', error: LOST }),
  );
  const losses = (arrived.losses ?? 0) + lost.length;
  return { envelope: { ...arrived, losses, history: [...(arrived.history ?? []), ...lost] }, lost };
}

export interface Arrival {
  lane: Lane;
  /** The delivery before this one was lost. */
  wasLost: boolean;
  /** Nothing else is running in this process. */
  alone: boolean;
  now: number;
}

export function triage(
  envelope: Envelope,
  handler: Handler | undefined,
  { lane, wasLost, alone, now }: Arrival,
): Triage {
  if (envelope.death) return { action: 'rebury' };

  const due = envelope.due === undefined ? now : Date.parse(envelope.due);
  if (due - now > LOCAL_WAIT) return { action: 'move', lane: 'main', due };

  if (isNewer(envelope)) {
    const why = `Its envelope has version ${envelope.v}, and this worker reads up to ${ENVELOPE_VERSION}`;
    return { action: 'defer', reason: 'undecodable', why };
  }
  if (lane === 'solo' && wasLost) {
    return { action: 'bury', reason: 'poison', why: 'It crashed or froze a worker that was running nothing else' };
  }
  if (!handler) return { action: 'defer', reason: 'unknown_job', why: 'The worker has no handler for this job' };

  const losses = envelope.losses ?? 0;
  if (lane === 'main' && losses >= SUSPECT_LOSSES) return { action: 'move', lane: 'suspect' };
  if (lane === 'suspect' && losses > SUSPECT_LOSSES) return { action: 'isolate' };
  if (lane === 'solo' && !alone) return { action: 'move', lane: 'suspect' };
  return { action: 'run', handler, wait: due - now };
}

/** Only a loss in the suspect lane may lead to running alone, however many there were in the main lane. */
export function forLane(envelope: Envelope, from: Lane): Envelope {
  return from === 'main' && (envelope.losses ?? 0) > SUSPECT_LOSSES
    ? { ...envelope, losses: SUSPECT_LOSSES }
    : envelope;
}
