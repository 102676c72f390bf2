// The 21 points of MediaPipe's hand model, for a hand of a body that has already been found.
import { boundsOf, extentOf } from '../math/bounds.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Side } from '../model/body.js';
import type { RgbaImage } from '../model/material.js';
import { BODY_POINTS, type BodyLandmarks } from './body-landmarks.js';
import { type Crop, cropPixels, pointInCrop } from './crop.js';
import type { Networks } from './networks.js';

/** Indices of landmarks. Each digit runs from its first joint to its tip. */
export const HAND_POINTS = {
  wrist: 0,
  thumb: [1, 2, 3, 4],
  index: [5, 6, 7, 8],
  middle: [9, 10, 11, 12],
  ring: [13, 14, 15, 16],
  pinky: [17, 18, 19, 20],
} as const;

export interface HandLandmarks {
  /** In pixels: X to the right, Y down, and Z away from the camera, from the wrist. */
  points: Vec3[];
  /** In metres from the middle of the hand: X to the picture's right, Y up, and Z towards the camera. */
  world: Vec3[];
  /** From 0 to 1: that a hand is there at all. */
  presence: number;
}

const POINT_COUNT = 21;
const RECROP_SIDE = 256;
const HAND_SIDE = 224;
const LIKELY = 0.5;
/** The hand model gives depths at this share of the scale of its places. */
const DEPTH_SCALE = 0.4;
/** From the wrist to the fingertips, in metres and in the fewest pixels at which fingers can be told apart. */
const HAND_LENGTH = 0.18;
const FEWEST_PIXELS = 32;
/** The side of the first, loose crop, in hand lengths. */
const LOOSE_CROP = 2.8;
/** The hand model was trained on crops this many times the hand's box, moved this share towards the fingers. */
const CROP_MARGIN = 2;
const CROP_LEAD = 0.1;
/** In hand lengths: a hand whose wrist lies further than this from the body's is somebody's other hand. */
const FURTHEST_WRIST = 0.8;

type Body = Pick<BodyLandmarks, 'points' | 'world' | 'visibility'>;

