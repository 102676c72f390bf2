// Clears a batch's folder of what killed builders and earlier settings have left.
import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { namesIn, removeScrap } from '../stored.js';
import { SCRATCH_PREFIX } from '../write.js';
import { STATE_FOLDER } from './order.js';
import { cachedFor } from './receipt.js';

/** Anything newer may belong to a builder that is still at work, for another batch or on another machine. */
const SETTLED_MILLISECONDS = 60_000;

async function sweepFolder(folder: string, isScrap: (name: string) => boolean): Promise<void> {
  for (const name of (await namesIn(folder).catch(() => [])).filter(isScrap)) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > SETTLED_MILLISECONDS) await removeScrap(join(folder, name));
  }
}

/** Unless it `keepsCache`, only the steps of the named packages stay in the cache. */
export async function sweep(output: string, names: readonly string[], keepsCache: boolean): Promise<void> {
  const isScratch = (name: string): boolean => name.startsWith(SCRATCH_PREFIX);
  const packages = names.map((name) => join(output, name));
  for (const folder of new Set([output, ...packages, ...packages.map(dirname)])) await sweepFolder(folder, isScratch);
  const used = new Set<string>();
  for (const folder of packages) for (const name of await cachedFor(folder)) used.add(name);
  await sweepFolder(join(output, STATE_FOLDER), keepsCache ? isScratch : (name) => !used.has(name));
}
