import { chunks } from '../async/chunks.ts';
import type { Runtime } from '../client/runtime.ts';
import { HOUR } from '../options.ts';
import { matchesBucket } from './filter.ts';
import type { DeadLetter } from './letter.ts';
import { tallyIndex } from './letter-index.ts';
import type { Scan } from './scan.ts';
import type { LetterBatch } from './source.ts';

/** Letters with one cause. */
export interface LetterGroup {
  group: string;
  count: number;
  oldest: Date;
  /** The oldest letter. */
  sample: DeadLetter;
}

const SAMPLES_AT_ONCE = 8;

/** Largest first. */
export async function groupLetters(runtime: Runtime, scan: Scan): Promise<LetterGroup[]> {
  const groups = new Map<string, LetterGroup>();
  const add = (letter: DeadLetter, count: number) => {
    const known = groups.get(letter.group);
    const sample = known && known.oldest <= letter.diedAt ? known.sample : letter;
    groups.set(letter.group, {
      group: letter.group,
      count: (known?.count ?? 0) + count,
      oldest: sample.diedAt,
      sample,
    });
  };
  const seen = new Set<string>();
  const addEach = async (batches: AsyncIterable<LetterBatch>) => {
    for await (const { letters } of batches) {
      for (const { letter } of letters) {
        if (!seen.has(letter.deathId)) add(letter, 1);
        seen.add(letter.deathId);
      }
    }
  };

  // The index counts without reading the letters, but not by id.
  if (scan.query.ids) {
    await addEach(scan.indexed());
  } else {
    const tallies = (await tallyIndex(runtime, scan.query)).filter((tally) => matchesBucket(scan.query, tally));
    for (const some of chunks(tallies, SAMPLES_AT_ONCE)) {
      await Promise.all(
        some.map(async ({ count, oldest, ...bucket }) => {
          const sample = await first(scan.indexed(1, { ...scan.query, ...bucket, since: oldest }));
          if (sample) add(sample, count);
        }),
      );
    }
  }
  await addEach(scan.browsed());
  return [...groups.values()].sort((a, b) => b.count - a.count || a.group.localeCompare(b.group));
}

export async function first(batches: AsyncIterable<LetterBatch>): Promise<DeadLetter | undefined> {
  for await (const { letters } of batches) {
    if (letters[0]) return letters[0].letter;
  }
  return undefined;
}

/** Oldest hour first. The last is the one that has begun. */
export type Trend = Map<string, number[]>;

const TREND_HOURS = 24;

export async function trendOf(runtime: Runtime): Promise<Trend> {
  const start = (Math.floor(runtime.clock.now() / HOUR) - TREND_HOURS + 1) * HOUR;
  const trend: Trend = new Map();
  for (const hours of chunks(Array(TREND_HOURS).keys(), SAMPLES_AT_ONCE)) {
    await Promise.all(
      hours.map(async (hour) => {
        for (const { group, count } of await tallyIndex(runtime, {
          since: start + hour * HOUR,
          until: start + (hour + 1) * HOUR - 1,
        })) {
          const counts = trend.get(group) ?? Array(TREND_HOURS).fill(0);
          counts[hour] += count;
          trend.set(group, counts);
        }
      }),
    );
  }
  return trend;
}
