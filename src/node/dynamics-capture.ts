// The job that films a character in the virtual studio, and the opening of any capture on disk.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type Capture, LOOSE, type View } from '../dynamics/capture.js';
import { FILM_PRESETS, type FilmOptions, filmCapture } from '../dynamics/studio/film.js';
import { writeGlb } from '../formats/gltf/write.js';
import { boundsOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import type { Asset, Character } from '../model/character.js';
import { InputError, isInputError, messageOf, namingFile } from '../model/errors.js';
import { runStage } from '../pipeline/progress.js';
import { asCharacter } from '../pipeline/rig.js';
import { nodeCodecs } from './codecs.js';
import { type OpenCaptureOptions, openDynaCap } from './dynamics-capture-dynacap.js';
import { CAPTURE_FILES, captureFiles, type OpenCapture, openStudioFolder } from './dynamics-capture-folder.js';
import { nearestFiles } from './dynamics-capture-layout.js';
import { slotsOf, writeViews } from './dynamics-capture-views.js';
import type { JobOptions, Written } from './job.js';
import { readAssetFile, unreadable } from './read.js';
import { rename } from './rename.js';
import { checkOutput, SCRATCH_PREFIX, writeFolderWhole } from './write.js';

export type { OpenCapture, OpenCaptureOptions };

export interface CaptureDynamicsOptions extends Omit<FilmOptions, 'codecs' | 'keepViews'>, JobOptions {
  /** Gives the sizes that are left out; `small` by default. */
  preset?: keyof typeof FILM_PRESETS;
}

export interface CaptureWritten extends Written {
  vertices: number;
  /** How many of them hang loose. */
  looseVertices: number;
  cameras: number;
  /** Frames a second. */
  rate: number;
  takes: { name: string; frames: number; heldOut: boolean }[];
}

function* viewsOf({ takes, cameras, view }: Capture): Iterable<[number, View]> {
  const { slotOf } = slotsOf(takes, cameras.length);
  for (const [take, { poses }] of takes.entries())
    for (const frame of range(poses.length))
      for (const camera of range(cameras.length)) yield [slotOf(take, frame, camera), view(take, frame, camera)];
}

/** Views are too many to hold, so the folder is staged on disk, and moved into place when it is whole. */
export async function writeCapture(
  folder: string,
  capture: Required<Capture>,
  character: Character,
  options: JobOptions = {},
): Promise<void> {
  await checkOutput(folder, 'folder', options);
  const files = (await captureFiles(capture)).set(CAPTURE_FILES.character, await writeGlb(character));
  const [target, isThere] = [resolve(folder), existsSync(folder)];
  const home = isThere ? target : dirname(target);
  let scratch: string | undefined;
  try {
    await mkdir(home, { recursive: true });
    scratch = await mkdtemp(join(home, SCRATCH_PREFIX));
    const staged = join(scratch, 'new');
    await writeFolderWhole(staged, files);
    const { count } = slotsOf(capture.takes, capture.cameras.length);
    await writeViews(join(staged, CAPTURE_FILES.views), count, viewsOf(capture), options.signal);
    if (!isThere) return await rename(staged, target);
    for (const name of Object.values(CAPTURE_FILES)) await checkOutput(join(target, name), 'file', { force: true });
    // The index goes first and comes back last, so that a mix of two captures is never taken for one.
    await rm(join(target, CAPTURE_FILES.index), { force: true });
    for (const name of Object.values(CAPTURE_FILES)) await rename(join(staged, name), join(target, name));
  } catch (error) {
    if (isInputError(error) || !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new InputError(`${folder}: it cannot be written (${messageOf(error)})`, { cause: error });
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

function characterOf(asset: Asset): Character {
  // Clips that state their travel are Rigwright's, and so the size is true, however unlikely.
  const height = asset.clips.some(({ travel }) => travel) ? boundsOf(asset.mesh.positions).max[1] : undefined;
  return asCharacter(asset, { height });
}

/** Simulates a rigged humanoid's loose garment as cloth, films it, and writes a folder to train on. */
export async function captureDynamics(
  input: string,
  folder: string,
  options: CaptureDynamicsOptions = {},
): Promise<CaptureWritten> {
  await checkOutput(folder, 'folder', options);
  const { asset, warnings } = await runStage('read', options, () => readAssetFile(input, options));
  const character = await namingFile(input, () => characterOf(asset));
  const capture = await runStage('cloth', options, () =>
    namingFile(input, () =>
      filmCapture(character, {
        ...FILM_PRESETS[options.preset ?? 'small'],
        ...options,
        codecs: nodeCodecs,
        keepViews: false,
      }),
    ),
  );
  await runStage('views', options, () => writeCapture(folder, capture, character, options));
  const { rigidity } = capture.template;
  return {
    output: folder,
    vertices: rigidity.length,
    looseVertices: rigidity.filter((own) => own < LOOSE).length,
    cameras: capture.cameras.length,
    rate: capture.rate,
    takes: capture.takes.map(({ name, poses, heldOut }) => ({ name, frames: poses.length, heldOut })),
    warnings,
  };
}

/** Opens a folder that `captureDynamics` wrote, or a real capture in the DynaCap layout. Close it afterwards. */
export async function openCapture(folder: string, options: OpenCaptureOptions = {}): Promise<OpenCapture> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOTDIR') throw new InputError(`${folder}: it is a file; name the folder of a capture`);
    throw error.code === 'ENOENT' ? new InputError(`${folder}: there is no such folder`) : unreadable(folder, error);
  });
  if (names.includes(CAPTURE_FILES.index)) {
    if ((options.cameraNames ?? options.heldOutNames ?? options.mostFrames ?? options.cache) !== undefined)
      throw new InputError(
        `${folder}: --cameras, --hold-out, --frames and --cache are for a real capture, and this one is simulated; leave them out`,
      );
    return runStage('read', options, () => openStudioFolder(folder));
  }
  const signs = await Promise.all(['.calibration', '.character'].map((kind) => nearestFiles(folder, kind)));
  if (signs.flat().length) return openDynaCap(folder, options);
  throw new InputError(
    `${folder}: it has neither a ${CAPTURE_FILES.index} nor a cameras.calibration; "rigwright dynamics capture" makes a capture`,
  );
}
