// Hands a batch's orders to a queue, and gathers what its workers make of them.
import { setTimeout } from 'node:timers/promises';
import type { JobsOptions, Queue } from 'bullmq';
import { InputError, isInputError, messageOf } from '../../model/errors.js';
import { keyOf } from '../stored.js';
import { type Order, type Outcome, type Refusal, withPaths } from './order.js';
import { type Connection, QUEUE_NAME } from './queue.js';
import { type QueueOptions, toQueuePath } from './sharing.js';

const POLL_MILLISECONDS = 250;
/** Every so many polls the open jobs are added again, which restores any that were refused, or lost by the server. */
const POLLS_BETWEEN_CHECKS = 20;
/** How long a stopped batch tries to take its jobs back. */
const WITHDRAW_MILLISECONDS = 2000;
/** Seconds that Redis keeps a result which no batch has come for. */
const KEPT_FOR = 24 * 60 * 60;

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: { age: KEPT_FOR },
  removeOnFail: { age: KEPT_FOR },
};

type OrderQueue = Queue<Order, Outcome | Refusal>;

/** The ids of jobs that have ended, of this batch or any other. */
function endedIn(queue: OrderQueue): Promise<string[]> {
  return queue.getRanges(['completed', 'failed'], 0, -1);
}

/** Takes an ended job off the queue. Undefined if another batch with the same order already has. */
async function collect(queue: OrderQueue, id: string, { input }: Order): Promise<Outcome | Refusal | undefined> {
  const job = await queue.getJob(id);
  if (!job?.finishedOn) return undefined;
  await queue.remove(id);
  if (job.returnvalue) return job.returnvalue;
  const why = /stalled/.test(job.failedReason ?? '') ? 'each worker that took it went silent' : job.failedReason;
  return { state: 'failed', cause: 'crash', error: `${input}: ${why}`, seconds: 0 };
}

/** An order's id is made of its content, so a batch that is started again finds its jobs and adds none twice. */
async function follow(
  queue: OrderQueue,
  open: Map<string, [Order, sent: Order]>,
  onOutcome: (order: Order, outcome: Outcome) => void,
  { onNotice, signal }: QueueOptions,
): Promise<void> {
  // A result from before this run may be of a file that has changed since.
  for (const id of await endedIn(queue)) if (open.has(id)) await queue.remove(id);
  const told = new Set<string>();
  const tellOnce = (notice: string): void => {
    if (!told.has(notice)) onNotice?.(notice);
    told.add(notice);
  };
  for (let polls = 0; open.size > 0; polls++) {
    signal?.throwIfAborted();
    if (polls % POLLS_BETWEEN_CHECKS === 0) {
      await queue.addBulk(
        Array.from(open, ([jobId, [, data]]) => ({ name: 'make', data, opts: { ...JOB_OPTIONS, jobId } })),
      );
      if ((await queue.getWorkersCount()) === 0)
        tellOnce('no worker is on the queue; start one with "rigwright worker"');
    }
    await setTimeout(POLL_MILLISECONDS);
    for (const id of await endedIn(queue)) {
      const [order] = open.get(id) ?? [];
      const outcome = order && (await collect(queue, id, order));
      if (outcome?.state === 'refused') tellOnce(outcome.why);
      else if (order && outcome) {
        open.delete(id);
        onOutcome(order, outcome);
      }
    }
  }
}

/** Ends when each order has its outcome. If it is stopped, it takes back the jobs that no worker has begun. */
export async function submit(
  { bullmq, redis, title }: Connection,
  orders: readonly Order[],
  onOutcome: (order: Order, outcome: Outcome) => void,
  options: QueueOptions & { signal: AbortSignal },
): Promise<void> {
  const { signal, shared } = options;
  const open = new Map<string, [Order, Order]>();
  for (const order of orders) {
    const sent = withPaths(order, (path) => toQueuePath(path, shared));
    open.set(`make-${keyOf(sent)}`, [order, sent]);
  }
  // The connection tells of its own troubles.
  const queue: OrderQueue = new bullmq.Queue<Order, Outcome | Refusal>(QUEUE_NAME, { connection: redis }).on(
    'error',
    () => {},
  );
  const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  try {
    await Promise.race([follow(queue, open, onOutcome, options), stopped]);
  } catch (error) {
    const withdrawn = Promise.allSettled([...open.keys()].map((id) => queue.remove(id)));
    await Promise.race([withdrawn, setTimeout(WITHDRAW_MILLISECONDS, undefined, { ref: false })]);
    const isRefusal = !isInputError(error) && error instanceof Error && /ReplyError|Redis version/.test(`${error}`);
    throw isRefusal ? new InputError(`${title}: ${messageOf(error)}`, { cause: error }) : error;
  }
}
