// The job that writes a character, or one of its clips, in another format.
import { extname } from 'node:path';
import type { Asset } from '../model/character.js';
import { InputError, namingFile } from '../model/errors.js';
import type { ExportOptions } from '../pipeline/export.js';
import {
  checkExportOptions,
  EXPORT_FORMATS,
  type ExportFormat,
  isMotionFormat,
  type ModelFormat,
  type MotionFormat,
} from '../pipeline/export-formats.js';
import type { ExportedModel, ExportModelOptions } from '../pipeline/export-model.js';
import { runStage } from '../pipeline/progress.js';
import { checkExtension, type JobOptions, titleOf, type Written } from './job.js';
import { readAssetFile, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';

export interface ExportFileOptions
  extends Omit<ExportOptions, 'to'>,
    Omit<ExportModelOptions, 'to' | 'codecs'>,
    ShapeOptions,
    JobOptions {
  /** The output's extension by default. */
  to?: ExportFormat;
}

export interface ExportedFile extends Written, Pick<ExportedModel, 'skinShift'> {
  clips: string[];
  bones: number;
  /** Of a file of motion. */
  frames?: number;
  /** The paths of the maps that were written beside an FBX. */
  textures: string[];
}

async function writeMotion(
  asset: Asset,
  input: string,
  output: string,
  options: ExportFileOptions & { to: MotionFormat },
): Promise<ExportedFile> {
  const { exportClip } = await import('../pipeline/export.js');
  const { bytes, clip, ...facts } = await namingFile(input, () => exportClip(asset, options));
  await runStage('write', options, () => writeFileWhole(output, bytes, options));
  return { output, clips: [clip], textures: [], ...facts };
}

async function writeModel(
  asset: Asset,
  input: string,
  output: string,
  options: ExportFileOptions & { to: ModelFormat },
): Promise<ExportedFile> {
  const [{ exportModel }, { nodeCodecs: codecs }] = await Promise.all([
    import('../pipeline/export-model.js'),
    import('./codecs.js'),
  ]);
  const title = options.to === 'vrm' ? (options.title ?? titleOf(output)) : undefined;
  const { bytes, textures, ...facts } = await runStage('export', options, () =>
    namingFile(input, () => exportModel(asset, { ...options, title, codecs })),
  );
  const stem = output.slice(0, -extname(output).length);
  const maps = Array.from(textures, ([name, image]) => [`${stem}_${name}`, image] as const);
  for (const [path] of maps) await checkOutput(path, 'file', options);
  await runStage('write', options, async () => {
    for (const [path, content] of [...maps, [output, bytes] as const]) await writeFileWhole(path, content, options);
  });
  return { output, textures: maps.map(([path]) => path), ...facts };
}

/** Writes a rigged character as an FBX, a GLB or a VRM, or one of a humanoid's clips as a file of motion. */
export async function exportFile(
  input: string,
  output: string,
  options: ExportFileOptions = {},
): Promise<ExportedFile> {
  const allowed = options.to ? [options.to] : EXPORT_FORMATS;
  const extension = checkExtension(output, ...allowed.map((format) => `.${format}`));
  const to = EXPORT_FORMATS.find((format) => `.${format}` === extension);
  if (!to) throw new InputError(`"${options.to}" is not a format; choose from ${EXPORT_FORMATS.join(', ')}`);
  checkExportOptions({ ...options, to });
  await checkOutput(output, 'file', options);
  const { asset, warnings } = await runStage('read', options, () => readAssetFile(input, options));
  const written = isMotionFormat(to)
    ? await writeMotion(asset, input, output, { ...options, to })
    : await writeModel(asset, input, output, { ...options, to });
  return { ...written, warnings: [...warnings, ...written.warnings] };
}
