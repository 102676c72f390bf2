import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { DEGREE, minBy, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { childrenOf, type Pose, type Skeleton } from '../../model/skeleton.js';

/** BVH states no unit, and most programs expect centimetres. */
const PER_METRE = 100;
const TURNS = 'Zrotation Xrotation Yrotation';
/** With less of a cosine than this, the turns about Z and Y share an axis. */
const GIMBAL_LOCK = 1e-6;
/** Of a frame's time, which readers refuse if it is rounded to zero. */
const TIME_DIGITS = 8;

const written = (values: readonly number[]): string => values.map((value) => Number(value.toFixed(4))).join(' ');

/** Degrees about Z, X and Y. Of all that give one turn, those nearest to `before`, for programs that blend angles. */
function anglesOf(turn: quat.Quat, before: readonly number[]): number[] {
  const m = mat4.compose(vec3.ZERO, turn);
  const cosine = Math.hypot(m[4], m[5]);
  const x = Math.atan2(m[6], cosine);
  const [z, y] =
    cosine > GIMBAL_LOCK ? [Math.atan2(-m[4], m[5]), Math.atan2(-m[2], m[10])] : [Math.atan2(m[1], m[0]), 0];
  const ways = [
    [z, x, y],
    [z + Math.PI, Math.PI - x, y + Math.PI],
  ].map((way) => way.map((radians, at) => radians / DEGREE + 360 * Math.round((before[at] - radians / DEGREE) / 360)));
  return minBy(ways, (way) => sum(way.map((degrees, at) => Math.abs(degrees - before[at])))) ?? ways[0];
}

/** Adds a bone's lines and its children's, and lists each joint in `order`. A bone with no child is an end site. */
function jointLines(skeleton: Skeleton, bone: number, order: number[]): string[] {
  const children = childrenOf(skeleton, bone);
  // Some readers add the root's offset to its channels and others do not, so it has none.
  const place = order.length ? vec3.read(skeleton.rest.translations, bone) : vec3.ZERO;
  const offset = `\tOFFSET ${written(vec3.scale(place, PER_METRE))}`;
  if (children.length === 0) return ['End Site', '{', offset, '}'];
  // Most readers split a line at any space.
  const name = skeleton.names[bone].replace(/[\s{}]+/g, '_');
  const isRoot = order.push(bone) === 1;
  return [
    `${isRoot ? 'ROOT' : 'JOINT'} ${name}`,
    '{',
    offset,
    isRoot ? `\tCHANNELS 6 Xposition Yposition Zposition ${TURNS}` : `\tCHANNELS 3 ${TURNS}`,
    ...children.flatMap((child) => jointLines(skeleton, child, order)).map((line) => `\t${line}`),
    '}',
  ];
}

/** Poses `step` seconds apart, on a skeleton in metres with one root and no rotations at rest. */
export function writeBvh(skeleton: Skeleton, poses: readonly Pose[], step: number): Uint8Array {
  const order: number[] = [];
  const tree = jointLines(skeleton, 0, order);
  let angles = order.map(() => [0, 0, 0]);
  const rows = poses.map(({ translations, rotations }) => {
    angles = order.map((bone, at) => anglesOf(quat.read(rotations, bone), angles[at]));
    const place: Vec3 = vec3.scale(vec3.read(translations, 0), PER_METRE);
    return written([...place, ...angles.flat()]);
  });
  const header = [
    'MOTION',
    `Frames: ${poses.length}`,
    `Frame Time: ${Math.max(step, 10 ** -TIME_DIGITS).toFixed(TIME_DIGITS)}`,
  ];
  return new TextEncoder().encode(['HIERARCHY', ...tree, ...header, ...rows, ''].join('\n'));
}
