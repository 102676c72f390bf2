import { Geodesics, UNITS_PER_CELL } from '../../geometry/geodesic.js';
import { centreOf, gridAround, neighbourSteps } from '../../geometry/grid.js';
import { buildSolid, depthField, filledCells, isInside, type Solid } from '../../geometry/solid.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as polyline from '../../math/polyline.js';
import * as quat from '../../math/quat.js';
import { clamp, mean, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { DIGIT_NAMES, type DigitName } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import type { ArmJoints } from './joints.js';

/** The three joints of a digit and its tip. */
export interface DigitJoints {
  name: DigitName;
  points: Vec3[];
}

export interface FittedHand {
  digits: DigitJoints[];
  /** The hand's volume over its length cubed. Of two like hands, the one that holds something has more. */
  bulk: number;
  /** Where the hand ends, seen closely. */
  fingertip: Vec3;
}

// A hand is studied in a frame of its own: the wrist at the origin, the fingertips at Y = 1, the palm facing along Z.
const HAND_CELL = 1 / 76;
const HAND_BOX = { min: [-0.8, -0.15, -0.6] as Vec3, max: [0.8, 1.3, 0.6] as Vec3 };
const WRIST_LID = { y: -0.12, reach: 0.5 };
/** A branch must stand out by this share of the hand's length to be a digit, and not a knuckle or a cuff. */
const SHORTEST_DIGIT = 0.12;
/** No digit ends nearer to the wrist than this. */
const NEAREST_TIP = 0.35;
/** Layers of cells peeled off in turn, to part fingers that touch. */
const PEELINGS = [0, 1.1, 2.1];
/** A digit that reaches this many hand lengths shows that the arm was traced into a thumb, or stopped short. */
const OVERSHOOT = 1.2;
/** Of the angle below level from which a forearm hangs. */
const HANGING_SINE = 0.95;
const FINGER_NAMES = DIGIT_NAMES.slice(1);
/** A knuckle lies inside the palm by this share of its finger's free length, and no nearer the wrist than the next. */
const KNUCKLE_INSET = 0.3;
const NEAREST_KNUCKLE = 0.45;
/** Where the three bones start, and the last ends, as shares of a digit's length. */
const FINGER_SHARES = [0, 0.44, 0.73, 1];
const THUMB_SHARES = [0, 0.38, 0.7, 1];
/** A thumb leaves the hand nearer to the wrist than this share of the fingers' mean. */
const THUMB_WEB = 0.85;

/** The triangles with a corner near the hand. */
function cropToHand({ positions, indices }: Surface, { wrist, fingertip }: ArmJoints): Surface {
  const [x, y, z] = vec3.lerp(wrist, fingertip, 0.55);
  const reach = vec3.distance(wrist, fingertip) ** 2;
  const isNear = (at: number): boolean =>
    (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2 < reach;
  const corners: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    if (!isNear(3 * indices[at]) && !isNear(3 * indices[at + 1]) && !isNear(3 * indices[at + 2])) continue;
    for (let corner = at; corner < at + 3; corner++) corners.push(...vec3.read(positions, indices[corner]));
  }
  return { positions: Float32Array.from(corners), indices: Uint32Array.from(range(corners.length / 3)) };
}

/** From the hand's frame to the model's. Lining the grid up with the palm keeps the gaps between fingers open. */
function handFrame(hand: Surface, { wrist, fingertip }: ArmJoints): mat4.Mat4 {
  const length = vec3.distance(wrist, fingertip);
  const aim = quat.aiming(vec3.sub(fingertip, wrist), vec3.Y);
  const frameAt = (roll: number): mat4.Mat4 =>
    mat4.compose(wrist, quat.multiply(aim, quat.fromAxisAngle(vec3.Y, roll)), [length, length, length]);
  const local = mat4.transformAll(mat4.invert(frameAt(0)), hand.positions);
  const outer = range(local.length / 3)
    .map((vertex) => vec3.read(local, vertex))
    .filter(([x, y, z]) => y > 0.4 && Math.hypot(x, z) < 0.45);
  if (!outer.length) return frameAt(0);
  const [middleX, , middleZ] = vec3.average(outer);
  const wide = sum(outer.map(([x, , z]) => (x - middleX) ** 2 - (z - middleZ) ** 2));
  const skew = sum(outer.map(([x, , z]) => 2 * (x - middleX) * (z - middleZ)));
  return frameAt(-Math.atan2(skew, wide) / 2);
}

/** A part of the hand that reaches away from the wrist on its own. */
interface Branch {
  number: number;
  /** The distance of its tip from the wrist, in `UNITS_PER_CELL`. */
  reach: number;
  /** From the tip inwards, as far as its first meeting with another digit. */
  cells: number[];
  met: boolean;
  into?: Branch;
}

function wristCells(solid: Solid): Uint32Array {
  return filledCells(solid).filter((cell) => {
    const centre = centreOf(solid, cell);
    return Math.abs(centre[1] - 0.05) < 0.1 && Math.hypot(centre[0], centre[2]) < 0.15;
  });
}

/** 1 for each cell that lies deeper than `layers`. */
function peeled(depth: Float32Array, layers: number): Uint8Array {
  const kept = new Uint8Array(depth.length);
  for (let cell = 0; cell < depth.length; cell++) if (depth[cell] > layers) kept[cell] = 1;
  return kept;
}

/**
 * The centre line of each digit, from its web to its tip. Cells are added from the farthest from the wrist to the
 * nearest: each fingertip starts a region, and two long regions that meet were two digits.
 */
function traceDigits(solid: Solid, wrist: Uint32Array, passable: Uint8Array): Vec3[][] {
  const seeds = new Map(
    Array.from(
      wrist.filter((cell) => passable[cell]),
      (cell) => [cell, 0],
    ),
  );
  const { distances, order } = new Geodesics(solid, passable).from(seeds);
  const shortest = (SHORTEST_DIGIT / HAND_CELL) * UNITS_PER_CELL;
  const steps = Int32Array.from(neighbourSteps(solid));
  const branches: Branch[] = [];
  /** For each cell that has been added, the number of its branch. */
  const branchOf = new Int32Array(passable.length).fill(-1);
  const trunkOf = (branch: Branch): Branch => (branch.into ? trunkOf(branch.into) : branch);
  const digits = new Set<Branch>();

  for (let at = order.length - 1; at >= 0; at--) {
    const cell = order[at];
    let own: Branch | undefined;
    let last = -1;
    for (let step = 0; step < steps.length; step++) {
      const touched = branchOf[cell + steps[step]];
      if (touched < 0 || touched === last) continue;
      last = touched;
      const other = trunkOf(branches[touched]);
      own ??= other;
      if (other === own) continue;
      const [longer, shorter]: Branch[] = own.reach >= other.reach ? [own, other] : [other, own];
      if (shorter.reach - distances[cell] >= shortest) {
        for (const digit of [longer, shorter]) digits.add(Object.assign(digit, { met: true }));
      }
      shorter.into = longer;
      own = longer;
    }
    if (!own) {
      own = { number: branches.length, reach: distances[cell], cells: [], met: false };
      branches.push(own);
    }
    if (!own.met) own.cells.push(cell);
    branchOf[cell] = own.number;
  }

  return Array.from(digits, ({ cells, reach }) => {
    const rings: { total: [number, number, number]; count: number }[] = [];
    for (const cell of cells) {
      const at = Math.floor((reach - distances[cell]) / (2 * UNITS_PER_CELL));
      rings[at] ??= { total: [0, 0, 0], count: 0 };
      const centre = centreOf(solid, cell);
      for (let axis = 0; axis < 3; axis++) rings[at].total[axis] += centre[axis];
      rings[at].count++;
    }
    return polyline.smooth(rings.flatMap(({ total, count }) => [vec3.scale(total, 1 / count)]).reverse(), 2);
  });
}

function tipOf(line: readonly Vec3[]): Vec3 {
  return line[line.length - 1];
}

/** Cuffs, blades and a thigh beside the hand also branch off, but do not end where a digit can. */
function isDigit(line: readonly Vec3[]): boolean {
  const [x, y, z] = tipOf(line);
  const inBox =
    Math.abs(x) < 0.9 * HAND_BOX.max[0] && Math.abs(z) < 0.9 * HAND_BOX.max[2] && y < 0.95 * HAND_BOX.max[1];
  return line.length > 1 && inBox && y > 0.2 && Math.hypot(x, y, z) > NEAREST_TIP;
}

function jointsAlong(line: readonly Vec3[], shares: readonly number[]): Vec3[] {
  return shares.map((share) => polyline.pointAt(line, share * polyline.lengthOf(line)));
}

function fingerJoints(free: readonly Vec3[]): Vec3[] {
  const length = polyline.lengthOf(free);
  const inwards = vec3.normalize(
    vec3.add(vec3.direction(polyline.pointAt(free, length / 2), free[0]), vec3.direction(free[0], vec3.ZERO)),
  );
  const line = [vec3.addScaled(free[0], inwards, KNUCKLE_INSET * length), ...free];
  // A mitten's one wide finger is free from the thumb's web on, which is well short of its knuckles.
  const points = polyline.resample(line, HAND_CELL);
  return jointsAlong(
    points.filter((point) => vec3.length(point) >= NEAREST_KNUCKLE * vec3.length(tipOf(free))),
    FINGER_SHARES,
  );
}

/** Orders the digits across the hand, from the thumb's side, and names them. `front` is the body's, in this frame. */
function nameDigits(lines: readonly Vec3[][], front: Vec3): DigitJoints[] {
  const across = (line: readonly Vec3[]): number =>
    Math.atan2(line[0][0] + tipOf(line)[0], line[0][1] + tipOf(line)[1]);
  const row = lines.toSorted((a, b) => across(a) - across(b));
  const earliness = (line: readonly Vec3[]): number => line[0][1] + tipOf(line)[1];
  const earliest = minBy(row, earliness) ?? row[0];
  const others = row.filter((line) => line !== earliest);
  const standsApart = earliness(earliest) < THUMB_WEB * mean(others.map(earliness));
  const foremost = front[0] < 0 ? row[0] : row[row.length - 1];
  const thumb = standsApart ? earliest : row.length === FINGER_NAMES.length ? undefined : foremost;
  const thumbSide = thumb ? across(thumb) - mean(row.map(across)) : front[0];
  const fingers = (thumbSide < 0 ? row : row.toReversed()).filter((line) => line !== thumb);
  const named = fingers.map((line, index) => ({ name: FINGER_NAMES[index], points: fingerJoints(line) }));
  if (!thumb) return named;
  return [{ name: 'thumb', points: jointsAlong([vec3.scale(thumb[0], 0.35), ...thumb], THUMB_SHARES) }, ...named];
}

/** A hand in its own frame with a lid across its wrist: a thick one would else be seen into, and so be hollow. */
function plugged({ positions, indices }: Surface): Surface {
  const lid = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].flatMap(([x, z]) => [x * WRIST_LID.reach, WRIST_LID.y, z * WRIST_LID.reach]);
  const corners = [0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner);
  return { positions: Float32Array.from([...positions, ...lid]), indices: Uint32Array.from([...indices, ...corners]) };
}

