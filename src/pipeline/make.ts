import { auditCharacter } from '../audit/audit.js';
import type { Audit } from '../audit/report.js';
import type { Motion } from '../formats/motion/read.js';
import type { Asset, Character } from '../model/character.js';
import { distinctlyNamed } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { triangleCount } from '../model/mesh.js';
import { withArticle } from '../model/words.js';
import type { ClipOptions } from '../motion/clips.js';
import type { Abilities } from '../motion/creature/repertoire.js';
import { type MotionStyle, resolveStyle } from '../motion/style.js';
import { levelsOfDetail } from '../repair/reduce.js';
import { collisionCapsule } from '../rig/capsule.js';
import { clipsBeside, generateClipsOn } from './animate.js';
import { type ReportOptions, reportOf } from './audit.js';
import { type FinishOptions, finishCharacter } from './finish.js';
import { checkFitOptions, checkRestFits, type FitOptions, fitCharacter, plainlyRooted } from './fit.js';
import { jsonBytes } from './json.js';
import { type Manifest, type ManifestClip, manifestOf } from './manifest.js';
import { lodPath, modelFiles } from './model-files.js';
import { runStage } from './progress.js';
import { type Origin, type Provenance, provenanceOf, watched } from './provenance.js';
import { withMotions } from './retarget.js';
import { type RigOptions, rigAsset } from './rig.js';

export interface MakeOptions
  extends Omit<RigOptions, 'codecs'>,
    FinishOptions,
    FitOptions,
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

/** With the built-in clips, then those from files of motion, then its own. `sources` says which each is. */
async function animated(
  character: Character,
  options: MakeOptions & { style?: MotionStyle },
): Promise<{ character: Character; sources: ManifestClip['source'][]; abilities?: Abilities; warnings: string[] }> {
  const { pool, style, rootMotion, motions = [] } = options;
  const { plan } = character.body;
  if (motions.length && plan !== 'humanoid')
    throw new InputError(`files of motion fit only a humanoid, and this is ${withArticle(plan)}; leave out --motions`);
  const motion = await runStage('motion', options, () => generateClipsOn(character, { style, rootMotion }, pool));
  const made = motions.length
    ? await runStage('retarget', options, () => withMotions(character, motion.clips, motions, rootMotion))
    : { clips: motion.clips, warnings: [] };
  const generated = made.clips.filter((clip) => motion.clips.includes(clip));
  const kept = motion.warnings.filter((warning) => generated.some(({ name }) => warning.startsWith(`${name}:`)));
  const distinct = distinctlyNamed(character.clips);
  const own = clipsBeside(distinct.clips, made.clips);
  return {
    character: { ...character, clips: [...made.clips, ...own.clips] },
    sources: [
      ...made.clips.map((clip) => (generated.includes(clip) ? 'generated' : 'retargeted')),
      ...own.clips.map(() => 'file' as const),
    ],
    abilities: motion.abilities,
    warnings: [...kept, ...made.warnings, ...distinct.warnings, ...own.warnings],
  };
}

/** The whole way from a mesh to a rigged, animated character with its manifest, audit and review. */
export async function makePackage(asset: Asset, options: MakeOptions): Promise<Package> {
  const { pool, target, rest } = options;
  const style = options.style === undefined ? undefined : resolveStyle(options.style);
  checkFitOptions(options);
  const rigged = await rigAsset(asset, options);
  checkRestFits(rigged.character, options);
  const motion = await animated(target ? plainlyRooted(rigged.character) : rigged.character, { ...options, style });
  const networks = options.networks && watched(options.networks);
  const { character, ...finish } = await finishCharacter(motion.character, { ...options, networks });
  const ours = character.clips.filter((_, at) => motion.sources[at] !== 'file');
  const audit = await runStage('audit', options, () =>
    auditCharacter(character, { body: character.body, clips: ours, source: rigged.source, pool }),
  );
  const fitted = fitCharacter(character, options);
  const levels = await runStage('lods', options, () => levelsOfDetail(fitted.character));
  const models = await runStage('export', options, () =>
    modelFiles({ asset: fitted.character, levels, target }, options),
  );
  const earlier = [options, rigged, motion, audit, fitted, models].flatMap(({ warnings = [] }) => warnings);
  const report = await reportOf({ character, audit }, { ...options, shapes: finish.face?.shapes, warnings: earlier });
  const manifest = manifestOf(fitted, {
    clips: character.clips.map(({ name }, at) => ({ name, source: motion.sources[at] })),
    keptRig: rigged.keptRig,
    target,
    rest,
    blocks: {
      ...motion.abilities,
      ...finish,
      repair: rigged.repair,
      capsule: collisionCapsule(fitted.character),
      lods: levels.map(({ mesh }, at) => ({ file: lodPath(at), triangles: triangleCount(mesh) })),
    },
    reason: rigged.reason,
    warnings: [...earlier, ...report.warnings],
  });
  const provenance = provenanceOf(options.origin ?? {}, networks?.models() ?? [], options);
  const files = new Map([
    ...models.files,
    ['manifest.json', jsonBytes(manifest)],
    ['provenance.json', jsonBytes(provenance)],
    ...report.files,
  ]);
  return { files, character: fitted.character, manifest, audit, provenance };
}
