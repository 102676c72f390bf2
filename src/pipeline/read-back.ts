// A wrong clip length shows only as sliding feet in a game, so every model file is read again before it is handed over.
import { readAsset } from '../formats/read.js';
import type { Asset } from '../model/character.js';
import { messageOf } from '../model/errors.js';

/** Far less than a frame, and more than the rounding of any format's times. */
const LENGTH_TOLERANCE_SECONDS = 1e-3;

function differenceOf(found: Asset, written: Asset): string | undefined {
  if (found.clips.length !== written.clips.length)
    return `it has ${found.clips.length} clips in place of ${written.clips.length}`;
  for (const [at, { name, duration }] of written.clips.entries()) {
    const clip = found.clips[at];
    if (clip.name !== name) return `its clip "${name}" is called "${clip.name}"`;
    if (Math.abs(clip.duration - duration) > LENGTH_TOLERANCE_SECONDS)
      return `its clip "${name}" lasts ${clip.duration} s in place of ${duration} s`;
  }
  return undefined;
}

/** Throws if a file does not hold the asset's clips under their names and at their lengths. That is our own fault. */
export async function readBack(name: string, bytes: Uint8Array, written: Asset): Promise<void> {
  const difference = await readAsset(bytes, { name }).then(({ asset }) => differenceOf(asset, written), messageOf);
  if (difference) throw new Error(`${name} does not read back as it was written: ${difference}`);
}
