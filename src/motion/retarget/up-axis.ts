// Which way is up in a recording. Few formats say, and the rest pose may have another up than the motion.
import { mean, minBy } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyMap } from '../../model/body.js';
import { AXES, AXIS_NAMES, type Axis } from '../../rig/stance/axes.js';
import { hipsOf, legLengthOf, riseOf, type Sighting } from './sighting.js';

/** In leg lengths: a body rests on the plane through the origin if its lowest joint and its hips lie within these. */
const LOWEST = { from: -0.06, to: 0.2 };
const LEAST_HIPS = 0.06;
/** What it is worth to be the expected axis: less than standing along another, but with a floor more than that. */
const EXPECTED_WORTH = 0.6;

function restsOnPlane(sighting: Sighting, body: BodyMap, axis: vec3.Vec3): boolean {
  const leg = legLengthOf(sighting, body);
  const bones = [body.head, ...body.limbs.flatMap(({ upper, lower, end }) => [upper, lower, end])];
  const lowest = Math.min(...bones.map((bone) => vec3.dot(sighting.joints[bone], axis))) / leg;
  return lowest > LOWEST.from && lowest < LOWEST.to && vec3.dot(hipsOf(sighting, body), axis) > LEAST_HIPS * leg;
}

/**
 * Bodies mostly stand, and floors mostly lie at zero. One that lies down throughout seems to stand along a level axis,
 * and is told apart by its floor.
 */
export function upAxisOf(sightings: readonly Sighting[], body: BodyMap, expected: Axis): Axis {
  const scoreOf = (name: Axis): number => {
    const standing = mean(sightings.map((sighting) => vec3.dot(riseOf(sighting, body), AXES[name])));
    const resting = mean(sightings.map((sighting) => Number(restsOnPlane(sighting, body, AXES[name]))));
    return Math.max(0, standing) + resting + (name === expected ? EXPECTED_WORTH : 0);
  };
  return minBy(AXIS_NAMES, (name) => -scoreOf(name)) ?? expected;
}
