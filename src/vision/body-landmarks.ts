// The 33 points of MediaPipe's body model (BlazePose), in a picture or in each frame of a video.
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { type Crop, cropPixels, pointInCrop } from './crop.js';
import type { Networks } from './networks.js';
import { mapOf, type PixelMap, readMap } from './pixel-map.js';

/** Indices of landmarks. Sides are the body's own. */
export const BODY_POINTS = {
  nose: 0,
  eye: { left: 2, right: 5 },
  ear: { left: 7, right: 8 },
  mouth: { left: 9, right: 10 },
  shoulder: { left: 11, right: 12 },
  elbow: { left: 13, right: 14 },
  wrist: { left: 15, right: 16 },
  pinky: { left: 17, right: 18 },
  index: { left: 19, right: 20 },
  thumb: { left: 21, right: 22 },
  hip: { left: 23, right: 24 },
  knee: { left: 25, right: 26 },
  ankle: { left: 27, right: 28 },
  heel: { left: 29, right: 30 },
  toe: { left: 31, right: 32 },
} as const;

export interface BodyLandmarks {
  /** In pixels: X to the right, Y down, and Z away from the camera, from the hips. A point may lie off the picture. */
  points: Vec3[];
  /** For each point, from 0 to 1: that it is in the picture and not hidden. */
  visibility: number[];
  /** In metres from the middle of the hips: X to the picture's right, Y up, and Z towards the camera. */
  world: Vec3[];
  /** From 0 to 1: that a body is there at all. */
  presence: number;
  /** For each pixel of `crop`, from 0 to 1: that it is the person's. `personMask` lays it over the picture. */
  mask: PixelMap;
  /** What was read. */
  crop: Crop;
  /** Where to read the next frame of a video. */
  nextCrop: Crop;
}

export interface Detection {
  crop: Crop;
  /** From 0 to 1. */
  score: number;
}

const POINT_COUNT = 33;
const DETECTOR_SIDE = 224;
/** The detector's layers of anchors: cells along a side, and anchors in a cell. */
const ANCHOR_LAYERS = [
  [28, 2],
  [14, 2],
  [7, 6],
];
/** For each anchor: a box round the face, then four points. */
const DETECTION_VALUES = 12;
const BODY_SIDE = 256;
/** The side of each landmark's heat map, and how many cells each way from the landmark are weighed. */
const HEAT_SIDE = 64;
const HEAT_REACH = 3;
/** For each landmark: X, Y, Z, visibility and presence. */
const LANDMARK_VALUES = 5;
/** The body model's outputs, by their lengths. */
const OUTPUTS = {
  landmarks: 39 * LANDMARK_VALUES,
  presence: 1,
  mask: BODY_SIDE ** 2,
  world: 39 * 3,
  heat: 39 * HEAT_SIDE ** 2,
};
/** The body model was trained on crops this many times the distance from the hips to the rim of the body's circle. */
const CROP_REACH = 2.5;
const LIKELY = 0.5;

function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Centred on the hips, and turned so that the rim point is straight above them. */
function uprightCrop([x, y]: readonly number[], [rimX, rimY]: readonly number[]): Crop {
  return { x, y, side: CROP_REACH * Math.hypot(rimX - x, rimY - y), angle: Math.atan2(rimX - x, y - rimY) };
}

/** Everyone whose face and trunk show in a picture, or in a square of it, likeliest first. */
export async function detectBodies(image: RgbaImage, networks: Networks, within?: Crop): Promise<Detection[]> {
  const whole = within ?? { x: image.width / 2, y: image.height / 2, side: Math.max(image.width, image.height) };
  const input = cropPixels(image, whole, DETECTOR_SIDE).map((value) => 2 * value - 1);
  const [scores, values] = (await networks.run('pose_detection', input)).toSorted((a, b) => a.length - b.length);
  const anchors = ANCHOR_LAYERS.flatMap(([cells, each]) =>
    range(cells * cells * each).map((at) =>
      [Math.floor(at / each) % cells, Math.floor(at / each / cells)].map((cell) => (cell + 0.5) / cells),
    ),
  );
  const found = anchors.flatMap(([across, down], anchor) => {
    const score = sigmoid(scores[anchor]);
    if (score < LIKELY) return [];
    const own = values
      .subarray(DETECTION_VALUES * anchor)
      .slice(0, DETECTION_VALUES)
      .map((value) => value / DETECTOR_SIDE);
    const [face, hips, rim] = [0, 4, 6].map((at) => pointInCrop(whole, across + own[at], down + own[at + 1]));
    return [{ score, face, faceSide: own[2] * whole.side, crop: uprightCrop(hips, rim) }];
  });
  const kept: typeof found = [];
  for (const each of found.sort((a, b) => b.score - a.score)) {
    const [x, y] = each.face;
    if (kept.every(({ face, faceSide }) => Math.hypot(face[0] - x, face[1] - y) > faceSide)) kept.push(each);
  }
  return kept.map(({ crop, score }) => ({ crop, score }));
}

/** A place in the crop, from 0 to 1, moved to the middle of its landmark's heat, if there is any near it. */
function sharpened(heat: Float32Array, index: number, across: number, down: number): [number, number] {
  const [column, row] = [Math.floor(across * HEAT_SIDE), Math.floor(down * HEAT_SIDE)];
  const count = heat.length / HEAT_SIDE ** 2;
  let [x, y, total, peak] = [0, 0, 0, 0];
  for (let v = Math.max(0, row - HEAT_REACH); v <= Math.min(HEAT_SIDE - 1, row + HEAT_REACH); v++) {
    for (let u = Math.max(0, column - HEAT_REACH); u <= Math.min(HEAT_SIDE - 1, column + HEAT_REACH); u++) {
      const weight = sigmoid(heat[count * (v * HEAT_SIDE + u) + index]);
      x += weight * u;
      y += weight * v;
      total += weight;
      peak = Math.max(peak, weight);
    }
  }
  return peak > LIKELY ? [x / total / HEAT_SIDE, y / total / HEAT_SIDE] : [across, down];
}

