import { solveLeastSquares } from './least-squares.js';
import { range } from './scalar.js';

/**
 * Positive definite equations in which each unknown meets only the `reach` before and after it, and a few shared
 * unknowns that meet them all. Time and memory grow in line with `size`.
 */
export class BandedSystem {
  /** Row by row, from `reach` places left of the diagonal up to it. */
  private readonly band: Float64Array;
  /** For each row: its entry for each shared unknown, and then its right-hand side. */
  private readonly border: Float64Array;
  /** The same for the shared unknowns' own rows. */
  private readonly corner: Float64Array;

  constructor(
    readonly size: number,
    private readonly reach: number,
    private readonly shared = 0,
  ) {
    this.band = new Float64Array(size * (reach + 1));
    this.border = new Float64Array(size * (shared + 1));
    this.corner = new Float64Array(shared * (shared + 1));
  }

  clear(): void {
    for (const values of [this.band, this.border, this.corner]) values.fill(0);
  }

  /**
   * Adds the wish that the sum of `count` unknowns, each times its slope, be `value`. They are listed in rising order,
   * and the shared ones are numbered from `size`.
   */
  add(unknowns: ArrayLike<number>, slopes: ArrayLike<number>, count: number, value: number, weight: number): void {
    const { band, border, corner, size, reach, shared } = this;
    for (let i = 0; i < count; i++) {
      const row = unknowns[i];
      const factor = weight * slopes[i];
      const isOwn = row < size;
      const side = isOwn ? border : corner;
      const start = (isOwn ? row : row - size) * (shared + 1);
      if (isOwn) for (let j = 0; j <= i; j++) band[(row + 1) * reach + unknowns[j]] += factor * slopes[j];
      for (let j = count - 1; j >= 0 && unknowns[j] >= size; j--)
        side[start + unknowns[j] - size] += factor * slopes[j];
      side[start + shared] += factor * value;
    }
  }

  /** The unknowns that best meet the wishes, the shared ones last. It uses the system up. */
  solve(): Float64Array {
    const { band, border, size, reach, shared } = this;
    this.factor();
    const solution = new Float64Array(size + shared);
    solution.set(this.solveShared(), size);
    for (let row = size - 1; row >= 0; row--) {
      const start = row * (shared + 1);
      let value = solution[row] + border[start + shared];
      for (let other = 0; other < shared; other++) value -= border[start + other] * solution[size + other];
      const line = (row + 1) * reach;
      value /= band[line + row];
      solution[row] = value;
      for (let column = Math.max(0, row - reach); column < row; column++)
        solution[column] -= band[line + column] * value;
    }
    return solution;
  }

  /** Cholesky's, in place, with the border carried through the lower factor. */
  private factor(): void {
    const { band, border, size, reach } = this;
    const width = this.shared + 1;
    for (let row = 0; row < size; row++) {
      const first = Math.max(0, row - reach);
      const line = (row + 1) * reach;
      for (let column = first; column <= row; column++) {
        const above = (column + 1) * reach;
        let value = band[line + column];
        for (let at = first; at < column; at++) value -= band[line + at] * band[above + at];
        band[line + column] = column < row ? value / band[above + column] : Math.sqrt(value);
      }
      for (let other = 0; other < width; other++) {
        let value = border[row * width + other];
        for (let at = first; at < row; at++) value -= band[line + at] * border[at * width + other];
        border[row * width + other] = value / band[line + row];
      }
    }
  }

  /** By the Schur complement. */
  private solveShared(): number[] {
    const { border, corner, size, shared } = this;
    if (shared === 0) return [];
    const width = shared + 1;
    for (let start = 0; start < size * width; start += width)
      for (let i = 0; i < shared; i++)
        for (let j = 0; j < width; j++) corner[i * width + j] -= border[start + i] * border[start + j];
    // Scaled to a diagonal of ones, since the unknowns' units are far apart.
    const scales = range(shared).map((i) => 1 / Math.sqrt(corner[i * width + i]));
    const rows = scales.map((own, i) => scales.map((other, j) => own * other * corner[i * width + j]));
    const values = scales.map((own, i) => own * corner[i * width + shared]);
    return solveLeastSquares(rows, values).solution.map((value, i) => value * scales[i]);
  }
}
