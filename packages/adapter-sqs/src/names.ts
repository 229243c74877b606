import { ConfigError } from '@loudq/core/adapter';

const MAX_LENGTH = 80;

/**
 * SQS allows only letters, digits, "-" and "_". loudq's names never have two marks in a row, so a doubled one is free
 * to stand for each of the others, and no two queues can get the same name.
 */
export const spell = (address: string): string => address.replaceAll('.', '--').replaceAll('/', '__');
export const unspell = (name: string): string => name.replaceAll('--', '.').replaceAll('__', '/');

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
