import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { BROKERS, cliWith, orders, SHOP, shopFolder } from './shop-support.ts';

const LONG = { timeout: 180_000, interval: 1000 };

// RabbitMQ and SQS have no store here, which is the harder case.
for (const [name, { absent, start }] of Object.entries(BROKERS)) {
  test.skipIf(absent())(
    `3 a.m. on ${name}: told of 40,000 letters, an operator replays only the 36,000 that can work`,
    { timeout: 420_000 },
    async () => {
      const server = await start();
      onTestFinished(() => server.stop());
      const messages = [];
      const slack = createServer(async (request, response) =>
        response.end(String(messages.push((await json(request)).text))),
      );
      await once(slack.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => slack.close().closeAllConnections());

      const shop = shopFolder();
      const env = { LOUDQ_BROKER: server.url, SHOP_FOLDER: shop.folder };
      const loudq = cliWith(env);
      const dead = async () => JSON.parse((await loudq(['stats', '--json'])).stdout)[0];
      const file = shop.write(
        'orders.jsonl',
        orders(40_000)
          .map((it) => JSON.stringify(it))
          .join('\n'),
      );
      expect((await loudq(['enqueue', 'receipt.send', '--file', file])).stdout).toBe('Enqueued 40,000 jobs.');
      const worker = cliWith({ ...env, LOUDQ_WEBHOOK: `http://127.0.0.1:${slack.address().port}` })(['worker', SHOP], {
        stdio: 'ignore',
      });
      await expect.poll(async () => (await dead()).ready === 0 && (await dead()).dead >= 40_000, LONG).toBe(true);
      await expect
        .poll(() => messages.join(), LONG)
        .toMatch(/(?=.*HTTP 503)(?=.*reading 'email')(?=.*Owner: Payments team)(?=.*loudq dlq groups)/s);
      shop.endOutage();

      const began = performance.now();
      const { stdout: causes } = await loudq(['dlq', 'groups']);
      expect(causes).toMatch(
        /36,000 .* Payments team +HTTP 503 Service Unavailable from mail\.example\.com\n\w+ +4,000 .* Cannot read properties of null/,
      );
      // Even an operator who redrives everything touches only one letter of the cause that is not fixed.
      const redrive = await loudq(['dlq', 'redrive', '--yes', '--why', 'The mail server is back']);
      expect(redrive.stdout).toMatch(
        /Redrove 36,001 letters\.\n +\w+: 36,000 succeeded, 0 failed again\n +\w+: 0 succeeded, 1 failed again\. HALTED/,
      );
      expect(redrive.exitCode).toBe(3);
      console.log(`${name}: seeing the causes and redriving took ${Math.round((performance.now() - began) / 1000)} s`);

      expect(new Set(shop.sent()).size).toBe(36_000);
      worker.kill('SIGTERM');
      expect((await worker).exitCode).toBe(0);
      const check = await loudq(['check', '--json']);
      expect([check.exitCode, JSON.parse(check.stdout)]).toMatchObject([
        3,
        [{ summary: expect.stringMatching(/^4,000 dead letters/) }],
      ]);
    },
  );
}
