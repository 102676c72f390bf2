// A face that is surely read: its relief, raised where the picture has each feature, and its map for the face rig.

import { solveLeastSquares } from '../../math/least-squares.js';
import { lerp, mean, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES } from '../../model/body.js';
import { centreOf, type Eye, type FaceMap, type Line } from '../../rig/face/map.js';
import { blurWithin } from '../../vision/color-map.js';
import { closed, depthInMask } from '../../vision/distance.js';
import { FACE_LINES, findFaceLandmarks } from '../../vision/face-landmarks.js';
import type { Networks } from '../../vision/networks.js';
import { mapOf, maskOfPixels, type PixelMap, readMap } from '../../vision/pixel-map.js';
import { greatest } from './inflate.js';
import type { Layer } from './layer.js';
import type { HeadSpot } from './pose.js';
import { type Subject, stamp } from './subject.js';

export interface Face {
  /** MediaPipe's landmarks, with Z towards the camera. */
  points: Vec3[];
  /** Between the eyes' middles. */
  unit: number;
  /** The unit direction from the brow to the chin, in the picture. */
  down: Vec3;
  /** Radians by which it is turned to the picture's right. */
  turn: number;
}

/** Where a face is first sought: how far below the skull's centre, and in how wide a square. Both in its radii. */
const GUESSES = [
  [0.1, 2.8],
  [0.2, 2.1],
  [0, 3.6],
  [0.45, 1.6],
];
/** In the eyes' spacing: how far a landmark's height reaches, and the width of the face's rim, where the relief fades. */
const REACH = 0.075;
const RIM = 0.35;
/** The share of a face's tilt against its skull that is taken out: a drawn face is often read as looking up. */
const LEVELLING = 0.5;
/** As shares of the skull's depth: the most that a face stands out, and how far white stands before black on one that is not read. */
const MOST_RELIEF = 0.38;
const SHADED_RELIEF = 0.3;
/** Landmarks down the middle of the face: forehead, bridge, tip of the nose, upper lip and chin. */
export const MIDLINE = [9, 168, 4, 0, 152];

export async function readFace(
  { image, detail }: Subject,
  { centre, radius }: HeadSpot,
  networks: Networks,
): Promise<Face | undefined> {
  const guesses = GUESSES.map(([lower, side]) => ({
    x: detail * centre[0],
    y: detail * (centre[1] + lower * radius),
    side: detail * side * radius,
  }));
  const points = (await findFaceLandmarks(image, guesses, networks))?.map(([x, y, z]) =>
    vec3.scale([x, y, -z], 1 / detail),
  );
  if (!points) return undefined;
  const [left, right] = SIDES.map((side) =>
    vec3.average([...FACE_LINES.upperLid[side], ...FACE_LINES.lowerLid[side]].map((at) => points[at])),
  );
  const [x, y, z] = vec3.sub(left, right);
  return {
    points,
    unit: Math.hypot(x, y, z),
    down: vec3.normalize([-y, x, 0]),
    turn: Math.atan2(-z, Math.hypot(x, y)),
  };
}

/** From 0 at the rim of a face to 1 inside it. `points` are on the sheet of the map that it is like. */
export function faceShare(like: PixelMap, points: readonly Vec3[], unit: number): PixelMap {
  const dots = maskOfPixels(like);
  for (const point of points) stamp(dots, point, 1.5);
  const depth = depthInMask(closed(dots, Math.min(0.4 * unit, 10)));
  return { ...depth, values: depth.values.map((value) => smoothstep(0, RIM * unit, value)) };
}

/** A sag with a face raised on it, as deep on the whole as it was. */
export function withFace(sag: PixelMap, share: PixelMap, points: readonly Vec3[], unit: number): PixelMap {
  const heightAt = ([x, y]: Vec3): number => Math.sqrt(Math.max(0, readMap(sag, x, y)));
  const inner = points.filter(([x, y]) => readMap(share, x, y) > 0.9);
  const used = inner.length ? inner : points;
  const [level, tilt] = solveLeastSquares(
    used.map(([, y]) => [1, y]),
    used.map((point) => heightAt(point) - point[2]),
  ).solution;
  const middle = mean(used.map(([, y]) => y));
  const liftAt = (y: number): number => level + tilt * lerp(middle, y, LEVELLING);
  const most = MOST_RELIEF * Math.sqrt(greatest(sag));
  return mapOf(sag.width, sag.height, (x, y, at) => {
    if (!share.values[at] || sag.values[at] <= 0) return sag.values[at];
    let [total, weight] = [0, 0];
    for (const point of points) {
      // A long tail, since the landmarks lie close round the eyes and far apart on the cheeks.
      const nearness = (1 + ((x + 0.5 - point[0]) ** 2 + (y + 0.5 - point[1]) ** 2) / (2 * REACH * unit) ** 2) ** -4;
      total += nearness * (point[2] + liftAt(y));
      weight += nearness;
    }
    const height = Math.sqrt(sag.values[at]);
    const change = Math.max(-0.5 * height, most * Math.tanh((total / weight - height) / most));
    return (height + share.values[at] * change) ** 2;
  });
}

/** For a face that is not read: what is lighter than its surroundings stands out, and eyes and mouths sink in. */
export function withShading(sag: PixelMap, share: PixelMap, { colors, known }: Layer): PixelMap {
  const depth = Math.sqrt(greatest(sag));
  const [fine, broad] = [0.07, 0.25].map((reach) => blurWithin(colors, known, reach * depth));
  return mapOf(sag.width, sag.height, (_x, _y, at) => {
    if (!share.values[at] || sag.values[at] <= 0) return sag.values[at];
    const lighter = mean(fine.map(({ values }, channel) => values[at] - broad[channel].values[at]));
    return sag.values[at] * (1 + share.values[at] * SHADED_RELIEF * lighter) ** 2;
  });
}

/** From the landmarks on the finished face, in model space. */
export function faceMapOf(points: readonly Vec3[]): FaceMap {
  const lineOf = (indices: readonly number[]): Line => indices.map((at) => points[at]).sort((a, b) => a[0] - b[0]);
  const eyes = bySide(
    (side): Eye => ({
      kind: 'painted',
      upper: lineOf(FACE_LINES.upperLid[side]),
      lower: lineOf(FACE_LINES.lowerLid[side]),
    }),
  );
  return {
    unit: centreOf(eyes.left)[0] - centreOf(eyes.right)[0],
    eyes,
    brows: bySide((side) => lineOf(FACE_LINES.brow[side])),
    seam: FACE_LINES.upperLip
      .map((upper, at) => vec3.lerp(points[upper], points[FACE_LINES.lowerLip[at]], 0.5))
      .sort((a, b) => a[0] - b[0]),
    chin: points[FACE_LINES.chin][1],
  };
}