const across = (a: readonly number[], b: readonly number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The turn of a crop in which `to` lies straight above `from`. */
const uprightAngle = (from: readonly number[], to: readonly number[]): number =>
  Math.atan2(to[0] - from[0], from[1] - to[1]);

/** A hand's length in the picture, by the scale of the body, which does not shrink as a hand points at the lens. */
function handPixels({ points, world }: Body): number {
  const { shoulder, hip, elbow } = BODY_POINTS;
  const ends = [shoulder, hip, elbow].flatMap(({ left, right }) => [left, right]);
  const spread = (among: Vec3[]): number => {
    const middle = vec3.average(ends.map((at) => among[at]));
    return Math.hypot(...ends.map((at) => across(among[at], middle)));
  };
  return (HAND_LENGTH * spread(points)) / spread(world);
}

/** From the wrist to the middle of the knuckles. */
function axisOf(points: readonly Vec3[]): Vec3 {
  const { wrist, index, middle, ring } = HAND_POINTS;
  return vec3.sub(vec3.average([index, middle, ring].map(([knuckle]) => points[knuckle])), points[wrist]);
}

function led(crop: Crop): Crop {
  const [x, y] = pointInCrop(crop, 0.5, 0.5 - CROP_LEAD);
  return { ...crop, x, y };
}

/** The body model places a hand only roughly, so a small network draws the crop tight. */
async function cropFromBody(image: RgbaImage, body: Body, side: Side, networks: Networks): Promise<Crop> {
  const [wrist, index, pinky] = [BODY_POINTS.wrist, BODY_POINTS.index, BODY_POINTS.pinky].map(
    (pair) => body.points[pair[side]],
  );
  const [x, y] = vec3.lerp(index, pinky, 1 / 3);
  const loose = { x, y, side: LOOSE_CROP * handPixels(body), angle: uprightAngle(wrist, [x, y]) };
  const [found] = await networks.run('hand_recrop', cropPixels(image, loose, RECROP_SIDE));
  const [middle, rim] = [0, 2].map((at) => pointInCrop(loose, found[at] / RECROP_SIDE, found[at + 1] / RECROP_SIDE));
  return led({ x: middle[0], y: middle[1], side: 2 * across(middle, rim), angle: uprightAngle(rim, middle) });
}

/** Round the palm and the first joints of the digits, which move least as a fist closes. */
function cropFromHand({ points }: HandLandmarks): Crop {
  const { wrist, thumb, index, middle, ring, pinky } = HAND_POINTS;
  const angle = uprightAngle(vec3.ZERO, axisOf(points));
  const steady = [wrist, thumb[2], ...[thumb, index, middle, ring, pinky].flatMap((digit) => digit.slice(0, 2))];
  const turned = ([x, y]: Vec3, by: number): Vec3 => [
    ...pointInCrop({ x: 0, y: 0, side: 1, angle: by }, x + 0.5, y + 0.5),
    0,
  ];
  const bounds = boundsOf(steady.flatMap((at) => turned(points[at], -angle)));
  const [width, height] = extentOf(bounds);
  const [x, y] = turned(vec3.addScaled(vec3.lerp(bounds.min, bounds.max, 0.5), vec3.Y, -CROP_LEAD * height), angle);
  return { x, y, side: CROP_MARGIN * Math.max(width, height), angle };
}

/**
 * The model's points in metres lean towards the lens by up to 40° and bend an open hand's fingers. Those in pixels point
 * truly and leave a fist too open. The mean of the two shapes, pointed as in pixels, is better than either.
 */
function merged(pixels: readonly Vec3[], metres: readonly Vec3[]): Vec3[] {
  const [seen, shape] = [pixels.map(([x, y, z]): Vec3 => [x, -y, -z]), metres].map((points) => {
    const middle = vec3.average(points);
    return points.map((point) => vec3.sub(point, middle));
  });
  const scale = Math.hypot(...shape.flat()) / Math.hypot(...seen.flat());
  const righting = quat.between(axisOf(shape), axisOf(seen));
  return shape.map((point, at) => vec3.lerp(quat.rotate(righting, point), vec3.scale(seen[at], scale), 0.5));
}

async function readCrop(image: RgbaImage, crop: Crop, side: Side, networks: Networks): Promise<HandLandmarks> {
  const outputs = await networks.run('hand_landmark_full', cropPixels(image, crop, HAND_SIDE));
  const [landmarks, [presence], [rightness], world] = outputs;
  // A left palm has the outline of the back of a right hand. Where the model took it for that, its depths are reversed.
  const depthSign = rightness > LIKELY === (side === 'right') ? 1 : -1;
  const turned = { x: 0, y: 0, side: 1, angle: crop.angle };
  const points = range(POINT_COUNT).map((index): Vec3 => {
    const [right, down, depth] = vec3.scale(vec3.read(landmarks, index), 1 / HAND_SIDE);
    return [...pointInCrop(crop, right, down), (depthSign * depth * crop.side) / DEPTH_SCALE];
  });
  const shape = range(POINT_COUNT).map((index): Vec3 => {
    const [right, down, depth] = vec3.read(world, index);
    const [x, y] = pointInCrop(turned, right + 0.5, down + 0.5);
    return [x, -y, -depthSign * depth];
  });
  return { points, world: merged(points, shape), presence };
}

/**
 * One of a body's hands, or undefined if it cannot be read. No network is run for one that is hidden or too small. In
 * a video, pass the last frame's hand as `previous`, which saves the search while the hand stays near it.
 */
export async function readHand(
  image: RgbaImage,
  body: Body,
  side: Side,
  networks: Networks,
  previous?: HandLandmarks,
): Promise<HandLandmarks | undefined> {
  const [wrist, length] = [body.points[BODY_POINTS.wrist[side]], handPixels(body)];
  const isInside = wrist[0] >= 0 && wrist[0] < image.width && wrist[1] >= 0 && wrist[1] < image.height;
  if (!isInside || body.visibility[BODY_POINTS.wrist[side]] < LIKELY || !(length >= FEWEST_PIXELS)) return undefined;
  const offWrist = (hand: HandLandmarks): number => across(hand.points[HAND_POINTS.wrist], wrist) / length;
  const crop =
    previous && offWrist(previous) < FURTHEST_WRIST / 2
      ? cropFromHand(previous)
      : await cropFromBody(image, body, side, networks);
  const hand = await readCrop(image, crop, side, networks);
  return hand.presence >= LIKELY && offWrist(hand) < FURTHEST_WRIST ? hand : undefined;
}
