import { cellAt, centreOf, neighbourSteps } from '../../geometry/grid.js';
import { reachInside } from '../../geometry/solid.js';
import type { Polyline } from '../../math/polyline.js';
import * as polyline from '../../math/polyline.js';
import { clamp, lerp, median, minBy, quantile, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyField, radiusAt } from '../body-field.js';
import { type ArmPath, traceArmPaths } from './arm-trace.js';
import { atHeight, type Column, halfRadiusAt } from './column.js';
import { traceHangingArm } from './hanging-arm.js';
import type { ArmJoints, SidePins } from './joints.js';
import { bestShare, middleJoint, type Prior, priorCost, sectionAt } from './limb-line.js';

export interface FittedArm {
  joints: ArmJoints;
  /** From 0 to about 1: how much what was traced looks like an arm. */
  score: number;
  /** From 0 for a person's build to 1 for a chibi's. */
  stockiness: number;
  /** The upper arm's radius. */
  radius: number;
}

/** Along the arm from shoulder to fingertip. People measure 0.76 (Winter 2009); stylised hands are larger. */
const WRIST = { slender: 0.725, stocky: 0.66, spread: 0.045 };
/** A wrist is narrower than the arm this share of its length to each side. */
const WRIST_FLANK = 0.07;
/** In log odds, for each factor of e by which it is. */
const NARROWING_WORTH = 6;
const AFTER_WRIST_SHARE = 0.75;
/** Along the arm from shoulder to wrist. */
const ELBOW: Prior = { share: 0.52, spread: 0.05 };
/** An arm's length over its shoulder's height. */
const ARM_LENGTH: Prior = { share: 0.6, spread: 0.35 };
/** The shoulder lies inside the trunk's side by this share of the arm's radius. */
const SHOULDER_INSET = { slender: 0.05, stocky: 0.6 };
/** The trunk's half width over the shoulder's height. */
const TRUNK_WIDTH = { slender: 0.12, stocky: 0.3 };
/**
 * Where the sine of an arm's slope is over `slope`, and the flesh at its shoulder is `thickness` of its radii thick, no
 * more than `cover` of them lie outside the joint.
 */
const DELTOID = { slope: 0.55, thickness: 1.15, cover: 1.3 };
/** Fingers too thin to trace add at most this share of the traced length. */
const UNTRACED_SHARE = 0.45;
/** What a free arm earns for each cell of its length. */
const FREE_ARM_REWARD = 0.6;

/** A trace shorter than this share of its shoulder's height may have been lost in the body. */
const LOST_ARM = 0.48;
/**
 * An arm that is found by the outline alone must be this many times as long as the trace, on a build no stockier than
 * this. Its wrist is at a person's share of it, and it scores this much.
 */
const HANGING = { gain: 1.12, stockiest: 0.6, wrist: 0.76, score: 0.5 };

/** A path's cells as a smooth line through the middle of the limb, without its hook into a corner of the hand. */
function centreLine(field: BodyField, path: ArmPath): Vec3[] {
  const rough = polyline.smooth(polyline.resample(path.points, field.cell), 2);
  const radius = median(rough.map((point) => radiusAt(field, point)));
  const reach = Math.max(2, Math.round(radius / field.cell));
  const kept = rough.slice(0, Math.max(2, rough.length - reach));
  const centred = kept.map(
    (point, index) => sectionAt(field, point, polyline.tangentAt(kept, index, 2 * reach)).centre,
  );
  return polyline.smooth(centred, Math.min(3, reach));
}

/** Follows the solid on from the end of a line, past where it grew too thin to trace, to its farthest point. */
function findTip(field: BodyField, column: Column, line: Polyline, radius: number): Vec3 {
  const [end, length] = [line[line.length - 1], polyline.lengthOf(line)];
  const axis = vec3.direction(polyline.pointAt(line, 0.7 * length), end);
  const steps = neighbourSteps(field);
  const reached = new Set([cellAt(field, end)]);
  let tip = end;
  for (const cell of reached) {
    const point = centreOf(field, cell);
    const offset = vec3.sub(point, end);
    const along = vec3.dot(offset, axis);
    const core = atHeight(column, point[1]);
    const inBody = vec3.distance(point, core) < 1.15 * halfRadiusAt(field, core) + 1.5 * field.cell;
    const offAxis = vec3.length(vec3.reject(offset, axis)) > radius + 0.5 * along;
    if (inBody || offAxis || along < -field.cell || along > UNTRACED_SHARE * length + radius) continue;
    if (along > vec3.dot(vec3.sub(tip, end), axis)) tip = point;
    for (const step of steps) if (field.filled[cell + step]) reached.add(cell + step);
  }
  // The farthest cell of a blunt hand is a corner of it: keep its reach, and half of its swerve.
  const swerve = vec3.reject(vec3.sub(tip, end), axis);
  return vec3.addScaled(vec3.addScaled(tip, swerve, -0.5), axis, -field.cell / 3);
}

