import { hostname } from 'node:os';
import type { Runtime } from '../client/runtime.ts';
import { iso } from '../envelope/envelope.ts';
import { messageOf } from '../failure/scrub.ts';
import { readable } from '../failure/text.ts';
import { DAY, type Reader, text } from '../options.ts';
import type { LetterQuery } from '../ports/store.ts';
import { ABSENT } from '../transport/record-link.ts';

export interface Attribution {
  /** Default: the system's user and host. */
  who?: string;
  why?: string;
}

export interface AuditEntry {
  at: string;
  who: string;
  why?: string;
  action: 'redrive' | 'edit' | 'discard' | 'import' | 'move';
  /** Which letters, in words. */
  scope: string;
  /** `started` is all that is known of an operation that is still running, or was killed. */
  outcome: 'started' | 'done' | 'halted' | 'failed';
  count: number;
  detail?: string;
}

const note: Reader<string> = (value, label) => readable(text(value, label), 500);
export const ATTRIBUTION = { who: note, why: note };

const AUDIT_LIFE = 366 * DAY;
const keyOf = ({ transport }: Runtime, entry: number | 'count') => `${transport.namespace}/audit/${entry}`;

// A container's user may have no entry in /etc/passwd, which userInfo() needs.
const systemUser = () => `${process.env.USER ?? process.env.USERNAME ?? `uid ${process.getuid?.()}`}@${hostname()}`;
export const whoIs = ({ who }: Attribution): string => who ?? systemUser();

export function describeQuery({ since, until, ids, ...fields }: LetterQuery): string {
  const parts = Object.entries({
    ...fields,
    since: since && iso(since),
    until: until && iso(until),
    ids: ids?.join(','),
  });
  return readable(
    parts.flatMap(([field, value]) => (value === undefined ? [] : `${field}=${value}`)).join(' ') || 'all',
    500,
  );
}

/** What an operation reports of itself as it goes. */
export type AuditProgress = Pick<AuditEntry, 'count' | 'detail'> & { halted?: boolean };

/** Records an operation before it starts and again when it ends: in the store if there is one, and in the log. */
export async function audited<T>(
  runtime: Runtime,
  { action, scope, why, ...by }: Pick<AuditEntry, 'action' | 'scope'> & Attribution,
  operate: (progress: AuditProgress) => Promise<T>,
): Promise<T> {
  const { store, reporter, clock } = runtime;
  const started: AuditEntry = {
    at: iso(clock.now()),
    who: whoIs(by),
    why,
    action,
    scope,
    outcome: 'started',
    count: 0,
  };
  const counter = await store?.records.update<number>(keyOf(runtime, 'count'), (last = 0) => ({
    value: last + 1,
    ttl: AUDIT_LIFE,
  }));
  const record = async (entry: AuditEntry) => {
    reporter.emit('audit', entry);
    await store?.records.update(keyOf(runtime, counter?.value ?? 0), () => ({ value: entry, ttl: AUDIT_LIFE }), ABSENT);
  };
  const finish = (entry: AuditEntry) =>
    record(entry).catch((error) => reporter.problem('The audit trail lacks the end of an operation', error));

  await record(started);
  const progress: AuditProgress = { count: 0 };
  try {
    const result = await operate(progress);
    await finish({
      ...started,
      outcome: progress.halted ? 'halted' : 'done',
      count: progress.count,
      detail: progress.detail,
    });
    return result;
  } catch (error) {
    await finish({ ...started, outcome: 'failed', count: progress.count, detail: messageOf(error) });
    throw error;
  }
}

/** Newest first. Undefined without a store. */
export async function readAudit(runtime: Runtime, limit: number): Promise<AuditEntry[] | undefined> {
  const records = runtime.store?.records;
  if (!records) return undefined;
  const { value: last = 0 } = await records.read<number>(keyOf(runtime, 'count'));
  const entries = Array.from({ length: Math.min(limit, last) }, (_, back) =>
    records.read<AuditEntry>(keyOf(runtime, last - back)),
  );
  return (await Promise.all(entries)).flatMap(({ value }) => value ?? []);
}
