import type { Scenario } from '../scenario.ts';
import { crashes } from './crashes.ts';
import { deadLetters } from './dead-letters.ts';
import { delivery } from './delivery.ts';
import { deploys } from './deploys.ts';
import { outages } from './outages.ts';
import { ports } from './ports.ts';
import { records } from './records.ts';
import { resources } from './resources.ts';
import { time } from './time.ts';

export const SCENARIOS: Record<string, Scenario[]> = {
  Delivery: delivery,
  Time: time,
  'Failure records': records,
  'Crashes and outages': [...crashes, ...outages],
  Deploys: deploys,
  'Dead letters': deadLetters,
  Resources: resources,
  'The ports': ports,
};
