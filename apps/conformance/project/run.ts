import { parseArgs } from 'node:util';
import { formatMatrix, runConformance } from '@loudq/conformance';
import { TARGETS } from './targets.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const reports = [];
for (const [name, target] of Object.entries(TARGETS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  reports.push(await runConformance(target, { only: values.only?.split(',') }));
}
console.log(`\n${formatMatrix(reports)}\n`);
process.exitCode = reports.every(({ passed }) => passed) ? 0 : 1;
