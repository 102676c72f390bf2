// The picture that a mesh is generated from: how it is handed to the generator, and the gate on its arms.
import * as polyline from '../../math/polyline.js';
import { lerp, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES } from '../../model/body.js';
import type { RgbaImage } from '../../model/material.js';
import { readColor } from '../../vision/color-map.js';
import { blurMap, readMap } from '../../vision/pixel-map.js';
import type { Pose } from '../picture/pose.js';
import { SIZE, type Subject } from '../picture/subject.js';

export interface Reference {
  subject: Subject;
  pose: Pose;
}

/** Torso lengths. Hands that are nearer to the hips come out fused to them (CharForge, section 4.2). */
export const LEAST_ARM_CLEARANCE = 0.45;
/** Its side in pixels, and the share of that which the figure takes. */
const SQUARE = { side: 1024, figure: 0.9 };

/**
 * The figure alone in a square, since a generator may build a backdrop into the mesh as a board. Some read the alpha
 * and some drop it, so what is clear is also white.
 */
export function squareOf({ mask, box, colors, detail }: Subject): RgbaImage {
  const { side } = SQUARE;
  const [soft, step] = [blurMap(mask, 1), SIZE / SQUARE.figure / side];
  const pixels = new Uint8ClampedArray(4 * side * side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const x = (box.left + box.right) / 2 + ((pixel % side) + 0.5 - side / 2) * step;
    const y = (box.top + box.bottom) / 2 + (Math.floor(pixel / side) + 0.5 - side / 2) * step;
    const opacity = smoothstep(0.42, 0.58, readMap(soft, x, y));
    const color = opacity ? readColor(colors, detail * x, detail * y) : vec3.ZERO;
    for (let channel = 0; channel < 3; channel++) pixels[4 * pixel + channel] = 255 * lerp(1, color[channel], opacity);
    pixels[4 * pixel + 3] = 255 * opacity;
  }
  return { width: side, height: side, pixels: new Uint8Array(pixels.buffer) };
}

/** From the nearer wrist to its hip, in torso lengths. */
export function armClearance({ arms, legs }: Pose): number {
  const [shoulders, hips] = [arms, legs].map(({ left, right }) => vec3.lerp(left.line[0], right.line[0], 0.5));
  const gaps = SIDES.map((side) =>
    vec3.distance(polyline.pointAt(arms[side].line, arms[side].end), legs[side].line[0]),
  );
  return Math.min(...gaps) / vec3.distance(shoulders, hips);
}
