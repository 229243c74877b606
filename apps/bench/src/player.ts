// One process of one trial. It connects, waits for the word, plays its role and reports.
import { once } from 'node:events';
import { CONTENDERS, type ContenderName } from './contenders/index.ts';
import { ROLES, type Role, type Shape } from './roles.ts';

export interface Part {
  contender: ContenderName;
  url: string;
  role: Role;
  shape: Shape;
}

const { contender, url, role, shape }: Part = JSON.parse(process.argv[2] as string);
const connected = await (await CONTENDERS[contender]())(url);
process.send?.('ready');
await once(process, 'message');
process.send?.(await ROLES[role](connected, shape), () => process.exit());
