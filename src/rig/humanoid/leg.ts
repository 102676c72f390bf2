import { reachInside } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import { clamp, lerp, median, minBy, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { FittedArm } from './arm.js';
import { type BodyField, radiusAt } from './body-field.js';
import { atHeight, between, type Column, halfRadiusAt } from './column.js';
import type { LegJoints, SidePins } from './joints.js';
import { middleJoint, type Prior } from './limb-line.js';

/** Along the leg from hip to ankle. */
const KNEE: Prior = { share: 0.49, spread: 0.04 };
/** A realistic and a chibi build: the trunk's half width and the hip's height, both over the shoulder's height. */
const SLENDER = { width: 0.12, hip: 0.65 };
const STOCKY = { width: 0.3, hip: 0.48 };
/** The hip joint lies this many thigh radii above the crotch. */
const HIP_OVER_CROTCH = 1;
/** How far, as a share of the shoulder's height, the crotch may move the hip from where the build puts it. */
const CROTCH_TOLERANCE = 0.12;
/** The ankle's least, usual and greatest height, as shares of the hip's. */
const ANKLE_SHARES = { least: 0.08, usual: 0.11, most: 0.4 };
/** The ball of the foot, along the way from ankle to toe tip. */
const BALL_SHARE = 0.66;
const FOOT_RAYS = 13;
/** How far a foot may be turned out or in, in radians. */
const FOOT_TURN = 0.75;

const BACK: Vec3 = [0, 0, -1];

function thicknessAt(field: BodyField, point: Vec3): number {
  return reachInside(field, point, vec3.Z) + reachInside(field, point, BACK);
}

/** The height at which the legs join: from there up, the body is about as thick at its middle as at the leg. */
export function crotchHeight(field: BodyField, column: Column, below: number): number {
  const joined = (point: Vec3): boolean =>
    thicknessAt(field, [0, point[1], point[2]]) > 0.65 * thicknessAt(field, point);
  const apart = between(column, 0, below).findLast((point) => !joined(point));
  return apart ? apart[1] + field.cell : 0;
}

/** The crotch gives the hip where it shows. Where a hem or touching thighs hide it, the body's build does. */
function hipHeight(field: BodyField, column: Column, arm: FittedArm): number {
  const shoulder = arm.joints.shoulder[1];
  const stockiness = clamp((arm.trunkRadius / shoulder - SLENDER.width) / (STOCKY.width - SLENDER.width), 0, 1);
  const expected = shoulder * lerp(SLENDER.hip, STOCKY.hip, stockiness);
  const crotch = crotchHeight(field, column, 0.75 * shoulder);
  const thigh = median(between(column, 0.75 * crotch, crotch).map((point) => halfRadiusAt(field, point)));
  const seen = crotch + HIP_OVER_CROTCH * thigh;
  const trust =
    seen > expected ? 0.8 : 0.8 * smoothstep(2 * CROTCH_TOLERANCE, CROTCH_TOLERANCE, (expected - seen) / shoulder);
  return lerp(expected, seen, trust);
}

/** The level direction in which the foot reaches farthest from the shin's axis, and how far. */
function footReach(field: BodyField, shin: Vec3, below: number): { toward: Vec3; reach: number } {
  const heights = range(Math.max(1, Math.round(below / field.cell))).map((layer) => (layer + 0.5) * field.cell);
  const rays = range(FOOT_RAYS).map((ray) => {
    const turn = FOOT_TURN * ((2 * ray) / (FOOT_RAYS - 1) - 1);
    const toward: Vec3 = [Math.sin(turn), 0, Math.cos(turn)];
    return { toward, reach: Math.max(...heights.map((y) => reachInside(field, [shin[0], y, shin[2]], toward))) };
  });
  // A square toe is farthest at its corners, so take the middle of all the long rays.
  const longest = minBy(rays, (ray) => -ray.reach)?.reach ?? 0;
  const long = rays.filter((ray) => ray.reach >= 0.85 * longest);
  return {
    toward: vec3.normalize(vec3.average(long.map((ray) => ray.toward))),
    reach: median(long.map((ray) => ray.reach)),
  };
}

/** Just above the instep: where the foot's front has come most of the way back to the shin. */
function findAnkle(field: BodyField, column: Column, hip: number): Vec3 {
  const shin = vec3.average(between(column, ANKLE_SHARES.usual * hip, ANKLE_SHARES.most * hip));
  const { toward, reach } = footReach(field, shin, ANKLE_SHARES.most * hip);
  const front = (y: number): number => reachInside(field, [shin[0], y, shin[2]], toward);
  const heights = between(column, 0, ANKLE_SHARES.most * hip).map(([, y]) => y);
  const shinFront = Math.min(...heights.filter((y) => y > ANKLE_SHARES.usual * hip).map(front), reach);
  const instep = heights.findLast((y) => front(y) > lerp(shinFront, reach, 0.4)) ?? 0;
  const showsFoot = reach > 1.3 * shinFront;
  const y = clamp(
    showsFoot ? instep + field.cell / 2 : ANKLE_SHARES.usual * hip,
    ANKLE_SHARES.least * hip,
    ANKLE_SHARES.most * hip,
  );
  const [x, , z] = vec3.average(between(column, y, 1.6 * y));
  return [x, y, z];
}

/** The left leg, along the left half's centre line. */
export function fitLeftLeg(field: BodyField, column: Column, arm: FittedArm, pins: SidePins = {}): LegJoints {
  const height = pins.hip?.[1] ?? hipHeight(field, column, arm);
  const [thighX] = vec3.average(between(column, 0.8 * height, height));
  const hip = pins.hip ?? [thighX, height, atHeight(column, height)[2]];
  const ankle = pins.ankle ?? findAnkle(field, column, height);
  const line = polyline.smooth([hip, ...between(column, ankle[1], height).reverse(), ankle], 3);
  const traced = middleJoint(line, KNEE);
  // A knee bends forwards: where the calf pulls the line back, stay on the straight leg.
  const knee = pins.knee ?? [traced[0], traced[1], Math.max(traced[2], vec3.closestOnSegment(traced, hip, ankle)[2])];

  const { toward, reach } = footReach(field, ankle, ankle[1]);
  const sole: Vec3 = [ankle[0], 0.3 * ankle[1], ankle[2]];
  const toeTip = pins.toeTip ?? vec3.addScaled(sole, toward, Math.max(reach, radiusAt(field, ankle), field.cell));
  return { hip, knee, ankle, ball: pins.ball ?? vec3.lerp(sole, toeTip, BALL_SHARE), toeTip };
}
