import type { Client, ExportedLetter, RedriveResult } from '@loudq/core';
import { counted, readExported } from '@loudq/core/internal';
import { exitFor, printGroups } from './dlq-read.ts';
import { EXIT } from './exit.ts';
import { jsonLines, readJson } from './json-input.ts';
import { confirm, number, print, progress, safe, toJson } from './output.ts';
import {
  type AuditFlags,
  type FilterFlags,
  filterOf,
  type GlobalFlags,
  interruption,
  openClient,
  openStreamingClient,
} from './session.ts';

interface Flags extends GlobalFlags, FilterFlags, AuditFlags {
  canary: boolean;
  rate?: number;
  limit?: number;
  dryRun?: boolean;
  file?: string;
}

/** Shows what the filter matches and asks. The filter that it returns leaves out letters that arrive meanwhile. */
async function preview(client: Client, flags: Flags, verb: string) {
  const filter = filterOf(flags);
  // With no question to ask, counting would only mean going through a dead queue twice.
  if (flags.yes && !flags.dryRun && !client.deadLetters.indexed) return { filter, total: undefined };
  filter.until ??= new Date();
  const groups = await client.deadLetters.groups(filter);
  const total = Math.min(
    groups.reduce((sum, { count }) => sum + count, 0),
    flags.limit ?? Infinity,
  );
  if (total > 0 && !flags.json) printGroups(groups);
  if (total > 0) await confirm(`${verb} ${counted(total, 'letter')}?`, flags.yes || flags.dryRun);
  return { filter, total };
}

function reportRedrive(result: RedriveResult, { json, dryRun }: Flags): number {
  const { redriven, superseded, halted, groups = [] } = result;
  if (json) {
    print(toJson(result));
  } else {
    print(`${dryRun ? 'Would redrive' : 'Redrove'} ${counted(redriven, 'letter')}.`);
    for (const { group, succeeded, failed, halted: why } of groups.toSorted((a, b) => b.sent - a.sent)) {
      print(
        safe(
          `  ${group}: ${number(succeeded)} succeeded, ${number(failed)} failed again${why ? `. HALTED, the rest is untouched. ${why}` : ''}`,
        ),
      );
    }
    if (superseded > 0)
      print(`Kept ${counted(superseded, 'letter')} whose key has been replaced or cancelled. Discard them.`);
    if (halted && !groups.some((it) => it.halted)) print('Interrupted. Run it again to finish.');
  }
  return halted || groups.some(({ failed }) => failed > 0) ? EXIT.attention : exitFor(result);
}

export async function redrive(flags: Flags): Promise<number> {
  const { canary, rate, limit, dryRun, who, why } = flags;
  await using client = await openStreamingClient(flags);
  const { filter, total } = await preview(client, flags, 'Redrive');
  let result: RedriveResult;
  {
    using bar = await progress(total);
    const onProgress = ({ redriven, groups = [] }: RedriveResult) =>
      bar.update(redriven, canary ? `sent, ${groups.reduce((sum, it) => sum + it.succeeded, 0)} succeeded` : 'sent');
    result = await client.deadLetters.redrive(filter, {
      canary,
      rate,
      limit,
      dryRun,
      who,
      why,
      onProgress,
      signal: interruption(),
    });
  }
  return reportRedrive(result, flags);
}

export async function edit(flags: Flags, id: string, argument: string | undefined): Promise<number> {
  const { canary, queue, who, why } = flags;
  const input = await readJson(argument, flags.file);
  await using client = await openClient(flags);
  await confirm(`Redrive 1 letter, ${safe(id)}, with this input?\n${toJson(input, 2)}\n`, flags.yes);
  return reportRedrive(await client.deadLetters.edit(id, input, { canary, queue, who, why }), flags);
}

export async function discard(flags: Flags): Promise<number> {
  const { who, why } = flags;
  await using client = await openStreamingClient(flags);
  const { filter, total } = await preview(client, flags, 'Delete for good');
  const signal = interruption();
  const bar = await progress(total);
  const onProgress = ({ discarded }: { discarded: number }) => bar.update(discarded);
  const result = await client.deadLetters
    .discard(filter, { who, why, signal, onProgress })
    .finally(bar[Symbol.dispose]);
  print(
    flags.json
      ? toJson(result)
      : `Discarded ${counted(result.discarded, 'letter')}.${signal.aborted ? ' Interrupted.' : ''}`,
  );
  return signal.aborted ? EXIT.attention : exitFor(result);
}

export async function importLetters(flags: Flags, path: string): Promise<number> {
  using lines = await jsonLines(path, readExported);
  await using client = await openStreamingClient(flags);
  const bar = await progress(lines.count);
  async function* letters() {
    let count = 0;
    for await (const { value } of lines.read()) {
      bar.update(++count);
      yield value as ExportedLetter;
    }
  }
  const result = await client.deadLetters
    .import(letters(), { who: flags.who, why: flags.why })
    .finally(bar[Symbol.dispose]);
  print(flags.json ? toJson(result) : `Imported ${counted(result.imported, 'letter')}.`);
  return EXIT.fine;
}
