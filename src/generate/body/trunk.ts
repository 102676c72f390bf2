import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { add, onBothSides, type Stroke } from '../sculpt/clay.js';
import { ellipsoid, rod, type Shape, sphere } from '../sculpt/shapes.js';
import { type Frame, onTrunk } from './frame.js';

/** An oval along a limb, from one share of its length to another, and shifted forwards. */
export function muscle(from: Vec3, to: Vec3, [start, end]: [number, number], radius: number, forward = 0): Shape {
  const centre = vec3.addScaled(vec3.lerp(from, to, (start + end) / 2), vec3.Z, forward);
  const halfLength = Math.max(radius, (vec3.distance(from, to) * (end - start)) / 2);
  return ellipsoid(centre, [radius, halfLength, radius], quat.aiming(vec3.sub(to, from), vec3.Z));
}

/** From the buttocks to the slope of the shoulders. */
export function trunkStrokes(frame: Frame): Stroke[] {
  const { unit, trunkUnit: wide, torsoLength: long, shoulder, leg } = frame;
  const { fat } = frame.options;
  const chestWidth = shoulder[0] * lerp(0.8, 0.92, fat);
  const belly = fat ** 1.5;
  const waist: Vec3 = [
    0.122 * wide + 0.075 * unit * belly,
    long * (0.3 + 0.08 * belly),
    0.088 * wide + 0.1 * unit * belly,
  ];
  return [
    add(ellipsoid(onTrunk(frame, 0.07, -0.005), [leg.hip[0] + 0.055 * wide, 0.075 * unit + 0.09 * long, 0.098 * wide])),
    add(ellipsoid(onTrunk(frame, 0.36, 0.008 + 0.06 * belly), waist), 0.05 * unit),
    add(ellipsoid(onTrunk(frame, 0.68, 0.002), [chestWidth, 0.31 * long, 0.108 * wide]), 0.05 * unit),
    ...onBothSides([
      add(sphere(vec3.addScaled(leg.hip, [-0.022, -0.005, -0.05], wide), 0.076 * wide), 0.025 * unit),
      add(
        ellipsoid(vec3.add(onTrunk(frame, 0.74), [0.42 * chestWidth, 0, 0.058 * wide]), [
          0.5 * chestWidth,
          0.13 * long,
          0.052 * wide,
        ]),
        0.025 * unit,
      ),
      add(
        rod(vec3.addScaled(onTrunk(frame, 1, -0.025), vec3.Y, -0.035 * unit), shoulder, 0.05 * unit, 0.04 * unit),
        0.04 * unit,
      ),
    ]),
  ];
}

/** The left leg, from hip to ankle. */
export function legStrokes({ leg: { hip, knee, ankle }, unit, limbUnit }: Frame): Stroke[] {
  // Little fat gathers at the joints.
  const [kneeRadius, ankleRadius] = [0.05 * lerp(unit, limbUnit, 0.75), 0.031 * lerp(unit, limbUnit, 0.45)];
  return [
    add(rod(hip, knee, 0.078 * limbUnit, kneeRadius), 0.025 * unit),
    add(muscle(hip, knee, [0, 0.85], 0.078 * limbUnit, 0.008 * unit), 0.012 * unit),
    add(rod(knee, ankle, 0.94 * kneeRadius, ankleRadius), 0.008 * unit),
    add(muscle(knee, ankle, [0.02, 0.66], 0.052 * limbUnit, -0.014 * unit), 0.015 * unit),
    add(sphere(vec3.addScaled(knee, vec3.Z, 0.5 * kneeRadius), 0.58 * kneeRadius), 0.012 * unit),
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
