// `rigwright worker`: builds what batches put on a queue, until it is stopped.
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { InputError, messageOf } from '../../model/errors.js';
import { codeVersion } from '../cache.js';
import { unreadable } from '../read.js';
import { versioned } from '../stored.js';
import { type BuilderOptions, Builders } from './builders.js';
import { ORDER, ORDER_VERSION, type Order, type Outcome, type Refusal, STATE_FOLDER, withPaths } from './order.js';
import { type Connection, connectQueue, QUEUE_NAME } from './queue.js';
import { fromQueuePath, type QueueOptions } from './sharing.js';

/** Seconds. */
const USUAL_LEASE = 20;
/** How many silent workers a job may outlive. */
const MOST_STALLS = 3;
/** A worker that refused at once would take every job from those that are busy with one. */
const REFUSAL_MILLISECONDS = 1000;

export interface WorkerOptions extends BuilderOptions, QueueOptions {
  /** Seconds after which the others take a silent worker's jobs; 20 by default. */
  lease?: number;
  /** Hears of each package that this worker has finished with. */
  onPackage?: (result: Outcome & { name: string }) => void;
}

/** An order as this machine can carry it out. */
async function localOrder(data: unknown, { shared }: QueueOptions): Promise<Order> {
  const order = withPaths(versioned(ORDER, ORDER_VERSION)(data), (path) => fromQueuePath(path, shared));
  if (order.rigwright !== codeVersion())
    throw new InputError(`it runs Rigwright ${codeVersion()} and the batch ${order.rigwright}; install one on both`);
  if (!(await stat(join(order.output, STATE_FOLDER)).catch(() => undefined)))
    throw new InputError(`it cannot see the batch's folder at ${order.output}; mount it, or give both --shared`);
  return order;
}

function processor(
  { bullmq }: Connection,
  builders: Builders,
  options: WorkerOptions,
): (job: Job, token?: string) => Promise<Outcome | Refusal> {
  return async (job, token) => {
    const order = await localOrder(job.data, options).catch(messageOf);
    if (typeof order === 'string') {
      options.onNotice?.(`this worker cannot take a job: ${order}`);
      await setTimeout(REFUSAL_MILLISECONDS);
      return { state: 'refused', why: `the worker on ${hostname()} cannot take a job: ${order}` };
    }
    const outcome = await builders.build(order);
    if (!outcome) {
      await job.moveToWait(token);
      throw new bullmq.WaitingError();
    }
    options.onPackage?.({ name: order.name, ...outcome });
    // Another machine may have more memory. A bad or a hanging file would be the same there.
    const mayPass = outcome.state === 'failed' && (outcome.cause === 'crash' || outcome.cause === 'memory');
    if (mayPass && job.attemptsMade + 1 < (job.opts.attempts ?? 1)) throw new Error(outcome.error);
    return outcome;
  };
}

/** Works on the queue at a Redis address until `signal` aborts, and then hands its unfinished jobs back. */
export async function serveQueue(address: string, options: WorkerOptions & { signal: AbortSignal }): Promise<void> {
  const { lease = USUAL_LEASE, shared, signal, onNotice } = options;
  if (!(lease >= 1 && lease <= 3600)) throw new InputError(`--lease is in seconds, from 1 to 3600, not ${lease}`);
  if (shared !== undefined) await stat(shared).catch((error: unknown) => Promise.reject(unreadable(shared, error)));
  const builders = new Builders(options, true);
  const connection = await connectQueue(address, options);
  const { bullmq, redis, title } = connection;
  const worker = new bullmq.Worker(QUEUE_NAME, processor(connection, builders, options), {
    connection: redis,
    concurrency: builders.jobs,
    lockDuration: Math.round(1000 * lease),
    stalledInterval: Math.round(500 * lease),
    maxStalledCount: MOST_STALLS,
  });
  // The connection tells of its own troubles.
  worker.on(
    'error',
    (error) => redis.status === 'ready' && !signal.aborted && onNotice?.(`${title}: ${error.message}`),
  );
  try {
    await worker.waitUntilReady().catch((error) => Promise.reject(new InputError(`${title}: ${messageOf(error)}`)));
    onNotice?.(`working on ${title}, ${builders.jobs} at a time`);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await Promise.all([worker.close(redis.status !== 'ready'), builders.stop()]);
    redis.disconnect();
  }
}
