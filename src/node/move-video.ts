// The jobs that add a move from a video to a character's file: the user's own, or one that their video model films.
import { realpath } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { parseCalibration } from '../formats/calibration.js';
import type { Asset } from '../model/character.js';
import { InputError, namingFile } from '../model/errors.js';
import type { VideoMoveOptions, VideoMoveReport } from '../pipeline/move-video.js';
import { runStage } from '../pipeline/progress.js';
import type { FilmerOptions } from './comfyui.js';
import {
  checkExtension,
  type JobOptions,
  type Supplied,
  type ThreadOptions,
  type Written,
  withPool,
  writeMesh,
} from './job.js';
import { readAssetFile, readInputFile, readMotions, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';

export interface VideoJobOptions
  extends Omit<VideoMoveOptions, Supplied | 'cameras' | 'library' | 'title'>,
    ShapeOptions,
    JobOptions,
    ThreadOptions {
  /** The path of the cameras' calibration, where there are several videos. */
  calibration?: string;
  /** A folder of motion files to compare the video with. */
  library?: string;
  /** Where to write an MP4 of the video beside the character. */
  compare?: string;
}

export interface FilmedJobOptions extends Omit<VideoJobOptions, 'calibration'>, FilmerOptions {
  /** The address of a ComfyUI server. */
  comfyui: string;
  /** Another film for the same words; 0 by default. */
  seed?: number;
}

export interface VideoMoved extends Written, VideoMoveReport {
  /** The side-by-side video, if one was asked for. */
  compare?: string;
  /** The video that ComfyUI made, if it did. */
  film?: string;
}

async function isSameFile(...paths: [string, string]): Promise<boolean> {
  const [one, other] = await Promise.all(paths.map((path) => realpath(path).catch(() => resolve(path))));
  return one === other;
}

async function checkOutputs(output: string, videos: readonly string[], options: VideoJobOptions): Promise<void> {
  checkExtension(output, '.glb');
  await checkOutput(output, 'file', options);
  if (options.compare === undefined) return;
  checkExtension(options.compare, '.mp4');
  for (const video of videos)
    if (await isSameFile(video, options.compare))
      throw new InputError(`${options.compare}: --compare would replace the video itself; give it another name`);
  await checkOutput(options.compare, 'file', options);
}

/** All that a capture reads, but for its videos. */
async function readInputs(
  input: string,
  options: VideoJobOptions,
): Promise<{ asset: Asset; warnings: string[] } & Pick<VideoMoveOptions, 'cameras' | 'library'>> {
  const { calibration, library, allow } = options;
  const bytes = calibration === undefined ? undefined : await readInputFile(calibration);
  return {
    ...(await readAssetFile(input, options)),
    cameras: bytes && (await namingFile(calibration ?? '', () => parseCalibration(bytes))),
    library: library === undefined ? [] : await readMotions(library, { allow }),
  };
}

async function captureInto(
  output: string,
  title: string,
  videos: readonly string[],
  { asset, warnings: early, ...read }: Awaited<ReturnType<typeof readInputs>>,
  options: VideoJobOptions,
): Promise<VideoMoved> {
  const [{ captureMove }, { openFootage }, { nodeCodecs: codecs }, { nodeNetworks: networks }, { encodeMp4 }] =
    await Promise.all([
      import('../pipeline/move-video.js'),
      import('./footage.js'),
      import('./codecs.js'),
      import('./networks.js'),
      import('./video.js'),
    ]);
  const views = await Promise.all(videos.map(openFootage));
  const { compare } = options;
  return withPool(options, async (pool) => {
    const given = { ...options, cameras: read.cameras, library: read.library, codecs, networks, pool, title };
    const { asset: moved, comparison, warnings, ...report } = await captureMove(asset, views, given);
    await writeMesh(output, moved, [], options);
    if (compare !== undefined)
      await writeFileWhole(compare, await runStage('render', options, () => encodeMp4(comparison)), options);
    return {
      output,
      compare,
      ...report,
      warnings: [...early, ...warnings, ...(compare === undefined ? [] : comparison.warnings)],
    };
  });
}

/** Writes a rigged humanoid as a GLB with a clip added that copies the person in a video, or in several calibrated ones. */
export async function moveFromVideo(
  input: string,
  video: string | readonly string[],
  output: string,
  options: VideoJobOptions = {},
): Promise<VideoMoved> {
  await checkOutputs(output, [video].flat(), options);
  const read = await runStage('read', options, () => readInputs(input, options));
  return captureInto(output, input, [video].flat(), read, options);
}

/**
 * Has a video model on a ComfyUI server film the character doing a written move, and captures that. The film takes
 * minutes to make, so it is kept beside the output, even if the capture then fails.
 */
export async function moveFromFilmedWords(
  input: string,
  words: string,
  output: string,
  options: FilmedJobOptions,
): Promise<VideoMoved> {
  if (words.trim() === '') throw new InputError('the words are empty; say what the character is to do');
  const filmAs = (extension: string): string => output.replace(/\.glb$/i, `.film${extension}`);
  await checkOutputs(output, [filmAs('.mp4')], options);
  const [{ connectFilmer, FILM_EXTENSIONS }, { filmBrief }, { nodeCodecs: codecs }] = await Promise.all([
    import('./comfyui.js'),
    import('../pipeline/film-brief.js'),
    import('./codecs.js'),
  ]);
  for (const extension of FILM_EXTENSIONS) await checkOutput(filmAs(extension), 'file', options);
  const read = await runStage('read', options, () => readInputs(input, options));
  const { prompt, png } = await namingFile(input, () => filmBrief(read.asset, words, codecs, options.map));
  const filmer = await connectFilmer(options.comfyui, options);
  const { name, bytes } = await runStage('film', options, () => filmer(prompt, png, options.seed ?? 0));
  const film = filmAs(extname(name).toLowerCase());
  await writeFileWhole(film, bytes, options);
  const named = {
    ...options,
    name:
      options.name ??
      words
        .trim()
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '_'),
  };
  return { ...(await captureInto(output, input, [film], read, named)), film };
}
