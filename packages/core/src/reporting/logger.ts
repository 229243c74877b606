import { styleText } from 'node:util';
import { readable } from '../failure/text.ts';

export type Level = 'info' | 'warn' | 'error';

/** The part of pino's interface that loudq uses. */
export type Logger = Record<Level, (fields: object, message: string) => void>;

const COLOURS = { info: 'cyan', warn: 'yellow', error: 'red' } as const;

/** One line for each entry: readable on a terminal, and JSON anywhere else. */
export function streamLogger(stream: NodeJS.WritableStream & { isTTY?: boolean }): Logger {
  const writer = (level: Level) => (fields: object, message: string) => {
    const time = new Date();
    if (!stream.isTTY) {
      stream.write(`${JSON.stringify({ level, time, name: 'loudq', msg: message, ...fields })}\n`);
      return;
    }
    const clock = styleText('dim', time.toTimeString().slice(0, 8), { stream });
    const label = styleText(COLOURS[level], `loudq ${level.padEnd(5)}`, { stream });
    stream.write(`${clock} ${label} ${readable(message, 2000).replaceAll('\n', ' ')}\n`);
  };
  return { info: writer('info'), warn: writer('warn'), error: writer('error') };
}
