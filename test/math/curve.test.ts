import { expect, test } from 'vitest';
import { fadeOut, sampleCurve, sampleWave } from '../../src/math/curve.js';
import { range } from '../../src/math/scalar.js';

const KNOTS = [0, 0, 1, 10, 4].map((value, time) => [time, value]);

test('a curve passes through its knots, holds its ends and never overshoots', () => {
  for (const [time, value] of KNOTS) expect(sampleCurve(KNOTS, time)).toBeCloseTo(value, 12);
  expect([sampleCurve(KNOTS, -1), sampleCurve(KNOTS, 0.5), sampleCurve(KNOTS, 9)]).toEqual([0, 0, 4]);
  const rising = range(31).map((at) => sampleCurve(KNOTS, at / 10));
  expect(rising).toEqual(rising.toSorted((a, b) => a - b));
});

test('a curve has no corner at a knot', () => {
  const [before, at, after] = [2 - 1e-6, 2, 2 + 1e-6].map((time) => sampleCurve(KNOTS, time));
  expect((after - at) / (at - before)).toBeCloseTo(1, 3);
});

test('a fade starts with its value and slope, and ends at 0', () => {
  expect(fadeOut(2, 3, 0.5, 1e-6)).toBeCloseTo(2 + 3e-6, 9);
  expect(fadeOut(2, 3, 0.5, 0.7)).toBe(0);
});

test('a wave peaks at its peak', () => {
  expect([0.25, 0.75].map((phase) => sampleWave({ mean: 1, swing: 2, peak: 0.25 }, phase))).toEqual([3, -1]);
});