/** Half the trunk's width below the arm's root, stopping at the arm where that hangs against it. */
function trunkRadiusUnder(field: BodyField, column: Column, line: Polyline, radius: number): number {
  const rootHeight = line[0][1];
  const widths = range(8).map((step) => {
    const [, y, z] = atHeight(column, rootHeight - radius * (0.8 + step / 5));
    const beside = line.filter((point) => Math.abs(point[1] - y) < field.cell);
    const armSide = Math.min(...beside.map((point) => point[0] - radiusAt(field, point)));
    return Math.min(reachInside(field, [0, y, z], vec3.X), armSide);
  });
  return quantile(widths, 0.3);
}

/** The trace of a very muscular arm that slopes down runs in under its deltoid. This moves the shoulder out again. */
function intoDeltoid(field: BodyField, shoulder: Vec3, elbow: Vec3, radius: number): Vec3 {
  const isBuried = (point: Vec3): boolean => {
    const slope = vec3.direction(elbow, point)[1];
    const isThick = radiusAt(field, point) > DELTOID.thickness * radius;
    return isThick && slope > DELTOID.slope && slope * reachInside(field, point, vec3.X) > DELTOID.cover * radius;
  };
  let moved = shoulder;
  while (isBuried(moved)) moved = vec3.addScaled(moved, vec3.X, field.cell / 2);
  return moved;
}

/** Runs back along the upper arm's axis to the side of the trunk, or, for a hanging arm, to just under its top. */
function findShoulder(field: BodyField, line: Polyline, innermost: number, radius: number): Vec3 {
  const length = polyline.lengthOf(line);
  const { centre, direction } = polyline.fitLine(polyline.resample(line, field.cell, 0.12 * length, 0.45 * length));
  let shoulder = centre;
  for (let back = 0; back < length; back += field.cell / 4) {
    const next = vec3.addScaled(centre, direction, -back);
    const nearRoot = back > 0.15 * length;
    const underTop = nearRoot && reachInside(field, next, vec3.scale(direction, -1)) < radius;
    if (next[0] < innermost || underTop || next[1] > line[0][1] + 1.5 * radius) break;
    shoulder = next;
  }
  return intoDeltoid(field, shoulder, polyline.pointAt(line, 0.45 * length), radius);
}

/** The narrowest place near where the template expects it, just before the hand widens. */
function findWristArc(field: BodyField, line: Polyline, stockiness: number): number {
  const length = polyline.lengthOf(line);
  const girth = (share: number): number => {
    const at = (offset: number): Vec3 => polyline.pointAt(line, (share + offset) * length);
    return Math.log(sectionAt(field, at(0), vec3.direction(at(-0.08), at(0.08))).width + field.cell);
  };
  // A finger is narrow too, and follows a wide palm, so the widening after a wrist counts for more than that before.
  const cost = (share: number): number =>
    NARROWING_WORTH * (girth(share) - lerp(girth(share - WRIST_FLANK), girth(share + WRIST_FLANK), AFTER_WRIST_SHARE)) +
    girth(share);
  return length * bestShare({ share: lerp(WRIST.slender, WRIST.stocky, stockiness), spread: WRIST.spread }, cost);
}

