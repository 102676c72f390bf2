// The 21 points of MediaPipe's hand model, for a hand of a body that has already been found.
import { boundsOf, extentOf } from '../math/bounds.js';
import * as quat from '../math/quat.js';
import { range, sum } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Side, sideSign } from '../model/body.js';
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
/** Digits that lie this many metres to one side of the palm have one vote, as a model that is sure of the side has. */
const TELLING_CURL = 0.01;
const LAST_FRAME_VOTE = 0.6;

interface Reading extends HandLandmarks {
  /** From 0 to 1: that the model took it for a right hand. */
  rightness: number;
}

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

/** Out of the palm, of points in a right-handed space. */
export function palmOf(world: readonly Vec3[], side: Side): Vec3 {
  const toThumbSide = vec3.sub(world[HAND_POINTS.index[0]], world[HAND_POINTS.pinky[0]]);
  return vec3.scale(vec3.normalize(vec3.cross(axisOf(world), toThumbSide)), sideSign(side));
}

/**
 * A left palm has the outline of the back of a right hand, and where the model takes one for the other its depths are
 * reversed. Three witnesses vote: the model's word on the side, the digits, which bend to the palm, and the last frame.
 */
function unreversed({ rightness, ...hand }: Reading, side: Side, previous?: HandLandmarks): HandLandmarks {
  const { wrist, thumb, index, middle, ring, pinky } = HAND_POINTS;
  const centreOf = (points: number[]): Vec3 => vec3.average(points.map((at) => hand.world[at]));
  const ends = centreOf([...thumb.slice(1), ...[index, middle, ring, pinky].map((finger) => finger[3])]);
  const curl = vec3.dot(vec3.sub(ends, centreOf([wrist, index[0], pinky[0]])), palmOf(hand.world, side));
  const likeness = sum(hand.world.map(([, , z], at) => z * (previous?.world[at][2] ?? 0)));
  const vote = sideSign(side) * (1 - 2 * rightness) + curl / TELLING_CURL + LAST_FRAME_VOTE * Math.sign(likeness);
  const reversed = (points: Vec3[]): Vec3[] => points.map(([x, y, z]) => [x, y, -z]);
  return vote >= 0 ? hand : { ...hand, points: reversed(hand.points), world: reversed(hand.world) };
}

async function readCrop(image: RgbaImage, crop: Crop, networks: Networks): Promise<Reading> {
  const outputs = await networks.run('hand_landmark_full', cropPixels(image, crop, HAND_SIDE));
  const [landmarks, [presence], [rightness], world] = outputs;
  const turned = { x: 0, y: 0, side: 1, angle: crop.angle };
  const points = range(POINT_COUNT).map((index): Vec3 => {
    const [right, down, depth] = vec3.scale(vec3.read(landmarks, index), 1 / HAND_SIDE);
    return [...pointInCrop(crop, right, down), (depth * crop.side) / DEPTH_SCALE];
  });
  const shape = range(POINT_COUNT).map((index): Vec3 => {
    const [right, down, depth] = vec3.read(world, index);
    const [x, y] = pointInCrop(turned, right + 0.5, down + 0.5);
    return [x, -y, -depth];
  });
  return { points, world: merged(points, shape), presence, rightness };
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
  const hand = unreversed(await readCrop(image, crop, networks), side, previous);
  return hand.presence >= LIKELY && offWrist(hand) < FURTHEST_WRIST ? hand : undefined;
}
