import { expect, test } from 'vitest';
import { minimize } from '../../src/math/minimize.js';

test('finds the bottom of a bowl with a crease', () => {
  const { point, cost } = minimize(([x, y]) => Math.abs(x - 3.3) + (y + 0.7) ** 2 + 5, [0, 0], [0.5, 0.5]);
  expect([...point, cost]).toEqual([3.3, -0.7, 5].map((value) => expect.closeTo(value, 2)));
});
