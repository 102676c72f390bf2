import { expect, test } from 'vitest';
import { blurLoop, coverLoop } from '../../src/math/filter.js';
import { range, sum } from '../../src/math/scalar.js';

const SPIKE = range(40).map((at) => (at === 0 ? 1 : -1));

test('a blur keeps the sum and wraps round', () => {
  const blurred = blurLoop(SPIKE, 2);
  expect(sum(blurred)).toBeCloseTo(sum(SPIKE), 9);
  expect(blurred[39]).toBeCloseTo(blurred[1], 12);
  expect(blurred[39]).toBeGreaterThan(-0.7);
});

test('a cover meets a spike with a smooth hill, and is 0 far from it', () => {
  const cover = coverLoop(SPIKE, 3);
  expect([cover[0], cover[20]]).toEqual([1, 0]);
  expect(cover[3]).toBeCloseTo(Math.exp(-0.5), 2);
});
