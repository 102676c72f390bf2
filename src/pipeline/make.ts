import { auditCharacter } from '../audit/audit.js';
import type { Audit } from '../audit/report.js';
import type { Asset, Character } from '../model/character.js';
import type { ClipOptions } from '../motion/clips.js';
import { resolveStyle } from '../motion/style.js';
import { clipsBeside, generateClipsOn } from './animate.js';
import { type ReportOptions, reportOf } from './audit.js';
import { jsonBytes } from './json.js';
import { type Manifest, manifestOf } from './manifest.js';
import { runStage } from './progress.js';
import { type RigOptions, rigAsset } from './rig.js';

export interface MakeOptions extends RigOptions, ReportOptions, Pick<ClipOptions, 'style' | 'rootMotion'> {}

export interface Package {
  /** By their paths inside the package's folder. */
  files: Map<string, Uint8Array>;
  character: Character;
  manifest: Manifest;
  /** Of the clips that were made. `auditAsset` also measures those that came with the file. */
  audit: Audit;
}

/** The whole way from a mesh to a rigged, animated character with its manifest, audit and review. */
export async function makePackage(asset: Asset, options: MakeOptions): Promise<Package> {
  const { pool, rootMotion } = options;
  const style = resolveStyle(options.style);
  const rigged = await rigAsset(asset, options);
  const motion = await runStage('motion', options, () =>
    generateClipsOn(rigged.character, { style, rootMotion }, pool),
  );
  const own = clipsBeside(rigged.character.clips, motion.clips);
  const character = { ...rigged.character, clips: [...motion.clips, ...own.clips] };
  const audit = await runStage('audit', options, () =>
    auditCharacter(character, { body: character.body, clips: motion.clips, pool }),
  );
  const earlier = [options.warnings ?? [], rigged.warnings, motion.warnings, own.warnings, audit.warnings].flat();
  const report = await reportOf({ character, audit }, { ...options, warnings: earlier });
  const warnings = [...earlier, ...report.warnings];
  const manifest = manifestOf(character, { generated: motion.clips, keptRig: rigged.keptRig, warnings });
  const files = new Map([['character.glb', report.glb], ['manifest.json', jsonBytes(manifest)], ...report.files]);
  return { files, character, manifest, audit };
}
