// The entry point of each thread of the pool.
import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../kernels/pool.js';
import { tasksWith } from '../pipeline/tasks.js';
import { nodeCodecs } from './codecs.js';
import { portEndpoint } from './endpoint.js';
import { nodeNetworks } from './networks.js';

if (parentPort) serveTasks(tasksWith(nodeCodecs, nodeNetworks), portEndpoint(parentPort));
