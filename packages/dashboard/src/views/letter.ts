import type { Attempt, DeadLetter, Edit } from '@loudq/core';
import { counted, summarize } from '@loudq/core/internal';
import { html } from 'hono/html';
import { inputText } from '../search.ts';
import type { Html, Site } from './layout.ts';
import { ago, errorSlot, number, ownership, whyField } from './parts.ts';

function attemptEntry({ attempt, kind, startedAt, durationMs, worker, error }: Attempt): Html {
  return html`<li><p class="facts"><strong>${kind === 'lost' ? 'Lost delivery' : `Attempt ${attempt}`}</strong><span class="tag">${kind}</span>
      <span>${ago(startedAt)}</span>${kind !== 'lost' && html`<span>${number(durationMs)} ms on ${worker}</span>`}</p>
    <p class="message">${summarize(error)}</p>
    ${error.stack && html`<details><summary>Stack</summary><pre tabindex="0">${error.stack}</pre></details>`}</li>`;
}

function editEntry({ at, who, why, input, raw }: Edit): Html {
  return html`<li class="edit"><p class="facts"><strong>Edited</strong><span>${ago(at)}</span><span>by ${who}</span></p><p class="message">${why}</p>
    <details><summary>The input before</summary><pre tabindex="0">${raw ?? JSON.stringify(input, null, 2)}</pre></details></li>`;
}

export function letterPage(site: Site, letter: DeadLetter): Html {
  const { id, job, queue, key, group, reason, why, diedAt, history, omitted, edits, redrives } = letter;
  const entries = [
    ...history.map((it) => ({ at: String(it.startedAt), entry: attemptEntry(it) })),
    ...edits.map((it) => ({ at: String(it.at), entry: editEntry(it) })),
  ].sort((a, b) => a.at.localeCompare(b.at));
  const input = inputText(letter, 2);
  const fact = (name: string, value: unknown) => value && html`<dt>${name}</dt><dd>${value}</dd>`;

  return html`<div class="title"><h1>${why}</h1>
      ${
        !site.readOnly &&
        html`<div class="actions"><a class="button primary" href="${site.url('/redrive', { id, queue })}">Redrive</a>
        <a class="button" href="${site.url('/discard', { id, queue })}">Discard</a></div>`
      }</div>
    <div class="columns">
      <section class="card padded"><h2>What happened</h2>
        ${omitted > 0 && html`<p class="muted">${counted(omitted, 'attempt')} after the first did not fit.</p>`}
        <ol class="timeline">${entries.map(({ entry }) => entry)}
          <li class="death"><p class="facts"><strong>Dead letter</strong><span class="tag bad">${reason}</span><span>${ago(diedAt)}</span></p></li></ol>
      </section>
      <div>
        <section class="card padded"><h2>Input</h2><pre tabindex="0">${input || 'None to show.'}</pre>
          ${
            site.editable &&
            job &&
            html`<details><summary>Edit and redrive</summary>
            <form class="fields" method="post" action="${site.url('/edit')}">
              <input type="hidden" name="id" value="${id}"><input type="hidden" name="queue" value="${queue}">
              <label class="wide">New input, as JSON<textarea name="input" rows="10" spellcheck="false">${input}</textarea></label>
              ${whyField()}${errorSlot()}<div class="actions wide"><button class="primary">Redrive with this input</button></div>
            </form></details>`
          }
        </section>
        <dl class="card padded">${fact('Job', job)}${fact('Queue', queue)}${fact('Id', html`<code>${id}</code>`)}${fact('Key', key)}
          ${fact('Group', html`<a href="${site.url('/letters', { group })}">${group}</a>`)}${redrives > 0 && fact('Redriven', counted(redrives, 'time'))}
          ${(letter.owner || letter.runbook) && fact('Owner', html`<span class="facts">${ownership(letter)}</span>`)}</dl>
      </div>
    </div>`;
}
