// The audit's proof: faults of known size are found to the millimetre, and none where nothing moves.
import { describe, expect, it } from 'vitest';
import { auditCharacter } from '../../src/audit/audit.js';
import { readingsOf } from '../../src/audit/checks.js';
import { SKINNINGS } from '../../src/audit/report.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { SIDES, sideSign } from '../../src/model/body.js';
import type { Clip } from '../../src/model/clip.js';
import { InputError } from '../../src/model/errors.js';
import { transformAsset } from '../../src/model/transform.js';
import { boxCharacter } from '../support/box-character.js';
import { clipOf, DUMMY, HAND_GAP, HIP_GAP, keyed, reaching, shifted, stepping, swell, TOES } from './dummy.js';

/** Within half a millimetre, or half a thousandth of a share. */
const exactly = (value: number) => expect.closeTo(value, 3);

const HALF = mat4.compose(vec3.ZERO, quat.IDENTITY, [0.5, 0.5, 0.5]);
/** The two feet's 2.4 litres, of the dummy's 98.8. */
const FEET_SHARE = 0.0243;

async function auditOf(clip: Clip, character = DUMMY) {
  const { clips, faults, passed } = await auditCharacter(character, { body: character.body, clips: [clip] });
  return { ...clips[0], faults, passed, failed: faults.map(({ check }) => check) };
}

describe('where nothing moves', () => {
  it.each([
    ['separate boxes', DUMMY],
    ['a body whose limbs overlap its trunk at rest', boxCharacter({ armRise: 5, halfShoulders: 0.15 })],
  ])('finds nothing on %s', async (_, character) => {
    const found = await auditOf(clipOf([]), character);
    expect(readingsOf(found).length).toBeGreaterThan(10);
    expect(readingsOf(found).filter(({ value }) => value !== 0)).toEqual([]);
    expect(found.passed).toBe(true);
  });

  it('finds nothing in the skin of a body that leaps and spins as one piece', async () => {
    const spin = keyed('root', 'rotation', (time) => quat.fromAxisAngle(vec3.Y, 2 * Math.PI * time));
    const { skin } = await auditOf(clipOf([spin, reaching('root', [0, 0.5, 0])]));
    for (const skinning of SKINNINGS) for (const { value } of Object.values(skin[skinning])) expect(value).toBe(0);
  });
});

