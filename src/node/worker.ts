// The entry point of each thread of the pool.
import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../kernels/pool.js';
import { TASKS } from '../pipeline/tasks.js';
import { portEndpoint } from './endpoint.js';

if (parentPort) serveTasks(TASKS, portEndpoint(parentPort));
