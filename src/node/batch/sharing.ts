// What the machines on a queue share: its server, and a folder that each may have at a path of its own.
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../../model/errors.js';
import { isInward } from './order.js';

export interface QueueOptions {
  /** In place of one in the address. */
  queuePassword?: string;
  /** Where this machine has the folder that all share. Without it, every machine must have it at the same path. */
  shared?: string;
  /** Hears of what is worth a line in a log, such as a lost connection. */
  onNotice?: (notice: string) => void;
  signal?: AbortSignal;
}

/** A path as the queue holds it: whole, or from the shared folder and with forward slashes. */
export function toQueuePath(path: string, shared: string | undefined): string {
  if (shared === undefined) return resolve(path);
  const inside = relative(shared, path).replaceAll(sep, '/');
  if (inside === '') return '.';
  if (isInward(inside)) return inside;
  throw new InputError(`${path}: it is outside the shared folder, ${shared}; move it there`);
}

/** The same path on this machine. A worker with a shared folder takes none outside it. */
export function fromQueuePath(path: string, shared: string | undefined): string {
  if (shared !== undefined) return resolve(shared, toQueuePath(resolve(shared, path), shared));
  if (isAbsolute(path)) return path;
  throw new InputError('its paths start from a shared folder; start the worker with --shared');
}
