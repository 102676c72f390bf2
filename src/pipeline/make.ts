import { writeGlb } from '../formats/gltf/write.js';
import type { Pool } from '../kernels/pool.js';
import type { Asset, Character } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import type { ClipOptions } from '../motion/clips.js';
import { resolveStyle } from '../motion/style.js';
import { renderContactSheet } from '../render/pictures.js';
import { clipsBeside, generateClipsOn } from './animate.js';
import { type Manifest, manifestOf } from './manifest.js';
import { runStage } from './progress.js';
import { type RigOptions, rigAsset } from './rig.js';

export interface MakeOptions extends RigOptions, Pick<ClipOptions, 'style' | 'rootMotion'> {
  codecs: ImageCodecs;
  /** By default all work is done on the calling thread. */
  pool?: Pool;
  /** Heads the review pictures. */
  title?: string;
  /** Warnings from before this stage, such as the reader's, for the manifest to list too. */
  warnings?: readonly string[];
}

export interface Package {
  /** By their paths inside the package's folder. */
  files: Map<string, Uint8Array>;
  character: Character;
  manifest: Manifest;
}

export function jsonBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(value, undefined, 2)}\n`);
}

/** The whole way from a mesh to a rigged, animated character with its manifest and review pictures. */
export async function makePackage(asset: Asset, options: MakeOptions): Promise<Package> {
  const { codecs, pool, title, rootMotion } = options;
  const style = resolveStyle(options.style);
  const rigged = await rigAsset(asset, options);
  const motion = await runStage('motion', options, () =>
    generateClipsOn(rigged.character, { style, rootMotion }, pool),
  );
  const own = clipsBeside(rigged.character.clips, motion.clips);
  const character = { ...rigged.character, clips: [...motion.clips, ...own.clips] };
  const review = await runStage('review', options, async () => {
    const { image, warnings } = await renderContactSheet(
      { ...character, clips: motion.clips },
      { codecs, pool, title },
    );
    return { png: await codecs.encodePng(image), warnings };
  });
  return runStage('package', options, async () => {
    const warnings = [options.warnings ?? [], rigged.warnings, motion.warnings, own.warnings, review.warnings].flat();
    const manifest = manifestOf(character, { generated: motion.clips, keptRig: rigged.keptRig, warnings });
    const files = new Map([
      ['character.glb', await writeGlb(character)],
      ['manifest.json', jsonBytes(manifest)],
      ['review/contact.png', review.png],
    ]);
    return { files, character, manifest };
  });
}
