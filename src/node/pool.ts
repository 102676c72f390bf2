import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { inlinePool, type Pool, type WorkerHandle, WorkerPool } from '../kernels/pool.js';
import { portEndpoint } from './endpoint.js';

/** Each worker holds its own copy of the character, so past this many the copies cost more than the cores give. */
export const MAX_WORKERS = 8;

function spawnWorker(): WorkerHandle {
  const worker = new Worker(new URL('./worker.js', import.meta.url));
  const failed = new Promise<never>((_, reject) => worker.once('error', reject));
  return { endpoint: portEndpoint(worker), failed, terminate: () => worker.terminate() };
}

/** A pool of worker threads, one a core by default. Close it, or it keeps the process alive. */
export function createPool(size: number = Math.min(MAX_WORKERS, availableParallelism())): Pool {
  return size > 1 ? new WorkerPool(size, spawnWorker) : inlinePool;
}
