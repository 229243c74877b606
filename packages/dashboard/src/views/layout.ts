import { html } from 'hono/html';
import type { Params } from '../params.ts';

/** Made by the `html` tag, which escapes every value that is put in it. */
export type Html = ReturnType<typeof html>;

export interface Site {
  namespace: string;
  readOnly: boolean;
  editable: boolean;
  url(path: string, params?: Params): string;
}

const TABS = { Overview: '/', 'Dead letters': '/letters', 'Audit trail': '/audit' };

export function layout(site: Site, title: string, body: Html): Html {
  const tabs = Object.entries(TABS).map(
    ([name, path]) => html`<a href="${site.url(path)}" aria-current="${name === title ? 'page' : 'false'}">${name}</a>`,
  );
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · loudq</title>
  <link rel="icon" href="${site.url('/icon.svg')}">
  <link rel="stylesheet" href="${site.url('/style.css')}">
  <script src="${site.url('/script.js')}"></script>
</head>
<body>
  <a class="skip" href="#main">Skip to content</a>
  <header>
    <a class="brand" href="${site.url('/')}"><img src="${site.url('/icon.svg')}" alt="" width="24" height="24">loudq</a>
    <span class="tag" title="Namespace">${site.namespace}</span>
    ${site.readOnly && html`<span class="tag">read-only</span>`}
    <nav aria-label="Pages">${tabs}</nav>
    <button id="theme" class="quiet" type="button" aria-label="Switch between light and dark">◐</button>
  </header>
  <main id="main" tabindex="-1">
    <p id="offline" class="notice bad" role="alert" hidden>This page cannot update itself, so its figures may be old.</p>
    ${body}
  </main>
</body>
</html>`;
}

export const messagePage = (title: string, text: string): Html =>
  html`<div class="card empty"><h1>${title}</h1><p>${text}</p></div>`;
