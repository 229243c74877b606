export { createDashboard, type Dashboard } from './mount.ts';
export type { DashboardOptions } from './options.ts';
export { type DashboardServer, type ServeOptions, serveDashboard } from './serve.ts';
