import { type Broker, ConfigError, takeUrlOptions, type UrlAdapter } from '@loudq/core/adapter';
import { SqsBroker } from './broker.ts';
import { readSqsOptions, type SqsOptions } from './options.ts';

export { sqsName } from './names.ts';
export type { SqsOptions };

/** A broker on Amazon SQS standard queues. */
export function sqs(options?: SqsOptions): Broker {
  return new SqsBroker(readSqsOptions(options));
}

export const fromUrl: UrlAdapter = {
  broker(given) {
    const parsed = URL.parse(given);
    if (!parsed || parsed.username || parsed.password || parsed.port || parsed.pathname.length > 1) {
      throw new ConfigError(
        'An SQS URL is sqs://REGION, with options after "?". Credentials come from the usual AWS chain.',
      );
    }
    const { options } = takeUrlOptions(given, [...parsed.searchParams.keys()]);
    return sqs({ ...options, region: parsed.hostname || undefined });
  },
};
