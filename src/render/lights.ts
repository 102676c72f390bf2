import { clamp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Rgb } from '../model/material.js';
import { axesOf, pointInView, type View } from './camera.js';

export interface Light {
  /** A unit vector towards the light: right, up and towards the eye. Lights turn with the camera. */
  direction: Vec3;
  /** Linear: what a white matt surface that faces the light sends back. */
  color: Rgb;
}

/** The key light, which casts the shadow, then the fill and two rims. The key is on the right, where bodies face. */
export const LIGHTS: readonly Light[] = [
  { direction: vec3.normalize([0.56, 0.52, 0.65]), color: [0.92, 0.87, 0.8] },
  { direction: vec3.normalize([-0.75, 0.05, 0.65]), color: [0.2, 0.22, 0.26] },
  { direction: vec3.normalize([-0.72, 0.4, -0.56]), color: [0.7, 0.74, 0.8] },
  { direction: vec3.normalize([0.8, 0.2, -0.56]), color: [0.25, 0.25, 0.27] },
];
export const SKY: Rgb = [0.32, 0.34, 0.38];
export const GROUND: Rgb = [0.16, 0.15, 0.14];

/** The share of the key's colour that the fill gains when the key is right behind the body. */
const BACKLIT_FILL = 0.75;

/** The same lights with the key fixed in the world, at the unit vector `sun`. The fill makes up for what it misses. */
export function lightsUnder(sun: Vec3, view: View): Light[] {
  const { right, up, towardEye } = axesOf(view);
  const direction: Vec3 = [vec3.dot(sun, right), vec3.dot(sun, up), vec3.dot(sun, towardEye)];
  const [key, fill, ...rims] = LIGHTS;
  const missed = clamp(1 - direction[2] / key.direction[2], 0, 2) / 2;
  const fillLight = {
    direction: vec3.normalize(vec3.lerp(fill.direction, vec3.Z, missed)),
    color: vec3.addScaled(fill.color, key.color, BACKLIT_FILL * missed),
  };
  return [{ ...key, direction }, fillLight, ...rims];
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The lights as the rasteriser reads them: one to a lane, with Y pointing down the picture. */
export function packLights(lights: readonly Light[]): Float32Array {
  const directions = lights.map(({ direction: [x, y, z] }): Vec3 => [x, -y, z]);
  const halfways = directions.map((direction) => vec3.normalize(vec3.add(direction, vec3.Z)));
  const lanes = (vectors: Vec3[]): number[] => range(3).flatMap((axis) => vectors.map((vector) => vector[axis]));
  const colors = lights.map((light) => light.color);
  return Float32Array.of(...lanes(directions), ...lanes(halfways), ...lanes(colors), ...SKY, 0, ...GROUND, 0);
}

/** What the key light sees, when the camera has the given view. */
export function keyLightView(view: View, [key]: readonly Light[]): View {
  const [x, y, z] = pointInView(view, key.direction);
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/**
 * Whole-pixel offsets, spread on a spiral that is densest near its middle and never on it. They come in fours, as four
 * on X and then the same on Y.
 */
export function occlusionTaps(fours: number, radius: number): Float32Array {
  const taps = new Float32Array(8 * fours);
  for (let tap = 0; tap < 4 * fours; tap++) {
    const distance = 1.5 + (radius * (tap + 0.5)) / (4 * fours);
    const at = 8 * Math.floor(tap / 4) + (tap % 4);
    taps[at] = Math.round(Math.cos(tap * GOLDEN_ANGLE) * distance);
    taps[at + 4] = Math.round(Math.sin(tap * GOLDEN_ANGLE) * distance);
  }
  return taps;
}
