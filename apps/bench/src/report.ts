import { cpus, totalmem } from 'node:os';
import { markdownTable } from 'markdown-table';
import type { Outcome } from './trial.ts';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
export const rounded = (value: number): string => Number(value.toPrecision(value >= 1000 ? 3 : 2)).toLocaleString('en');

export const machine = () =>
  `${cpus().length} cores (${process.arch}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`;

const all = (outcomes: Outcome[], field: keyof Outcome) => outcomes.flatMap((outcome) => outcome[field] ?? []);

/** The median, with half the range of the trials as a share of it. */
function cell(outcomes: Outcome[]): string {
  const [rates, busy, billed] = [all(outcomes, 'rate'), all(outcomes, 'busy'), all(outcomes, 'billed')];
  if (rates.length === 0)
    return `${rounded(median(all(outcomes, 'p50')))} / ${rounded(median(all(outcomes, 'p99')))} ms`;
  const spread = Math.round(((Math.max(...rates) - Math.min(...rates)) / 2 / median(rates)) * 100);
  return [
    `${rounded(median(rates))}${rates.length > 1 ? ` ±${spread}%` : ''}`,
    ...(busy.length > 0 ? [`${Math.round(median(busy) * 100)}% busy`] : []),
    ...(billed.length > 0 ? [`${median(billed).toFixed(2)} billed`] : []),
  ].join(', ');
}

/** Higher is better for both: jobs a second, or the inverse of the median wait. */
const score = (outcomes: Outcome[]) =>
  outcomes[0]?.rate === undefined ? 1 / median(all(outcomes, 'p50')) : median(all(outcomes, 'rate'));

/** The first contender is compared with each of the others. */
export function rowOf(workload: string, results: Map<string, Outcome[]>): string[] {
  const [[, own] = ['', []], ...others] = results;
  const against = others.map(
    ([name, outcomes]) => `${name} ${cell(outcomes)} (**${(score(own) / score(outcomes)).toFixed(2)}x**)`,
  );
  return [workload, cell(own), against.join('<br>')];
}

export const tableOf = (rows: string[][], heading = ['Workload', 'loudq', 'Against']): string =>
  markdownTable([heading, ...rows], { alignDelimiters: false });
