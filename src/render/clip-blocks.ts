// Chooses the frames of clips and the cameras that hold them.
import type { Bounds } from '../math/bounds.js';
import { DEGREE, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Rig } from '../model/character.js';
import { type Clip, carriedPose, courseAt, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner } from '../model/skinning.js';
import { boundsInView, type Camera, pointInView, VIEWS, type View } from './camera.js';
import type { Style } from './renderer.js';
import type { Scene } from './scene.js';
import type { Block, Cell } from './sheet.js';

export interface ClipLayout {
  frameCount: number;
  /** How many pixels tall the lowest clip is drawn, unless another would then outgrow its cells. */
  bodyPixels: number;
  style: Style;
}

interface Frame {
  time: number;
  pose: Pose;
  /** What each of `ROWS` must hold, along its own axes. */
  bounds: Bounds[];
}

/** What the cells of one row show, along their view's axes. */
interface Window {
  /** For each frame. */
  centres: number[];
  width: number;
  bottom: number;
  top: number;
}

const ROWS: readonly { label: string; view: View }[] = [
  { label: 'front', view: VIEWS.front },
  { label: 'side', view: VIEWS.side },
  { label: '3/4', view: VIEWS.threeQuarter },
];

/** Shares of `bodyPixels`. The top leaves room for the label, and the bottom for the ruler. */
const PADDING = { side: 0.04, top: 0.1, bottom: 0.08 };
const MIN_CELL_WIDTH = 0.55;
const MAX_CELL_SIDE = 1.5;
/** A clip that carries the body further than this share of its size is not in place, and the camera follows it. */
const MAX_DRIFT = 0.5;

/** How far a game has carried the character `time` seconds into a clip. */
export function travelledBy(clip: Clip, time: number): Vec3 {
  return clip.rootMotion ? vec3.ZERO : courseAt(clip, time).shift;
}

/** A clip's pose as it is shown: turned as a game would turn it, so that its feet stand still on the floor. */
export function shownPose({ skeleton }: Rig, clip: Clip, time: number): Pose {
  const pose = samplePose(skeleton, clip, time);
  return clip.turn && !clip.rootMotion ? carriedPose(skeleton, pose, { ...clip, travel: undefined }, time) : pose;
}

/** A loop's last key repeats its first, so its frames stop one step short of the end. */
function frameTimes({ duration, loop }: Clip, count: number): number[] {
  return range(count).map((frame) => (duration * frame) / (loop ? count : Math.max(1, count - 1)));
}

/** Stretches a view's bounds to the floor under the body, so that a jump is seen against it. */
export function withFloor({ min, max }: Bounds, { pitch }: View, floorHeight: number): Bounds {
  const [up, deep] = [(min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
  const height = up * Math.cos(pitch) + deep * Math.sin(pitch);
  const floor = up - (height - floorHeight) * Math.cos(pitch);
  return { min: [min[0], Math.min(min[1], floor), min[2]], max };
}

function sampleFrames(scene: Scene, rig: Rig, clips: readonly Clip[], { frameCount, style }: ClipLayout): Frame[][] {
  const skinner = new Skinner({ positions: scene.mesh.positions }, rig.skin, rig.skeleton);
  return clips.map((clip) =>
    frameTimes(clip, frameCount).map((time) => {
      const pose = shownPose(rig, clip, time);
      const { positions } = skinner.deform(pose, style.method);
      const bounds = ROWS.map(({ view }) => withFloor(boundsInView(positions, view), view, scene.floorHeight));
      if (!bounds.every(({ min, max }) => Number.isFinite(vec3.distance(min, max)))) {
        throw new InputError(`the clip "${clip.name}" has keys that are not finite numbers near ${time.toFixed(2)} s`);
      }
      return { time, pose, bounds };
    }),
  );
}

function windowOf(boxes: Bounds[], size: number): Window {
  const [lefts, rights] = [boxes.map(({ min }) => min[0]), boxes.map(({ max }) => max[0])];
  const [left, right] = [Math.min(...lefts), Math.max(...rights)];
  const widest = Math.max(...rights.map((edge, frame) => edge - lefts[frame]));
  const follows = right - left - widest > MAX_DRIFT * size;
  return {
    centres: boxes.map(({ min, max }) => (follows ? (min[0] + max[0]) / 2 : (left + right) / 2)),
    width: follows ? widest : right - left,
    bottom: Math.min(...boxes.map(({ min }) => min[1])),
    top: Math.max(...boxes.map(({ max }) => max[1])),
  };
}

function describe({ duration, loop, travel, turn }: Clip): string {
  const facts = [`${duration.toFixed(2)} s`];
  if (loop) facts.push('loop');
  if (travel?.speed) facts.push(`${travel.speed.toFixed(2)} m/s`);
  if (turn) facts.push(`${Math.abs(turn / DEGREE).toFixed(0)} degrees to the ${turn > 0 ? 'left' : 'right'}`);
  return facts.join('  ·  ');
}

/** One block for each clip, with a row of frames for each view. All share one scale and one width of cell. */
export function clipBlocks(scene: Scene, rig: Rig, clips: readonly Clip[], layout: ClipLayout): Block[] {
  const { bodyPixels, style } = layout;
  const frames = sampleFrames(scene, rig, clips, layout);
  const boxesOf = (clipFrames: Frame[], row: number): Bounds[] => clipFrames.map(({ bounds }) => bounds[row]);
  const windows = frames.map((clipFrames) => ROWS.map((_, row) => windowOf(boxesOf(clipFrames, row), scene.size)));
  const widest = Math.max(...windows.flat().map(({ width }) => width));
  const heights = windows.map((rows) => Math.max(...rows.map(({ top, bottom }) => top - bottom)));
  // The lowest clip sets the scale, not the rest pose, whose spread arms may be far wider than any frame.
  const scale = bodyPixels / Math.max(Math.min(...heights), Math.max(widest, ...heights) / MAX_CELL_SIDE);
  const width = Math.ceil(Math.max(widest * scale + 2 * PADDING.side * bodyPixels, MIN_CELL_WIDTH * bodyPixels));

  const cameraOf = (view: View, { centres, top, bottom }: Window, frame: number): Camera => {
    const height = Math.ceil((top - bottom) * scale + (PADDING.top + PADDING.bottom) * bodyPixels);
    // The floor falls on a whole pixel, so that its line is sharp and lies exactly under planted soles.
    const below = Math.round((scene.floorHeight - bottom) * scale + PADDING.bottom * bodyPixels);
    const middle = scene.floorHeight + (height / 2 - below) / scale;
    return { ...view, target: pointInView(view, [centres[frame], middle, 0]), scale, width, height };
  };
  return clips.map((clip, index) => ({
    title: clip.name,
    note: describe(clip),
    rows: ROWS.map(({ label, view }, row) => ({
      label,
      cells: frames[index].map(
        ({ time, pose }, frame): Cell => ({
          ...style,
          camera: cameraOf(view, windows[index][row], frame),
          pose,
          travelled: travelledBy(clip, time),
          label: row === 0 ? `${time.toFixed(2)} s` : undefined,
        }),
      ),
    })),
  }));
}
