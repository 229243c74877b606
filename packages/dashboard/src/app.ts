import { type Client, ConfigError, InvalidInputError } from '@loudq/core';
import { messageOf } from '@loudq/core/adapter';
import { parseExactJson } from '@loudq/core/internal';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { ICON, SCRIPT } from './assets/script.ts';
import { STYLE } from './assets/style.ts';
import { Depths } from './depths.ts';
import { type Env, guard, headers } from './guard.ts';
import { LetterSource } from './letter-source.ts';
import { Operations } from './operations.ts';
import type { Settings } from './options.ts';
import { filterOf, filterParams, type Params } from './params.ts';
import { findLetters, redacted } from './search.ts';
import { auditPage } from './views/audit.ts';
import { groupsPanel, homePage, queuesPanel } from './views/home.ts';
import { type Html, layout, messagePage, type Site } from './views/layout.ts';
import { letterPage } from './views/letter.ts';
import { lettersPage } from './views/letters.ts';
import { operationPage, operationPanel, previewPage } from './views/operation.ts';

const MAX_BODY = 4 * 2 ** 20;

export function createApp(client: Client, settings: Settings) {
  const { basePath, readOnly = false, redact } = settings;
  const { deadLetters } = client;
  const source = new LetterSource(client);
  const depths = new Depths(client);
  const operations = new Operations(() => source.forget());
  const site: Site = {
    namespace: client.namespace,
    readOnly,
    editable: !readOnly && !redact,
    url(path, params = {}) {
      const query = new URLSearchParams(
        Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1])),
      );
      return `${basePath}${path}${query.size > 0 ? `?${query}` : ''}`;
    },
  };
  const page = (context: Context, title: string, body: Html, status: 200 | 400 | 404 | 500 = 200) =>
    context.html(layout(site, title, body), status);
  const goTo = (context: Context, path: string) => context.json({ location: site.url(path) });
  const formOf = async (context: Context<Env>) => {
    const form = Object.fromEntries(new URLSearchParams(await context.req.text())) as Params;
    return { form, by: { who: context.var.who, why: form.why || undefined } };
  };
  const groupsOf = async () => {
    const view = await source.view();
    const [groups, trend] = await Promise.all([view.letters.groups(), view.letters.trend()]);
    return groupsPanel(site, groups, trend, view);
  };

  const app = new Hono<Env>({ strict: false }).basePath(basePath || '/');
  app.use(headers, guard(settings), bodyLimit({ maxSize: MAX_BODY }));
  app.get('/style.css', (context) => context.body(STYLE, 200, { 'content-type': 'text/css; charset=utf-8' }));
  app.get('/script.js', (context) => context.body(SCRIPT, 200, { 'content-type': 'text/javascript; charset=utf-8' }));
  app.get('/icon.svg', (context) => context.body(ICON, 200, { 'content-type': 'image/svg+xml' }));

  app.get('/', async (context) => {
    if (context.req.query('fresh')) {
      source.forget();
      return context.redirect(site.url('/'));
    }
    const groups = await groupsOf();
    return page(context, 'Overview', homePage(site, groups, queuesPanel(site, await depths.look())));
  });
  app.get('/live/groups', async (context) =>
    source.isAtHand ? context.html(await groupsOf()) : context.body(null, 204),
  );
  app.get('/live/queues', async (context) => context.html(queuesPanel(site, await depths.look())));

  app.get('/letters', async (context) => {
    const params: Params = context.req.query();
    const view = await source.view();
    const found = await findLetters(
      view.letters,
      filterOf(params),
      params.q?.trim() ?? '',
      params.after || undefined,
      redact,
    );
    return page(context, 'Dead letters', lettersPage(site, params, found, view));
  });
  app.get('/letter', async (context) => {
    const letter = await (await source.view()).letters.get(context.req.query('id') ?? '');
    if (!letter)
      return page(
        context,
        'Not found',
        messagePage('This letter is not here', 'It may have been redriven or discarded.'),
        404,
      );
    return page(context, letter.job || 'Dead letter', letterPage(site, redacted(letter, redact)));
  });
  app.get('/audit', async (context) =>
    page(context, 'Audit trail', auditPage(await deadLetters.audit({ limit: 200 }))),
  );

  app.get('/:action{redrive|discard}', async (context) => {
    const view = await source.view();
    // What is confirmed is what was shown, not what has died since.
    const params = { until: (view.takenAt ?? new Date()).toISOString(), ...filterParams(context.req.query()) };
    const verb = context.req.param('action') === 'redrive' ? 'Redrive' : 'Discard';
    return page(context, verb, previewPage(site, verb, params, await view.letters.groups(filterOf(params))));
  });
  app.post('/redrive', async (context) => {
    const { form, by } = await formOf(context);
    const [rate, limit] = [form.rate, form.limit].map((text) => (text ? Number(text) : undefined));
    const options = { ...by, canary: form.canary === 'on', rate, limit };
    const total = Math.min(Number(form.total) || 0, limit ?? Infinity);
    const { id } = operations.start('Redrive', total, (watch) =>
      deadLetters.redrive(filterOf(form), { ...options, ...watch }),
    );
    return goTo(context, `/operations/${id}`);
  });
  app.post('/discard', async (context) => {
    const { form, by } = await formOf(context);
    const { id } = operations.start('Discard', Number(form.total) || 0, (watch) =>
      deadLetters.discard(filterOf(form), { ...by, ...watch }),
    );
    return goTo(context, `/operations/${id}`);
  });
  app.post('/edit', async (context) => {
    if (!site.editable) return context.text('Redacted inputs cannot be edited.', 403);
    const { form, by } = await formOf(context);
    const input = parseExactJson('The input', form.input ?? '');
    const { id } = operations.start('Redrive', 1, () =>
      deadLetters.edit(form.id ?? '', input, { ...by, queue: form.queue, canary: true }),
    );
    return goTo(context, `/operations/${id}`);
  });

  app.on(['GET', 'POST'], '/operations/:id', (context) => {
    const operation = operations.get(context.req.param('id'));
    if (!operation)
      return page(
        context,
        'Not found',
        messagePage('This operation is not known here', 'The audit trail has how it ended.'),
        404,
      );
    if (context.req.query('live')) return context.html(operationPanel(site, operation));
    if (context.req.method !== 'POST') return page(context, operation.verb, operationPage(site, operation));
    operation.halt();
    return goTo(context, `/operations/${operation.id}`);
  });

  app.all('*', (context) => page(context, 'Not found', messagePage('There is no such page', ''), 404));
  app.onError((error, context) => {
    if ('getResponse' in error) return error.getResponse();
    const status = error instanceof ConfigError || error instanceof InvalidInputError ? 400 : 500;
    // Until the request is authorised, it learns nothing.
    if (!context.var.who) {
      console.error(`loudq: the dashboard's authorize function failed: ${messageOf(error)}`);
      return context.text('The request could not be authorised.', 500);
    }
    if (context.req.method === 'POST') return context.text(messageOf(error), status);
    return page(context, 'Error', messagePage('That did not work', messageOf(error)), status);
  });
  return { app, operations };
}
