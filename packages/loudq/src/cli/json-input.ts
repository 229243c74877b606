import { createReadStream, createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ConfigError, InvalidInputError } from '@loudq/core';
import { messageOf } from '@loudq/core/adapter';
import { parseExactJson } from '@loudq/core/internal';

const open = (path: string) => (path === '-' ? process.stdin : createReadStream(path));

async function* decoded(path: string, name: string): AsyncGenerator<string> {
  try {
    yield* Readable.toWeb(open(path)).pipeThrough(new TextDecoderStream('utf-8', { fatal: true }));
  } catch (error) {
    const isEncoding = Object(error).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw new ConfigError(
      isEncoding ? `${name} is not UTF-8. Save it as UTF-8.` : `${name} cannot be read: ${messageOf(error)}`,
    );
  }
}

/** The input that was given as an argument or as a file. */
export async function readJson(argument: string | undefined, path: string | undefined): Promise<unknown> {
  if ((argument === undefined) === (path === undefined))
    throw new ConfigError('Give the input either as an argument or with --file.');
  return path === undefined
    ? parseExactJson('The input', argument as string)
    : parseExactJson(path, await readText(decoded(path, path)));
}

/** A JSON Lines file that is read twice: once to check every line, so that a bad one changes nothing, and once to act. */
export async function jsonLines(given: string, check: (value: unknown) => unknown) {
  const name = given === '-' ? 'standard input' : given;
  let path = given;
  let spool: string | undefined;
  const dispose = () => spool && rmSync(spool, { recursive: true });

  async function* read(): AsyncGenerator<{ line: number; length: number; value: unknown }> {
    let line = 0;
    for await (const text of createInterface({ input: Readable.from(decoded(path, name)), crlfDelay: Infinity })) {
      line++;
      if (/^\s*[[{]\s*$/.test(text)) {
        throw new InvalidInputError(
          `Line ${line} of ${name} begins JSON that spans lines. Put one value on each line: jq -c '.[]' does it for an array`,
        );
      }
      if (text.trim()) yield { line, length: text.length, value: parseExactJson(`Line ${line} of ${name}`, text) };
    }
  }

  try {
    // A pipe can be read only once.
    if (given === '-' || !(await stat(given)).isFile()) {
      spool = mkdtempSync(join(tmpdir(), 'loudq-'));
      path = join(spool, 'input');
      await pipeline(open(given), createWriteStream(path));
    }
    let count = 0;
    for await (const { line, value } of read()) {
      try {
        await check(value);
      } catch (error) {
        throw new InvalidInputError(`Line ${line} of ${name}: ${messageOf(error)}`);
      }
      count++;
    }
    return { count, read, [Symbol.dispose]: dispose };
  } catch (error) {
    dispose();
    throw new ConfigError(`${messageOf(error).replace(/\.?$/, '.')} Nothing was stored.`);
  }
}
