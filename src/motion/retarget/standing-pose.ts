// The pose in which a recorded body stands plainly, from which the turns of its trunk, hands and feet are counted.
import * as quat from '../../math/quat.js';
import { DEGREE, minBy } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, limbOf, SIDES } from '../../model/body.js';
import type { Clip } from '../../model/clip.js';
import { copyPose, NO_BONE, type Pose } from '../../model/skeleton.js';
import { bearingOf, directionsOf, hipsOf, legLengthOf, moved, riseOf, type Sighting } from './sighting.js';

/** In a stance, thighs and shins lie within this of straight down. The legs of an ASF skeleton are spread by 20°. */
const PLUMB = 27 * DEGREE;
/** In leg lengths: how far a joint lies from its twin's mirror image at most, and the toes ahead of the ankle at least. */
const LOPSIDED = 0.12;
const TOES_AHEAD = 0.03;
/** A leading pose is held to within the first, for at most this many keys, and then left by a leap of the second. */
const HELD = 1 * DEGREE;
const LEAP = 15 * DEGREE;
const MOST_LEAD_KEYS = 120;
/** That leap is this many times the step after it, which no living motion's is. */
const SUDDENNESS = 4;

/** Whether a body stands on straight legs with its feet forward and its sides alike, whatever its arms do. */
export function isStance(sighting: Sighting, body: BodyMap): boolean {
  const upright = moved(sighting, quat.invert(bearingOf(sighting, body, riseOf(sighting, body))));
  const [hips, leg] = [hipsOf(upright, body), legLengthOf(upright, body)];
  const placeOf = (bone: number): vec3.Vec3 => vec3.scale(vec3.sub(upright.joints[bone], hips), 1 / leg);
  const stands = SIDES.map((side) => limbOf(body, 'leg', side)).every(
    (limb) =>
      directionsOf(upright, limb).every((direction) => vec3.angle(direction, [0, -1, 0]) < PLUMB) &&
      (limb.toe === NO_BONE || placeOf(limb.toe)[2] - placeOf(limb.end)[2] > TOES_AHEAD),
  );
  const isEven = (['arm', 'leg'] as const).every((kind) =>
    (['lower', 'end'] as const).every((role) => {
      const [left, [x, y, z]] = SIDES.map((side) => placeOf(limbOf(body, kind, side)[role]));
      return vec3.distance(left, [-x, y, z]) < LOPSIDED;
    }),
  );
  return stands && isEven;
}

/** The farthest that any limb's bone swings between two moments. */
function swingBetween(from: Sighting, to: Sighting, body: BodyMap): number {
  const swings = body.limbs.flatMap((limb) => {
    const [before, after] = [directionsOf(from, limb), directionsOf(to, limb)];
    return before.map((direction, at) => vec3.angle(direction, after[at]));
  });
  return Math.max(...swings);
}

/** The time at which a clip's motion starts after the T-poses or other stances that were put before it; 0 if none were. */
export function leadOf(clip: Clip, body: BodyMap, sightAt: (time: number) => Sighting): number {
  const times = minBy(clip.tracks, (track) => -track.times.length)?.times ?? [];
  let [lead, held] = [0, sightAt(0)];
  for (let key = 1; key < Math.min(MOST_LEAD_KEYS, times.length - 1) && isStance(held, body); key++) {
    const now = sightAt(times[key]);
    const leap = swingBetween(held, now, body);
    if (leap < HELD) continue;
    if (leap < LEAP) break;
    if (leap > SUDDENNESS * swingBetween(now, sightAt(times[key + 1]), body)) lead = times[key];
    held = now;
  }
  return lead;
}

/** Each bone's middle turn and place in some poses. Over a walk or a dance, that is close to standing still. */
export function meanPose(poses: readonly Pose[]): Pose {
  const pose = copyPose(poses[0]);
  for (let bone = 0; bone < pose.rotations.length / 4; bone++) {
    quat.write(pose.rotations, bone, quat.average(poses.map(({ rotations }) => quat.read(rotations, bone))));
    vec3.write(pose.translations, bone, vec3.average(poses.map(({ translations }) => vec3.read(translations, bone))));
  }
  return pose;
}
