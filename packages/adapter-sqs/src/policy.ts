import type { SqsSettings } from './options.ts';

/** The IAM policy for these queues with `provision: false`. Each right covers its batch form too. */
export function leastPolicy(names: string[], { region = '*', queueUrls, queueUrlPrefix }: SqsSettings): object {
  const rights = ['SendMessage', 'ReceiveMessage', 'DeleteMessage', 'ChangeMessageVisibility', 'GetQueueAttributes'];
  if (!queueUrls && !queueUrlPrefix) rights.push('GetQueueUrl');
  const account = /\/(\d{12})(?:\/|$)/.exec(queueUrlPrefix ?? '')?.[1] ?? '*';
  const partition = region.startsWith('cn-') ? 'aws-cn' : region.startsWith('us-gov-') ? 'aws-us-gov' : 'aws';
  const Resource = names.map((name) => `arn:${partition}:sqs:${region}:${account}:${name}`);
  return {
    Version: '2012-10-17',
    Statement: [{ Effect: 'Allow', Action: rights.map((right) => `sqs:${right}`), Resource }],
  };
}
