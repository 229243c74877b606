import type { DeadLetter } from '@loudq/core';
import { html } from 'hono/html';
import ms from 'ms';
import type { LetterView } from '../letter-source.ts';
import type { Html, Site } from './layout.ts';

export const number = (value: number | undefined): string => value?.toLocaleString('en') ?? '–';

export function ago(when: Date | string): Html {
  const time = new Date(when);
  if (Number.isNaN(time.getTime())) return html`at an unknown time`;
  return html`<time datetime="${time.toISOString()}" title="${time.toISOString()}">${ms(Math.max(1000, Date.now() - time.getTime()))} ago</time>`;
}

/** A letter can come from anyone who can write to the queue, so its runbook is a link only if it is a web address. */
export function ownership({ owner, runbook }: Pick<DeadLetter, 'owner' | 'runbook'>): Html {
  return html`${owner && html`<span>${owner}</span>`}${/^https?:\/\//.test(runbook ?? '') && html`<a href="${runbook}" rel="noreferrer">Runbook</a>`}`;
}

export function freshness(site: Site, { takenAt, incomplete }: Omit<LetterView, 'letters'>): Html {
  return html`${incomplete && html`<p class="notice">Some letters may be missing. ${incomplete}.</p>`}
    ${takenAt && html`<p class="muted">Read from the dead queues ${ago(takenAt)}. <a href="${site.url('/', { fresh: '1' })}">Read them again</a></p>`}`;
}

const [WIDTH, HEIGHT] = [144, 32];

export function bars(values: number[], label: string): Html {
  const [most, step] = [Math.max(1, ...values), WIDTH / values.length];
  const rects = values.map((value, index) => {
    const height = value ? Math.max(4, (value / most) * HEIGHT) : 1.5;
    return html`<rect class="${value ? 'on' : 'off'}" x="${index * step}" y="${HEIGHT - height}" width="${step - 2}" height="${height}" rx="1"/>`;
  });
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${label}"><title>${label}</title>${rects}</svg>`;
}

export function line(given: number[], label: string): Html {
  const values = given.length > 1 ? given : [...given, ...given];
  const most = Math.max(1, ...values);
  const points = values
    .map(
      (value, index) =>
        `${((index * WIDTH) / (values.length - 1)).toFixed(1)},${(HEIGHT - 1 - (value / most) * (HEIGHT - 4)).toFixed(1)}`,
    )
    .join(' ');
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${label}"><title>${label}</title>
    <polygon points="0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}"/><polyline points="${points}"/></svg>`;
}

export const whyField = (): Html =>
  html`<label class="wide">Why, for the audit trail<input name="why" maxlength="500" autocomplete="off"></label>`;
export const errorSlot = (): Html => html`<p class="notice bad wide" role="alert" hidden></p>`;
