import { join } from 'node:path';
import { execa } from 'execa';

const BIN = join(import.meta.dirname, '../../../packages/loudq/bin/loudq.js');

/** Makes the process tell its parent of its memory, in MB: now and then, and its peak when it exits. */
const METER = `data:text/javascript,
  import { writeSync } from 'node:fs';
  setInterval(() => writeSync(3, 'now ' + process.memoryUsage.rss() / 1e6 + '\\n'), 5000).unref();
  process.on('exit', () => writeSync(3, 'peak ' + process.resourceUsage().maxRSS * 1024 / 1e6 + '\\n'));`;

/** Runs the real command, with its output thrown away. */
export function loudq(url: string, ...args: string[]) {
  const began = performance.now();
  const child = execa(process.execPath, ['--import', METER, BIN, ...args], {
    env: { LOUDQ_BROKER: url },
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const ended = child.then(({ stdio }) => {
    const readings = (kind: string) =>
      String(stdio[3])
        .split('\n')
        .flatMap((line) => (line.startsWith(kind) ? Math.round(Number(line.split(' ')[1])) : []));
    return { seconds: (performance.now() - began) / 1000, peak: readings('peak')[0], samples: readings('now') };
  });
  return { stop: () => child.kill('SIGTERM'), ended };
}
