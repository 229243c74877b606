import { ACTION_TYPE } from '../guard.ts';

// Text, not files, so that the dashboard survives being bundled.

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#d9362b"/>
<path d="M6.5 10v4M10.2 7v10M13.8 9v6M17.5 5.5v13" stroke="#fff" stroke-width="2.2" stroke-linecap="round"/></svg>`;

export const SCRIPT = `
const root = document.documentElement;
if (localStorage.loudqTheme) root.dataset.theme = localStorage.loudqTheme;

addEventListener('click', ({ target }) => {
  if (target.id !== 'theme') return;
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = localStorage.loudqTheme = isDark ? 'light' : 'dark';
});

addEventListener('submit', async (event) => {
  const form = event.target;
  if (form.method !== 'post') return;
  event.preventDefault();
  if (form.ariaBusy === 'true') return;
  form.ariaBusy = 'true';
  try {
    const body = String(new URLSearchParams(new FormData(form)));
    const response = await fetch(form.action, { method: 'POST', headers: { 'content-type': '${ACTION_TYPE}' }, body });
    if (!response.ok) throw new Error(await response.text());
    location.assign((await response.json()).location);
  } catch (error) {
    Object.assign(form.querySelector('[role=alert]'), { hidden: false, textContent: error.message });
    form.ariaBusy = 'false';
  }
});

// A region that is swapped between the press and the release would swallow the click.
let pressed = false;
addEventListener('pointerdown', () => { pressed = true; });
for (const name of ['pointerup', 'pointercancel']) addEventListener(name, () => { pressed = false; });

async function keepLive(region) {
  let shown;
  while (!region.querySelector('[data-final]')) {
    await new Promise((resolve) => setTimeout(resolve, region.dataset.every));
    if (document.hidden) continue;
    const response = await fetch(region.dataset.live).catch(() => undefined);
    document.getElementById('offline').hidden = response?.ok === true;
    const markup = response?.status === 200 ? await response.text() : shown;
    if (markup === shown || pressed || !getSelection().isCollapsed) continue;
    const focused = region.contains(document.activeElement) && document.activeElement.id;
    region.innerHTML = shown = markup;
    if (focused) (document.getElementById(focused) ?? document.getElementById('outcome'))?.focus({ preventScroll: true });
  }
}
addEventListener('DOMContentLoaded', () => document.querySelectorAll('[data-live]').forEach(keepLive));
`;
