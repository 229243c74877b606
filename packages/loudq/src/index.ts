export * from '@loudq/core';
export { type ConnectOptions, connect } from './connect.ts';
