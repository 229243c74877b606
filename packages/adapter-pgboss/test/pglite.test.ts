import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@loudq/core';
import { expect, onTestFinished, test } from 'vitest';
import { pglite } from '../src/index.ts';

const OWNER = `
  import { createClient, defineJob } from '@loudq/core';
  import { pglite } from './dist/index.js';
  const client = await createClient({ broker: pglite({ folder: process.argv[1] }) }).open();
  await client.enqueueMany(defineJob({ name: 'a' }), [1, 2, 3]);
  console.log('stored');`;

test('a folder has one owner, even a frozen one, and keeps its jobs when the owner is killed', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'loudq-pglite-'));
  const owner = spawn(process.execPath, ['--input-type=module', '-e', OWNER, folder], {
    cwd: join(import.meta.dirname, '..'),
  });
  onTestFinished(() => void owner.kill('SIGKILL'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const open = () => createClient({ broker: pglite({ folder }) }).open();
  await once(owner.stdout, 'data');

  owner.kill('SIGSTOP');
  await expect(open()).rejects.toThrow('is open in another process');
  owner.kill('SIGKILL');
  await once(owner, 'exit');

  await using client = await open();
  await expect(open()).rejects.toThrow('is open in another process or client');
  expect(await client.stats()).toMatchObject([{ queue: 'a', ready: 3 }]);
});
