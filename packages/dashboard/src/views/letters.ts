import type { DeadLetter } from '@loudq/core';
import { REASONS } from '@loudq/core/internal';
import { html } from 'hono/html';
import type { LetterView } from '../letter-source.ts';
import { filterParams, type Params } from '../params.ts';
import { inputText } from '../search.ts';
import type { Html, Site } from './layout.ts';
import { ago, freshness, ownership } from './parts.ts';

export function lettersPage(
  site: Site,
  params: Params,
  { letters, next }: { letters: DeadLetter[]; next?: string },
  view: LetterView,
): Html {
  const filter = filterParams(params);
  const field = (label: string, name: string, type = 'text') =>
    html`<label>${label}<input type="${type}" name="${name}" value="${params[name] ?? ''}"></label>`;
  const rows = letters.map(
    (letter) => html`<li>
      <div class="what"><a class="cause" href="${site.url('/letter', { id: letter.id })}">${letter.why}</a>
      <p class="facts"><code>${letter.job || letter.queue}</code><span class="tag">${letter.reason}</span><span>${ago(letter.diedAt)}</span>${ownership(letter)}</p></div>
      <code class="excerpt">${inputText(letter).slice(0, 200)}</code>
    </li>`,
  );

  return html`<div class="title"><h1>Dead letters</h1>
      ${
        !site.readOnly &&
        !params.q &&
        letters.length > 0 &&
        html`<div class="actions">
        <a class="button primary" href="${site.url('/redrive', filter)}">Redrive these</a><a class="button" href="${site.url('/discard', filter)}">Discard these</a></div>`
      }
    </div>
    <form class="card fields" action="${site.url('/letters')}" role="search">
      <label class="double">Search<input type="search" name="q" value="${params.q ?? ''}" placeholder="An id, a key, a cause, or text in the input"></label>
      ${field('Job', 'job')}${field('Queue', 'queue')}${field('Group', 'group')}
      <label>Reason<select name="reason"><option value="">any</option>
        ${REASONS.map((reason) => html`<option ${reason === params.reason && 'selected'}>${reason}</option>`)}</select></label>
      ${field('Since (UTC)', 'since', 'datetime-local')}${field('Until (UTC)', 'until', 'datetime-local')}
      <div class="actions"><button>Filter</button><a class="button quiet" href="${site.url('/letters')}">Clear</a></div>
    </form>
    ${freshness(site, view)}
    ${letters.length > 0 ? html`<ul class="card rows">${rows}</ul>` : html`<div class="card empty"><p>${next ? 'Nothing so far.' : 'No letters match.'}</p></div>`}
    ${next && html`<p><a class="button" href="${site.url('/letters', { ...filter, q: params.q, after: next })}">${params.q ? 'Search further' : 'Next page'}</a></p>`}`;
}
