import type { MessagePort, Worker } from 'node:worker_threads';
import type { Endpoint } from 'comlink';
import adapter from 'comlink/dist/umd/node-adapter.js';

/** Gives either end of a worker thread the browser's messaging interface, which the pool speaks. */
export function portEndpoint(port: MessagePort | Worker): Endpoint {
  // The adapter is a CommonJS function whose type declarations describe an ES module.
  return (adapter as unknown as (port: MessagePort | Worker) => Endpoint)(port);
}
