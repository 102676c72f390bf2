// The jobs that bring motion into a character's file.
import { namingFile } from '../model/errors.js';
import { runStage } from '../pipeline/progress.js';
import type { AnimateOptions, AnimationReport } from '../pipeline/retarget.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { checkExtension, type JobOptions, type Written, writeMesh } from './job.js';
import { readAssetFile, readInputFile, readMotionFile, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';

/** Reads a bone map file, for the `map` option. */
export async function readBoneMapFile(path: string): Promise<BoneMap> {
  const [bytes, { parseBoneMap }] = await Promise.all([readInputFile(path), import('../rig/roles/bone-map.js')]);
  return namingFile(path, () => parseBoneMap(bytes));
}

export interface AnimateFileOptions extends Omit<AnimateOptions, 'title'>, ShapeOptions, JobOptions {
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
  const { saveMap, skeleton, allow, motionFps: fps } = options;
  checkExtension(output, '.glb');
  for (const path of [output, saveMap]) if (path !== undefined) await checkOutput(path, 'file', options);
  const [read, source] = await runStage(
    'read',
    options,
    async () => [await readAssetFile(input, options), await readMotionFile(motion, { fps, skeleton, allow })] as const,
  );
  const { animateAsset } = await import('../pipeline/retarget.js');
  const { asset, warnings, ...report } = await animateAsset(read.asset, source, { ...options, title: input });
  await writeMesh(output, asset, [], options);
  if (saveMap !== undefined)
    await writeFileWhole(saveMap, (await import('../rig/roles/bone-map.js')).formatBoneMap(report.map), options);
  return { output, ...report, warnings: [...read.warnings, ...warnings] };
}
