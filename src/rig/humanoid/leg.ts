import { cellAt } from '../../geometry/grid.js';
import { reachInside } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import { clamp, lerp, median, minBy, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyField } from '../body-field.js';
import type { FittedArm } from './arm.js';
import { atHeight, between, type Column, halfRadiusAt } from './column.js';
import type { LegJoints, SidePins } from './joints.js';
import { middleJoint, type Prior } from './limb-line.js';

/** Along the leg from hip to ankle. */
const KNEE: Prior = { share: 0.49, spread: 0.04 };
/** The knee lies this share of the leg's length ahead of the leg's middle, which the calf pulls back. */
const KNEE_LEAD = 0.018;
/** For a slender and a stocky build: the hip's height over the shoulder's. */
const HIP_HEIGHT = { slender: 0.65, stocky: 0.48 };
/** The hip joint lies this many thigh radii above the crotch. */
const HIP_OVER_CROTCH = 1;
const CROTCH_TRUST = 0.8;
/** How far, as a share of the shoulder's height, the crotch may move the hip from where the build puts it. */
const CROTCH_TOLERANCE = 0.12;
/** The ankle's least and usual height, and its greatest on a slender and a stocky build, as shares of the hip's. */
const ANKLE_SHARES = { least: 0.08, usual: 0.11, slender: 0.17, stocky: 0.4 };
/** A foot shows if it reaches this many times as far ahead as the shin does. */
const FOOT_OVER_SHIN = 1.3;
/** How far a foot that does not show is taken to reach, over the hip's height. */
const HIDDEN_FOOT = 0.2;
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

/** Whether cloth crosses the body's middle in front of the legs at a height. */
function isVeiled(field: BodyField, [, y, z]: Vec3, thigh: number): boolean {
  const ahead = range(Math.ceil((3 * thigh) / field.cell)).map((step) => z + step * field.cell);
  return ahead.some((depth) => field.filled[cellAt(field, [0, y, depth])]);
}

/** The crotch gives the hip where it shows. Where a hem or touching thighs hide it, the body's build does. */
function hipHeight(field: BodyField, column: Column, arm: FittedArm): number {
  const shoulder = arm.joints.shoulder[1];
  const expected = shoulder * lerp(HIP_HEIGHT.slender, HIP_HEIGHT.stocky, arm.stockiness);
  const crotch = crotchHeight(field, column, 0.75 * shoulder);
  const thigh = median(between(column, 0.75 * crotch, crotch).map((point) => halfRadiusAt(field, point)));
  const seen = crotch + HIP_OVER_CROTCH * thigh;
  if (seen > expected) return lerp(expected, seen, CROTCH_TRUST);
  const trust = CROTCH_TRUST * smoothstep(2 * CROTCH_TOLERANCE, CROTCH_TOLERANCE, (expected - seen) / shoulder);
  // Under a skirt the solid closes somewhere between hem and crotch.
  return lerp(expected, seen, isVeiled(field, atHeight(column, crotch - thigh), thigh) ? trust / 3 : trust);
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

/**
 * The height of the ankle: just above the instep, where the foot's front has come most of the way back to the shin.
 * Undefined where no foot shows.
 */
function instepHeight(field: BodyField, column: Column, hip: number, highest: number): number | undefined {
  const base = vec3.average(between(column, 0, highest));
  const { toward } = footReach(field, base, highest);
  const levels = between(column, 0, highest + field.cell).map((point) => ({
    y: point[1],
    front: reachInside(field, point, toward) + vec3.dot(vec3.sub(point, base), toward),
  }));
  const toes = minBy(levels, ({ y, front }) => (y <= Math.max(ANKLE_SHARES.usual * hip, levels[0].y) ? -front : 0));
  const above = levels.filter(({ y }) => toes && y >= toes.y);
  const shin = Math.min(...above.map(({ front }) => front));
  if (!toes || toes.front <= FOOT_OVER_SHIN * shin) return undefined;
  const instep = above.find(({ front }) => front <= lerp(shin, toes.front, 0.4)) ?? toes;
  return clamp(instep.y - field.cell / 2, ANKLE_SHARES.least * hip, highest);
}

/** The left leg, along the left half's centre line. */
export function fitLeftLeg(field: BodyField, column: Column, arm: FittedArm, pins: SidePins = {}): LegJoints {
  const height = pins.hip?.[1] ?? hipHeight(field, column, arm);
  const [thighX] = vec3.average(between(column, 0.8 * height, height));
  const hip = pins.hip ?? [thighX, height, atHeight(column, height)[2]];
  const highest = height * lerp(ANKLE_SHARES.slender, ANKLE_SHARES.stocky, arm.stockiness);
  const instep = instepHeight(field, column, height, highest);
  const ankleHeight = instep ?? ANKLE_SHARES.usual * height;
  const [ankleX, , ankleZ] = vec3.average(between(column, 0.7 * ankleHeight, 1.3 * ankleHeight));
  const ankle = pins.ankle ?? [ankleX, ankleHeight, ankleZ];
  const line = polyline.smooth([hip, ...between(column, ankle[1], height).reverse(), ankle], 3);
  const [x, y, z] = middleJoint(line, KNEE);
  const straight = vec3.closestOnSegment([x, y, z], hip, ankle)[2];
  const knee = pins.knee ?? [x, y, Math.max(z, straight) + KNEE_LEAD * vec3.distance(hip, ankle)];

  const shown = footReach(field, ankle, ankle[1]);
  const { toward, reach } =
    instep === undefined ? { toward: vec3.Z, reach: Math.min(shown.reach, HIDDEN_FOOT * height) } : shown;
  const sole: Vec3 = [ankle[0], 0.3 * ankle[1], ankle[2]];
  const toeTip = pins.toeTip ?? vec3.addScaled(sole, toward, Math.max(reach, field.cell));
  return { hip, knee, ankle, ball: pins.ball ?? vec3.lerp(sole, toeTip, BALL_SHARE), toeTip };
}
