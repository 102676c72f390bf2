// The 468 points of MediaPipe's face mesh, in an upright picture of a face.
import { boundsOf, extentOf } from '../math/bounds.js';
import { mean, minBy, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { BODY_POINTS, type BodyLandmarks } from './body-landmarks.js';
import { type Crop, cropPixels, pointInCrop } from './crop.js';
import type { Networks } from './networks.js';

/** Lines of landmarks, each from the picture's left to its right. Sides are the face's own. */
export const FACE_LINES = {
  upperLid: {
    right: [33, 246, 161, 160, 159, 158, 157, 173, 133],
    left: [362, 398, 384, 385, 386, 387, 388, 466, 263],
  },
  lowerLid: { right: [33, 7, 163, 144, 145, 153, 154, 155, 133], left: [362, 382, 381, 380, 374, 373, 390, 249, 263] },
  brow: { right: [46, 53, 52, 65, 55], left: [285, 295, 282, 283, 276] },
  upperLip: [61, 191, 80, 81, 82, 13, 312, 311, 310, 415, 291],
  lowerLip: [61, 95, 88, 178, 87, 14, 317, 402, 318, 324, 291],
  chin: 152,
} as const;

const INPUT_SIDE = 192;
/** The network was trained on crops this many times the size of the face. */
const CROP_MARGIN = 1.5;
const SETTLING_ROUNDS = 3;
/** Shifts of the last crop, in its sides, and its scale. Their mean is steadier than any one. */
const JITTERS = [
  [0, 0, 1],
  [0.03, 0.02, 1.06],
  [-0.03, 0.02, 0.94],
  [0.02, -0.03, 0.94],
  [-0.02, -0.03, 1.06],
];
/** In log odds: a face is this plainly present in every crop. */
const PRESENT = 3;
/**
 * As a share of the crop's side: a face that is seen stays within this as the crop moves, and one that is imagined not.
 */
const STEADY = 0.012;
/** The side of a first crop, in distances from the eyes to the mouth and in those from the nose to the further ear. */
const FACE_SIDE = { eyesToMouth: 4, noseToEar: 2.2 };
/** The side of the smallest crop in which a face is worth reading, in pixels. */
const SMALLEST_CROP = 120;
/** In its sides: how far a crop may be from the one that its own reading asks for. */
const WELL_CROPPED = 0.06;

interface Reading {
  points: Vec3[];
  presence: number;
}

async function readCrop(image: RgbaImage, crop: Crop, networks: Networks): Promise<Reading> {
  const outputs = await networks.run('face_landmark', cropPixels(image, crop, INPUT_SIDE));
  const [[presence], mesh] = outputs.toSorted((a, b) => a.length - b.length);
  const points = range(mesh.length / 3).map((at): Vec3 => {
    const [across, down, depth] = vec3.scale(vec3.read(mesh, at), 1 / INPUT_SIDE);
    return [...pointInCrop(crop, across, down), depth * crop.side];
  });
  return { presence, points };
}

function cropRound({ points }: Pick<Reading, 'points'>): Crop {
  const bounds = boundsOf(points.flat());
  const [[x, y], [width, height]] = [vec3.lerp(bounds.min, bounds.max, 0.5), extentOf(bounds)];
  return { x, y, side: CROP_MARGIN * Math.max(width, height) };
}

/** The landmarks, in pixels, of a face that lies in or near one of some crops. Undefined if none is surely there. */
export async function findFaceLandmarks(
  image: RgbaImage,
  guesses: readonly Crop[],
  networks: Networks,
): Promise<Vec3[] | undefined> {
  const readAll = async (crops: readonly Crop[]): Promise<Reading[]> => {
    const readings: Reading[] = [];
    for (const crop of crops) readings.push(await readCrop(image, crop, networks));
    return readings;
  };
  const best = minBy(await readAll(guesses), ({ presence }) => -presence);
  if (!best || best.presence < 0) return undefined;
  let settled = best;
  for (let round = 0; round < SETTLING_ROUNDS; round++) settled = await readCrop(image, cropRound(settled), networks);
  const { x, y, side } = cropRound(settled);
  const readings = await readAll(
    JITTERS.map(([dx, dy, scale]) => ({ x: x + dx * side, y: y + dy * side, side: scale * side })),
  );
  const points = best.points.map((_, at) => vec3.average(readings.map((reading) => reading.points[at])));
  const unrest = mean(
    readings.flatMap((reading) => reading.points.map((point, at) => vec3.distance(point, points[at]))),
  );
  return readings.every(({ presence }) => presence > PRESENT) && unrest < STEADY * side ? points : undefined;
}

/** The turn of a crop in which a face with these eyes is upright. */
function rollOf(right: Vec3, left: Vec3): number {
  return Math.atan2(left[1] - right[1], left[0] - right[0]);
}

function cropFromBody({ points }: Pick<BodyLandmarks, 'points'>): Crop {
  const { nose, eye, ear, mouth } = BODY_POINTS;
  const flat = (at: number): Vec3 => [points[at][0], points[at][1], 0];
  const [eyes, lips] = [eye, mouth].map(({ left, right }) => vec3.lerp(flat(left), flat(right), 0.5));
  const toEar = Math.max(...[ear.left, ear.right].map((at) => vec3.distance(flat(nose), flat(at))));
  const [x, y] = vec3.lerp(eyes, lips, 0.4);
  const side = Math.max(FACE_SIDE.eyesToMouth * vec3.distance(eyes, lips), FACE_SIDE.noseToEar * toEar);
  return { x, y, side, angle: rollOf(flat(eye.right), flat(eye.left)) };
}

function cropFromFace(points: Vec3[]): Crop {
  const { right, left } = FACE_LINES.upperLid;
  return { ...cropRound({ points }), angle: rollOf(points[right[0]], points[left[left.length - 1]]) };
}

/**
 * The face of a body in a frame of a video, in pixels with Z away from the camera, or undefined if it cannot be read.
 * It is sought round the last frame's, `previous`, while the body's nose is still there.
 */
export async function trackFace(
  image: RgbaImage,
  body: Pick<BodyLandmarks, 'points'>,
  networks: Networks,
  previous?: Vec3[],
): Promise<Vec3[] | undefined> {
  const [last, [x, y]] = [previous && cropFromFace(previous), body.points[BODY_POINTS.nose]];
  const isNear = last !== undefined && Math.hypot(x - last.x, y - last.y) < last.side / 2;
  for (const crop of [...(isNear ? [last] : []), cropFromBody(body)]) {
    if (!(crop.side >= SMALLEST_CROP)) continue;
    const first = await readCrop(image, crop, networks);
    if (first.presence < 0) continue;
    // A face that is off the middle of its crop is read as turned.
    const own = cropFromFace(first.points);
    const misfit = Math.max(Math.hypot(own.x - crop.x, own.y - crop.y), Math.abs(own.side - crop.side)) / own.side;
    const { points, presence } = misfit < WELL_CROPPED ? first : await readCrop(image, own, networks);
    if (presence >= 0) return points;
  }
  return undefined;
}
