import { once } from 'node:events';
import { get } from 'node:http';
import { createClient, deadLetter, defineJob, memory } from '@loudq/core';
import express from 'express';
import fastify from 'fastify';
import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createDashboard, serveDashboard } from '../src/index.ts';

const ACTION = { method: 'POST', headers: { 'content-type': 'application/vnd.loudq.action' }, body: 'job=a&why=Test' };
const MARKUP = '<script>alert(1)</script>';

async function withLetter(options) {
  const broker = memory();
  const client = createClient({ broker, logger: { info() {}, warn() {}, error() {} }, ...options });
  onTestFinished(() => client.close());
  const job = defineJob({ name: 'a', key: ({ card }) => card });
  const dead = new Promise((resolve) => client.on('deadLetter', resolve));
  await client.work([job.handle(async () => deadLetter(MARKUP))]);
  const { id } = await client.enqueue(job, { card: 'secret-4242', note: MARKUP });
  await dead;
  const open = (more) => {
    const dashboard = createDashboard(client, { authorize: () => 'tester', ...more });
    return (path, init) => dashboard.fetch(new Request(new URL(path, 'http://localhost'), init));
  };
  return { client, broker, id, open, dead: async () => (await client.stats())[0].dead };
}

test('it cannot be mounted without an authorisation hook, which guards every path', async () => {
  const { client, open } = await withLetter();
  expect(() => createDashboard(client, {})).toThrow('needs an authorize function');
  for (const verdict of [false, undefined, '', 1, {}]) {
    for (const path of ['/', '/style.css', '/live/groups', '/nothing'])
      expect((await open({ authorize: () => verdict })(path)).status).toBe(403);
  }
});

test('changes come only from its own pages, at a host that it knows, and not at all when read-only', async () => {
  const { open, dead } = await withLetter();
  const request = open({ hosts: ['ops.example'] });
  expect(
    (await request('/discard', { ...ACTION, headers: { 'content-type': 'application/x-www-form-urlencoded' } })).status,
  ).toBe(403);
  expect(
    (await request('/discard', { ...ACTION, headers: { ...ACTION.headers, 'sec-fetch-site': 'same-site' } })).status,
  ).toBe(403);
  expect((await request('http://rebound.example/discard', ACTION)).status).toBe(421);
  expect((await open({ readOnly: true })('/discard', ACTION)).status).toBe(403);
  expect(await (await open({ readOnly: true })('/')).text()).not.toContain('Redrive');
  expect(await dead()).toBe(1);
  expect((await request('http://ops.example/discard', ACTION)).status).toBe(200);
  await expect.poll(dead).toBe(0);
});

test("users' text stays text, and what is redacted can be neither seen nor searched for", async () => {
  const { open, id } = await withLetter();
  const [plain, redacting] = [open(), open({ redact: ({ note }) => ({ note }) })];
  for (const path of [
    '/',
    '/letters',
    `/letter?id=${id}`,
    '/redrive',
    `/letters?q=${MARKUP}`,
    `/letters?job=${MARKUP}`,
  ]) {
    const page = await (await plain(path)).text();
    expect(page).toContain('&lt;script&gt;');
    expect(page).not.toContain(MARKUP);
    expect(await (await redacting(path)).text()).not.toContain('secret');
  }
  expect(await (await plain('/letters?q=4242')).text()).toContain(id);
  expect(await (await redacting('/letters?q=4242')).text()).not.toContain(id);
  expect((await redacting('/edit', { ...ACTION, body: `id=${id}&input=1` })).status).toBe(403);
});

test('without an index, only a person causes a scan', async () => {
  const { open, broker } = await withLetter({ indexDeadLetters: false });
  const receive = vi.spyOn(broker, 'receive');
  const scans = () => receive.mock.calls.filter(([queue]) => queue.endsWith('/dead')).length;
  const request = open();
  for (const path of ['/live/groups', '/live/queues']) await request(path);
  expect(scans()).toBe(0);
  expect(await (await request('/')).text()).toContain('1 dead letter');
  const afterFirstVisit = scans();
  for (const path of ['/live/groups', '/letters', '/', '/redrive']) await request(path);
  expect(scans()).toBe(afterFirstVisit);
  await request('/?fresh=1');
  await request('/');
  expect(scans()).toBeGreaterThan(afterFirstVisit);
});

test('standalone, it is on loopback and needs its token', async () => {
  const { client } = await withLetter();
  await using server = await serveDashboard(client);
  const { origin, hostname, port } = new URL(server.url);
  expect(hostname).toBe('127.0.0.1');
  expect([(await fetch(origin)).status, (await fetch(`${origin}/?token=guess`)).status]).toEqual([401, 401]);
  const cookie = (await fetch(server.url, { redirect: 'manual' })).headers.get('set-cookie');
  expect(cookie).toContain('HttpOnly');
  expect((await fetch(origin, { headers: { cookie } })).status).toBe(200);
  const [rebound] = await once(get({ host: hostname, port, headers: { cookie, host: 'rebound.example' } }), 'response');
  expect(rebound.resume().statusCode).toBe(421);
});

/** Each mounts the dashboard as the manual says, and returns a way to call it. */
const FRAMEWORKS = {
  async Express(dashboard) {
    const server = express()
      .use(express.json(), express.urlencoded())
      .use('/admin/jobs', dashboard.handle)
      .listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
  },
  async Fastify(dashboard) {
    const app = fastify({ forceCloseConnections: true });
    const onRequest = (request, reply) => dashboard.handle(request.raw, reply.hijack().raw);
    for (const path of ['/admin/jobs', '/admin/jobs/*']) app.all(path, { onRequest }, () => {});
    const origin = await app.listen({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => app.close());
    return (path, init) => fetch(origin + path, init);
  },
  Hono: async (dashboard) => new Hono().all('/admin/jobs/*', (context) => dashboard.fetch(context.req.raw)).request,
};

test.each(Object.keys(FRAMEWORKS))('it works under a path in %s', async (framework) => {
  const { client, dead } = await withLetter();
  const request = await FRAMEWORKS[framework](
    createDashboard(client, { basePath: '/admin/jobs', authorize: () => 'tester' }),
  );
  for (const path of ['/admin/jobs', '/admin/jobs/'])
    expect(await (await request(path)).text()).toContain('href="/admin/jobs/style.css"');
  expect(await (await request('/admin/jobs/discard', ACTION)).json()).toEqual({
    location: expect.stringMatching(/^\/admin\/jobs\/operations\//),
  });
  await expect.poll(dead).toBe(0);
  await expect.poll(() => client.deadLetters.audit()).toMatchObject([{ who: 'tester', why: 'Test', scope: 'job=a' }]);
});
