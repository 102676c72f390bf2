// The shapes of the upper face, as the way that each vertex moves. Lengths are in the eyes' spacing.
import { clamp, lerp, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import { capitalised } from '../../model/words.js';
import type { FaceAnatomy, FaceVertex } from './anatomy.js';
import { across, centreOf, type Eye, type FaceMap, type Line, lineAt, middleOf, outside, widthOf } from './map.js';

export type Shape = (vertex: FaceVertex) => Vec3;

/** The lids meet this share of the way up the eye. */
const MEETING = 0.22;
/** Beyond its edge, a lid moves whole for the first distance, and not at all from the second. */
const LID_REACH = { upper: [0.015, 0.24], lower: [0.01, 0.16] };
/** Half a brow's thickness, and the least reach that one leaves to the lid under it. */
const [BROW_HALF, LEAST_LID] = [0.04, 0.12];
/** A closing lid passes the other a little, and stands off the ball a little, since its faces are flat. */
const [OVERLAP, STAND_OFF] = [1.12, 0.022];
/** A shut button eye keeps this share of its height. */
const SHUT_BUTTON = 0.14;

/** From 1 at a point to 0 at the edge of an ellipsoid round it. */
export function bell(point: Vec3, centre: Vec3, radii: Vec3, unit: number): number {
  const squared = radii.reduce(
    (total, radius, axis) => total + ((point[axis] - centre[axis]) / (radius * unit)) ** 2,
    0,
  );
  return squared < 1 ? (1 - squared) ** 2 : 0;
}

/** Each lid by its share of the way to where they meet. Skin slides round the ball, and keeps its distance from it. */
function slideLids(eye: Eye, brow: Line, pivot: Vec3, unit: number, upper: number, lower: number): Shape {
  // A low brow must not be dragged down with the lid.
  const underBrow = clamp(
    (middleOf(brow)[1] - middleOf(eye.upper)[1]) / unit - BROW_HALF,
    LEAST_LID,
    LID_REACH.upper[1],
  );
  return ({ point, kind }) => {
    const [x, y, z] = point;
    if (kind !== 'skin' || z < pivot[2] || outside(eye, point) > LID_REACH.upper[1] * unit) return vec3.ZERO;
    const [top, bottom] = [lineAt(eye.upper, x)[1], lineAt(eye.lower, x)[1]];
    const meeting = lerp(bottom, top, MEETING);
    const isUpper = y > (top + bottom) / 2;
    const [whole, none] = isUpper ? [LID_REACH.upper[0], underBrow] : LID_REACH.lower;
    const beside = ((Math.abs(across(eye.upper, x)) - 1) * widthOf(eye.upper)) / 2;
    const hold =
      smoothstep(none * unit, whole * unit, isUpper ? y - top : bottom - y) * smoothstep(0.1 * unit, 0, beside);
    const share = hold * (isUpper ? upper : lower) * smoothstep(0, 0.05 * unit, z - pivot[2]);
    const rise = share * (meeting - (isUpper ? top : bottom)) * (isUpper ? OVERLAP : 1);
    const round = Math.sqrt(Math.max(0, (z - pivot[2]) ** 2 + (y - pivot[1]) ** 2 - (y + rise - pivot[1]) ** 2));
    const opening = Math.min(1, (top - bottom) / (0.1 * unit));
    return [0, rise, Math.max(0, round + pivot[2] - z) + STAND_OFF * unit * opening * Math.max(0, share)];
  };
}

function squashButton(eye: Eye, side: Side, upper: number, lower: number): Shape {
  const [x] = centreOf(eye);
  const meeting = lerp(lineAt(eye.lower, x)[1], lineAt(eye.upper, x)[1], 0.38);
  return ({ point, kind }) => {
    const share = point[1] > meeting ? upper : lower;
    return kind === side
      ? [0.15 * Math.max(0, upper) * (point[0] - x), share * (1 - SHUT_BUTTON) * (meeting - point[1]), 0]
      : vec3.ZERO;
  };
}

/** `weightAt` takes the way along the brow, from 0 at the nose to 1 at the temple. */
function moveBrow({ brows, eyes, unit }: FaceMap, side: Side, move: Vec3, weightAt: (along: number) => number): Shape {
  const [brow, eye] = [brows[side], eyes[side]];
  return ({ point, kind }) => {
    if (kind !== 'skin') return vec3.ZERO;
    const [x, y] = point;
    const nearest = lineAt(brow, x);
    const lid = Math.min(lineAt(eye.upper, x)[1], nearest[1] - 0.1 * unit);
    const under = smoothstep(lid, lerp(lid, nearest[1], 0.85), y);
    const near = bell([x, Math.max(y, nearest[1]), point[2]], nearest, [0.4, 0.8, 0.7], unit);
    const own = smoothstep(-0.12 * unit, 0.12 * unit, sideSign(side) * x);
    const along = clamp((sideSign(side) * across(brow, x) + 1) / 2, 0, 1);
    return vec3.scale([sideSign(side) * move[0], move[1], move[2]], unit * under * near * own * weightAt(along));
  };
}

export function upperShapes(map: FaceMap, { pivots }: FaceAnatomy): Record<string, Shape> {
  const { eyes, unit } = map;
  const sided = SIDES.flatMap((side) => {
    const eye = eyes[side];
    const lids = (upper: number, lower: number): Shape =>
      eye.kind === 'button'
        ? squashButton(eye, side, upper, lower)
        : slideLids(eye, map.brows[side], pivots[side], unit, upper, lower);
    const shapes = {
      eyeBlink: lids(1, 1),
      eyeSquint: lids(0.18, eye.kind === 'button' ? 0.7 : 1.5),
      eyeWide: lids(-0.25, -0.3),
      browDown: moveBrow(map, side, [-0.035, -0.075, 0.015], (along) => 1 - 0.6 * along),
      browOuterUp: moveBrow(map, side, [0, 0.11, 0], (along) => 0.15 + 0.85 * along),
    };
    return Object.entries(shapes).map(([name, shape]) => [name + capitalised(side), shape]);
  });
  const [left, right] = SIDES.map((side) => moveBrow(map, side, [0, 0.11, 0], (along) => 1 - 0.9 * along));
  return { ...Object.fromEntries(sided), browInnerUp: (vertex: FaceVertex) => vec3.add(left(vertex), right(vertex)) };
}
