export interface Payload {
  /** When it was enqueued, or is due. */
  at?: number;
  slow?: boolean;
  padding: string;
}

export type Handle = (payload: Payload) => Promise<void>;

/** One library, connected to one queue. */
export interface Contender {
  /** Resolves once the broker has confirmed the job. */
  enqueue(payload: Payload, delay?: number): Promise<unknown>;
  enqueueBulk(payloads: Payload[]): Promise<unknown>;
  /** `counted` is called for each job that has ended. Without it, the library is measured only as a producer. */
  work?(handle: Handle, options: WorkShape, counted: () => void): Promise<unknown>;
}

export interface WorkShape {
  concurrency: number;
  /** Handlers take time, so a library must not hold a slot's next job behind a whole batch, where it can help it. */
  uneven: boolean;
}

export type Open = (url: string) => Promise<Contender>;

export const QUEUE = 'bench';

/** For a library that does not say when it has acknowledged a job, the end of the handler counts. */
export const counting = (handle: Handle, counted: () => void) => (payload: unknown) =>
  handle(payload as Payload).finally(counted);
