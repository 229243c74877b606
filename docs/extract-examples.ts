// Copies every `ts` block of the manual to a file of its own, for the type checker.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

rmSync('.examples', { recursive: true, force: true });
mkdirSync('.examples');
for (const page of globSync(['*.md', '../README.md'])) {
  const text = readFileSync(page, 'utf8');
  for (const { 1: code, index } of text.matchAll(/^```ts\n(.*?)^```/gms)) {
    const line = text.slice(0, index).split('\n').length;
    writeFileSync(`.examples/${basename(page, '.md')}-line-${line}.ts`, code as string);
  }
}
