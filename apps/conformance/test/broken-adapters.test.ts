import { runConformance } from '@loudq/conformance';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { FLAWS } from '../project/broken-adapters.ts';
import { findPostgres, localPostgres, postgresServer } from '../project/servers/postgres.ts';
import { missing } from './support.ts';

describe.skipIf(missing('postgres', findPostgres()))('the suite catches an adapter that', () => {
  let server;
  beforeAll(async () => {
    server = postgresServer(await localPostgres());
  });
  afterAll(() => server.stop());

  test.concurrent.for(Object.entries(FLAWS))('%s', async ([flaw, { caughtBy }], { expect }) => {
    const url = `${server.url}?${new URLSearchParams({ flaw })}`;
    const adapter = new URL('../project/broken-adapters.ts', import.meta.url).href;
    const target = { name: flaw, adapter, start: async () => ({ ...server, url, stop: async () => {} }) };
    const { results } = await runConformance(target, { only: [caughtBy], patience: 25_000, onResult() {} });
    expect(results).toMatchObject([{ status: 'failed', detail: expect.stringMatching(/^AssertionError/) }]);
    expect(results[0].detail).not.toMatch(/worker process|hung/);
  });
});
