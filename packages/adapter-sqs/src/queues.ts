import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateQueueCommand,
  GetQueueAttributesCommand,
  GetQueueUrlCommand,
  ListQueuesCommand,
  type QueueAttributeName,
} from '@aws-sdk/client-sqs';
import { ConfigError, laneOf, QueueMissingError, spell, unspell } from '@loudq/core/adapter';
import type { SqsApi } from './api.ts';
import { sqsName } from './names.ts';
import { MAX_BYTES, type SqsSettings } from './options.ts';

export const MAX_RETENTION_SECONDS = 14 * 24 * 60 * 60;
/** Below this, a redrive policy could move a job that loudq is still dealing with. */
const MIN_RECEIVE_COUNT = 100;
/** AWS asks for this pause between creating a queue and using it. */
const CREATION_TIME = 1000;

/** Finds, creates and checks queues. */
export class Queues {
  readonly #api: SqsApi;
  readonly #settings: SqsSettings;
  readonly #urls = new Map<string, string>();

  constructor(api: SqsApi, settings: SqsSettings) {
    this.#api = api;
    this.#settings = settings;
  }

  async url(queue: string): Promise<string> {
    const { queueUrls, queueUrlPrefix } = this.#settings;
    const known = this.#urls.get(queue) ?? queueUrls?.get(queue);
    if (known) return known;
    const QueueName = sqsName(queue);
    const url = queueUrlPrefix
      ? queueUrlPrefix.replace(/\/?$/, `/${QueueName}`)
      : (await this.#api.call(queue, (sqs, options) => sqs.send(new GetQueueUrlCommand({ QueueName }), options)))
          .QueueUrl;
    this.#urls.set(queue, url as string);
    return url as string;
  }

  async attributes(queue: string, AttributeNames: QueueAttributeName[], onDate?: (date: string) => void) {
    const command = new GetQueueAttributesCommand({ QueueUrl: await this.url(queue), AttributeNames });
    if (onDate) {
      command.middlewareStack.add(
        (next) => async (args) => {
          const result = await next(args);
          onDate(Object(result.response).headers.date);
          return result;
        },
        { step: 'deserialize' },
      );
    }
    return (await this.#api.call(queue, (sqs, options) => sqs.send(command, options))).Attributes ?? {};
  }

  /** Returns the queue's retention in ms. A queue that exists is checked, never changed. */
  async provision(queue: string): Promise<number> {
    try {
      return await this.check(queue);
    } catch (error) {
      if (!(error instanceof QueueMissingError) || !this.#settings.provision) throw error;
    }
    const Attributes = { MessageRetentionPeriod: String(MAX_RETENTION_SECONDS), MaximumMessageSize: String(MAX_BYTES) };
    const command = new CreateQueueCommand({ QueueName: sqsName(queue), Attributes });
    this.#urls.set(
      queue,
      (await this.#api.call(queue, (sqs, options) => sqs.send(command, options))).QueueUrl as string,
    );
    await sleep(CREATION_TIME);
    return MAX_RETENTION_SECONDS * 1000;
  }

  async list(prefix: string): Promise<string[] | undefined> {
    const { queueUrls, provision } = this.#settings;
    const names = [...(queueUrls?.keys() ?? [])].filter((queue) => queue.startsWith(prefix));
    if (!provision) return queueUrls && names;
    let NextToken: string | undefined;
    do {
      // Without MaxResults, SQS stops at 1,000 and gives no token.
      const command = new ListQueuesCommand({ QueueNamePrefix: spell(prefix), MaxResults: 1000, NextToken });
      const page = await this.#api.call(`${prefix}*`, (sqs, options) => sqs.send(command, options));
      names.push(...(page.QueueUrls ?? []).map((url) => unspell(url.slice(url.lastIndexOf('/') + 1))));
      NextToken = page.NextToken;
    } while (NextToken);
    return names;
  }

  async check(queue: string): Promise<number> {
    const { maxMessageSize, allowUnsafeQueues } = this.#settings;
    const { FifoQueue, MaximumMessageSize, MessageRetentionPeriod, RedrivePolicy } = await this.attributes(queue, [
      'All',
    ]);
    const refuse = (problem: string, fix: string) => new ConfigError(`The SQS queue for ${queue} ${problem}. ${fix}.`);
    const override = 'or accept the risk with allowUnsafeQueues=true';

    if (FifoQueue === 'true') throw refuse('is a FIFO queue, which cannot delay one message', 'Use a standard queue');
    if (Number(MaximumMessageSize) < maxMessageSize) {
      throw refuse(
        `has a MaximumMessageSize of ${MaximumMessageSize}`,
        `Raise it to ${maxMessageSize}, or set maxMessageSize=${MaximumMessageSize}`,
      );
    }
    if (!allowUnsafeQueues && Number(MessageRetentionPeriod) < MAX_RETENTION_SECONDS) {
      throw refuse(
        `deletes messages after ${MessageRetentionPeriod} s`,
        `Set its MessageRetentionPeriod to ${MAX_RETENTION_SECONDS}, ${override}`,
      );
    }
    // Every listing of a dead queue counts as a receive, so no count is high enough there.
    const count = RedrivePolicy ? Number(JSON.parse(RedrivePolicy).maxReceiveCount) : Infinity;
    if (!allowUnsafeQueues && count < (laneOf(queue) === 'dead' ? Infinity : MIN_RECEIVE_COUNT)) {
      throw refuse(
        `has a maxReceiveCount of ${count}, so SQS would move messages with no record of why`,
        `Remove its RedrivePolicy, ${override}`,
      );
    }
    return Number(MessageRetentionPeriod ?? MAX_RETENTION_SECONDS) * 1000;
  }
}
