import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineJob } from 'loudq';

/** Whether to skip tests because a server program is not installed. In CI that is a failure. */
export function missing(name, found) {
  if (found) return false;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI must run every test.`);
  console.warn(`${name} is not installed, so its tests did not run.`);
  return true;
}

export function recordingLogger() {
  const lines = [];
  const log = (_, message) => lines.push(message);
  return { lines, info: log, warn: log, error: log };
}

/** Writes a self-signed `key.pem` and `cert.pem` for 127.0.0.1 to the folder, and returns the certificate. */
export function makeCertificate(folder) {
  const args =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'pipe' });
  chmodSync(join(folder, 'key.pem'), 0o644);
  return readFileSync(join(folder, 'cert.pem'));
}

/** Runs one job through the client, with a retry on the way. */
export async function roundTrip(client) {
  const job = defineJob({ name: 'trip', backoff: () => 100 });
  const done = Promise.withResolvers();
  const worker = await client.work(
    [job.handle(async (input, { attempt }) => (attempt === 1 ? 'retry' : done.resolve(input)))],
    { lease: '2s' },
  );
  await client.enqueue(job, 'there and back');
  return done.promise.finally(() => worker.stop());
}
