import { describe, expect, test } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { bySide, limbOf, SIDES, sideSign } from '../../src/model/body.js';
import { Poser } from '../../src/model/poser.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { Skinner } from '../../src/model/skinning.js';
import { boxCharacter } from '../support/box-character.js';

const near = (vector, digits = 4) => [...vector].map((value) => expect.closeTo(value, digits));
const HANGING = { direction: [0, -1, 0], bend: 0, pole: [0, 0, -1] };
const LUNGE = {
  hips: [0.05, 0.75, 0.1],
  pelvis: quat.fromAxisAngle(vec3.Y, 0.3),
  chest: quat.fromAxisAngle(vec3.X, 0.4),
  head: quat.fromAxisAngle(vec3.Y, -0.5),
  arms: { left: { ...HANGING, bend: 1.2, roll: 0.8, curl: 1 }, right: { target: [-0.3, 1.3, 0.6], pole: [0, -1, 0] } },
  legs: {
    left: { target: [0.1, 0.08, 0.4], pole: vec3.Z, foot: quat.IDENTITY },
    right: { target: [-0.1, 0.2, -0.3], pole: vec3.Z, foot: quat.fromAxisAngle(vec3.X, 0.7), toe: 0.7 },
  },
};

function posed(options, posture) {
  const { mesh, rig, body } = boxCharacter(options);
  const pose = new Poser(rig.skeleton, body).pose(posture);
  const [rest, worlds] = [worldMatrices(rig.skeleton), worldMatrices(rig.skeleton, pose)];
  return {
    mesh,
    limb: (kind, side) => limbOf(body, kind, side),
    joint: (bone) => jointPosition(worlds, bone),
    turn: (bone) => mat4.decompose(mat4.multiply(mat4.read(worlds, bone), mat4.invert(mat4.read(rest, bone)))).rotation,
    skin: new Skinner(mesh, rig.skin, rig.skeleton).deform(pose).positions,
  };
}

test('an empty posture is the rest pose', () => {
  const { mesh, skin } = posed({ scrambled: true, feetOnRoot: true }, {});
  expect([...skin]).toEqual(near(mesh.positions));
});

test.each([
  { scrambled: true },
  { scrambled: true, armatureScale: 0.01 },
  { scrambled: true, armatureScale: -2 },
  { scrambled: true, feetOnRoot: true },
])('the skin goes to the same place on a rig with %o', (options) => {
  expect([...posed(options, LUNGE).skin]).toEqual(near(posed({}, LUNGE).skin));
});

describe.each([
  { armRise: 90 },
  { armRise: 45, elbowBend: 30, kneeBend: 20 },
  { armRise: 5, elbowBend: 60, handRoll: -90, toeOut: 30 },
])('from a rest pose with %o', (options) => {
  test('wrists and ankles reach their targets, and a flat foot points ahead', () => {
    const { joint, limb } = posed(options, LUNGE);
    expect(joint(limb('arm', 'right').end)).toEqual(near(LUNGE.arms.right.target));
    for (const side of SIDES) expect(joint(limb('leg', side).end)).toEqual(near(LUNGE.legs[side].target));
    expect(joint(limb('leg', 'left').toe)).toEqual(near([0.1, 0.02, 0.53]));
  });

  test('elbows and knees turn about their hinges alone', () => {
    const { turn, limb } = posed(options, LUNGE);
    const hinges = {
      arm: quat.rotate(quat.fromAxisAngle(vec3.Z, options.armRise * DEGREE), vec3.X),
      leg: quat.rotate(quat.fromAxisAngle(vec3.Y, (options.toeOut ?? 0) * DEGREE), vec3.X),
    };
    for (const [kind, hinge] of Object.entries(hinges)) {
      const { upper, lower } = limb(kind, 'left');
      const bend = quat.multiply(quat.invert(turn(upper)), turn(lower));
      expect(quat.rotate(bend, hinge)).toEqual(near(hinge));
    }
  });

  test.each(SIDES)('the hanging %s hand curls towards the thigh, index finger in front', (side) => {
    const { joint, limb } = posed(options, { arms: bySide(() => ({ ...HANGING, roll: 0, curl: 0.5 })) });
    const [index, pinky] = limb('arm', side).digits.map(({ bones }) => bones.map(joint));
    expect(vec3.direction(pinky[0], index[0])).toEqual(near(vec3.Z));
    expect(sideSign(side) * (index[0][0] - index[2][0])).toBeGreaterThan(0.03);
  });
});

test('a twist bone takes its share of the roll', () => {
  const { turn, limb } = posed({}, { arms: { left: { ...HANGING, roll: 1 } } });
  const { lower, end, twists } = limb('arm', 'left');
  const roll = (bone) => quat.twistAngle(quat.multiply(quat.invert(turn(lower)), turn(bone)), vec3.X);
  expect([roll(twists[0].bone), roll(end)]).toEqual(near([0.5, 1]));
});

test('the shoulder drops with a hanging arm and rises with a raised one', () => {
  const shoulder = (direction) => {
    const { joint, limb } = posed({}, { arms: { left: { ...HANGING, direction } } });
    return joint(limb('arm', 'left').upper)[1];
  };
  expect(shoulder([0, -1, 0])).toBeLessThan(shoulder(vec3.X) - 0.01);
  expect(shoulder([0.2, 1, 0])).toBeGreaterThan(shoulder(vec3.X) + 0.04);
});

test('a limb with no length is refused', () => {
  const { rig, body } = boxCharacter({ arm: 0 });
  expect(() => new Poser(rig.skeleton, body)).toThrow(/left arm.*same point/);
});