function studyHand(surface: Surface, arm: ArmJoints): FittedHand {
  const hand = cropToHand(surface, arm);
  if (!hand.indices.length) return { digits: [], bulk: 0, fingertip: arm.fingertip };
  const toModel = handFrame(hand, arm);
  const toHand = mat4.invert(toModel);
  const positions = mat4.transformAll(toHand, hand.positions);
  const { min, max } = boundsOf(positions);
  const inBox = (point: Vec3): Vec3 =>
    vec3.read(
      point.map((value, axis) => clamp(value, HAND_BOX.min[axis], HAND_BOX.max[axis])),
      0,
    );
  const grid = gridAround({ min: inBox(min), max: inBox(max) }, HAND_CELL);
  const open = buildSolid({ ...hand, positions }, grid);
  const solid = isInside(open, [0, 0.05, 0]) ? open : buildSolid(plugged({ ...hand, positions }), grid);
  const [depth, wrist] = [depthField(solid), wristCells(solid)];
  let lines: Vec3[][] = [];
  let farTips: Vec3[] = [];
  for (const layers of PEELINGS) {
    if (lines.length > FINGER_NAMES.length) break;
    const branches = traceDigits(solid, wrist, peeled(depth, layers));
    if (layers === 0) farTips = branches.map(tipOf).filter((tip) => tip[1] > 0.8 && vec3.length(tip) > OVERSHOOT);
    // Of more than five, the shortest are lumps.
    const longest = branches
      .filter(isDigit)
      .toSorted((a, b) => polyline.lengthOf(b) - polyline.lengthOf(a))
      .slice(0, FINGER_NAMES.length + 1);
    if (longest.length > lines.length) lines = longest;
  }
  const digits = lines.length < 2 ? [] : nameDigits(lines, mat4.transformVector(toHand, vec3.Z));
  return {
    digits: digits.map(({ name, points }) => ({
      name,
      points: points.map((point) => mat4.transformPoint(toModel, point)),
    })),
    bulk: filledCells(solid).length * HAND_CELL ** 3,
    fingertip: farTips.length ? mat4.transformPoint(toModel, vec3.average(farTips)) : arm.fingertip,
  };
}

/** The digits that a hand really has: none for a fist or a paddle, two for a mitten, up to five. */
export function fitHand(surface: Surface, arm: ArmJoints): FittedHand {
  const first = studyHand(surface, arm);
  if (first.fingertip === arm.fingertip) return first;
  // What reaches on inwards from a hand that hangs is the thigh that it lies on.
  const [[, drop], [inwards]] = [vec3.direction(arm.wrist, arm.elbow), vec3.direction(first.fingertip, arm.wrist)];
  if (drop > HANGING_SINE && Math.sign(arm.wrist[0]) * inwards > 0) return { ...first, fingertip: arm.fingertip };
  const second = studyHand(surface, { ...arm, fingertip: first.fingertip });
  // A blade reaches far too, but shows no more digits.
  return second.digits.length > first.digits.length
    ? { ...second, fingertip: first.fingertip }
    : { ...first, fingertip: arm.fingertip };
}