describe('the skin', () => {
  it.each([0.005, 0.01, 0.019, 0.021, 0.05])('measures a hand %f m into the trunk', async (depth) => {
    const { skin, failed } = await auditOf(clipOf([reaching('left hand', [-HAND_GAP - depth, 0, 0])]));
    for (const skinning of SKINNINGS) {
      const found = { value: exactly(depth), time: 0.5, region: 'left hand', into: 'trunk' };
      expect(skin[skinning].penetration).toMatchObject(found);
      // The cut runs round the hand's box, 10 cm by 8 cm.
      expect(skin[skinning].crossing?.value).toEqual(exactly(0.36));
    }
    expect(failed).toEqual(depth > 0.02 ? ['penetration'] : []);
  });

  it('finds nothing when the hand stops a millimetre short', async () => {
    const { skin } = await auditOf(clipOf([reaching('left hand', [0.001 - HAND_GAP, 0, 0])]));
    expect([skin.linear.penetration, skin.linear.crossing]).toEqual([{ value: 0 }, { value: 0 }]);
  });

  it.each([0.03, 0.07])('calls a thigh %f m into the trunk a fold', async (depth) => {
    const { skin, failed } = await auditOf(clipOf([reaching('right thigh', [0, HIP_GAP + depth, 0])]));
    expect(skin.linear.fold).toMatchObject({ value: exactly(depth), region: 'right thigh', into: 'trunk' });
    expect(failed).toEqual(depth > 0.06 ? ['fold'] : []);
  });

  it('fails a skin that cuts itself at length, however shallowly', async () => {
    const arms = SIDES.map((side) => reaching(`${side} arm`, [-sideSign(side) * (HAND_GAP + 0.01), 0, 0]));
    const legs = SIDES.map((side) => reaching(`${side} thigh`, [0, HIP_GAP + 0.01, 0]));
    // Off centre, since a cut that runs exactly along an edge of the trunk only touches its faces.
    const head = reaching('head', [0.01, -0.06, 0]);
    const { skin, failed } = await auditOf(clipOf([...arms, ...legs, head]));
    // Round the three boxes of each arm, each thigh, and the head.
    expect(skin.linear.crossing?.value).toEqual(exactly(2 * (0.48 + 0.42 + 0.36) + 2 * 0.2 + 0.8));
    expect(failed).toEqual(['crossing']);
  });

  it.each([0.005, 0.03])('measures a foot %f m under the floor', async (depth) => {
    const { skin, failed } = await auditOf(clipOf([reaching('right foot', [0, -depth, 0])]));
    for (const skinning of SKINNINGS)
      expect(skin[skinning].floor).toMatchObject({ value: exactly(depth), time: 0.5, region: 'right foot' });
    expect(failed).toEqual(depth > 0.01 ? ['floor'] : []);
  });

  // Square metres: a side and an end of the head's box, and all the dummy's boxes.
  const [side, end, whole] = [0.05, 0.04, 2.1524];
  it.each([
    ['crushed', [0.6, 0.6, 0.6], 4 * side + 2 * end],
    ['stretched', [2.2, 1, 1], 2 * side + 2 * end],
    ['sheared', [2, 0.45, 2], 4 * side],
  ] as const)('measures the share that is %s', async (check, scale, area) => {
    const squash = keyed('head', 'scale', (time) => vec3.lerp([1, 1, 1], scale, swell(time)));
    const { skin, failed } = await auditOf(clipOf([squash]));
    expect(skin.linear[check]).toMatchObject({ value: exactly(area / whole), region: 'head' });
    expect(failed).toEqual([check]);
  });

  it('shows that a wrung wrist collapses under linear skinning alone', async () => {
    const character = boxCharacter({ details: false });
    const wrung = keyed('left hand', 'rotation', (time) => quat.fromAxisAngle(vec3.X, 170 * DEGREE * swell(time)));
    const { skin } = await auditOf(clipOf([{ ...wrung, bone: character.body.limbs[0].end }]), character);
    expect(skin.linear.crushed?.region).toBe('left hand');
    expect(skin['dual-quaternion'].crushed?.value).toBeLessThan(skin.linear.crushed?.value ?? 0);
  });
});

describe('continuity', () => {
  it.each([0.008, 0.04])('finds a pop of %f m on its own frame, even while the hand moves', async (size) => {
    const popped = shifted('left hand', (time) => [time === 0.4 ? size : 0, 0, 0.1 * swell(time)]);
    const { motion, failed } = await auditOf(clipOf([popped]));
    expect(motion.pop).toEqual({ value: exactly(size), time: 0.4, region: 'left hand' });
    expect(failed).toEqual(size > 0.01 ? ['pop'] : []);
  });

  it('does not call a fast, smooth bend a pop', async () => {
    const bend = keyed('left forearm', 'rotation', (time) => quat.fromAxisAngle(vec3.X, -2 * swell(3 * time)));
    expect((await auditOf(clipOf([bend]))).motion.pop).toEqual({ value: 0 });
  });

  it.each([0.004, 0.03])('measures a seam of %f m, in a loop only', async (gap) => {
    const drifting = [shifted('head', (time) => [gap * time, 0, 0])];
    const { motion, failed } = await auditOf(clipOf(drifting));
    expect(motion.seam).toEqual({ value: exactly(gap), time: 1, region: 'head' });
    expect(failed).toEqual(gap > 0.005 ? ['seam'] : []);
    expect((await auditOf(clipOf(drifting, { loop: false }))).passed).toBe(true);
  });
});

