import { ConfigError, spell } from '@loudq/core/adapter';

const MAX_LENGTH = 80;

/** `shop/reservation.expire/dead` is `shop__reservation--expire__dead`. */
export function sqsName(address: string): string {
  // Measured with the longest lane, so that no job is accepted on a queue that no worker could serve.
  const longest = spell(`${address.split('/', 2).join('/')}/suspect`);
  if (longest.length > MAX_LENGTH) {
    throw new ConfigError(
      `The SQS queue ${longest} would have ${longest.length} characters, and ${MAX_LENGTH} is the limit. ` +
        'Shorten the namespace, or give the job a shorter queue.',
    );
  }
  return spell(address);
}
