import { parseArgs } from 'node:util';
import { killRun } from '@loudq/conformance';
import { TARGETS } from './targets.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jobs: { type: 'string', default: '100000' } },
});
const account = await killRun(TARGETS[positionals[0] ?? 'postgres'] as never, {
  jobs: Number(values.jobs),
  onProgress: console.log,
});
console.log(account);
process.exitCode = account.unaccounted.length === 0 ? 0 : 1;
