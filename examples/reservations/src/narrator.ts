import { setTimeout as sleep } from 'node:timers/promises';
import { styleText } from 'node:util';
import type { Logger } from 'loudq';

export const chapter = (title: string) => console.log(styleText('bold', `\n${title}`));
export const say = (line: string) => console.log(`  ${line}`);

let hushed = false;
/** From here on the dashboard tells the story. */
export const hush = () => {
  hushed = true;
};

/** loudq's own log lines, with each job's id replaced by its reservation. */
export function storyLogger(reservations: Map<string, string>): Logger {
  const line = (colour: 'cyan' | 'yellow' | 'red') => (fields: { id?: string; job?: string }, message: string) => {
    if (hushed) return;
    const reservation = reservations.get(fields.id ?? '');
    say(styleText(colour, reservation ? message.replace(`${fields.job} ${fields.id}`, reservation) : message));
  };
  return { info: line('cyan'), warn: line('yellow'), error: line('red') };
}

/** Gives up quietly: the closing account then shows what is missing. */
export async function waitUntil(condition: () => boolean): Promise<void> {
  const deadline = Date.now() + 25_000;
  while (!condition() && Date.now() < deadline) await sleep(50);
}
