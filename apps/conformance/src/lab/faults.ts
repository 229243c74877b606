import type { Broker } from '@loudq/core';
import { type Message, RefusedError } from '@loudq/core/adapter';
import type { Repair } from '../target.ts';
import type { Lab } from './lab.ts';
import { altered } from './site.ts';

const LARGE = 10_000;

/** Makes a queue refuse messages: on the server where it can be made to, and otherwise in front of the adapter. */
export function refusals(lab: Lab) {
  let refuses = (_queue: string, _message: Message) => false;
  const alterBroker = (broker: Broker): Broker =>
    lab.server.refuseAll && lab.server.refuseSome
      ? broker
      : altered(broker, {
          replace: undefined,
          send: (queue, messages) =>
            Promise.all(
              messages.map(async (message) =>
                refuses(queue, message)
                  ? new RefusedError('Refused by the suite')
                  : (await broker.send(queue, [message]))[0],
              ),
            ),
        });

  const start = async (hook: 'refuseAll' | 'refuseSome', queue: string): Promise<Repair> => {
    let repair = await lab.server[hook]?.(queue);
    if (!repair) refuses = (name, { body }) => name === queue && (hook === 'refuseAll' || body.length > LARGE);
    const undo = async () => {
      refuses = () => false;
      const pending = repair;
      repair = undefined;
      await pending?.();
    };
    lab.defer(undo);
    return undo;
  };
  return { alterBroker, start };
}

export const withLimits = (limits: Partial<Broker['limits']>) => (broker: Broker) =>
  altered(broker, { limits: { ...broker.limits, ...limits } });

/** Sends as a producer in another language would. */
export async function sendNative(lab: Lab, queue: string, json: string): Promise<void> {
  const broker = await lab.broker(lab.address(queue));
  if (lab.server.sendNative) {
    await lab.server.sendNative(lab.address(queue), json);
  } else {
    const [failure] = await broker.send(lab.address(queue), [{ body: json, delay: 0 }]);
    if (failure) throw failure;
  }
}
