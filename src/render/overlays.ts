// What rigging work draws on a body: its bones, and its weights as colours.
import * as mat4 from '../math/mat4.js';
import { clamp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Rig } from '../model/character.js';
import type { Rgb, RgbaImage } from '../model/material.js';
import { jointPosition, NO_BONE, type Pose, worldMatrices } from '../model/skeleton.js';
import { MAX_INFLUENCES, type Skin } from '../model/skin.js';
import { type Camera, pictureMatrix } from './camera.js';
import { drawStrokes, type Ink, type Point, type Stroke } from './canvas.js';

const BONE_INKS = { left: [64, 178, 255], middle: [255, 218, 72], right: [255, 104, 84] } satisfies Record<string, Ink>;
const JOINT_INK: Ink = [255, 255, 255];
const OUTLINE_INK: Ink = [16, 18, 24];
const OUTLINE_PIXELS = 0.9;
/** Shares of the body's size: the widest that a bone is drawn, and how far from X = 0 a joint is still central. */
const BONE_RADIUS = 0.007;
const MIDDLE_BAND = 0.015;
/** A bone's radius as a share of its length, so that fingers stay apart. */
const BONE_SLENDERNESS = 0.11;

const HEAT_RAMP: readonly Rgb[] = [
  [0.02, 0.04, 0.35],
  [0, 0.45, 0.6],
  [0.05, 0.6, 0.05],
  [0.8, 0.65, 0],
  [0.8, 0.02, 0.01],
];
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

function drawOutlined(image: RgbaImage, stroke: Stroke, ink: Ink): void {
  const { radius, endRadius = radius } = stroke;
  const outline = { ...stroke, radius: radius + OUTLINE_PIXELS, endRadius: endRadius + OUTLINE_PIXELS };
  drawStrokes(image, [outline], OUTLINE_INK, 0.85);
  drawStrokes(image, [stroke], ink);
}

/**
 * The bones that carry skin, all that hangs below them, and the joints that lead to them. That leaves out an
 * animator's handles, such as IK targets, which would bury the body in lines.
 */
function shownBones({ skeleton: { parents }, skin, skinJoints }: Rig): Set<number> {
  const weighted = new Set(skin.joints.filter((_, slot) => skin.weights[slot] > 0));
  const carriers = weighted.size ? [...weighted] : skinJoints;
  const shown = new Set(carriers);
  parents.forEach((parent, bone) => {
    if (shown.has(parent)) shown.add(bone);
  });
  for (const carrier of carriers) {
    for (let bone = parents[carrier]; skinJoints.includes(bone); bone = parents[bone]) shown.add(bone);
  }
  return shown;
}

/** Draws the skeleton through the body: left bones blue, right ones red. `size` is the body's. */
export function drawSkeleton(image: RgbaImage, camera: Camera, rig: Rig, pose: Pose, size: number): void {
  const { skeleton } = rig;
  const [rest, posed, matrix] = [worldMatrices(skeleton), worldMatrices(skeleton, pose), pictureMatrix(camera)];
  const joints = skeleton.names.map((_, bone) => mat4.transformPoint(matrix, jointPosition(posed, bone)));
  const pointOf = (bone: number): Point => [joints[bone][0], joints[bone][1]];
  const shown = shownBones(rig);
  const farToNear = [...shown].sort((a, b) => joints[a][2] - joints[b][2]);
  const widest = Math.min(BONE_RADIUS * size * camera.scale, BONE_RADIUS * Math.max(camera.width, camera.height));
  const radiusTo = (bone: number): number => {
    const parent = skeleton.parents[bone];
    const length = parent === NO_BONE ? Infinity : vec3.distance(joints[parent], joints[bone]);
    return clamp(BONE_SLENDERNESS * length, 0.8, Math.max(1.4, widest));
  };

  for (const bone of farToNear.filter((candidate) => shown.has(skeleton.parents[candidate]))) {
    const offset = jointPosition(rest, bone)[0] / (MIDDLE_BAND * size);
    const ink = Math.abs(offset) < 1 ? BONE_INKS.middle : BONE_INKS[offset > 0 ? 'left' : 'right'];
    const from = pointOf(skeleton.parents[bone]);
    drawOutlined(image, { from, to: pointOf(bone), radius: radiusTo(bone), endRadius: 0.5 }, ink);
  }
  for (const bone of farToNear) {
    drawOutlined(image, { from: pointOf(bone), to: pointOf(bone), radius: 0.9 * radiusTo(bone) }, JOINT_INK);
  }
}

/** Vertex colours from one value a vertex: dark blue at 0, through green, to red at 1. */
export function heatColors(values: ArrayLike<number>): Float32Array {
  const colors = new Float32Array(3 * values.length);
  const last = HEAT_RAMP.length - 1;
  for (let vertex = 0; vertex < values.length; vertex++) {
    const place = clamp(values[vertex] || 0, 0, 1) * last;
    const step = Math.min(last - 1, Math.floor(place));
    vec3.write(colors, vertex, vec3.lerp(HEAT_RAMP[step], HEAT_RAMP[step + 1], place - step));
  }
  return colors;
}

/** Hues a golden angle apart, so that bones near each other in the list differ most. */
function boneColor(bone: number): Rgb {
  const [red, green, blue] = range(3).map((channel) => {
    const wave = 0.5 + 0.5 * Math.cos(2 * Math.PI * (bone * GOLDEN_SHARE + channel / 3));
    return 0.03 + 0.75 * wave * wave;
  });
  return [red, green, blue];
}

/** Vertex colours that show a skin: each bone has a hue, mixed by weight. With `bone`, the heat of that bone alone. */
export function weightColors({ joints, weights }: Skin, bone?: number): Float32Array {
  const count = weights.length / MAX_INFLUENCES;
  if (bone !== undefined) {
    const shares = new Float32Array(count);
    joints.forEach((joint, slot) => {
      if (joint === bone) shares[Math.floor(slot / MAX_INFLUENCES)] += weights[slot];
    });
    return heatColors(shares);
  }
  const colors = new Float32Array(3 * count);
  const palette: Vec3[] = [];
  joints.forEach((joint, slot) => {
    const vertex = Math.floor(slot / MAX_INFLUENCES);
    palette[joint] ??= boneColor(joint);
    vec3.write(colors, vertex, vec3.addScaled(vec3.read(colors, vertex), palette[joint], weights[slot]));
  });
  return colors;
}
