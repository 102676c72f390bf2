// The finished pictures of an asset.
import type { Pool } from '../kernels/pool.js';
import { clamp } from '../math/scalar.js';
import type { Asset, Rig } from '../model/character.js';
import { type Clip, overBase } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { triangleCount } from '../model/mesh.js';
import { Skinner } from '../model/skinning.js';
import { markSpacing } from './backdrop.js';
import { fitCamera, VIEWS, type View } from './camera.js';
import { clipBlocks, shownPose, travelledBy } from './clip-blocks.js';
import { Renderer, type Style } from './renderer.js';
import { loadScene, type Scene } from './scene.js';
import { renderSheet, type Sheet } from './sheet.js';

export interface Picture {
  /** Pass it to `ImageCodecs.encodePng` for a file. */
  image: RgbaImage;
  /** What could not be drawn as the asset asks. */
  warnings: string[];
}

export interface PictureOptions extends Style {
  codecs: ImageCodecs;
}

export interface SheetOptions extends PictureOptions {
  /** By default every cell is drawn on the calling thread. */
  pool?: Pool;
  title?: string;
  /** How many frames of each clip; 8 by default. */
  frames?: number;
}

export interface PortraitOptions extends PictureOptions {
  /** The name of the clip to take the pose from; the rest pose without it. */
  clip?: string;
  /** Seconds into the clip; 0 by default. */
  time?: number;
  /** `VIEWS.portrait` by default. */
  view?: View;
  /** Pixels; 1024 each by default. */
  width?: number;
  height?: number;
}

const DEFAULT_FRAMES = 8;
const MAX_FRAMES = 64;
const PORTRAIT_SIDE = 1024;
/** The body's height in pixels. A contact sheet of many clips shrinks it, down to what is still legible. */
const CLIP_SHEET_BODY = 400;
const CONTACT_BODY = { most: 250, least: 170, clipsAtMost: 4 };

export function rigOf({ rig }: Pick<Asset, 'rig'>): Rig {
  if (!rig) throw new InputError('the mesh has no skeleton, and so no clips to draw; rig and animate it first');
  return rig;
}

export function findClip({ clips }: Pick<Asset, 'clips'>, name: string): Clip {
  const clip = clips.find((candidate) => candidate.name === name);
  if (clip) return clip;
  const known = clips.length ? `the clips are ${clips.map((other) => other.name).join(', ')}` : 'there are no clips';
  throw new InputError(`no clip is named "${name}"; ${known}`);
}

/** The options that go to the workers, which cannot be sent the codecs or the pool. */
export function styleOf({ method, skeleton, colors, floor }: Style): Style {
  return { method, skeleton, colors, floor };
}

export function warningsOf(scene: Scene, clips: readonly Clip[]): string[] {
  const morphing = scene.poseShaped ? [] : clips.filter((clip) => clip.morphTracks.length);
  return [...scene.warnings, ...morphing.map(({ name }) => `the clip "${name}" is drawn without its morph animation`)];
}

/** What decides a sheet's cells and headings. */
export type SheetPlan = Omit<SheetOptions, 'codecs' | 'pool'>;

function sheetOfClips(scene: Scene, clips: readonly Clip[], bodyPixels: number, plan: SheetPlan): Sheet {
  const { frames: frameCount = DEFAULT_FRAMES } = plan;
  if (!Number.isInteger(frameCount) || frameCount < 1 || frameCount > MAX_FRAMES) {
    throw new InputError(`a sheet takes from 1 to ${MAX_FRAMES} frames of a clip, not ${frameCount}`);
  }
  const rig = rigOf(scene);
  if (!clips.length) throw new InputError('the character has no clips to draw; animate it first');
  const blocks = clipBlocks(scene, rig, clips, { frameCount, bodyPixels, style: styleOf(plan) });
  const note = [
    `${triangleCount(scene.mesh).toLocaleString('en')} triangles`,
    `${rig.skinJoints.length} bones`,
    `floor marks ${Number(markSpacing(scene.size).toPrecision(2))} m apart`,
  ].join('  ·  ');
  return { title: plan.title, note, blocks };
}

/** The contact sheet before it is drawn: one block for each clip. */
export function contactSheetOf(scene: Scene, clips: readonly Clip[], plan: SheetPlan): Sheet {
  const { most, least, clipsAtMost } = CONTACT_BODY;
  return sheetOfClips(scene, clips, clamp(most * (clipsAtMost / clips.length) ** 0.25, least, most), plan);
}

/** Every clip on one page and at one scale: frames from the front, the side and three-quarters. */
export async function renderContactSheet(asset: Asset, options: SheetOptions): Promise<Picture> {
  const scene = await loadScene(asset, options.codecs);
  const image = await renderSheet(
    scene,
    contactSheetOf(
      scene,
      asset.clips.map((clip) => overBase(clip, asset.clips)),
      options,
    ),
    options.pool,
  );
  return { image, warnings: warningsOf(scene, asset.clips) };
}

/** One clip as on the contact sheet, but larger. */
export async function renderClipSheet(asset: Asset, clipName: string, options: SheetOptions): Promise<Picture> {
  const clips = [overBase(findClip(asset, clipName), asset.clips)];
  const scene = await loadScene(asset, options.codecs);
  const image = await renderSheet(scene, sheetOfClips(scene, clips, CLIP_SHEET_BODY, options), options.pool);
  return { image, warnings: warningsOf(scene, clips) };
}

/** The whole lit body, rigged or not and in any units. */
export async function renderPortrait(asset: Asset, options: PortraitOptions): Promise<Picture> {
  const { view = VIEWS.portrait, width = PORTRAIT_SIDE, height = PORTRAIT_SIDE, time = 0 } = options;
  const clip = options.clip === undefined ? undefined : findClip(asset, options.clip);
  if (!clip && options.time !== undefined) throw new InputError('a time needs a clip to be taken from');
  if (clip && !(time >= 0 && Math.fround(time) <= Math.fround(clip.duration))) {
    throw new InputError(`the clip "${clip.name}" runs from 0 to ${clip.duration.toFixed(2)} s, not to ${time} s`);
  }
  const scene = await loadScene(asset, options.codecs);
  const pose = clip && shownPose(rigOf(asset), clip, time);
  let { positions } = scene.mesh;
  if (pose) {
    const { skin, skeleton } = rigOf(asset);
    positions = new Skinner({ positions }, skin, skeleton).deform(pose, options.method).positions;
  }
  const camera = fitCamera(positions, view, width, height);
  const image = new Renderer(scene).draw({
    ...styleOf(options),
    camera,
    pose,
    travelled: clip && travelledBy(clip, time),
  });
  return { image, warnings: warningsOf(scene, clip ? [clip] : []) };
}
