// The queue that a batch and its workers share: BullMQ on a Redis server. Neither client is in a plain install.
import type { Redis } from 'ioredis';
import { InputError, messageOf } from '../../model/errors.js';
import type { QueueOptions } from './sharing.js';

export const QUEUE_NAME = 'rigwright';
export const QUEUE_INSTALL = 'npm install bullmq ioredis';

const CONNECT_MILLISECONDS = 5000;
const RECONNECT_MILLISECONDS = 1000;

const FAULTS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing answers there; start Redis, or check the port'],
  [/ENOTFOUND|EAI_AGAIN/, 'there is no such host; check the address'],
  [/NOAUTH|WRONGPASS/, 'it wants another password; give it in RIGWRIGHT_QUEUE_PASSWORD'],
  [/Protocol error/, 'what answers there is not Redis; check the port'],
];

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** For messages: without any password. */
  title: string;
}

export async function loadQueueClients(): Promise<[Connection['bullmq'], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    throw new InputError(`a queue needs two more packages; run "${QUEUE_INSTALL}" beside Rigwright`, { cause: error });
  }
}

/** A server that cannot be reached at first is an `InputError`. One that goes away later is waited for. */
export async function connectQueue(address: string, { queuePassword, onNotice }: QueueOptions): Promise<Connection> {
  if (!/^rediss?:\/\/[^/]/.test(address) || !URL.canParse(address))
    throw new InputError('the address of the queue is not a Redis URL; give one such as redis://localhost:6379');
  const url = new URL(address);
  if (queuePassword) url.password = encodeURIComponent(queuePassword);
  if (/%(?![\da-f]{2})/i.test(url.username + url.password))
    throw new InputError('the address of the queue has a bare %; give the password in RIGWRIGHT_QUEUE_PASSWORD');
  const title = `the queue at ${url.protocol}//${url.host}`;
  const [bullmq, { Redis }] = await loadQueueClients();
  let isConnected = false;
  const redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (isConnected ? RECONNECT_MILLISECONDS : null),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_MILLISECONDS, new Error(`no answer in ${CONNECT_MILLISECONDS / 1000} s`));
      redis.on('error', reject);
      redis
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const said = `${(error as NodeJS.ErrnoException).code} ${messageOf(error)}`;
    const fault = FAULTS.find(([pattern]) => pattern.test(said))?.[1] ?? `it cannot be reached (${messageOf(error)})`;
    throw new InputError(`${title}: ${fault}`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
  isConnected = true;
  let isLost = false;
  redis.on('reconnecting', () => {
    if (!isLost) onNotice?.(`${title} has gone; waiting for it`);
    isLost = true;
  });
  redis.on('ready', () => {
    if (isLost) onNotice?.(`${title} is back`);
    isLost = false;
  });
  return { bullmq, redis, title };
}
