// The 468 points of MediaPipe's face mesh, in an upright picture of a face.
import { boundsOf, extentOf } from '../math/bounds.js';
import { clamp, mean, minBy, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import type { Networks } from './networks.js';

/** A square of a picture, in pixels. */
export interface Crop {
  x: number;
  y: number;
  side: number;
}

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

function cropped({ width, height, pixels }: RgbaImage, { x, y, side }: Crop): Float32Array {
  const input = new Float32Array(3 * INPUT_SIDE ** 2);
  const place = (centre: number, step: number, size: number): number =>
    clamp(centre + ((step + 0.5) / INPUT_SIDE - 0.5) * side - 0.5, 0, size - 1.001);
  for (let pixel = 0; pixel < INPUT_SIDE ** 2; pixel++) {
    const column = place(x, pixel % INPUT_SIDE, width);
    const row = place(y, Math.floor(pixel / INPUT_SIDE), height);
    for (let corner = 0; corner < 4; corner++) {
      const at = 4 * ((Math.floor(row) + (corner >> 1)) * width + Math.floor(column) + (corner & 1));
      const share = (corner & 1 ? column % 1 : 1 - (column % 1)) * (corner & 2 ? row % 1 : 1 - (row % 1));
      for (let channel = 0; channel < 3; channel++) input[3 * pixel + channel] += (share * pixels[at + channel]) / 255;
    }
  }
  return input;
}

interface Reading {
  points: Vec3[];
  presence: number;
}

async function readCrop(image: RgbaImage, crop: Crop, networks: Networks): Promise<Reading> {
  const outputs = await networks.run('face_landmark', cropped(image, crop));
  const [[presence], mesh] = outputs.toSorted((a, b) => a.length - b.length);
  const corner: Vec3 = [crop.x - crop.side / 2, crop.y - crop.side / 2, 0];
  return {
    presence,
    points: range(mesh.length / 3).map((at) => vec3.addScaled(corner, vec3.read(mesh, at), crop.side / INPUT_SIDE)),
  };
}

function cropRound({ points }: Reading): Crop {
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
