import { add, onBothSides, type Stroke } from '../../geometry/clay.js';
import { ellipsoid, rod, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Frame, onTrunk } from './frame.js';

/** An oval along a limb, from one share of its length to another, and shifted forwards. */
export function muscle(from: Vec3, to: Vec3, [start, end]: [number, number], radius: number, forward = 0): Shape {
  const centre = vec3.addScaled(vec3.lerp(from, to, (start + end) / 2), vec3.Z, forward);
  const halfLength = Math.max(radius, (vec3.distance(from, to) * (end - start)) / 2);
  return ellipsoid(centre, [radius, halfLength, radius], quat.aiming(vec3.sub(to, from), vec3.Z));
}

/** The pelvis, belly and rib cage, without their muscles. */
function coreStrokes(frame: Frame): Stroke[] {
  const { unit, trunkUnit: wide, torsoLength: long, shoulder, leg } = frame;
  const { fat } = frame.options;
  const belly = fat ** 1.5;
  const pelvis: Vec3 = [leg.hip[0] + 0.06 * wide, 0.06 * unit + 0.12 * long, 0.098 * wide];
  const waist: Vec3 = [
    0.12 * wide + 0.11 * unit * belly,
    long * (0.3 + 0.12 * belly),
    0.088 * wide + 0.14 * unit * belly,
  ];
  const chest: Vec3 = [shoulder[0] * lerp(0.82, 0.92, fat), 0.32 * long, 0.11 * wide];
  return [
    add(ellipsoid(onTrunk(frame, 0.08, -0.005), pelvis)),
    add(ellipsoid(onTrunk(frame, 0.36, 0.008 + 0.07 * belly), waist), 0.05 * unit),
    add(ellipsoid(onTrunk(frame, 0.67, 0.004), chest), 0.05 * unit),
  ];
}

/** From the buttocks to the slope of the shoulders. */
export function trunkStrokes(frame: Frame): Stroke[] {
  const { unit, trunkUnit: wide, torsoLength: long, shoulder, leg, roundness } = frame;
  const buttock = vec3.addScaled(leg.hip, [-0.025, 0, lerp(-0.046, -0.028, roundness)], wide);
  const breast = vec3.add(onTrunk(frame, 0.73), [0.3 * shoulder[0], 0, lerp(0.056, 0.04, roundness) * wide]);
  const nape = vec3.addScaled(onTrunk(frame, 1, -0.022), vec3.Y, -0.032 * unit);
  return [
    ...coreStrokes(frame),
    ...onBothSides([
      add(sphere(buttock, 0.074 * wide), 0.025 * unit),
      add(ellipsoid(breast, [0.42 * shoulder[0], 0.13 * long, 0.048 * wide]), 0.02 * unit),
      add(rod(nape, shoulder, 0.05 * unit, 0.036 * unit), 0.03 * unit),
    ]),
  ];
}

/** The left leg from knee to ankle. */
export function shinStrokes({ leg: { knee, ankle }, unit, limbUnit, kneeRadius, roundness }: Frame): Stroke[] {
  const ankleRadius = lerp(0.031, 0.037, roundness) * lerp(unit, limbUnit, 0.45);
  const calf = muscle(knee, ankle, [0.02, 0.66], lerp(0.052, 0.04, roundness) * limbUnit, -0.014 * unit);
  const kneecap = sphere(vec3.addScaled(knee, vec3.Z, lerp(0.48, 0.2, roundness) * kneeRadius), 0.56 * kneeRadius);
  return [
    add(rod(knee, ankle, kneeRadius, ankleRadius), 0.004 * unit),
    add(calf, 0.015 * unit),
    add(kneecap, 0.01 * unit),
  ];
}

/** The left leg, from hip to ankle. */
export function legStrokes(frame: Frame): Stroke[] {
  const { leg, unit, limbUnit, roundness } = frame;
  const [innerTop, innerEnd] = [leg.hip, leg.knee].map((joint) => vec3.addScaled(joint, vec3.X, -0.02 * limbUnit));
  return [
    add(rod(leg.hip, leg.knee, lerp(0.079, 0.072, roundness) * limbUnit, frame.kneeRadius), 0.018 * unit),
    add(muscle(leg.hip, leg.knee, [-0.1, 0.85], lerp(0.079, 0.056, roundness) * limbUnit, 0.006 * unit), 0.01 * unit),
    add(muscle(innerTop, innerEnd, [-0.1, 0.75], lerp(0.066, 0.056, roundness) * limbUnit), 0.008 * unit),
    ...shinStrokes(frame),
  ];
}

/** The left foot. It dips a little below the floor, so that cutting it there leaves a flat sole. */
export function footStrokes({ leg: { ankle, ball, toeTip }, unit }: Frame): Stroke[] {
  const heel: Vec3 = [ankle[0], 0.028 * unit, ankle[2] - 0.022 * unit];
  const along = quat.between(vec3.Z, vec3.sub(toeTip, ball));
  const toes = vec3.addScaled(ball, vec3.Y, -0.008 * unit);
  return [
    add(rod(heel, ball, 0.035 * unit, 0.028 * unit), 0.025 * unit),
    add(rod(ankle, ball, 0.032 * unit, 0.022 * unit), 0.02 * unit),
    add(ellipsoid(toes, vec3.scale([0.047, 0.027, 0.07], unit), along), 0.015 * unit),
  ];
}
