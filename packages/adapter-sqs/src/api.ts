import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { SQSClient } from '@aws-sdk/client-sqs';
import { CALL_DEADLINE, ConfigError, messageOf, QueueMissingError, RefusedError } from '@loudq/core/adapter';
import type { SqsSettings } from './options.ts';

/** Inside the core's deadline, so that a silent socket is gone before the next try. */
const REQUEST_TIMEOUT = CALL_DEADLINE - 1000;
// No cap on sockets, so long polls starve nothing. Idle ones close soon, before a network can forget them.
const AGENT = { keepAlive: true, timeout: 5000 };

const MISCONFIGURED =
  /^(?:CredentialsProviderError|AccessDenied\w*|InvalidClientTokenId|InvalidSecurity|SignatureDoesNotMatch|UnrecognizedClientException|Kms(?:AccessDenied|Disabled|NotFound))$/;

/** The SDK's client, with every request bounded and every failure put in the core's terms. */
export class SqsApi {
  readonly #client: SQSClient;
  readonly #ownsClient: boolean;
  readonly #requests = new Set<AbortController>();

  constructor({ client, region, endpoint }: SqsSettings) {
    this.#ownsClient = !client;
    const requestHandler = { httpAgent: new HttpAgent(AGENT), httpsAgent: new HttpsAgent(AGENT) };
    // The MD5 check fails a whole batch after SQS has acted on it, and TLS already guards the bytes.
    this.#client = client ?? new SQSClient({ region, endpoint, requestHandler, md5: false });
  }

  /** `wait` is how long SQS may hold the request open. */
  async call<T>(
    queue: string,
    send: (client: SQSClient, options: { abortSignal: AbortSignal }) => Promise<T>,
    wait = 0,
  ): Promise<T> {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(new Error('SQS did not answer in time')), wait + REQUEST_TIMEOUT);
    this.#requests.add(request);
    try {
      return await send(this.#client, { abortSignal: request.signal });
    } catch (error) {
      throw request.signal.aborted ? request.signal.reason : explain(queue, error);
    } finally {
      clearTimeout(timer);
      this.#requests.delete(request);
    }
  }

  close(): void {
    for (const request of this.#requests) request.abort(new Error('The client was closed'));
    if (this.#ownsClient) this.#client.destroy();
  }
}

function explain(queue: string, error: unknown): unknown {
  const { name, message, $metadata } = Object(error);
  if (name === 'QueueDoesNotExist' || name === 'AWS.SimpleQueueService.NonExistentQueue')
    return new QueueMissingError(queue);
  if (message === 'Region is missing') return new ConfigError('SQS needs a region, as in sqs://eu-west-1.');
  if (MISCONFIGURED.test(name)) {
    return new ConfigError(
      `SQS refused access to ${queue} (${name}): ${messageOf(error)}. Check the credentials and their IAM policy.`,
    );
  }
  // After a retry by the SDK, an earlier try may have got through.
  const refused = $metadata?.httpStatusCode < 500 && $metadata.httpStatusCode >= 400 && ($metadata.attempts ?? 1) === 1;
  return refused ? new RefusedError(`SQS refused the request (${name}): ${messageOf(error)}`, { cause: error }) : error;
}
