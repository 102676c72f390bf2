// A real capture in the DynaCap layout as a `Capture`. Its videos are decoded once, into a file of views.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Capture, Take, View } from '../dynamics/capture.js';
import { cameraMatrix, project } from '../dynamics/projection.js';
import { trainingCamera } from '../dynamics/studio/developer.js';
import { type FilmSettings, settingsOf } from '../dynamics/studio/film.js';
import { buildTemplate } from '../dynamics/template.js';
import { posesOf } from '../formats/dynacap/actor.js';
import { cameraFaults, type NumberedCamera } from '../formats/dynacap/calibration.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import { median, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Character } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { jointPosition, type Pose, type Skeleton, worldMatrices } from '../model/skeleton.js';
import { transformAsset } from '../model/transform.js';
import { type ProgressOptions, runStage } from '../pipeline/progress.js';
import { keepRig, PROP_BODY } from '../pipeline/rig.js';
import { nodeCodecs } from './codecs.js';
import type { OpenCapture } from './dynamics-capture-folder.js';
import { FrameReader } from './dynamics-capture-frames.js';
import { type Layout, readLayout } from './dynamics-capture-layout.js';
import { openViews, slotsOf, writeViews } from './dynamics-capture-views.js';
import type { ReferenceOptions } from './read.js';
import { rename } from './rename.js';
import { checkOutput, SCRATCH_PREFIX } from './write.js';

/** They matter only to a real capture. Sizes that are left out are the small preset's. */
export interface OpenCaptureOptions
  extends Partial<Pick<FilmSettings, 'vertices' | 'textureSide' | 'bodyPixels'>>,
    ReferenceOptions,
    ProgressOptions {
  /** The cameras to use, by their names in the calibration. By default, all. */
  cameraNames?: readonly number[];
  /** Those of them to hold out. By default, the last of three or more. */
  heldOutNames?: readonly number[];
  /** Only this many frames are used, from the start of each sequence. */
  mostFrames?: number;
  /** A folder that keeps the decoded views for the next time. Without one they go when the capture is closed. */
  cache?: string;
}

/** Without a `testing` folder, this share of the frames is held out, from the end. */
const HELD_OUT = 0.1;
/** How many poses are looked at to tell whether a camera sees the actor, and how large. */
const SAMPLED_POSES = 200;
/** Raised when the same files and options would give other views. */
const CACHE_VERSION = 1;

/** Upright at the origin, at its true size. */
function characterOf({ actor: { asset }, warnings }: Layout): Character {
  const { min, max } = boundsOf(asset.mesh.positions);
  const kept = keepRig(asset, { up: '+Y', height: max[1] - min[1] });
  if (!('problem' in kept)) return kept.character;
  warnings.push(`no loose cloth was sought on the actor, since ${kept.problem}`);
  const [x, , z] = jointPosition(worldMatrices(asset.rig.skeleton), 0);
  return transformAsset({ ...asset, body: PROP_BODY }, mat4.compose([-x, -min[1], -z]));
}

/** For each camera, its pixels to a metre at the actor. A camera that never sees the actor is named. */
function pixelsPerMetre(
  cameras: readonly NumberedCamera[],
  skeleton: Skeleton,
  poses: readonly Pose[],
  folder: string,
): number[] {
  const sampled = poses.filter((_, frame) => frame % Math.ceil(poses.length / SAMPLED_POSES) === 0);
  const joints = Float32Array.from(
    sampled.flatMap((pose) => {
      const worlds = worldMatrices(skeleton, pose);
      return skeleton.names.flatMap((_, bone) => jointPosition(worlds, bone));
    }),
  );
  const depths = cameras.map((camera) => {
    const points = project(camera, joints);
    const ahead = mat4.transformAll(cameraMatrix(camera), joints);
    return range(points.length / 3)
      .filter((joint) => ahead[3 * joint + 2] < 0)
      .map((joint) => vec3.read(points, joint))
      .filter(([x, y]) => x >= 0 && y >= 0 && x < camera.width && y < camera.height)
      .map(([, , depth]) => depth);
  });
  const faults = cameras
    .filter((_, at) => !depths[at].length)
    .map(({ number }) => `camera ${number}: it does not see the skeleton in any frame`);
  if (faults.length)
    throw cameraFaults(faults, `${folder}: check that these extrinsic matrices go from room to camera, in millimetres`);
  return cameras.map(({ focal }, at) => focal[1] / median(depths[at]));
}

function takesOf([training, testing]: readonly Pose[][]): Take[] {
  if (!testing && training.length < 2) throw new InputError('one frame is too few to train on and hold out; give more');
  const split = testing ? training.length : Math.floor((1 - HELD_OUT) * training.length);
  return [
    { name: 'training', poses: training.slice(0, split), heldOut: false },
    { name: 'testing', poses: testing ?? training.slice(split), heldOut: true },
  ];
}

