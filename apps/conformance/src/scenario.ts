import type { Lab } from './lab/lab.ts';
import type { Capability } from './target.ts';

export interface Scenario {
  /** Short and stable, for choosing scenarios to run. */
  id: string;
  title: string;
  needs?: Capability[];
  /** It harms the whole server, so it has one to itself. */
  disruptive?: boolean;
  run(lab: Lab): Promise<void>;
}
