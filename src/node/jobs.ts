// The product's jobs from file to file. Each checks its output first, and writes it whole or not at all.

import type { Audit } from '../audit/report.js';
import type { CreatureKind } from '../generate/creature-kinds.js';
import type { BodyOptions } from '../generate/sample-body.js';
import { InputError, namingFile } from '../model/errors.js';
import { withArticle } from '../model/words.js';
import type { AuditAssetOptions } from '../pipeline/audit.js';
import type { Inspection } from '../pipeline/inspect.js';
import { runStage } from '../pipeline/progress.js';
import type { Rigged, RigOptions } from '../pipeline/rig.js';
import type { PlanOptions } from '../rig/find-body.js';
import type { Markers } from '../rig/markers.js';
import {
  checkExtension,
  type JobOptions,
  type MeshWritten,
  type Supplied,
  type ThreadOptions,
  titleOf,
  withPool,
  writeMesh,
} from './job.js';
import { readAssetFile, readInputFile, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';
import { writeReviewed } from './write-reviewed.js';

export * from './export-job.js';
export type { JobOptions, MeshWritten, ThreadOptions, Written } from './job.js';
export * from './make-jobs.js';
export * from './motion-jobs.js';
export * from './move-video.js';
export * from './move-words.js';
export * from './render-job.js';

/** Reads a markers file, for the `markers` option. */
export async function readMarkersFile(path: string): Promise<Markers> {
  const [bytes, { parseMarkers }] = await Promise.all([readInputFile(path), import('../rig/markers.js')]);
  return namingFile(path, () => parseMarkers(bytes));
}

export interface AuditFileOptions extends Omit<AuditAssetOptions, Supplied>, JobOptions, ThreadOptions {
  /** A folder in which to write audit.json and the review. Without it nothing is written. */
  output?: string;
}

/** Measures every frame of a rigged file's clips. */
export async function audit(
  input: string,
  options: AuditFileOptions = {},
): Promise<{ audit: Audit; output?: string; warnings: string[] }> {
  const { output } = options;
  if (output !== undefined) await checkOutput(output, 'folder', options);
  const read = await runStage('read', options, () => readAssetFile(input, options));
  const { auditAsset, reportOf } = await import('../pipeline/audit.js');
  return withPool(options, async (pool) => {
    const audited = await namingFile(input, () => auditAsset(read.asset, { ...options, pool }));
    const warnings = [...read.warnings, ...audited.audit.warnings];
    if (output === undefined) return { audit: audited.audit, warnings };
    const { nodeCodecs: codecs } = await import('./codecs.js');
    const report = await namingFile(input, () =>
      reportOf(audited, { ...options, title: titleOf(input), codecs, pool, warnings }),
    );
    await runStage('write', options, () => writeReviewed(output, report.files, options));
    return { audit: audited.audit, output, warnings: [...warnings, ...report.warnings] };
  });
}

/** Writes a mesh file as a GLB with a skeleton and weights, and no new clips. */
export async function rig(
  input: string,
  output: string,
  options: Omit<RigOptions, Supplied> & ShapeOptions & JobOptions = {},
): Promise<MeshWritten & Pick<Rigged, 'stance' | 'keptRig' | 'repair'>> {
  checkExtension(output, '.glb');
  await checkOutput(output, 'file', options);
  const read = await runStage('read', options, () => readAssetFile(input, options));
  const [{ rigAsset }, { nodeCodecs: codecs }] = await Promise.all([
    import('../pipeline/rig.js'),
    import('./codecs.js'),
  ]);
  const { character, stance, keptRig, repair, warnings } = await namingFile(input, () =>
    rigAsset(read.asset, { ...options, codecs }),
  );
  return { ...(await writeMesh(output, character, [...read.warnings, ...warnings], options)), stance, keptRig, repair };
}

/** Writes a rigged file as a GLB with new weights on its own skeleton. */
export async function skin(input: string, output: string, options: JobOptions = {}): Promise<MeshWritten> {
  checkExtension(output, '.glb');
  await checkOutput(output, 'file', options);
  const read = await runStage('read', options, () => readAssetFile(input, options));
  const { skinAsset } = await import('../pipeline/skin.js');
  const { asset, warnings } = await runStage('weights', options, () => namingFile(input, () => skinAsset(read.asset)));
  return writeMesh(output, asset, [...read.warnings, ...warnings], options);
}

export interface InspectOptions extends PlanOptions, JobOptions {
  /** Where to write the joints that were found, as a markers file to correct. */
  saveMarkers?: string;
}

/** Reports on a mesh file. */
export async function inspect(input: string, options: InspectOptions = {}): Promise<Inspection> {
  const { saveMarkers } = options;
  if (saveMarkers !== undefined) await checkOutput(saveMarkers, 'file', options);
  const read = await runStage('read', options, () => readAssetFile(input, options));
  const [{ inspectAsset }, { formatMarkers }] = await Promise.all([
    import('../pipeline/inspect.js'),
    import('../rig/markers.js'),
  ]);
  const found = await runStage('skeleton', options, () => namingFile(input, () => inspectAsset(read.asset, options)));
  if (saveMarkers !== undefined) {
    if (!found.body.joints)
      throw new InputError(`${input}: it is ${withArticle(found.body.plan)}, and only a humanoid has markers to save`);
    await writeFileWhole(saveMarkers, formatMarkers(found.body.joints), options);
  }
  return { ...found, warnings: [...read.warnings, ...found.warnings] };
}

export interface SampleOptions extends JobOptions {
  /** Chooses one of many varied bodies in place of the little knight. */
  seed?: number;
  body?: Partial<BodyOptions>;
  /** A creature or a prop in place of a humanoid. The seed then varies its proportions. */
  creature?: CreatureKind;
  /** The rigged figure of blocks, of which there is only one. */
  block?: boolean;
}

/** Writes an unrigged humanoid or creature to try the other jobs on. */
export async function sample(output: string, options: SampleOptions = {}): Promise<MeshWritten> {
  checkExtension(output, '.glb');
  await checkOutput(output, 'file', options);
  if (options.block) {
    if (options.creature || options.seed !== undefined || options.body)
      throw new InputError('there is only one block character; leave out --creature and --seed, or --block');
    return writeMesh(output, (await import('../generate/block.js')).blockCharacter(), [], options);
  }
  const { sampleBody, randomBodyOptions } = await import('../generate/sample-body.js');
  const { sampleCreature } = await import('../generate/sample-creature.js');
  const { seed, creature, body } = options;
  const { mesh } = await runStage('sculpt', options, () =>
    creature
      ? sampleCreature(creature, seed)
      : sampleBody({ ...(seed !== undefined && randomBodyOptions(seed)), ...body }),
  );
  return writeMesh(output, { mesh, clips: [] }, [], options);
}
