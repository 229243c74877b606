import {
  context,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import type { Middleware } from '../client/middleware.ts';
import type { Envelope } from '../envelope/envelope.ts';
import { classify } from '../failure/classify.ts';
import { describeError, summarize } from '../failure/describe.ts';
import { isRequest } from '../job/outcomes.ts';
import type { JobRef } from '../reporting/events.ts';
import { isRegistered } from './sdk.ts';

// A job's whole life is one trace: each attempt is a child of the enqueue, or of the redrive that is a child of it.

const TRACEPARENT = /^00-([0-9a-f]{32})-([0-9a-f]{16})-([0-9a-f]{2})$/;

function writeParent(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}

function readParent(meta: Envelope['meta']): SpanContext | undefined {
  const [, traceId, spanId = '', flags = ''] = TRACEPARENT.exec(String(meta?.traceparent)) ?? [];
  return traceId ? { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true } : undefined;
}

function startSpan(
  operation: string,
  kind: SpanKind,
  { id, job, queue }: JobRef,
  parent = context.active(),
  link?: SpanContext,
): Span {
  const attributes = {
    'messaging.system': 'loudq',
    'messaging.operation.name': operation,
    'messaging.destination.name': queue,
    'messaging.message.id': id,
    'loudq.job': job,
  };
  return trace
    .getTracer('loudq')
    .startSpan(`${operation} ${job}`, { kind, attributes, links: link ? [{ context: link }] : [] }, parent);
}

const under = (parent: SpanContext | undefined) => (parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT);

async function within(span: Span, next: () => Promise<unknown>): Promise<unknown> {
  try {
    return await context.with(trace.setSpan(context.active(), span), next);
  } catch (thrown) {
    const error = describeError((isRequest(thrown) && thrown.cause) || thrown);
    span.recordException(error);
    span
      .setAttribute('error.type', classify(error))
      .setStatus({ code: SpanStatusCode.ERROR, message: summarize(error) });
    throw thrown;
  } finally {
    span.end();
  }
}

export const tracing: Middleware = {
  enqueue(info, next) {
    const span = startSpan('send', SpanKind.PRODUCER, info);
    info.meta.traceparent = writeParent(span);
    return within(span, next);
  },
  attempt(info, next) {
    const parent = readParent(info.meta);
    return within(
      startSpan('process', SpanKind.CONSUMER, info, under(parent), parent).setAttribute('loudq.attempt', info.attempt),
      next,
    );
  },
};

/** Marks a redrive in the job's trace, and returns the `meta` that its next attempts will hang from. */
export function traceRedrive(job: JobRef, meta: Envelope['meta']): Envelope['meta'] {
  if (!isRegistered('trace')) return meta;
  const span = startSpan(
    'redrive',
    SpanKind.PRODUCER,
    job,
    under(readParent(meta)),
    trace.getActiveSpan()?.spanContext(),
  );
  span.end();
  return { ...meta, traceparent: writeParent(span) };
}
