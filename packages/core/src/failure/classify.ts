import { DAY, SECOND } from '../options.ts';
import { chainOf, type ErrorRecord, peek } from './describe.ts';

export type FailureKind = 'error' | 'timeout' | 'network' | 'http' | 'lost';

const TIMEOUT_CODE = /^(?:ETIMEDOUT|ESOCKETTIMEDOUT|UND_ERR_\w+_TIMEOUT)$/;
const NETWORK_CODE =
  /^(?:ECONN\w+|EPIPE|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)(?:UNREACH|DOWN)|ENETRESET|UND_ERR_(?:SOCKET|CLOSED)|ERR_(?:NETWORK|TLS_\w+|SSL_\w+)|\w*CERT_\w+|\w+_CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE)$/;

/** A server cannot park a job for longer than this. */
const LONGEST_RETRY_AFTER = DAY;
const MAX_CAUSES = 6;

/** Looks through the causes too: fetch reports every socket error as "fetch failed". */
export function classify(error: ErrorRecord): FailureKind {
  for (const { name, code = '', status } of chainOf(error)) {
    if (status) return 'http';
    if (name === 'TimeoutError' || TIMEOUT_CODE.test(code)) return 'timeout';
    if (NETWORK_CODE.test(code)) return 'network';
  }
  return 'error';
}

/** The wait, in ms, that a Retry-After header on the error or its causes asks for; otherwise 0. */
export function retryAfterOf(thrown: unknown, now: number): number {
  let error = thrown;
  for (let depth = 0; error && depth < MAX_CAUSES; depth++, error = peek(error, 'cause')) {
    const header = [peek(error, 'retryAfter'), headerOf(error), headerOf(peek(error, 'response'))].find(Boolean);
    if (typeof header !== 'string') continue;
    const wait = /^\s*\d+(?:\.\d+)?\s*$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now;
    if (wait > 0) return Math.min(Math.ceil(wait), LONGEST_RETRY_AFTER);
  }
  return 0;
}

function headerOf(holder: unknown): unknown {
  const headers = peek(holder, 'headers');
  return headers instanceof Headers ? headers.get('retry-after') : peek(headers, 'retry-after');
}
