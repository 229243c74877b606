// kill-run.ts [BROKER or URL] [--jobs N]
import { parseArgs } from 'node:util';
import { killRun } from '@loudq/conformance';
import { chooseRoute, chooseTarget } from './choose.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jobs: { type: 'string', default: '100000' } },
});
const jobs = Number(values.jobs);
if (!Number.isInteger(jobs) || jobs < 1000) throw new Error('--jobs must be a whole number from 1000.');

const target = chooseTarget(await chooseRoute(), positionals[0] ?? 'postgres');
const account = await killRun(target, { jobs, onProgress: console.log });
console.log(target.name, account);
process.exitCode = account.unaccounted.length === 0 ? 0 : 1;
