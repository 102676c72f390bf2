import type { Pool, Task } from '../kernels/pool.js';
import type { NetworkName, Networks } from './networks.js';

/** One run of a network, for a worker that has its own `networks`. */
export function networkTask(networks: Networks): Task<{ name: NetworkName; input: Float32Array }, Float32Array[]> {
  return { name: 'run-network', run: ({ name, input }) => networks.run(name, input) };
}

/** The same networks, with runs that are asked for together spread over a pool's threads. */
export function pooledNetworks(networks: Networks, pool: Pool): Networks {
  const task = networkTask(networks);
  return { run: (name, input) => pool.run(task, { name, input }) };
}
