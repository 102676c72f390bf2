import { auditCharacter } from '../audit/audit.js';
import type { Audit } from '../audit/report.js';
import { writeGlb } from '../formats/gltf/write.js';
import type { Motion } from '../formats/motion/read.js';
import type { Asset, Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { triangleCount } from '../model/mesh.js';
import type { ClipOptions } from '../motion/clips.js';
import { resolveStyle } from '../motion/style.js';
import { levelsOfDetail } from '../repair/reduce.js';
import { collisionCapsule } from '../rig/capsule.js';
import { clipsBeside, generateClipsOn } from './animate.js';
import { type ReportOptions, reportOf } from './audit.js';
import { type FinishOptions, finishCharacter } from './finish.js';
import { jsonBytes } from './json.js';
import { type Manifest, manifestOf } from './manifest.js';
import { runStage } from './progress.js';
import { type Origin, type Provenance, provenanceOf, watched } from './provenance.js';
import { withMotions } from './retarget.js';
import { type RigOptions, rigAsset } from './rig.js';

export interface MakeOptions
  extends Omit<RigOptions, 'codecs'>,
    FinishOptions,
    Omit<ReportOptions, 'shapes'>,
    Pick<ClipOptions, 'style' | 'rootMotion'> {
  /** Files of motion to add. One that is named like a built-in clip replaces it. */
  motions?: readonly Motion[];
  /** Where the mesh came from, for provenance.json. */
  origin?: Origin;
}

export interface Package {
  /** By their paths inside the package's folder. */
  files: Map<string, Uint8Array>;
  character: Character;
  manifest: Manifest;
  /** Of the clips that were made or retargeted. `auditAsset` also measures those that came with the file. */
  audit: Audit;
  provenance: Provenance;
}

async function lodFiles(character: Character): Promise<{ file: string; triangles: number; bytes: Uint8Array }[]> {
  const levels = await levelsOfDetail(character);
  return Promise.all(
    levels.map(async (level, at) => ({
      file: `lods/lod${at + 1}.glb`,
      triangles: triangleCount(level.mesh),
      bytes: await writeGlb(level),
    })),
  );
}

/** The whole way from a mesh to a rigged, animated character with its manifest, audit and review. */
export async function makePackage(asset: Asset, options: MakeOptions): Promise<Package> {
  const { pool, rootMotion, motions = [] } = options;
  const style = options.style === undefined ? undefined : resolveStyle(options.style);
  const rigged = await rigAsset(asset, options);
  const { plan } = rigged.character.body;
  if (motions.length && plan !== 'humanoid')
    throw new InputError(`files of motion fit only a humanoid, and this is a ${plan}; leave out --motions`);
  const motion = await runStage('motion', options, () =>
    generateClipsOn(rigged.character, { style, rootMotion }, pool),
  );
  const made = motions.length
    ? await runStage('retarget', options, () => withMotions(rigged.character, motion.clips, motions, rootMotion))
    : { clips: motion.clips, warnings: [] };
  const generated = made.clips.filter((clip) => motion.clips.includes(clip));
  const kept = motion.warnings.filter((warning) => generated.some(({ name }) => warning.startsWith(`${name}:`)));
  const own = clipsBeside(rigged.character.clips, made.clips);
  const networks = options.networks && watched(options.networks);
  const { character, ...finish } = await finishCharacter(
    { ...rigged.character, clips: [...made.clips, ...own.clips] },
    { ...options, networks },
  );
  const ours = character.clips.slice(0, made.clips.length);
  const isGenerated = (_: Clip, at: number): boolean => generated.includes(made.clips[at]);
  const audit = await runStage('audit', options, () =>
    auditCharacter(character, { body: character.body, clips: ours, source: rigged.source, pool }),
  );
  const lods = await runStage('lods', options, () => lodFiles(character));
  const earlier = [options.warnings ?? [], rigged.warnings, kept, made.warnings, own.warnings, audit.warnings].flat();
  const report = await reportOf({ character, audit }, { ...options, shapes: finish.face?.shapes, warnings: earlier });
  const warnings = [...earlier, ...report.warnings];
  const manifest = manifestOf(character, {
    generated: ours.filter(isGenerated),
    retargeted: ours.filter((clip, at) => !isGenerated(clip, at)),
    keptRig: rigged.keptRig,
    blocks: {
      ...motion.abilities,
      ...finish,
      repair: rigged.repair,
      capsule: collisionCapsule(character),
      lods: lods.map(({ file, triangles }) => ({ file, triangles })),
    },
    reason: rigged.reason,
    warnings,
  });
  const provenance = provenanceOf(options.origin ?? {}, networks?.models() ?? [], options);
  const files = new Map([
    ['character.glb', report.glb],
    ['manifest.json', jsonBytes(manifest)],
    ['provenance.json', jsonBytes(provenance)],
    ...lods.map(({ file, bytes }) => [file, bytes] as const),
    ...report.files,
  ]);
  return { files, character, manifest, audit, provenance };
}
