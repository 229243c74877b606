import { randomUUID } from 'node:crypto';
import { encodeValue } from '../envelope/encode.ts';
import { InvalidInputError } from '../errors.ts';
import { type Handler, jobHandler } from '../job/job.ts';
import { count, readOptions } from '../options.ts';
import { AttemptRun, type Ending } from '../worker/attempt.ts';
import { judge, type Verdict } from '../worker/verdict.ts';

/** Runs one attempt as a worker would, with the schema, the timeout and the retry policy, and says what would follow. */
export async function runHandler<Input>(
  handler: Handler<Input>,
  input: NoInfer<Input>,
  options?: { attempt?: number },
): Promise<Verdict> {
  const { job } = jobHandler(handler, 'runHandler(): the handler');
  const { attempt = 1 } = readOptions('runHandler()', options, { attempt: count });
  const json = encodeValue(job.name, 'input', input, Infinity);
  const envelope = { id: randomUUID(), job: job.name, attempts: attempt - 1 };

  const ending = await new Promise<Ending>((ended) => {
    void new AttemptRun({ ended, returned() {} }).start(
      handler,
      envelope,
      json === undefined ? json : JSON.parse(json),
    );
  });
  if (ending.type === 'invalid') throw new InvalidInputError(`Job "${job.name}": ${ending.why}`);
  return judge(job, ending as Parameters<typeof judge>[1], {
    attempt,
    now: Date.now(),
    onBackoffError(error) {
      throw error;
    },
  });
}
