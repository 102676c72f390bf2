// Two servers on one workspace would run each job twice and write over each other's files.
import { rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import * as z from 'zod/mini';
import { InputError } from '../../model/errors.js';
import { readStored } from '../../node/stored.js';
import { LOOPBACK } from './guards.js';
import type { Workspace } from './workspace.js';

const LOCK_FILE = 'studio.lock';
const HOLDER = z.object({ pid: z.int().check(z.gt(0)), port: z.int().check(z.gt(0), z.lt(2 ** 16)) });
/** A lock that cannot be read may have been made this very moment, and be whole after this long. */
const WRITING_MILLISECONDS = 200;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK, () => resolve(!!socket.destroy()));
    socket.on('error', () => resolve(false));
  });
}

/** A process's number is used again after a restart, so the holder must also be listening, and not on `ownPort`. */
export async function checkUnlocked(workspace: Workspace, ownPort?: number): Promise<void> {
  const read = (): ReturnType<typeof readStored<z.infer<typeof HOLDER>>> =>
    readStored(workspace.path(LOCK_FILE), (json) => HOLDER.parse(json));
  const first = await read();
  const holder = (first?.problem ? await setTimeout(WRITING_MILLISECONDS).then(read) : first)?.data;
  if (holder && holder.port !== ownPort && isAlive(holder.pid) && (await isListening(holder.port)))
    throw new InputError(
      `${workspace.root}: another Studio has this workspace open, at http://${LOOPBACK}:${holder.port}/; use that one, or give another --workspace`,
    );
}

/** Takes over a lock whose holder has gone. Returns how to give it up. */
export async function lock(workspace: Workspace, port: number): Promise<() => Promise<void>> {
  const path = workspace.path(LOCK_FILE);
  const unlock = (): Promise<void> => rm(path, { force: true });
  try {
    await writeFile(path, JSON.stringify({ version: 1, pid: process.pid, port }), { flag: 'wx' });
    return unlock;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  await checkUnlocked(workspace, port);
  await unlock();
  return lock(workspace, port);
}
