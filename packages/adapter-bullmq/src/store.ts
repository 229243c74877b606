import { type AdapterContext, pause, reconnectDelay, type Store } from '@loudq/core/adapter';
import { Connection } from './connection.ts';
import { redisLetters } from './letters.ts';
import type { RedisSettings } from './options.ts';
import { checkServer } from './server-checks.ts';

/** KEYS: the records. ARGV: for each, "=" and the expected value (or nothing, for none), the value, and its ttl. */
const SWAP = `
local won = {}
for i, current in ipairs(redis.call('MGET', unpack(KEYS))) do
  won[i] = (current and '=' .. current or '') == ARGV[3 * i - 2] and 1 or 0
  if won[i] == 1 then redis.call('SET', KEYS[i], ARGV[3 * i - 1], 'PX', ARGV[3 * i]) end
end
return won`;

/** With `alone`, the store reports on the server's settings, since no broker on it will. */
export function storeOn(settings: RedisSettings, alone: boolean): Store {
  // One hash tag, so that a batch is one script on a cluster too.
  const root = `${settings.prefix}:{loudq-store}:`;
  const channel = `${root}wakeups`;
  const connection = new Connection(settings.newClient, () => undefined);
  const closing = new AbortController();
  let subscriber: Connection | undefined;
  const recordKey = (key: string) => `${root}record:${key}`;

  async function keepListening(onKey: (key: string) => void): Promise<void> {
    subscriber = new Connection(settings.newClient, async (client) => {
      client.on('message', (_, keys: string) => JSON.parse(keys).forEach(onKey));
      await client.subscribe(channel);
      return undefined;
    });
    for (let failures = 1; !closing.signal.aborted; failures++) {
      try {
        await subscriber.use(async () => {});
        failures = 1;
        await subscriber.ended();
      } catch (error) {
        if (!closing.signal.aborted)
          connection.context?.report('Redis cannot wake this process, which polls meanwhile', error);
      }
      await pause(reconnectDelay(failures), closing.signal);
    }
  }

  return {
    name: 'Redis',
    letters: redisLetters(connection, root),
    records: {
      get: (keys) =>
        connection.use(async (client) => (await client.mget(keys.map(recordKey))).map((value) => value ?? undefined)),
      swap: (swaps) =>
        connection.use(async (client) => {
          const args = swaps.flatMap(({ expected, value, ttl }) => [
            expected === undefined ? '' : `=${expected}`,
            value,
            Math.ceil(ttl),
          ]);
          const won = await client.eval(SWAP, swaps.length, ...swaps.map(({ key }) => recordKey(key)), ...args);
          return (won as number[]).map(Boolean);
        }),
    },
    wakeups: {
      publish: (keys) => connection.use(async (client) => void (await client.publish(channel, JSON.stringify(keys)))),
      listen: (onKey) => void keepListening(onKey),
    },
    async open(context: AdapterContext) {
      connection.context = context;
      const warnings = await connection.use((client) => checkServer(client, settings.allowEviction));
      if (alone) for (const warning of warnings) context.warn(warning);
    },
    async close() {
      closing.abort();
      subscriber?.close();
      connection.close();
    },
  };
}