function heldOutOf(cameras: readonly NumberedCamera[], names?: readonly number[]): number[] {
  if (!names) return cameras.length > 2 ? [cameras.length - 1] : [];
  const unknown = names.find((name) => !cameras.some(({ number }) => number === name));
  if (unknown !== undefined) throw new InputError(`camera ${unknown} cannot be held out, since it is not in use`);
  const heldOut = range(cameras.length).filter((at) => names.includes(cameras[at].number));
  if (heldOut.length === cameras.length) throw new InputError('every camera is held out; leave some to train on');
  return heldOut;
}

/** A name that changes with any file that the views come from, and with their size. */
async function cacheName({ sources, sequences, backgrounds }: Layout, settings: unknown): Promise<string> {
  const videos = sequences.flatMap((own) =>
    own.videos.flatMap(({ pictures, masks }) => [pictures.path, masks?.path ?? []].flat()),
  );
  const hash = createHash('sha256').update(JSON.stringify([CACHE_VERSION, settings]));
  for (const path of [...sources, ...videos, ...backgrounds.flat()].sort()) {
    const { size, mtimeMs } = await stat(path);
    hash.update(JSON.stringify([resolve(path), size, mtimeMs]));
  }
  return `views-${hash.digest('hex').slice(0, 16)}.bin`;
}

/** Sequences follow each other as takes do, so a frame's slot does not depend on where the takes part. */
async function* allViews(
  reader: FrameReader,
  poses: readonly Pose[][],
  cameras: number,
): AsyncIterable<[number, View]> {
  for (const camera of range(cameras)) {
    let frame = 0;
    for (const [sequence, { length }] of poses.entries())
      for await (const { view } of reader.frames(sequence, camera, length)) yield [frame++ * cameras + camera, view];
  }
}

interface Survey extends Omit<Capture, 'view'> {
  layout: Layout;
  /** For each sequence. */
  poses: Pose[][];
}

/** All but the views. */
async function survey(folder: string, options: OpenCaptureOptions): Promise<Survey> {
  const { vertices, textureSide, bodyPixels } = settingsOf(options);
  const { mostFrames = Infinity } = options;
  if (!(mostFrames >= 2)) throw new InputError(`at least 2 frames are needed, not ${mostFrames}`);
  const layout = await readLayout(folder, options.cameraNames, options);
  const [character, heldOutCameras] = [characterOf(layout), heldOutOf(layout.cameras, options.heldOutNames)];
  const { skeleton } = character.rig;
  const poses = layout.sequences.map(({ motion }) => posesOf(layout.actor, skeleton, motion.slice(0, mostFrames)));
  const [, height] = extentOf(boundsOf(character.mesh.positions));
  const cameras = pixelsPerMetre(layout.cameras, skeleton, poses.flat(), folder).map((pixels, at) =>
    trainingCamera(layout.cameras[at], Math.min(1, bodyPixels / (pixels * height))),
  );
  const takes = takesOf(poses);
  const template = await buildTemplate(character, { vertices, textureSide, codecs: nodeCodecs });
  if (character.body.plan === 'humanoid' && template.rigidity.every((rigidity) => rigidity === 1))
    layout.warnings.push(
      'no skirt, cape or coat tail was found on the actor, so all of it is taken to be as firm as skin',
    );
  return { layout, poses, template, cameras, heldOutCameras, takes, rate: layout.sequences[0].videos[0].pictures.rate };
}

/** Decodes into `scratch`, and moves the file to `path` when it is whole. */
async function decode(
  { layout, template, poses, cameras }: Survey,
  path: string,
  scratch: string,
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  const reader = new FrameReader(layout, template, poses, cameras, scratch);
  const faults = await reader.firstFaults();
  if (faults.length) throw cameraFaults(faults, `${folder}: mend these cameras, or leave them out`);
  const staged = join(scratch, 'staged.bin');
  await writeViews(staged, poses.flat().length * cameras.length, allViews(reader, poses, cameras.length), signal);
  await rename(staged, path);
}

export async function openDynaCap(folder: string, options: OpenCaptureOptions): Promise<OpenCapture> {
  const { cache } = options;
  if (cache !== undefined) await checkOutput(cache, 'folder', { force: true });
  const surveyed = await runStage('read', options, () => survey(folder, options));
  const { layout, poses, ...capture } = surveyed;
  const { count, slotOf } = slotsOf(capture.takes, capture.cameras.length);
  if (cache !== undefined) await mkdir(cache, { recursive: true });
  const scratch = await mkdtemp(join(cache ?? tmpdir(), SCRATCH_PREFIX));
  const clear = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  try {
    const path = join(cache ?? scratch, await cacheName(layout, [capture.cameras, poses.map(({ length }) => length)]));
    if (!existsSync(path))
      await runStage('views', options, () => decode(surveyed, path, scratch, folder, options.signal));
    const views = openViews(path, count);
    if (cache !== undefined) await clear();
    return {
      ...capture,
      view: (take, frame, camera) => views.view(slotOf(take, frame, camera)),
      warnings: layout.warnings,
      close: () => {
        views.close();
        return clear();
      },
    };
  } catch (error) {
    await clear();
    throw error;
  }
}
