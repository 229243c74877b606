import { setFlagsFromString } from 'node:v8';

// V8 lets garbage grow to several times what is live, however little that gains. These are for the CLI's own process,
// and are called after loading, since a changed flag voids the compile cache.

const LOOK_EVERY = 1000;
/** The share of one core above which collecting less often is worth the memory. */
const BUSY = 0.5;

const letYoungGenerationGrow = (grow: boolean) => setFlagsFromString(`--semi-space-growth-factor=${grow ? 2 : 1}`);

export function keepHeapSmall(): void {
  letYoungGenerationGrow(false);
  setFlagsFromString('--heap-growing-percent=30');
}

/** A small young generation slows handlers that allocate much by up to half, so a busy process may have a large one. */
export function keepHeapSmallUnlessBusy(): void {
  keepHeapSmall();
  let last = { usage: process.cpuUsage(), at: performance.now(), busy: false };
  setInterval(() => {
    const { user, system } = process.cpuUsage(last.usage);
    const busy = (user + system) / 1000 > BUSY * (performance.now() - last.at);
    if (busy !== last.busy) letYoungGenerationGrow(busy);
    last = { usage: process.cpuUsage(), at: performance.now(), busy };
  }, LOOK_EVERY).unref();
}