/** The body that fills a crop, or undefined if none does. To follow a video, pass the last frame's `nextCrop`. */
export async function trackBody(image: RgbaImage, crop: Crop, networks: Networks): Promise<BodyLandmarks | undefined> {
  const outputs = await networks.run('pose_landmark_full', cropPixels(image, crop, BODY_SIDE));
  const [landmarks, [presence], mask, world, heat] = Object.values(OUTPUTS).map((length) => {
    const output = outputs.find((each) => each.length === length);
    if (!output) throw new Error(`the body model gave no output of ${length} values`);
    return output;
  });
  if (presence < LIKELY) return undefined;
  const pointAt = (index: number): Vec3 => {
    const [across, down, depth] = landmarks.subarray(LANDMARK_VALUES * index);
    const place = sharpened(heat, index, across / BODY_SIDE, down / BODY_SIDE);
    return [...pointInCrop(crop, ...place), (depth / BODY_SIDE) * crop.side];
  };
  const turned = { x: 0, y: 0, side: 1, angle: crop.angle };
  return {
    points: range(POINT_COUNT).map(pointAt),
    visibility: range(POINT_COUNT).map((index) => sigmoid(landmarks[LANDMARK_VALUES * index + 3])),
    world: range(POINT_COUNT).map((index) => {
      const [across, down, depth] = vec3.read(world, index);
      const [x, y] = pointInCrop(turned, across + 0.5, down + 0.5);
      return [x, -y, -depth];
    }),
    presence,
    mask: { width: BODY_SIDE, height: BODY_SIDE, values: mask.map(sigmoid) },
    crop,
    nextCrop: uprightCrop(pointAt(POINT_COUNT), pointAt(POINT_COUNT + 1)),
  };
}

/** The landmark on the other side of the body. */
export function twinPoint(index: number): number {
  // The first seven are the nose, and three for each eye. The rest come in pairs.
  if (index < 7) return index && ((index + 2) % 6) + 1;
  return index % 2 ? index + 1 : index - 1;
}

/** Rows of a square reversed, in place. */
function flipRows(values: Float32Array, side: number, channels: number): Float32Array {
  for (let row = 0; row < side; row++) {
    for (let left = channels * row * side, right = left + channels * (side - 1); left < right; right -= 2 * channels) {
      for (let channel = 0; channel < channels; channel++, left++, right++) {
        const value = values[left];
        values[left] = values[right];
        values[right] = value;
      }
    }
  }
  return values;
}

/** As `trackBody`, but the network is shown the crop in a mirror, and so makes other errors. */
export async function trackMirroredBody(
  image: RgbaImage,
  crop: Crop,
  networks: Networks,
): Promise<BodyLandmarks | undefined> {
  const body = await trackBody(image, crop, {
    run: (name, input) => networks.run(name, flipRows(input, BODY_SIDE, 3)),
  });
  if (!body) return undefined;
  const { angle = 0 } = crop;
  const mirror = (vector: Vec3, up: number): Vec3 => {
    const across: Vec3 = [Math.cos(angle), -up * Math.sin(angle), 0];
    return vec3.addScaled(vector, across, -2 * vec3.dot(vector, across));
  };
  const centre: Vec3 = [crop.x, crop.y, 0];
  const back = (point: Vec3): Vec3 => vec3.add(centre, mirror(vec3.sub(point, centre), -1));
  const twins = range(POINT_COUNT).map(twinPoint);
  const next = body.nextCrop;
  const [x, y] = back([next.x, next.y, 0]);
  flipRows(body.mask.values, BODY_SIDE, 1);
  return {
    ...body,
    points: twins.map((twin) => back(body.points[twin])),
    visibility: twins.map((twin) => body.visibility[twin]),
    world: twins.map((twin) => mirror(body.world[twin], 1)),
    nextCrop: { x, y, side: next.side, angle: 2 * angle - (next.angle ?? 0) },
  };
}

/** The body in or near a crop, read a second time from the crop that the first reading gives. */
export async function settleBody(image: RgbaImage, crop: Crop, networks: Networks): Promise<BodyLandmarks | undefined> {
  const first = await trackBody(image, crop, networks);
  return first && ((await trackBody(image, first.nextCrop, networks)) ?? first);
}

/** The likeliest person's landmarks, or undefined if nobody is there. */
export async function findBodyLandmarks(image: RgbaImage, networks: Networks): Promise<BodyLandmarks | undefined> {
  for (const { crop } of await detectBodies(image, networks)) {
    const body = await settleBody(image, crop, networks);
    if (body) return body;
  }
  return undefined;
}

/** For each pixel of the picture that was read, from 0 to 1: that it is the person's. */
export function personMask({ mask, crop }: BodyLandmarks, width: number, height: number): PixelMap {
  const [cosine, sine] = [Math.cos(crop.angle ?? 0), Math.sin(crop.angle ?? 0)].map((part) => part / crop.side);
  return mapOf(width, height, (column, row) => {
    const [x, y] = [column + 0.5 - crop.x, row + 0.5 - crop.y];
    const [across, down] = [0.5 + x * cosine + y * sine, 0.5 - x * sine + y * cosine];
    const isRead = across > 0 && across < 1 && down > 0 && down < 1;
    return isRead ? readMap(mask, across * mask.width, down * mask.height) : 0;
  });
}