describe('footwork', () => {
  const walk = (tracks: Clip['tracks']) => clipOf(tracks, { travel: { speed: 1, direction: vec3.Z } });

  it.each([1, 0.97, 0.8])('measures the slip of feet that go back at %f of the ground speed', async (speed) => {
    const { motion, feet, failed } = await auditOf(walk(stepping(speed)));
    expect(motion.slip?.value).toEqual(exactly(1 - speed));
    expect(feet).toMatchObject(SIDES.map(() => ({ contact: 0.5, slipSpeed: exactly(1 - speed) })));
    expect(failed).toEqual(speed < 0.95 ? ['slip'] : []);
  });

  it("takes the ground speed from the body's travel, or else from its feet", async () => {
    const travelling = await auditOf(clipOf([...stepping(1), shifted('root', (time) => [0, 0, 1.25 * time])]));
    expect(travelling.ground).toEqual({ source: 'root', speed: exactly(1.25) });
    expect(travelling.motion.slip?.value).toEqual(exactly(0.2));
    const inPlace = await auditOf(clipOf(stepping(0.8)));
    expect(inPlace).toMatchObject({ ground: { source: 'feet', speed: exactly(0.8) }, passed: true });
  });

  it.each([0.015, 0.06])('measures a standing foot that slides %f m', async (distance) => {
    const { motion, failed } = await auditOf(clipOf([reaching('left foot', [0, 0, distance])]));
    expect(motion.slide).toMatchObject({ value: exactly(distance), region: 'left foot' });
    expect(failed).toEqual(distance > 0.02 ? ['slide'] : []);
  });

  it('fails a gait that never touches the floor, which has no slip to show', async () => {
    const { motion, failed } = await auditOf(walk(stepping(0.5, 0.02)));
    expect(motion.hover?.value).toEqual(exactly(0.02));
    expect(failed).toEqual(['hover']);
  });

  it('fails a gait whose feet do not move, by its speed or by its name', async () => {
    expect((await auditOf(walk([]))).failed).toEqual(['slip', 'stride']);
    expect((await auditOf(clipOf([], { name: 'Armature|Walking' }))).failed).toEqual(['stride']);
  });

  it.each([0.03, 0.12])('measures a centre of mass that stays %f m beyond the toes', async (overhang) => {
    // The feet go back and take their own small share of the mass along, which is allowed for below.
    const behind = SIDES.map((side) => shifted(`${side} foot`, () => [0, 0, -TOES - overhang]));
    const { motion, failed } = await auditOf(clipOf(behind));
    const truth = overhang - FEET_SHARE * (TOES + overhang);
    expect(Math.abs((motion.balance?.value ?? 0) - truth)).toBeLessThan(0.001);
    expect(failed).toEqual(overhang > 0.05 ? ['balance'] : []);
  });
});

it('scales its limits with the body', async () => {
  const clip = clipOf([reaching('right foot', [0, -0.008, 0])]);
  const { limits, faults } = await auditCharacter(transformAsset({ ...DUMMY, clips: [clip] }, HALF), {
    body: DUMMY.body,
  });
  expect([limits.floor, limits.slip, faults]).toEqual([0.005, 0.05, []]);
});

it('finds regions and feet from the branches of a skeleton whose roles are unknown', async () => {
  const { feet, faults } = await auditCharacter({ ...DUMMY, clips: [clipOf([reaching('right foot', [0, -0.03, 0])])] });
  expect(feet.toSorted()).toEqual(['left thigh', 'right thigh']);
  expect(faults).toMatchObject([{ check: 'floor', value: exactly(0.03), region: 'right thigh' }]);
});

it('refuses keys that are not numbers', async () => {
  await expect(auditOf(clipOf([shifted('head', () => [Number.NaN, 0, 0])]))).rejects.toThrow(InputError);
});
