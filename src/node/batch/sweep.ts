// Clears a batch's folder of what killed builders and earlier settings have left.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { namesIn, removeScrap } from '../stored.js';
import { SCRATCH_PREFIX } from '../write.js';
import { STATE_FOLDER } from './order.js';
import { cachedFor } from './receipt.js';

/** Anything newer may belong to a builder that is still at work, for another batch or on another machine. */
const SETTLED_MILLISECONDS = 60_000;

function isScratch(name: string): boolean {
  return name.startsWith(SCRATCH_PREFIX);
}

async function sweepFolder(folder: string, isScrap: (name: string) => boolean): Promise<void> {
  for (const name of (await namesIn(folder).catch(() => [])).filter(isScrap)) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > SETTLED_MILLISECONDS) await removeScrap(join(folder, name));
  }
}

/** Sweeps a folder and those below it, as far as the packages, and gathers the cache's files that these were built from. */
async function sweepTree(folder: string, used: Set<string>): Promise<void> {
  await sweepFolder(folder, isScratch);
  const cached = await cachedFor(folder);
  for (const name of cached ?? []) used.add(name);
  for (const entry of cached ? [] : await readdir(folder, { withFileTypes: true }).catch(() => []))
    if (entry.isDirectory() && !entry.name.startsWith('.')) await sweepTree(join(folder, entry.name), used);
}

/** Unless it `keepsCache`, only the steps of the packages that are there stay in the cache. */
export async function sweep(output: string, keepsCache: boolean): Promise<void> {
  const used = new Set<string>();
  await sweepTree(output, used);
  await sweepFolder(join(output, STATE_FOLDER), keepsCache ? isScratch : (name) => !used.has(name));
}
