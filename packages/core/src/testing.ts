export { type HandlerRun, runHandler } from './testing/run-handler.ts';
export { createTestClient, type EnqueuedJob, type TestClient, type TestClientOptions } from './testing/test-client.ts';
