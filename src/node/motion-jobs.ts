// The jobs that bring motion into a character's file, and out of it.
import { InputError, namingFile } from '../model/errors.js';
import type { ExportOptions, MotionFormat } from '../pipeline/export.js';
import { runStage } from '../pipeline/progress.js';
import type { AnimateOptions, AnimationReport } from '../pipeline/retarget.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { checkExtension, type JobOptions, type Written, writeMesh } from './job.js';
import { readAssetFile, readInputFile, readMotionFile } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';

/** Reads a bone map file, for the `map` option. */
export async function readBoneMapFile(path: string): Promise<BoneMap> {
  const [bytes, { parseBoneMap }] = await Promise.all([readInputFile(path), import('../rig/roles/bone-map.js')]);
  return namingFile(path, () => parseBoneMap(bytes));
}

export interface AnimateFileOptions extends Omit<AnimateOptions, 'title'>, JobOptions {
  /** Frames a second, if the file of motion states none. */
  motionFps?: number;
  /** The path of an AMC's skeleton. */
  skeleton?: string;
  /** Where to write the roles that were used, as a bone map file to correct. */
  saveMap?: string;
}

/** Writes a rigged humanoid as a GLB with the clips of a file of motion added. */
export async function animate(
  input: string,
  motion: string,
  output: string,
  options: AnimateFileOptions = {},
): Promise<Written & AnimationReport> {
  const { saveMap, skeleton, motionFps: fps } = options;
  checkExtension(output, '.glb');
  for (const path of [output, saveMap]) if (path !== undefined) await checkOutput(path, 'file', options);
  const [read, source] = await runStage(
    'read',
    options,
    async () => [await readAssetFile(input), await readMotionFile(motion, { fps, skeleton })] as const,
  );
  const { animateAsset } = await import('../pipeline/retarget.js');
  const { asset, warnings, ...report } = await animateAsset(read.asset, source, { ...options, title: input });
  await writeMesh(output, asset, [], options);
  if (saveMap !== undefined)
    await writeFileWhole(saveMap, (await import('../rig/roles/bone-map.js')).formatBoneMap(report.map), options);
  return { output, ...report, warnings: [...read.warnings, ...warnings] };
}

export interface ExportFileOptions extends Omit<ExportOptions, 'to'>, JobOptions {
  /** The output's extension by default. */
  to?: MotionFormat;
}

/** Writes one of a rigged humanoid's clips as a file of motion. */
export async function exportFile(
  input: string,
  output: string,
  options: ExportFileOptions = {},
): Promise<Written & { clip: string; frames: number; bones: number }> {
  const to = checkExtension(output, '.bvh', '.vrma') === '.bvh' ? 'bvh' : 'vrma';
  if ((options.to ?? to) !== to)
    throw new InputError(`${output}: the output must be a .${options.to} file; give it that extension`);
  await checkOutput(output, 'file', options);
  const read = await runStage('read', options, () => readAssetFile(input));
  const { exportClip } = await import('../pipeline/export.js');
  const { bytes, warnings, ...facts } = await namingFile(input, () => exportClip(read.asset, { ...options, to }));
  await runStage('write', options, () => writeFileWhole(output, bytes, options));
  return { output, ...facts, warnings: [...read.warnings, ...warnings] };
}
