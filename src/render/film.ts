// A clip as a run of pictures.
import { inlinePool, type Pool } from '../kernels/pool.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { blurLoop } from '../math/filter.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Asset } from '../model/character.js';
import { type Clip, carriedPose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner } from '../model/skinning.js';
import { boundsInView, fitCamera, pointInView, VIEWS } from './camera.js';
import { shownPose, travelledBy } from './clip-blocks.js';
import { findClip, type PortraitOptions, rigOf, styleOf, warningsOf } from './pictures.js';
import type { Shot } from './renderer.js';
import { loadScene } from './scene.js';
import { drawShots, drawShotsTask } from './sheet.js';

export interface FilmOptions extends Omit<PortraitOptions, 'time'> {
  /** Frames a second; 30 by default. */
  fps?: number;
  /** How many times the clip is played; once by default. */
  loops?: number;
  pool?: Pool;
}

export interface Film {
  width: number;
  height: number;
  fps: number;
  count: number;
  /** Drawn as they are asked for, a batch at a time. */
  frames: AsyncIterable<RgbaImage>;
  warnings: string[];
}

const FILM_SIDE = 720;
const MOST_FRAMES = 36_000;
/** Frames are drawn in batches of about this many pixels, since each batch sends the scene to the workers. */
const BATCH_PIXELS = 48e6;
/** The camera follows a body that strays more than this share of its size, smoothly over about this many seconds. */
const FOLLOW = { beyond: 0.6, seconds: 0.5 };

/** Draws a film's frames, which `draw` is given by their numbers, as they are asked for. */
export async function* inBatches(
  { width, height, count }: Pick<Film, 'width' | 'height' | 'count'>,
  pool: Pool,
  draw: (frames: number[]) => Promise<RgbaImage[]>,
): AsyncIterable<RgbaImage> {
  const batch = Math.max(pool.size, Math.floor(BATCH_PIXELS / (width * height)));
  for (let first = 0; first < count; first += batch)
    yield* await draw(range(Math.min(batch, count - first)).map((frame) => first + frame));
}

/** Frame `n` shows the time `n / fps`. */
export function frameCount(seconds: number, fps: number): number {
  if (!(fps >= 1 && fps <= 240)) throw new InputError(`a film takes from 1 to 240 frames a second, not ${fps}`);
  const count = Math.max(1, Math.round(seconds * fps));
  if (count <= MOST_FRAMES) return count;
  throw new InputError(`the film would have ${count} frames, and ${MOST_FRAMES} is the most`);
}

function chosenClip(asset: Asset, name: string | undefined): Clip {
  if (name !== undefined) return findClip(asset, name);
  if (asset.clips.length === 1) return asset.clips[0];
  const names = asset.clips.map((clip) => clip.name).join(', ');
  throw new InputError(
    names ? `choose the clip to film with --clip: ${names}` : 'it has no clips to film; animate it first',
  );
}

/** Where the camera is carried in each frame: nowhere, unless the body travels. */
function following(centres: readonly Vec3[], size: number, fps: number): Vec3[] {
  const [wide, , deep] = extentOf(boundsOf(centres.flat()));
  if (Math.hypot(wide, deep) < FOLLOW.beyond * size) return centres.map(() => vec3.ZERO);
  const [xs, zs] = [0, 2].map((axis) => {
    const path = centres.map((centre) => centre[axis]);
    return blurLoop([...path, ...path.toReversed()], FOLLOW.seconds * fps);
  });
  return centres.map((_, frame) => [xs[frame], 0, zs[frame]]);
}

/** The whole lit body playing a clip, in a frame that holds every pose. */
export async function renderFilm(asset: Asset, options: FilmOptions): Promise<Film> {
  const {
    view = VIEWS.portrait,
    width = FILM_SIDE,
    height = FILM_SIDE,
    fps = 30,
    loops = 1,
    pool = inlinePool,
  } = options;
  const [rig, clip] = [rigOf(asset), chosenClip(asset, options.clip)];
  const count = frameCount(clip.duration * loops, fps);
  const scene = await loadScene(asset, options.codecs);
  const skinner = new Skinner({ positions: scene.mesh.positions }, rig.skin, rig.skeleton);
  const poseAt = (frame: number): Pose => {
    const time = clip.duration && (frame / fps) % clip.duration;
    // Each playing starts where the last one left the body. In-place travel is shown by the floor.
    const course = clip.rootMotion ? clip : { ...clip, travel: undefined };
    return carriedPose(rig.skeleton, shownPose(rig, clip, time), course, frame / fps - time);
  };
  const boxes = range(count).map((frame) =>
    boundsInView(skinner.deform(poseAt(frame), options.method).positions, view),
  );
  const corners = boxes.map(({ min, max }) => [pointInView(view, min), pointInView(view, max)]);
  const carried = following(corners.map(vec3.average), scene.size, fps);
  const held = corners.flatMap((pair, frame) => pair.flatMap((corner) => vec3.sub(corner, carried[frame])));
  const camera = fitCamera(Float32Array.from(held), view, width, height);
  const shotAt = (frame: number): Shot => ({
    ...styleOf(options),
    camera: { ...camera, target: vec3.add(camera.target, carried[frame]) },
    pose: poseAt(frame),
    travelled: travelledBy(clip, frame / fps),
  });
  const draw = (frames: number[]): Promise<RgbaImage[]> => drawShots(drawShotsTask, scene, frames.map(shotAt), pool);
  const frames = inBatches({ width, height, count }, pool, draw);
  return { width, height, fps, count, frames, warnings: warningsOf(scene, [clip]) };
}
