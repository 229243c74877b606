import { rabbitmq } from '@loudq/adapter-rabbitmq';
import { connect, createClient, defineJob } from 'loudq';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../project/servers/local.ts';
import { findRabbitmq, localRabbitmq, rabbitmqUrl, withChannel } from '../project/servers/rabbitmq.ts';
import { makeCertificate, missing, recordingLogger, roundTrip } from './support.ts';

const job = defineJob({ name: 'a' });

describe.skipIf(missing('rabbitmq-server', findRabbitmq()))('RabbitMQ', () => {
  let [box, url, ca, tlsPort] = [];
  beforeAll(async () => {
    tlsPort = await freePort();
    box = await localRabbitmq((folder) => {
      ca = makeCertificate(folder);
      return `listeners.ssl.1 = 127.0.0.1:${tlsPort}\nssl_options.certfile = ${folder}/cert.pem\nssl_options.keyfile = ${folder}/key.pem`;
    });
    url = rabbitmqUrl(box.port);
  });
  afterAll(() => box.stop());

  test('TLS, a vhost, and a first host that is down', async () => {
    await box.exec(['rabbitmqctl', 'add_vhost', 'shop/eu']);
    await box.exec(['rabbitmqctl', 'set_permissions', '-p', 'shop/eu', 'guest', '.*', '.*', '.*']);
    const hosts = `127.0.0.1:${await freePort()},127.0.0.1:${tlsPort}`;
    await using client = createClient({
      broker: rabbitmq({ url: `amqps://${hosts}/shop%2Feu`, tls: { ca } }),
      logger: recordingLogger(),
    });
    expect(await roundTrip(client)).toBe('there and back');
    await expect(withChannel(box.port, (channel) => channel.checkQueue('loudq/trip'))).rejects.toThrow('NOT_FOUND');
  });

  test('a wrong password or vhost is refused at connect()', async () => {
    await expect(connect(url.replace(':guest', ':wrong'))).rejects.toThrow("Check the URL's user, password and vhost");
    await expect(connect(`${url}/nowhere`)).rejects.toThrow("Check the URL's user, password and vhost");
  });

  test('a queue that another producer made is listed once a worker has used it', async () => {
    const options = { namespace: 'adopted', logger: recordingLogger() };
    const quorum = { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 };
    await withChannel(box.port, (channel) => channel.assertQueue('adopted/a', { arguments: quorum }));
    await using client = await connect(url, options);
    await client.work([job.handle(async () => {})]);
    await using operator = await connect(url, options);
    expect(await operator.stats()).toMatchObject([{ queue: 'a' }]);
  });

  test('provision=false declares nothing, and uses what is there', async () => {
    const options = { namespace: 'manual', logger: recordingLogger() };
    await using client = await connect(`${url}?provision=false`, options);
    await expect(client.enqueue(job, 1)).rejects.toThrow('"manual/a" does not exist');
    await using admin = await connect(url, options);
    await roundTrip(admin);
    expect(await roundTrip(client)).toBe('there and back');
  });

  test('clients that have used no queue all find them, at the same time', async () => {
    await using producer = await connect(url, { namespace: 'listed' });
    await Promise.all(['x', 'y'].map((name) => producer.enqueue(defineJob({ name }), 1)));
    const clients = await Promise.all([1, 2, 3].map(() => connect(url, { namespace: 'listed' })));
    onTestFinished(() => Promise.all(clients.map((client) => client.close())));
    for (const stats of await Promise.all(clients.map((client) => client.stats()))) {
      expect(stats).toMatchObject([
        { queue: 'x', ready: 1 },
        { queue: 'y', ready: 1 },
      ]);
    }
  });

  test('delayed jobs whose queue is deleted hold up no others, are reported, and run once it is back', async () => {
    await using client = await connect(url, { namespace: 'strays', logger: recordingLogger() });
    const retired = defineJob({ name: 'retired' });
    const inputs = Array.from({ length: 25 }, (_, n) => n);
    for (const each of [job, retired]) {
      await client.enqueueMany(each, inputs, { delay: '3s' });
      await withChannel(box.port, (channel) => channel.deleteQueue(`strays/${each.queue}`));
    }
    const strays = () =>
      withChannel(box.port, async (channel) => (await channel.checkQueue('loudq.delay.unroutable')).messageCount);
    await expect.poll(strays).toBe(50);
    expect(await roundTrip(client)).toBe('there and back');

    const logger = recordingLogger();
    await (await connect(url, { logger })).close();
    expect(logger.lines).toEqual([expect.stringContaining('50 delayed jobs came due when their queue was gone')]);

    const ran = [];
    await using worker = await connect(url, { namespace: 'strays', logger: recordingLogger() });
    await worker.work([job.handle(async (n, { history }) => void ran.push([n, history]))]);
    await expect.poll(() => ran.toSorted(([a], [b]) => a - b)).toEqual(inputs.map((n) => [n, []]));
    await expect.poll(strays).toBe(25);
    await withChannel(box.port, (channel) => channel.purgeQueue('loudq.delay.unroutable'));
  });

  test('bytes that are not text reach the dead queue unchanged, and a copied counter is not believed', async () => {
    await using client = await connect(url, { namespace: 'bytes', logger: recordingLogger() });
    const histories = [];
    await client.work([job.handle(async (_, { history }) => void histories.push(history))]);
    const bytes = Buffer.from([0xff, 0x00, 0xc3, 0x28]);
    await withChannel(box.port, (channel) => {
      channel.sendToQueue('bytes/a', bytes);
      channel.sendToQueue('bytes/a', Buffer.from('{"job":"a"}'), { headers: { 'x-delivery-count': 9 } });
      return channel.waitForConfirms();
    });
    await expect.poll(async () => (await client.deadLetters.groups())[0]?.sample.raw).toEqual(bytes);
    expect(histories).toEqual([[]]);
  });

  test('a listing says so when another reader holds the letters', async () => {
    await using client = await connect(url, { namespace: 'held', logger: recordingLogger() });
    await client.work([job.handle(async () => 'dead_letter')]);
    await client.enqueue(job, 1);
    await expect.poll(() => client.deadLetters.groups()).toHaveLength(1);

    const other = rabbitmq({ url });
    onTestFinished(() => other.close());
    await other.depth('held/a/dead');
    await other.receive('held/a/dead', { max: 10, lease: 30_000, wait: 1000 });
    expect((await client.deadLetters.groups()).incomplete).toContain('Another reader');
  });
});
