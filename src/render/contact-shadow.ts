import * as mat4 from '../math/mat4.js';
import { clamp, DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import { type Camera, pictureMatrix } from './camera.js';
import { type Rasterizer, SAMPLES_PER_PIXEL } from './rasterizer.js';
import type { Scene } from './scene.js';

/** How dark the floor is under a body. It serves every view at one scale. */
export interface ContactShadow {
  side: number;
  /** From 0 to 1, row by row. */
  darkness: Float32Array;
  /** The view from under the floor that the map is a picture of. */
  camera: Camera;
}

/** The height and the blur are shares of the body's size, and the gain gives back what the blur takes from a small foot. */
type Layer = Record<'height' | 'blur' | 'gain' | 'strength', number>;

/** A sole darkens the floor sharply, and only while it is down; the whole body darkens it softly. */
export const SOLE_SHADOW: Layer = { height: 0.01, blur: 0.011, gain: 2.6, strength: 0.88 };
const BODY_SHADOW: Layer = { height: 0.35, blur: 0.04, gain: 1.3, strength: 0.36 };
const MAP_SIDE = { share: 0.3, least: 48, most: 256 };
/** The share of the map on each side that is left for the blur. */
const MAP_MARGIN = 0.16;
/** In a layer's heights: what is further up darkens the floor by under a thousandth. */
const TOO_HIGH = 16;

/** Blurs each row with a box and writes it as a column, so that two calls blur both ways. */
function blurAndTurn(values: Float32Array, side: number, radius: number): Float32Array {
  const out = new Float32Array(values.length);
  for (let row = 0; row < side; row++) {
    let total = 0;
    for (let x = -radius; x < side; x++) {
      if (x + radius < side) total += values[row * side + x + radius];
      if (x > radius) total -= values[row * side + x - radius - 1];
      if (x >= 0) out[x * side + row] = total / (2 * radius + 1);
    }
  }
  return out;
}

/** Two boxes each way make a tent. */
function blur(values: Float32Array, side: number, radius: number): Float32Array {
  let blurred = values;
  for (let pass = 0; pass < 4; pass++) blurred = blurAndTurn(blurred, side, radius);
  return blurred;
}

/** For each texel, 1 where the body is on the floor, and a half where its height times `falloff` is 1. */
function nearnessOf(depths: Float32Array, falloff: number): Float32Array {
  const nearness = new Float32Array(depths.length / SAMPLES_PER_PIXEL);
  for (let texel = 0; texel < nearness.length; texel++) {
    let total = 0;
    for (let sample = SAMPLES_PER_PIXEL * texel; sample < SAMPLES_PER_PIXEL * (texel + 1); sample++) {
      // The eye is under the floor, so a depth is minus a height.
      const rise = -depths[sample] * falloff;
      if (rise < TOO_HIGH) total += rise > 0 ? 1 / (1 + rise * rise * rise) : 1;
    }
    nearness[texel] = total / SAMPLES_PER_PIXEL;
  }
  return nearness;
}

/** Looks up at the body that `rasterizer` holds, and darkens the floor by how near it comes. */
export function castContactShadow(
  rasterizer: Rasterizer,
  { size, floorHeight }: Pick<Scene, 'size' | 'floorHeight'>,
  scale: number,
  layers: readonly Layer[] = [SOLE_SHADOW, BODY_SHADOW],
): ContactShadow {
  const side = Math.round(clamp(MAP_SIDE.share * size * scale, MAP_SIDE.least, MAP_SIDE.most));
  const fitted = rasterizer.fitSquare({ yaw: 0, pitch: -90 * DEGREE }, side, 0);
  const target: Vec3 = [fitted.target[0], floorHeight, fitted.target[2]];
  const camera = { ...fitted, target, scale: side / (side / fitted.scale + 2 * MAP_MARGIN * size) };
  const depths = rasterizer.depths(camera);

  const darkness = new Float32Array(side * side);
  for (const { height, blur: softness, gain, strength } of layers) {
    const nearness = nearnessOf(depths, 1 / (height * size * camera.scale));
    const soft = blur(nearness, side, Math.max(1, Math.round(softness * size * camera.scale)));
    for (let at = 0; at < soft.length; at++)
      darkness[at] += (1 - darkness[at]) * strength * Math.min(1, gain * soft[at]);
  }
  return { side, darkness, camera };
}

/** The shadow as seen along the floor from a yaw: every line away from the eye holds its darkest value. */
export function flattenShadow(shadow: ContactShadow, yaw: number): ContactShadow {
  // Wide enough for the map's diagonal.
  const side = shadow.side + 2 * Math.ceil(shadow.side / 4);
  const camera = { ...shadow.camera, yaw, width: side, height: side };
  const turn = mat4.multiply(pictureMatrix(camera), mat4.invert(pictureMatrix(shadow.camera)));
  const darkness = new Float32Array(side * side);
  for (let y = 0; y < shadow.side; y++) {
    for (let x = 0; x < shadow.side; x++) {
      const column = Math.floor(turn[0] * (x + 0.5) + turn[4] * (y + 0.5) + turn[12]);
      const value = shadow.darkness[y * shadow.side + x];
      if (value > darkness[column]) darkness[column] = value;
    }
  }
  for (let row = 1; row < side; row++) darkness.copyWithin(row * side, 0, side);
  return { side, darkness, camera };
}

/** The darkness at a point of the map, in texels from its corner. */
export function darknessIn({ side, darkness }: ContactShadow, x: number, y: number): number {
  const across = x - 0.5;
  const down = y - 0.5;
  if (!(across >= 0 && down >= 0 && across < side - 1 && down < side - 1)) return 0;
  const at = (down | 0) * side + (across | 0);
  const share = across - (across | 0);
  const upper = darkness[at] + (darkness[at + 1] - darkness[at]) * share;
  const lower = darkness[at + side] + (darkness[at + side + 1] - darkness[at + side]) * share;
  return upper + (lower - upper) * (down - (down | 0));
}

/** A function from a point (x, z) of the floor to its darkness. */
export function shadowReader(shadow: ContactShadow): (x: number, z: number) => number {
  const matrix = pictureMatrix(shadow.camera);
  return (x, z) =>
    darknessIn(shadow, matrix[0] * x + matrix[8] * z + matrix[12], matrix[1] * x + matrix[9] * z + matrix[13]);
}
