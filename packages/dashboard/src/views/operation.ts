import type { CanaryGroup, LetterGroup } from '@loudq/core';
import { counted } from '@loudq/core/internal';
import { html } from 'hono/html';
import type { Operation } from '../operations.ts';
import type { Params } from '../params.ts';
import { groupFacts } from './home.ts';
import { type Html, messagePage, type Site } from './layout.ts';
import { errorSlot, number, whyField } from './parts.ts';

const MAX_GROUPS = 20;

const redriveFields = () => html`<label class="check wide"><input type="checkbox" name="canary" checked>
    <span><strong>Canary.</strong> Try one letter of each cause first, send more as they succeed, and halt if they fail again.</span></label>
  <label>Most each second<input name="rate" type="number" min="0.1" step="any" placeholder="no limit"></label>
  <label>Most in all<input name="limit" type="number" min="1" placeholder="no limit"></label>`;

export function previewPage(site: Site, verb: Operation['verb'], filter: Params, groups: LetterGroup[]): Html {
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return messagePage('No letters match', 'They may have been redriven or discarded already.');
  const rows = groups
    .slice(0, MAX_GROUPS)
    .map(
      (it) =>
        html`<li class="group"><strong class="count">${number(it.count)}</strong><div class="what"><span class="cause">${it.sample.why}</span>${groupFacts(it)}</div></li>`,
    );
  const hidden = Object.entries({ ...filter, total }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );

  return html`<h1>${verb} ${counted(total, 'letter')}?</h1><ul class="card rows">${rows}</ul>
    ${groups.length > MAX_GROUPS && html`<p class="notice">And ${counted(groups.length - MAX_GROUPS, 'smaller cause')}.</p>`}
    ${
      !site.readOnly &&
      html`<form class="card fields" method="post" action="${site.url(`/${verb.toLowerCase()}`)}">${hidden}
      ${verb === 'Redrive' ? redriveFields() : html`<p class="notice bad wide">They will be deleted for good.</p>`}${whyField()}${errorSlot()}
      <div class="actions wide"><button class="${verb === 'Redrive' ? 'primary' : 'danger'}">${verb} ${counted(total, 'letter')}</button>
        <a class="button quiet" href="${site.url('/')}">Cancel</a></div></form>`
    }`;
}

export function operationPage(site: Site, operation: Operation): Html {
  return html`<section data-live="${site.url(`/operations/${operation.id}`, { live: '1' })}" data-every="400">${operationPanel(site, operation)}</section>`;
}

function trialRow({ group, sent, succeeded, failed, halted }: CanaryGroup): Html {
  return html`<li><div class="what"><p class="facts"><code>${group}</code><span>${number(sent)} sent</span><strong class="good">${number(succeeded)} succeeded</strong>
    <span class="${failed > 0 ? 'bad' : ''}">${number(failed)} failed again</span></p>
    ${halted && html`<p class="notice bad">Halted, and the rest is untouched. ${halted}</p>`}</div></li>`;
}

export function operationPanel(site: Site, { id, verb, total, state, progress, failure }: Operation): Html {
  const { groups = [], superseded = 0, incomplete, halted } = progress;
  const done = progress.redriven ?? progress.discarded ?? 0;
  const outcome = state === 'running' ? 'in progress' : failure ? 'failed' : halted ? 'halted' : 'finished';
  return html`<div ${state === 'ended' && 'data-final'}>
    <h1 id="outcome" tabindex="-1">${verb} ${outcome}</h1>
    <div class="card padded"><progress class="${outcome}" value="${done}" max="${Math.max(1, total, done)}" aria-label="Letters"></progress>
      <p role="status">${number(done)} of ${counted(Math.max(total, done), 'letter')} ${verb === 'Redrive' ? 'sent' : 'deleted'}.</p>
      ${failure && html`<p class="notice bad">${failure} Running it again carries on.</p>`}
      ${incomplete && html`<p class="notice">Some letters may have been missed. ${incomplete}.</p>`}
      ${superseded > 0 && html`<p class="notice">Kept ${counted(superseded, 'letter')} whose key has been replaced or cancelled.</p>`}</div>
    ${groups.length > 0 && html`<ul class="card rows">${groups.slice(0, 50).map(trialRow)}</ul>`}
    ${
      state === 'running'
        ? html`<form method="post" action="${site.url(`/operations/${id}`)}">${errorSlot()}<button id="halt">Halt</button></form>`
        : html`<a class="button" href="${site.url('/')}">Back to the overview</a>`
    }
  </div>`;
}
