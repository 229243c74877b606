import { connect } from 'loudq';
import { expect, test } from 'vitest';
import { job } from './fixtures/slow-to-load.ts';

test("a new thread's loading is not charged to the attempt, and its timeout still follows", async () => {
  const quiet = () => {};
  await using client = await connect('memory:', { logger: { info: quiet, warn: quiet, error: quiet } });
  await client.work([job.handleInThread(new URL('./fixtures/slow-to-load.ts', import.meta.url))], { concurrency: 1 });
  const outcomeOf = (input) => client.call(job, input).catch(({ history }) => history[0].kind);
  // Each timeout ends the thread, so the next job gets a new one.
  expect(await outcomeOf('endless')).toBe('timeout');
  expect(await outcomeOf('endless')).toBe('timeout');
  expect(await outcomeOf('quick')).toBe('quick');
});
