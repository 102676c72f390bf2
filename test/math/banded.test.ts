import { expect, test } from 'vitest';
import { BandedSystem } from '../../src/math/banded.js';
import { solveLeastSquares } from '../../src/math/least-squares.js';
import { range } from '../../src/math/scalar.js';

test.each([0, 3])('a banded system with %i shared unknowns has the solution of the dense one', (shared) => {
  const [size, reach] = [14, 4];
  const system = new BandedSystem(size, reach, shared);
  const [rows, values] = [[], []];
  for (const wish of range(80)) {
    const first = wish % (size - reach);
    const unknowns = [first, first + 1 + (wish % 3), first + reach, ...range(shared).map((at) => size + at)];
    const slopes = unknowns.map((_, at) => Math.sin((wish + 1) ** 2 * (at + 1.3)));
    const [value, weight] = [Math.cos(wish), 1 + (wish % 4)];
    system.add(unknowns, slopes, unknowns.length, value, weight);
    rows.push(range(size + shared).map((unknown) => Math.sqrt(weight) * (slopes[unknowns.indexOf(unknown)] ?? 0)));
    values.push(Math.sqrt(weight) * value);
  }
  const solved = system.solve();
  for (const [at, value] of solveLeastSquares(rows, values).solution.entries())
    expect(solved[at]).toBeCloseTo(value, 5);
});
