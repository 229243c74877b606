// What an adapter needs: the two ports, their errors, and the helpers that every adapter would otherwise write.
export { Mutex } from './async/mutex.ts';
export { Once } from './async/once.ts';
export { CALL_DEADLINE, endsWithin, pause, reconnectDelay, Wakeup } from './async/time.ts';
export { textOf } from './envelope/decode.ts';
export { BrokerError, ConfigError, QueueMissingError, RefusedError } from './errors.ts';
export { messageOf } from './failure/scrub.ts';
export type { Duration } from './options.ts';
export * as option from './options.ts';
export type * from './ports/broker.ts';
export type * from './ports/store.ts';
export { missingPeer, splitHosts, takeUrlOptions, type UrlAdapter } from './ports/url-adapter.ts';
export { addressOf, LANES, type Lane, laneOf, receiptsAddress, spell, unspell } from './transport/addresses.ts';
