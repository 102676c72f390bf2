import { bonesOf, type Easing, type KeyedClip, keyedBones } from '../../src/formats/motion/keyed.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { Placement, restFrames } from '../../src/model/placement.js';
import { roleBonesOf } from '../../src/rig/roles/named.js';

/** A prop, which is the quickest thing to build. */
export const CRATE = [
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((corner) => `v ${corner & 1} ${(corner >> 1) & 1} ${0.5 * (corner >> 2)}`),
  'vt 0.5 0.5',
  ...['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map(
    (face) => `f ${face.replace(/\d/g, '$&/1')}`,
  ),
  '',
].join('\n');

export interface Posed {
  time: number;
  easing: Easing;
  /** Degrees about Z, of the first limb. */
  swing?: number;
  /** Of the pelvis. */
  shift?: vec3.Vec3;
}

/** As the pose editor stores it. */
export function keyedOn(
  { rig: { skeleton }, body }: Character,
  poses: Posed[],
  changes: Partial<KeyedClip> = {},
): KeyedClip {
  const rest = restFrames(skeleton);
  const keys = poses.map(({ time, easing, swing = 0, shift }) => {
    const placement = new Placement(rest);
    placement.turn(body.limbs[0].upper, quat.fromAxisAngle(vec3.Z, swing * DEGREE));
    if (shift) placement.pin(body.pelvis, vec3.add(rest.joints[body.pelvis], shift));
    return { time, easing, bones: keyedBones(skeleton, placement.toPose()) };
  });
  const roles = body.plan === 'humanoid' ? roleBonesOf(skeleton, body) : undefined;
  return {
    format: 'rigwright-clip',
    version: 1,
    name: 'salute',
    duration: 2,
    loop: false,
    bones: bonesOf(skeleton),
    roles,
    keys,
    ...changes,
  };
}

/** Every easing, from a first key that is not at the start to a last that is not at the end. */
export const EVERY_EASING: Posed[] = [
  { time: 0.1, easing: 'smooth' },
  { time: 0.3, easing: 'hold', swing: 80 },
  { time: 0.7, easing: 'ease-in', swing: 20, shift: [0, 0.05, 0.1] },
  { time: 1.1, easing: 'linear', swing: 70 },
  { time: 1.4, easing: 'ease-out', swing: 10 },
  { time: 1.8, easing: 'smooth', swing: 50 },
];
