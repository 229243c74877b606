import { randomUUID } from 'node:crypto';
import { encodeValue } from '../envelope/encode.ts';
import { InvalidInputError } from '../errors.ts';
import { type Handler, jobHandler, keyOf } from '../job/job.ts';
import { count, readOptions } from '../options.ts';
import { AttemptRun, type Ending } from '../worker/attempt.ts';
import { type FailedEnding, judge, type Verdict } from '../worker/verdict.ts';

/** What a worker would do next. `result` is the stored output, and `progress` all that the handler reported. */
export type HandlerRun = (Verdict | { outcome: 'acknowledged'; result?: unknown }) & { progress?: unknown[] };

const rethrow = (error: unknown) => {
  throw error;
};
const parse = (json: string | undefined) => (json === undefined ? json : JSON.parse(json));

/** Runs one attempt as a worker would, with the schemas, the timeout and the retry policy. `once` is always true. */
export async function runHandler<Input>(
  given: Handler<Input>,
  input: NoInfer<Input>,
  options?: { attempt?: number },
): Promise<HandlerRun> {
  const { job } = jobHandler(given, 'runHandler(): the handler');
  const { attempt = 1 } = readOptions('runHandler()', options, { attempt: count });
  const envelope = {
    id: randomUUID(),
    job: job.name,
    attempts: attempt - 1,
    input: parse(encodeValue(job.name, 'input', input, Infinity)),
  };
  const handler = (await given.open?.(1, (_, error) => rethrow(error))) ?? given;

  const progress: unknown[] = [];
  const tracker = {
    key: undefined as string | undefined,
    async admit(parsed: unknown) {
      tracker.key = keyOf(job, parsed);
      return undefined;
    },
  };
  const ending = await new Promise<Ending>((ended) => {
    const host = { ended, returned() {}, tracker, layers: [], onLayerError: rethrow, once: async () => true };
    void new AttemptRun({ ...host, progress: (value) => void progress.push(value) }, handler, envelope).start();
  });
  await handler.close?.();

  if (ending.type === 'invalid') throw new InvalidInputError(`Job "${job.name}": ${ending.why}`);
  const run: HandlerRun =
    ending.type === 'succeeded'
      ? { outcome: 'acknowledged', result: parse(ending.result) }
      : judge(job, ending as FailedEnding, { attempt, now: Date.now(), onBackoffError: rethrow });
  return progress.length > 0 ? { ...run, progress } : run;
}
