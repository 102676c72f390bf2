import { mean } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyField, mirrored, mirrorPoint, symmetricPart } from '../body-field.js';
import { type FittedArm, fitLeftArm } from './arm.js';
import { type Column, traceLeftColumn, traceMidline } from './column.js';
import { type HumanoidJoints, type LegJoints, mapPoints, NO_PINS, type Pins, type SidePins } from './joints.js';
import { fitLeftLeg } from './leg.js';
import { findNeck, fitSpine } from './spine.js';

export interface HumanoidFit {
  joints: HumanoidJoints;
  /** Whether the two sides are mirror images. */
  symmetric: boolean;
  /** From 0 to 1, for the worse arm: how much it looks like one. */
  armScore: number;
  /** The head's width over the neck's. */
  neckWidening: number;
  /** The part of the solid that was taken for the body, and the centre line of its left half. */
  field: BodyField;
  column: Column;
}

/** One side, fitted as if it were the left. */
interface SideFit {
  field: BodyField;
  column: Column;
  arm: FittedArm;
  leg: LegJoints;
}

/** A body of which this share survives its own mirror image needs no separate look at each side. */
const PLAINLY_SYMMETRIC = 0.98;
/** Two sides whose joints agree this well, on average and as a share of the height, are taken as mirror images. */
const SIDES_AGREE = 0.015;

function fitSide(field: BodyField, pins: SidePins): SideFit | undefined {
  const column = traceLeftColumn(
    field,
    [pins.hip, pins.knee, pins.ankle].filter((pin) => pin !== undefined),
  );
  const arm = fitLeftArm(field, column, pins);
  return arm && { field, column, arm, leg: fitLeftLeg(field, column, arm, pins) };
}

function disagreement(a: SideFit, b: SideFit): number {
  const joints = ({ arm, leg }: SideFit): vec3.Vec3[] => [...Object.values(arm.joints), ...Object.values(leg)];
  return mean(joints(a).map((joint, index) => vec3.distance(joint, joints(b)[index]))) / a.field.height;
}

/**
 * The left and right sides, or one fit twice if the body is symmetric. The common part of the two sides is fitted
 * first. If either side alone tells the same story, the other only carries something; otherwise the pose is uneven.
 */
function fitSides(
  field: BodyField,
  common: BodyField,
  leftPins: SidePins,
  rightPins: SidePins,
): (SideFit | undefined)[] {
  const shared = fitSide(common, { ...rightPins, ...leftPins });
  if (shared && common.cells.length >= PLAINLY_SYMMETRIC * field.cells.length) return [shared, shared];
  const sides = [fitSide(field, leftPins), fitSide(mirrored(field), rightPins)];
  const agrees = shared && sides.some((side) => !side || disagreement(side, shared) < SIDES_AGREE);
  return agrees ? [shared, shared] : sides;
}

/** Places a humanoid's joints in an upright body that faces +Z. Undefined if it has no two arms. */
export function fitHumanoid(field: BodyField, pins: Pins = NO_PINS): HumanoidFit | undefined {
  const common = symmetricPart(field);
  const [left, right] = fitSides(field, common, pins.left, mapPoints(pins.right, mirrorPoint));
  if (!left || !right) return undefined;
  const withPins = <Joints extends object>(joints: Joints, own: SidePins): Joints =>
    mapPoints(joints, (point, name) => own[name as keyof SidePins] ?? point);
  const arms = { left: left.arm.joints, right: withPins(mapPoints(right.arm.joints, mirrorPoint), pins.right) };
  const legs = { left: left.leg, right: withPins(mapPoints(right.leg, mirrorPoint), pins.right) };
  const girdles = {
    hips: vec3.lerp(legs.left.hip, legs.right.hip, 0.5),
    shoulders: vec3.lerp(arms.left.shoulder, arms.right.shoulder, 0.5),
    armRadius: (left.arm.radius + right.arm.radius) / 2,
  };
  const midline = traceMidline(common);
  return {
    joints: { ...fitSpine(common, midline, girdles, pins.spine), arms, legs },
    symmetric: left === right,
    armScore: Math.min(left.arm.score, right.arm.score),
    neckWidening: findNeck(common, midline, girdles).widening,
    field: left.field,
    column: left.column,
  };
}
