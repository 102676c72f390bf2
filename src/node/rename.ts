import { rename as renameOnce } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';

/** Milliseconds between tries. */
const PAUSES = [20, 60, 200, 600, 1500];
const IN_USE = ['EPERM', 'EBUSY'];

/** Windows renames nothing that is open, and a virus scanner or the Studio's own server opens a file for a moment. */
export async function rename(from: string, to: string): Promise<void> {
  for (const pause of PAUSES) {
    try {
      return await renameOnce(from, to);
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
    await setTimeout(pause);
  }
  return renameOnce(from, to);
}
