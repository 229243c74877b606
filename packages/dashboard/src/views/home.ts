import type { LetterGroup } from '@loudq/core';
import { counted } from '@loudq/core/internal';
import { html } from 'hono/html';
import type { QueueHistory } from '../depths.ts';
import type { LetterView } from '../letter-source.ts';
import type { Html, Site } from './layout.ts';
import { ago, bars, freshness, line, number, ownership } from './parts.ts';

const MAX_GROUPS = 50;

export function homePage(site: Site, groups: Html, queues: Html): Html {
  return html`<section data-live="${site.url('/live/groups')}" data-every="5000">${groups}</section>
    <section data-live="${site.url('/live/queues')}" data-every="5000">${queues}</section>`;
}

export function groupFacts({ sample, oldest }: LetterGroup): Html {
  return html`<p class="facts"><code>${sample.job || sample.queue}</code><span class="tag">${sample.history.at(-1)?.kind ?? sample.reason}</span>
    <span>first ${ago(oldest)}</span>${sample.reviewBy < new Date() && html`<span class="tag bad">overdue</span>`}${ownership(sample)}</p>`;
}

export function groupsPanel(site: Site, groups: LetterGroup[], trend: Map<string, number[]>, view: LetterView): Html {
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) {
    return html`<div class="card empty"><h1>No dead letters</h1><p>Every job has been done, or is still being tried.</p></div>${freshness(site, view)}`;
  }
  const rows = groups.slice(0, MAX_GROUPS).map((it) => {
    const { group, count, sample } = it;
    const hours: number[] = trend.get(group) ?? Array(24).fill(0);
    return html`<li class="group">
      <strong class="count">${number(count)}</strong>
      <div class="what"><a id="group-${group}" class="cause" href="${site.url('/letters', { group })}">${sample.why}</a>${groupFacts(it)}</div>
      <div class="trend">${bars(hours, `By hour, over the last day: ${hours.join(', ')}`)}<small>last 24 hours</small></div>
      ${
        !site.readOnly &&
        html`<div class="actions">
        <a id="redrive-${group}" class="button primary" href="${site.url('/redrive', { group })}">Redrive</a>
        <a id="discard-${group}" class="button" href="${site.url('/discard', { group })}">Discard</a></div>`
      }
    </li>`;
  });
  return html`<h1>${counted(total, 'dead letter')} <span class="muted">from ${counted(groups.length, 'cause')}</span></h1>
    ${freshness(site, view)}<ul class="card rows">${rows}</ul>
    ${groups.length > MAX_GROUPS && html`<p class="muted">The ${MAX_GROUPS} largest causes are shown.</p>`}`;
}

export function queuesPanel(site: Site, queues: QueueHistory[]): Html {
  const rows = queues.map(
    ({ queue, ready, delayed, active, suspect, outbox, dead, depths }) => html`<tr>
      <th scope="row"><code>${queue}</code>${suspect > 0 && html` <span class="tag bad">${suspect} suspect</span>`}${outbox > 0 && html` <span class="tag">${outbox} in the outbox</span>`}</th>
      <td class="spark">${line(depths, `Waiting and running while this page was open: now ${depths.at(-1)}, at most ${Math.max(...depths)}`)}</td>
      <td class="number">${number(ready)}</td><td class="number">${number(delayed)}</td><td class="number">${number(active)}</td>
      <td class="number">${dead > 0 ? html`<a id="dead-${queue}" class="bad" href="${site.url('/letters', { queue })}">${number(dead)}</a>` : 0}</td>
    </tr>`,
  );
  const head = ['Ready', 'Delayed', 'Running', 'Dead'].map((name) => html`<th class="number">${name}</th>`);
  return html`<h2>Queues</h2>${
    queues.length === 0
      ? html`<p class="muted">This namespace has no queues yet.</p>`
      : html`<div class="card scroll"><table class="queues"><thead><tr><th>Queue</th><th class="spark">Depth</th>${head}</tr></thead><tbody>${rows}</tbody></table></div>`
  }`;
}
