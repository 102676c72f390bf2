// The sky, and a tiled floor at Y = 0 that runs to the horizon, in perspective.
import { boundsOf } from '../math/bounds.js';
import { clamp, range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { DARK_TILE, FLOOR, SHADOW, squareWave, WALL_BOTTOM, WALL_TOP } from './backdrop.js';
import { axesOf } from './camera.js';
import { blendPixel, createImage, fillRows } from './canvas.js';
import { type ContactShadow, shadowReader } from './contact-shadow.js';
import { type Perspective, project } from './lens.js';

/** Where a row of pixels meets the floor. A lens never rolls, so that is a line at one depth. */
interface FloorRow {
  /** Under the middle of its first pixel. */
  start: Vec3;
  /** From one pixel to the next. */
  step: Vec3;
  /** Metres ahead of the eye. */
  depth: number;
}

/** In tiles from the eye: where the floor starts to fade into the haze, and where it is gone. */
const HAZE = { from: 8, to: 45 };
/** The rise over run of a look at which the sky has its full colour. */
const SKY_SLOPE = 0.3;

function rayThrough({ up, towardEye, focal, height }: Perspective, y: number): Vec3 {
  return vec3.sub(vec3.scale(up, (height / 2 - y) / focal), towardEye);
}

function floorRow(perspective: Perspective, y: number): FloorRow | undefined {
  const { eye, right, focal, width } = perspective;
  const ray = rayThrough(perspective, y);
  if (!(eye[1] > 0 && ray[1] < 0)) return undefined;
  const depth = -eye[1] / ray[1];
  const step = vec3.scale(right, depth / focal);
  return { start: vec3.addScaled(vec3.addScaled(eye, ray, depth), step, 0.5 - width / 2), step, depth };
}

/** `tile` is a tile's side in metres. */
export function createStageFloor(perspective: Perspective, tile: number): RgbaImage {
  const { width, height, eye } = perspective;
  const image = createImage(width, height, WALL_BOTTOM);
  // From high up the haze would hide all of the floor.
  const hazeUnit = Math.max(tile, eye[1] / 2);
  for (let y = 0; y < height; y++) {
    const [row, next] = [floorRow(perspective, y + 0.5), floorRow(perspective, y + 1.5)];
    if (!row || !next) {
      const sky = smoothstep(0, SKY_SLOPE, rayThrough(perspective, y + 0.5)[1]);
      fillRows(image, y, y + 1, vec3.lerp(WALL_BOTTOM, WALL_TOP, sky));
      continue;
    }
    const presence = smoothstep(HAZE.to, HAZE.from, row.depth / hazeUnit);
    fillRows(image, y, y + 1, vec3.lerp(WALL_BOTTOM, FLOOR, presence));
    for (let x = 0; x < width && presence > 0; x++) {
      const floorX = row.start[0] + x * row.step[0];
      const floorZ = row.start[2] + x * row.step[2];
      const blurX = Math.abs(row.step[0]) + Math.abs(next.start[0] + x * next.step[0] - floorX);
      const blurZ = Math.abs(row.step[2]) + Math.abs(next.start[2] + x * next.step[2] - floorZ);
      const dark = squareWave(floorX / tile, blurX / tile) * squareWave(floorZ / tile, blurZ / tile);
      if (dark > -1) blendPixel(image, x, y, DARK_TILE, presence * presence * (0.5 + 0.5 * dark));
    }
  }
  return image;
}

/** The pixels that a shadow's map can cover: left, top, right and bottom. */
function shadowBox(perspective: Perspective, { side, camera }: ContactShadow): number[] {
  const { width, height } = perspective;
  const [{ right, up }, half] = [axesOf(camera), side / camera.scale / 2];
  const corners = range(4).map((corner) =>
    project(
      perspective,
      vec3.addScaled(vec3.addScaled(camera.target, right, corner & 1 ? half : -half), up, corner & 2 ? half : -half),
    ),
  );
  const { min, max } = boundsOf(corners.flat());
  if (min[2] <= 0) return max[2] > 0 ? [0, 0, width, height] : [0, 0, 0, 0];
  return [min[0], min[1], max[0], max[1]].map((edge, at) => clamp(Math.round(edge), 0, at % 2 ? height : width));
}

export function drawStageShadow(image: RgbaImage, perspective: Perspective, shadow: ContactShadow): void {
  const [left, top, right, bottom] = shadowBox(perspective, shadow);
  const darknessAt = shadowReader(shadow);
  for (let y = top; y < bottom; y++) {
    const row = floorRow(perspective, y + 0.5);
    for (let x = left; row && x < right; x++) {
      const darkness = darknessAt(row.start[0] + x * row.step[0], row.start[2] + x * row.step[2]);
      if (darkness > 0) blendPixel(image, x, y, SHADOW, darkness);
    }
  }
}
