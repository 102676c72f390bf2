import { describe, expect, it } from 'vitest';
import * as quat from '../../src/math/quat.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { mirrored, reaching, withPelvisAt, withRotation } from '../../src/motion/posing.js';
import { boxCharacter } from '../support/box-character.js';

describe.each([
  ['a plain rig', {}],
  [
    'a scaled rig with odd axes and bent limbs',
    { armRise: 40, elbowBend: 25, kneeBend: 15, scrambled: true, armatureScale: 0.01 },
  ],
  ['a rig whose feet hang from its root', { feetOnRoot: true }],
])('posing %s', (_, options) => {
  const character = boxCharacter(options);
  const { body, rig } = character;
  const { rest } = rig.skeleton;
  const at = (pose, bone) => jointPosition(worldMatrices(rig.skeleton, pose), bone);
  const shin = (pose, { lower, end }) => vec3.distance(at(pose, lower), at(pose, end));
  const [arm, leg, otherLeg] = [limbOf(body, 'arm', 'left'), limbOf(body, 'leg', 'left'), limbOf(body, 'leg', 'right')];

  it('puts a hand on its target, with the elbow behind', () => {
    const target = vec3.lerp(at(rest, arm.upper), at(rest, arm.end), 0.6);
    const pose = reaching(character, rest, arm, target);
    expect(vec3.distance(at(pose, arm.end), target)).toBeLessThan(1e-4);
    expect(at(pose, arm.lower)[2]).toBeLessThan(target[2] - 0.05);
  });

  it('does not stretch a leg for a target that is too far', () => {
    const pose = reaching(character, rest, leg, vec3.add(at(rest, leg.upper), [0, 0, 5]));
    expect(shin(pose, leg)).toBeCloseTo(shin(rest, leg), 4);
    expect(at(pose, leg.end)[1]).toBeCloseTo(at(rest, leg.upper)[1], 3);
  });

  it('crouches on planted feet, with the knees forwards', () => {
    const goal = vec3.add(at(rest, body.pelvis), [0.03, -0.25, -0.05]);
    const pose = withPelvisAt(character, rest, goal);
    expect(vec3.distance(at(pose, body.pelvis), goal)).toBeLessThan(1e-4);
    for (const bone of [leg.end, leg.toe, otherLeg.end])
      expect(vec3.distance(at(pose, bone), at(rest, bone))).toBeLessThan(1e-4);
    expect(at(pose, leg.lower)[2]).toBeGreaterThan(at(rest, leg.lower)[2] + 0.1);
  });

  it('takes the foot along when the thigh is turned, and mirrors that', () => {
    const turn = quat.multiply(quat.read(rest.rotations, leg.upper), quat.fromVector([0.6, 0.3, 0.5]));
    const pose = withRotation(character, rest, leg.upper, turn);
    expect(vec3.distance(at(pose, leg.end), at(rest, leg.end))).toBeGreaterThan(0.1);
    expect(shin(pose, leg)).toBeCloseTo(shin(rest, leg), 4);
    const [[x, y, z], flipped] = [at(pose, leg.toe), mirrored(character, pose)];
    expect(vec3.distance(at(flipped, otherLeg.toe), [-x, y, z])).toBeLessThan(1e-3);
    expect(vec3.distance(at(flipped, leg.toe), at(rest, leg.toe))).toBeLessThan(1e-3);
  });
});
