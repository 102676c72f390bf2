import { MessageChannel } from 'node:worker_threads';
import { expect, it, vi } from 'vitest';
import { serveTasks, WorkerPool } from '../../src/kernels/pool.js';
import { InputError, isInputError } from '../../src/model/errors.js';
import { portEndpoint } from '../../src/node/endpoint.js';

const double = { name: 'double', run: (value: number) => 2 * value };
const refuse = { name: 'refuse', run: () => Promise.reject(new InputError('no')) };
const hang = { name: 'hang', run: () => new Promise(() => {}) };

/** A pool whose workers are message ports of this thread. */
function portPool(size: number) {
  const deaths: ((error: Error) => void)[] = [];
  const pool = new WorkerPool(size, () => {
    const { port1, port2 } = new MessageChannel();
    serveTasks([double, refuse, hang], portEndpoint(port2));
    const failed = new Promise<never>((_, reject) => deaths.push(reject));
    return { endpoint: portEndpoint(port1), failed, terminate: async () => port1.close() };
  });
  return { pool, deaths };
}

it('starts workers only as they are needed, and queues the rest', async () => {
  const { pool, deaths } = portPool(2);
  expect(await pool.run(double, 1)).toBe(2);
  expect(deaths).toHaveLength(1);
  expect(await Promise.all([1, 2, 3, 4, 5].map((value) => pool.run(double, value)))).toEqual([2, 4, 6, 8, 10]);
  expect(deaths).toHaveLength(2);
  await pool.close();
});

it("keeps the caller's fault apart from ours, and works on after it", async () => {
  const { pool } = portPool(1);
  expect(await pool.run(refuse, undefined).catch(isInputError)).toBe(true);
  expect(await pool.run(double, 4)).toBe(8);
  await pool.close();
});

it('fails a task whose worker dies', async () => {
  const { pool, deaths } = portPool(1);
  const running = pool.run(hang, undefined);
  deaths[0](new Error('out of memory'));
  await expect(running).rejects.toThrow('out of memory');
  await pool.close();
});

it("listens for a worker's death once, since each listener would keep its task's result in memory", async () => {
  const failed = new Promise<never>(() => {});
  const listen = vi.spyOn(failed, 'then');
  const pool = new WorkerPool(1, () => {
    const { port1, port2 } = new MessageChannel();
    serveTasks([double], portEndpoint(port2));
    return { endpoint: portEndpoint(port1), failed, terminate: async () => port1.close() };
  });
  for (const value of [1, 2, 3]) await pool.run(double, value);
  expect(listen).toHaveBeenCalledOnce();
  await pool.close();
});
