import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Roster } from '../src/async/roster.ts';
import { SEEDED } from './support.ts';

test('a roster holds what a set would, whatever is deleted and however often', async () => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.nat(7)), { maxLength: 60, size: 'max' });
  const property = fc.property(steps, (all) => {
    const members = Array.from({ length: 8 }, (_, name) => ({ name, seat: -1 }));
    const [roster, model] = [new Roster(), new Set()];
    for (const [adds, name] of all) {
      if (adds && model.has(members[name])) continue;
      for (const set of [roster, model]) set[adds ? 'add' : 'delete'](members[name]);
      expect(roster.size).toBe(model.size);
      expect(new Set(roster.list())).toEqual(model);
    }
  });
  await fc.assert(property, SEEDED);
});
