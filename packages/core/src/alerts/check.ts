import type { Runtime } from '../client/runtime.ts';
import { readStats } from '../client/stats.ts';
import type { DeadLetters } from '../dead-letters/dead-letters.ts';
import { backlogConditions, type Condition, healthConditions, letterConditions } from './conditions.ts';
import { readComplaints } from './fleet.ts';

/** Everything that needs a person now. It needs no worker, so it notices when all of them are down. */
export async function checkNow(runtime: Runtime, deadLetters: DeadLetters): Promise<Condition[]> {
  const stats = await readStats(runtime);
  const [groups, backlogs, complaints] = await Promise.all([
    deadLetters.groups(),
    backlogConditions(runtime, stats),
    readComplaints(runtime),
  ]);
  const letters = letterConditions(groups, runtime.clock.now());
  // Another reader may be hiding every letter, and that must not pass for health.
  if (groups.incomplete && letters.length === 0) {
    letters.push({
      id: 'dead_letters',
      kind: 'dead_letters',
      summary: groups.incomplete,
      advice: 'Look again with "loudq dlq groups".',
    });
  }
  return [...letters, ...backlogs, ...healthConditions(complaints)];
}
