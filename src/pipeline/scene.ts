// A scene as a picture or a film.
import type { SceneFile } from '../formats/scene-file.js';
import { inlinePool, type Pool } from '../kernels/pool.js';
import { movedPose } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import { ScenePlayer } from '../motion/scene/player.js';
import { spotMatrix } from '../motion/scene/spot.js';
import { type Film, type FilmOptions, frameCount, inBatches } from '../render/film.js';
import type { Picture } from '../render/pictures.js';
import { checkPictureSize } from '../render/renderer.js';
import { loadScene } from '../render/scene.js';
import { drawShots } from '../render/sheet.js';
import { drawStageTask, type StageBody, StageRenderer, type StageShot } from '../render/stage.js';
import type { Cast } from './cast.js';
import type { DrawOptions } from './picture.js';

export interface SceneOptions {
  codecs: ImageCodecs;
  pool?: Pool;
  /** Of a picture, in seconds; 0 by default. */
  time?: number;
  /** These are the scene's own by default. */
  width?: number;
  height?: number;
  fps?: number;
}

interface Staged {
  duration: number;
  width: number;
  height: number;
  bodies: StageBody[];
  shotAt: (time: number) => StageShot;
  warnings: string[];
}

/** The options of one character's pictures, with their flags. */
const FOR_ONE_BODY = {
  clip: 'clip',
  sheet: 'sheet',
  frames: 'frames',
  view: 'view',
  loops: 'loops',
  skeleton: 'skeleton',
  weights: 'weights',
  betas: 'betas',
  method: 'skinning',
} as const;

/** Finds what is wrong with the options before any character is made, which takes seconds. */
export function checkSceneOptions({ size }: SceneFile, options: DrawOptions & FilmOptions, isFilm: boolean): void {
  const stray = Object.entries(FOR_ONE_BODY).filter(([key]) => Reflect.get(options, key) !== undefined);
  if (stray.length)
    throw new InputError(
      `a scene has its own clips and camera; leave out ${stray.map(([, flag]) => `--${flag}`).join(' and ')}`,
    );
  if (isFilm && options.time !== undefined) throw new InputError('a film plays the whole scene; leave out --time');
  checkPictureSize(options.width ?? size[0], options.height ?? size[1]);
}

async function staged(scene: SceneFile, { actors, warnings }: Cast, options: SceneOptions): Promise<Staged> {
  const { width = scene.size[0], height = scene.size[1] } = options;
  const player = new ScenePlayer({ ...scene, size: [width, height] }, actors);
  const distinct = [...new Set(actors)];
  const bodies = await Promise.all(
    distinct.map(async (actor): Promise<StageBody> => {
      const { character } = actor;
      const steps = scene.tracks.flatMap(({ clips }, track) => (actors[track] === actor ? clips : []));
      const isMorphing = steps.some(({ clip }) => actor.findClip(clip)?.morphTracks.length);
      const morphs = isMorphing ? character.mesh.parts.map((part) => part.morphs) : undefined;
      return { scene: await loadScene(character, options.codecs), morphs };
    }),
  );
  const shotAt = (time: number): StageShot => ({
    lens: player.lensAt(time),
    width,
    height,
    figures: player.tracks.map((track) => {
      const [{ pose, morphs, spot }, { actor }] = [track.at(time), track];
      return { body: distinct.indexOf(actor), pose: movedPose(actor.rig.skeleton, pose, spotMatrix(spot)), morphs };
    }),
  });
  const undrawn = bodies.flatMap((body) => body.scene.warnings);
  return { duration: player.duration, width, height, bodies, shotAt, warnings: [...warnings, ...undrawn] };
}

/** One moment of a scene, through its camera. */
export async function drawScene(scene: SceneFile, cast: Cast, options: SceneOptions): Promise<Picture> {
  const { time = 0 } = options;
  const { duration, bodies, shotAt, warnings } = await staged(scene, cast, options);
  if (!(time >= 0 && Math.fround(time) <= Math.fround(duration)))
    throw new InputError(`the scene runs from 0 to ${duration.toFixed(2)} s, not to ${time} s`);
  return { image: new StageRenderer(bodies).draw(shotAt(time)), warnings };
}

/** A whole scene, through its camera. */
export async function filmScene(scene: SceneFile, cast: Cast, options: SceneOptions): Promise<Film> {
  const { fps = scene.fps, pool = inlinePool } = options;
  const { duration, width, height, bodies, shotAt, warnings } = await staged(scene, cast, options);
  if (duration === 0) throw new InputError('it has nothing to film; give a track some clips');
  const size = { width, height, count: frameCount(duration, fps) };
  const frames = inBatches(size, pool, (numbers) =>
    drawShots(
      drawStageTask,
      bodies,
      numbers.map((frame) => shotAt(frame / fps)),
      pool,
    ),
  );
  return { ...size, fps, frames, warnings };
}
