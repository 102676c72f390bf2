import { range, sum } from './scalar.js';

/** Keeps the system solvable where the rows do not settle every unknown. For values of about 1. */
const RIDGE = 1e-9;

/** The few unknowns that best take each row to its value, and what each value is then missed by. */
export function solveLeastSquares(
  rows: readonly (readonly number[])[],
  values: readonly number[],
): { solution: number[]; residuals: number[] } {
  const size = rows[0].length;
  const system = range(size).map((line) => {
    const sums = new Array<number>(size + 1).fill(0);
    rows.forEach((row, at) => {
      for (let column = 0; column <= size; column++) sums[column] += row[line] * (row[column] ?? values[at]);
    });
    sums[line] += RIDGE;
    return sums;
  });
  // The normal equations are positive definite, so elimination needs no pivoting.
  system.forEach((pivot, line) => {
    for (const other of system.filter((each) => each !== pivot)) {
      const factor = other[line] / pivot[line];
      for (let column = line; column <= size; column++) other[column] -= factor * pivot[column];
    }
  });
  const solution = system.map((line, at) => line[size] / line[at]);
  return { solution, residuals: rows.map((row, at) => values[at] - sum(row.map((term, k) => term * solution[k]))) };
}
