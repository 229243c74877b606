import { styleText } from 'node:util';
import { ConfigError, type DeadLetter, type LetterGroup } from '@loudq/core';
import { counted, summarize } from '@loudq/core/internal';
import { EXIT } from './exit.ts';
import { age, number, print, printLines, printTable, progress, safe, tell, toJson } from './output.ts';
import { type FilterFlags, filterOf, type GlobalFlags, openClient, openStreamingClient } from './session.ts';

type Flags = GlobalFlags & FilterFlags & { limit?: number };

const MAX_GROUPS_SHOWN = 50;

export const exitFor = ({ incomplete }: { incomplete?: string }): number => (incomplete ? EXIT.attention : EXIT.fine);

const asJson = ({ raw, ...letter }: DeadLetter) => ({
  ...letter,
  rawBase64: raw && Buffer.from(raw).toString('base64'),
});

export function printGroups(found: LetterGroup[]): void {
  const shown = found.slice(0, MAX_GROUPS_SHOWN);
  const rows = shown.map(({ group, count, oldest, sample }) => [
    group,
    number(count),
    age(oldest),
    sample.job || sample.queue,
    sample.owner ?? '-',
    sample.why,
  ]);
  printTable(['GROUP', '>LETTERS', '>OLDEST', 'JOB', 'OWNER', 'CAUSE'], rows);
  if (found.length > shown.length)
    print(`And ${counted(found.length - shown.length, 'smaller group')}. Narrow the filter, or use --json.`);
  for (const line of new Set(
    shown.flatMap(({ sample: { job, runbook } }) => (runbook ? `Runbook for ${job}: ${runbook}` : [])),
  ))
    print(safe(line));
}

export async function groups(flags: Flags): Promise<number> {
  await using client = await openClient(flags);
  const found = await client.deadLetters.groups(filterOf(flags));
  if (flags.json) {
    print(toJson(found.map((it) => ({ ...it, sample: asJson(it.sample) }))));
  } else if (found[0]) {
    printGroups(found);
    print(safe(`\nTo see one letter:  loudq dlq show ${found[0].sample.id}`));
    print(safe(`To run a group:     loudq dlq redrive --group ${found[0].group}`));
    print('A redrive tries one letter first, and leaves the rest if it fails again.');
  } else {
    print(
      `No dead letters in the namespace "${client.namespace}"${Object.keys(filterOf(flags)).length > 0 ? ' match' : ''}.`,
    );
  }
  return exitFor(found);
}

export async function list(flags: Flags): Promise<number> {
  await using client = await openClient(flags);
  const listing = client.deadLetters.list(filterOf(flags));
  const { limit = flags.json ? Infinity : 50 } = flags;
  let hasMore = false;
  async function* some() {
    let count = 0;
    for await (const letter of listing) {
      hasMore = ++count > limit;
      if (hasMore) return;
      yield asJson(letter);
    }
  }
  if (flags.json) {
    await printLines(some());
  } else {
    const rows = (await Array.fromAsync(some())).map(({ id, diedAt, job, queue, reason, why }) => [
      id,
      age(diedAt),
      job || queue,
      reason,
      why,
    ]);
    if (rows.length > 0) printTable(['ID', '>AGE', 'JOB', 'REASON', 'CAUSE'], rows);
    if (rows.length === 0 || hasMore)
      print(hasMore ? 'There are more. Use --limit, or --json for all.' : 'No dead letters match.');
  }
  return exitFor(listing);
}

export async function show(flags: Flags, id: string): Promise<number> {
  await using client = await openClient(flags);
  const letter = await client.deadLetters.get(id, filterOf(flags));
  if (!letter) {
    tell(`No dead letter has the id ${safe(id)}.`);
    return EXIT.attention;
  }
  print(flags.json ? toJson(asJson(letter)) : describeLetter(letter));
  return EXIT.fine;
}

function describeLetter(letter: DeadLetter): string {
  const { id, job, queue, key, reason, why, group, diedAt, owner, runbook, raw, input, history, omitted, edits } =
    letter;
  const facts = Object.entries({
    id,
    job,
    queue,
    key,
    died: `${diedAt.toISOString()}, ${age(diedAt)} ago`,
    reason,
    cause: why,
    group,
    owner,
    runbook,
  });
  const attempts = history.map(({ attempt, kind, startedAt, durationMs, worker, error }, index) =>
    [
      `${attempt}. ${kind} at ${startedAt}, after ${durationMs} ms on ${worker}`,
      `   ${summarize(error)}`,
      index === history.length - 1 && error.stack,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  if (omitted > 0) attempts.splice(1, 0, `(${omitted} left out)`);
  const sections = {
    Input: raw ? safe(Buffer.from(raw).toString()) : toJson(input, 2),
    Attempts: safe(attempts.join('\n')),
    Edits: edits
      .map(
        (it) =>
          `${safe(`${it.at} by ${it.who}: ${it.why ?? 'no reason given'}`)}\n   It was: ${toJson(it.input ?? it.raw)}`,
      )
      .join('\n'),
  };
  return [
    facts.flatMap(([name, value]) => (value ? safe(`${name.padEnd(8)} ${value}`) : [])).join('\n'),
    ...Object.entries(sections).flatMap(([title, text]) => (text ? `${styleText('bold', title)}\n${text}` : [])),
  ].join('\n\n');
}

export async function exportLetters(flags: Flags): Promise<number> {
  await using client = await openStreamingClient(flags);
  const listing = client.deadLetters.export(filterOf(flags));
  let count: number;
  {
    using bar = process.stdout.isTTY ? undefined : await progress();
    count = await printLines(listing, (soFar) => bar?.update(soFar, 'exported'));
  }
  tell(`Exported ${counted(count, 'letter')}.`);
  return exitFor(listing);
}

export async function audit(flags: Flags): Promise<number> {
  await using client = await openClient(flags);
  const entries = await client.deadLetters.audit({ limit: flags.limit });
  if (!entries) throw new ConfigError('Without a store, the audit trail is only in the logs. Add one with --store.');
  const rows = entries.map((it) => [
    it.at,
    it.who,
    it.action,
    number(it.count),
    it.outcome,
    [it.scope, it.why, it.detail].filter(Boolean).join(' | '),
  ]);
  if (flags.json) print(toJson(entries));
  else printTable(['WHEN', 'WHO', 'ACTION', '>LETTERS', 'OUTCOME', 'WHICH AND WHY'], rows);
  return EXIT.fine;
}