function fitPath(field: BodyField, column: Column, path: ArmPath, pins: SidePins): FittedArm {
  const traced = centreLine(field, path);
  const radius = median(traced.slice(0, Math.ceil(traced.length / 2)).map((point) => radiusAt(field, point)));
  const trunkRadius = trunkRadiusUnder(field, column, traced, radius);
  const width = trunkRadius / traced[0][1];
  const stockiness = clamp((width - TRUNK_WIDTH.slender) / (TRUNK_WIDTH.stocky - TRUNK_WIDTH.slender), 0, 1);
  const innermost = trunkRadius - radius * lerp(SHOULDER_INSET.slender, SHOULDER_INSET.stocky, stockiness);
  const shoulder = pins.shoulder ?? findShoulder(field, traced, innermost, radius);
  const fingertip = pins.fingertip ?? findTip(field, column, traced, radius);
  const clearOfTrunk = polyline.arcNearest(traced, shoulder) + 0.12 * polyline.lengthOf(traced);
  const line = [
    shoulder,
    ...polyline.resample(traced, field.cell, clearOfTrunk, polyline.arcNearest(traced, fingertip)),
    fingertip,
  ];
  const wristArc = pins.wrist ? polyline.arcNearest(line, pins.wrist) : findWristArc(field, line, stockiness);
  const wrist = pins.wrist ?? polyline.pointAt(line, wristArc);
  const elbow = pins.elbow ?? middleJoint([...polyline.resample(line, field.cell, 0, wristArc), wrist], ELBOW);

  const earned = (sum(path.rewards) * field.cell) / (FREE_ARM_REWARD * ARM_LENGTH.share * shoulder[1]);
  const likelihood = Math.exp(-priorCost(polyline.lengthOf(line) / shoulder[1], ARM_LENGTH));
  return {
    joints: { shoulder, elbow, wrist, fingertip },
    score: Math.tanh(1.5 * earned) * likelihood,
    stockiness,
    radius,
  };
}

/** In place of an arm whose trace was lost where it meets the body, the whole of it, if that hangs there. */
function fitHanging(field: BodyField, traced: FittedArm, pins: SidePins): FittedArm | undefined {
  const { shoulder: root, elbow: bend, fingertip: end } = traced.joints;
  const length = polyline.lengthOf([root, bend, end]);
  if (length > LOST_ARM * root[1] || traced.stockiness > HANGING.stockiest) return undefined;
  const hanging = traceHangingArm(field, root[1]);
  if (!hanging || polyline.lengthOf(hanging) < HANGING.gain * length) return undefined;
  const [top, upper] = [hanging[0], polyline.pointAt(hanging, 0.15 * polyline.lengthOf(hanging))];
  // An arm that is held out ends beyond the line, and only a cape or a coat hangs under it.
  if (end[0] > polyline.pointAt(hanging, polyline.arcNearest(hanging, end))[0] + 1.5 * radiusAt(field, upper))
    return undefined;
  const shoulder = pins.shoulder ?? [upper[0], top[1], upper[2]];
  const fingertip = pins.fingertip ?? hanging[hanging.length - 1];
  const line = [shoulder, ...hanging.slice(Math.round(0.15 * hanging.length), -1), fingertip];
  const wrist = pins.wrist ?? polyline.pointAt(line, HANGING.wrist * polyline.lengthOf(line));
  const elbow =
    pins.elbow ??
    middleJoint([...polyline.resample(line, field.cell, 0, polyline.arcNearest(line, wrist)), wrist], ELBOW);
  const score = Math.max(traced.score, HANGING.score);
  return { ...traced, joints: { shoulder, elbow, wrist, fingertip }, score, radius: radiusAt(field, upper) };
}

/** The left arm: the most arm-like thing that leaves the body. Undefined if nothing does. */
export function fitLeftArm(field: BodyField, column: Column, pins: SidePins = {}): FittedArm | undefined {
  const onTheWay = [pins.elbow, pins.wrist].filter((pin) => pin !== undefined);
  const paths = traceArmPaths(field, column, onTheWay).filter((path) => path.points.length > 4);
  const richest = Math.max(...paths.map((path) => sum(path.rewards)));
  const rivals = paths.filter((path) => onTheWay.length || sum(path.rewards) >= richest / 4);
  const arms = rivals.map((path) => fitPath(field, column, path, pins));
  // Ears, horns and hat brims can be as long as arms, but have no head above them.
  const headroom = ({ joints }: FittedArm): number =>
    Math.min(1, (field.height - joints.shoulder[1]) / (0.12 * field.height));
  const traced = minBy(arms, (arm) => -arm.score * headroom(arm) * (1.5 - arm.joints.shoulder[1] / field.height));
  return (traced && fitHanging(field, traced, pins)) ?? traced;
}
