import { expect, test } from 'vitest';
import { blurLoop, bridge, cover, coverLoop, fitSequence } from '../../src/math/filter.js';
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

test('covers every need of a sequence that does not loop, and leaves what is far from one at zero', () => {
  const needs = Array.from({ length: 60 }, (_, at) => (at === 2 ? 1 : at === 20 ? 0.3 : -1));
  const covered = cover(needs, 3);
  expect(covered.every((value, at) => value >= needs[at] - 1e-9)).toBe(true);
  expect(Math.max(...covered.slice(1).map((value, at) => Math.abs(value - covered[at])))).toBeLessThan(0.15);
  expect(covered.slice(36)).toEqual(Array(24).fill(0));
});

test('bridges gaps in straight lines and holds the ends', () => {
  expect(bridge([undefined, 1, undefined, undefined, 4, undefined])).toEqual([1, 1, 2, 3, 4, 4]);
  expect(bridge([undefined, undefined])).toEqual([0, 0]);
});

test('fits a sequence that no nudge of any value improves', () => {
  const values = [
    [1, 2],
    [0, 0.1],
    [5, 1],
    [-2, 0],
  ] as const;
  const steps = [
    [1, 3],
    [0, 1],
    [2, 0.5],
  ] as const;
  const costOf = (fit: number[]) =>
    values.reduce((cost, [value, weight], at) => cost + weight * (fit[at] - value) ** 2, 0) +
    steps.reduce((cost, [step, weight], at) => cost + weight * (fit[at + 1] - fit[at] - step) ** 2, 0);
  const fit = fitSequence(values, steps);
  for (const at of fit.keys())
    for (const nudge of [-1e-4, 1e-4]) expect(costOf(fit.with(at, fit[at] + nudge))).toBeGreaterThan(costOf(fit));
});
