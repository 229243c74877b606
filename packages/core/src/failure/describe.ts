import { inspect } from 'node:util';
import { readable } from './text.ts';

/** Whatever was thrown, as small, plain data. */
export interface ErrorRecord {
  name: string;
  message: string;
  code?: string;
  status?: number;
  stack?: string;
  cause?: ErrorRecord;
  /** The first few errors of an `AggregateError`. */
  errors?: ErrorRecord[];
}

const MESSAGE_LENGTH = 1000;
const STACK_LENGTH = 1500;
const INNER_MESSAGE_LENGTH = 300;
const LABEL_LENGTH = 80;
/** How many causes and aggregated errors one record holds. This also ends cycles. */
const MAX_INNER = 6;

/** Everything below a handler, which is the same for every job and helps nobody. */
const WORKER_FRAMES = /\n {4}at (?:async )?#run .*\n {4}at (?:async )?AttemptRun\.start .*(?:\n {4}at .*)*/;

/** Reads a path of properties from anything. A getter that throws gives its own failure as the value. */
export function peek(value: unknown, ...path: (string | number)[]): unknown {
  try {
    return path.reduce((holder, key) => (holder as Record<string, unknown> | undefined)?.[key], value);
  } catch (error) {
    return `(reading ${path.join('.')} threw${error instanceof Error ? `: ${error.message}` : ''})`;
  }
}

export function describeError(thrown: unknown): ErrorRecord {
  const seen = new Set<unknown>([thrown]);

  function describeInner(value: unknown): ErrorRecord[] {
    if (value === undefined || value === null || seen.has(value) || seen.size > MAX_INNER) return [];
    seen.add(value);
    return [describe(value, INNER_MESSAGE_LENGTH)];
  }

  function describe(value: unknown, length: number): ErrorRecord {
    const name = peek(value, 'name');
    const record: ErrorRecord = {
      name: typeof name === 'string' && name ? readable(name, LABEL_LENGTH) : 'Error',
      message: readable(ownMessage(value), length),
    };
    const code = peek(value, 'code');
    if (typeof code === 'string' || typeof code === 'number') record.code = readable(String(code), LABEL_LENGTH);
    const status = statusOf(value);
    if (status) record.status = status;
    const [cause] = describeInner(peek(value, 'cause'));
    if (cause) record.cause = cause;
    const errors = [0, 1, 2].flatMap((index) => describeInner(aggregated(value, index)));
    if (errors.length > 0) record.errors = errors;
    return record;
  }

  const record = describe(thrown, MESSAGE_LENGTH);
  const frames = framesOf(thrown);
  if (frames) record.stack = readable(frames, STACK_LENGTH);
  return record;
}

function aggregated(value: unknown, index: number): unknown {
  const errors = peek(value, 'errors');
  return typeof errors === 'object' ? peek(errors, index) : undefined;
}

function ownMessage(value: unknown): string {
  if (typeof value === 'string') return value;
  const message = peek(value, 'message');
  if (typeof message === 'string') return message;
  if (typeof value !== 'object' || value === null) return `${inspect(value)} was thrown`;
  // Only the names: the values may be a job's input or a request's credentials.
  const fields = peek(
    {
      get keys() {
        return Object.keys(value).slice(0, 20).join(', ');
      },
    },
    'keys',
  );
  return `An object with no message was thrown: { ${fields} }`;
}

/** The stack without its copy of the message, which could crowd out every frame. */
function framesOf(value: unknown): string | undefined {
  const stack = peek(value, 'stack');
  if (typeof stack !== 'string') return undefined;
  const start = stack.indexOf('\n    at ');
  return start < 0 ? undefined : stack.slice(start + 1).replace(WORKER_FRAMES, '');
}

// Where fetch wrappers, axios, got and the AWS SDK keep the status.
const STATUS_PATHS = [
  ['status'],
  ['statusCode'],
  ['response', 'status'],
  ['response', 'statusCode'],
  ['$metadata', 'httpStatusCode'],
];

function statusOf(value: unknown): number | undefined {
  return STATUS_PATHS.map((path) => peek(value, ...path)).find(
    (status): status is number => Number.isInteger(status) && Number(status) >= 300 && Number(status) < 600,
  );
}

/** The record and all its causes, outermost first. */
export function chainOf(record: ErrorRecord): ErrorRecord[] {
  const chain = [record];
  if (record.cause) chain.push(...chainOf(record.cause));
  return record.errors ? chain.concat(record.errors.flatMap(chainOf)) : chain;
}

/** For users' code, which must not be able to change what is stored. */
export const copyOf = (record: ErrorRecord): ErrorRecord =>
  record.cause || record.errors ? structuredClone(record) : { ...record };

/** One line: the message, then each cause that adds something. */
export function summarize(record: ErrorRecord): string {
  let line = '';
  for (const { message, code, name } of chainOf(record)) {
    const part = message || code || name;
    if (!line.includes(part)) line += line ? `: ${part}` : part;
  }
  return line.replace(/\s*\n\s*/g, ' ');
}
