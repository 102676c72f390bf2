import { expect, test } from 'vitest';
import * as quat from '../../src/math/quat.js';
import { DEGREE, easeShare, unwrapAngle, wrapAngle } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';

const near = (values) => values.map((value) => expect.closeTo(value, 9));

test('an angle is wrapped to the shorter turn, and unwrapped to lie by another', () => {
  expect(wrapAngle(350 * DEGREE)).toBeCloseTo(-10 * DEGREE, 9);
  expect(unwrapAngle(-170 * DEGREE, 530 * DEGREE)).toBeCloseTo(550 * DEGREE, 9);
});

test('easing closes the same gap in one step as in two of half the length', () => {
  expect(easeShare(0.3, 0.3)).toBeCloseTo(0.632, 3);
  expect((1 - easeShare(0.1, 0.3)) ** 2).toBeCloseTo(1 - easeShare(0.2, 0.3), 12);
});

test('a yaw is the right-handed turn about Y', () => {
  expect(vec3.yawed([1, 2, 3], 0.7)).toEqual(near(quat.rotate(quat.fromAxisAngle(vec3.Y, 0.7), [1, 2, 3])));
});

test('a swing takes one direction to another, and is zero between equal ones', () => {
  const to = vec3.normalize([1, -2, 3]);
  expect(quat.rotate(quat.fromVector(vec3.swing(vec3.X, to)), vec3.X)).toEqual(near(to));
  expect(vec3.swing(to, to)).toEqual(near(vec3.ZERO));
});

test('a rotation vector comes back from its quaternion, the short way round', () => {
  expect(quat.toVector(quat.fromVector([0.3, -1, 2]))).toEqual(near([0.3, -1, 2]));
  expect(quat.toVector(quat.fromVector([0, 1.5 * Math.PI, 0]))).toEqual(near([0, -0.5 * Math.PI, 0]));
});

test('a capped turn keeps its axis, and one within the cap is kept whole', () => {
  expect(quat.capped(quat.fromAxisAngle(vec3.Z, 2), 0.5)).toEqual(near(quat.fromAxisAngle(vec3.Z, 0.5)));
  expect(quat.capped(quat.fromAxisAngle(vec3.Z, 0.2), 0.5)).toEqual(near(quat.fromAxisAngle(vec3.Z, 0.2)));
  expect(quat.capped(quat.IDENTITY, 0.5)).toEqual(near(quat.IDENTITY));
});

test('the median of vectors ignores a wild one', () => {
  expect(
    vec3.median([
      [1, 5, 0],
      [2, 4, 0],
      [900, -900, 900],
    ]),
  ).toEqual([2, 4, 0]);
});
