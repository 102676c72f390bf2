import { auditCharacter } from '../audit/audit.js';
import type { Audit } from '../audit/report.js';
import type { Motion } from '../formats/motion/read.js';
import type { Asset, Character } from '../model/character.js';
import { distinctlyNamed } from '../model/clip.js';
import { triangleCount } from '../model/mesh.js';
import { quoted } from '../model/words.js';
import type { ClipOptions } from '../motion/clips.js';
import type { Abilities } from '../motion/creature/repertoire.js';
import { type MotionStyle, resolveStyle } from '../motion/style.js';
import { levelsOfDetail } from '../repair/reduce.js';
import { collisionCapsule } from '../rig/capsule.js';
import { paintWeights, type Stroke } from '../rig/weights/paint.js';
import { clipsBeside, generateClipsOn } from './animate.js';
import { type ReportOptions, reportOf } from './audit.js';
import { type CacheOptions, cachedStep } from './cache.js';
import { type Finish, type FinishOptions, finishCharacter } from './finish.js';
import { checkFitOptions, checkRestFits, type FitOptions, fitCharacter, plainlyRooted } from './fit.js';
import { jsonBytes } from './json.js';
import { type Manifest, type ManifestClip, manifestOf } from './manifest.js';
import { lodPath, modelFiles } from './model-files.js';
import { runStage } from './progress.js';
import { type ModelRecord, type Origin, type Provenance, provenanceOf, watched } from './provenance.js';
import { type WithMotions, withKeys, withMotions } from './retarget.js';
import { type Rigged, type RigOptions, rigAsset } from './rig.js';

export interface MakeOptions
  extends Omit<RigOptions, 'codecs'>,
    FinishOptions,
    FitOptions,
    CacheOptions,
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

interface Animation extends Omit<WithMotions, 'clips'> {
  character: Character;
  sources: ManifestClip['source'][];
  abilities?: Abilities;
}

/** A character with all that it will have, before it is measured and written. */
export interface Completed extends Pick<Animation, 'character' | 'sources' | 'abilities' | 'warnings'> {
  rigged: Omit<Rigged, 'character'>;
  finish: Finish;
  /** For each file of motion, the names of its clips. */
  motionClips: string[][];
  /** The learned models that ran. */
  models: ModelRecord[];
}

/** With the built-in clips, then those from files of motion, then its own. `sources` says which each is. */
async function animated(character: Character, options: MakeOptions & { style?: MotionStyle }): Promise<Animation> {
  const { pool, style, rootMotion, motions = [] } = options;
  const motion = await runStage('motion', options, () => generateClipsOn(character, { style, rootMotion }, pool));
  const { clips, ...made }: WithMotions = motions.length
    ? await runStage('retarget', options, () => withMotions(character, motion.clips, motions, { rootMotion }))
    : { clips: motion.clips, names: [], unfilled: new Map(), warnings: [] };
  const generated = clips.filter((clip) => motion.clips.includes(clip));
  const kept = motion.warnings.filter((warning) => generated.some(({ name }) => warning.startsWith(`${name}:`)));
  const distinct = distinctlyNamed(character.clips);
  const own = clipsBeside(distinct.clips, clips);
  return {
    ...made,
    character: { ...character, clips: [...clips, ...own.clips] },
    sources: [
      ...clips.map((clip) => (generated.includes(clip) ? 'generated' : 'retargeted')),
      ...own.clips.map(() => 'file' as const),
    ],
    abilities: motion.abilities,
    warnings: [...kept, ...made.warnings, ...distinct.warnings, ...own.warnings],
  };
}

/** From a rig to a character with its clips, face, springs and correctives. */
export async function completeCharacter(
  { character: bare, ...rigged }: Rigged,
  options: MakeOptions,
): Promise<Completed> {
  const style = options.style === undefined ? undefined : resolveStyle(options.style);
  checkRestFits(bare, options);
  const motion = await animated(options.target ? plainlyRooted(bare) : bare, { ...options, style });
  const networks = options.networks && watched(options.networks);
  const { character, ...finish } = await finishCharacter(motion.character, { ...options, networks });
  const { sources, abilities, warnings, names: motionClips } = motion;
  const models = networks?.models() ?? [];
  return {
    character: await withKeys(character, motion.unfilled),
    rigged,
    sources,
    abilities,
    finish,
    motionClips,
    models,
    warnings,
  };
}

/** The same with some strokes laid on a copy of its weights. */
export function painted<Made extends Pick<Completed, 'character' | 'warnings'>>(
  made: Made,
  strokes: readonly Stroke[],
): Made {
  if (!strokes.length) return made;
  const { character, warnings } = made;
  const { joints, weights } = character.rig.skin;
  const rig = { ...character.rig, skin: { joints: joints.slice(), weights: weights.slice() } };
  const missing = paintWeights(character.mesh, rig, strokes);
  const lost = missing.length
    ? [`what was painted for ${quoted(missing)} was left out: there is no such bone now`]
    : [];
  return { ...made, character: { ...character, rig }, warnings: [...warnings, ...lost] };
}

/** Measures a character, and writes its files, manifest and review. */
export async function packageOf(completed: Completed, options: MakeOptions): Promise<Package> {
  const { pool, target, rest } = options;
  const { character, rigged, sources, finish } = completed;
  const ours = character.clips.filter((_, at) => sources[at] !== 'file');
  const audit = await cachedStep('audit', options, () =>
    runStage('audit', options, () =>
      auditCharacter(character, { body: character.body, clips: ours, source: rigged.source, pool }),
    ),
  );
  const fitted = fitCharacter(character, options);
  const levels = await runStage('lods', options, () => levelsOfDetail(fitted.character));
  const models = await runStage('export', options, () =>
    modelFiles({ asset: fitted.character, levels, target }, options),
  );
  const earlier = [options, rigged, completed, audit, fitted, models].flatMap(({ warnings = [] }) => warnings);
  const report = await reportOf({ character, audit }, { ...options, shapes: finish.face?.shapes, warnings: earlier });
  const manifest = manifestOf(fitted, {
    clips: character.clips.map(({ name }, at) => ({ name, source: sources[at] })),
    keptRig: rigged.keptRig,
    target,
    rest,
    blocks: {
      ...completed.abilities,
      ...finish,
      repair: rigged.repair,
      capsule: collisionCapsule(fitted.character),
      lods: levels.map(({ mesh }, at) => ({ file: lodPath(at), triangles: triangleCount(mesh) })),
    },
    reason: rigged.reason,
    warnings: [...earlier, ...report.warnings],
  });
  const provenance = provenanceOf(options.origin ?? {}, completed.models, options);
  const files = new Map([
    ...models.files,
    ['manifest.json', jsonBytes(manifest)],
    ['provenance.json', jsonBytes(provenance)],
    ...report.files,
  ]);
  return { files, character: fitted.character, manifest, audit, provenance };
}

/** The whole way from a mesh to a rigged, animated character with its manifest, audit and review. */
export async function makePackage(asset: Asset, options: MakeOptions): Promise<Package> {
  const style = options.style === undefined ? undefined : resolveStyle(options.style);
  checkFitOptions(options);
  const completed = await cachedStep('character', options, async () =>
    completeCharacter(await cachedStep('rig', options, () => rigAsset(asset, options)), { ...options, style }),
  );
  return packageOf(completed, options);
}
