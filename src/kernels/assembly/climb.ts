// One layer of a Viterbi search for the best line up through a grid, four places at a time.
// A layer's places are rows along X, `width` apart, inside a border that no line may enter.

const LANES = 4;
const DIAGONAL: f32 = Mathf.SQRT2;

/**
 * For each place, writes to `totals` the best of its nine neighbours' in `below`, less `stepCost` for each cell sideways,
 * plus its own `earnings` over `most`; all are f32. `choices` gets that neighbour as an i32, `3 (z + 1) + x + 1`. A line
 * may also begin at the place, with the total `start`.
 */
export function climbLayer(
  below: usize,
  earnings: usize,
  most: f32,
  stepCost: f32,
  start: f32,
  width: i32,
  rows: i32,
  totals: usize,
  choices: usize,
): void {
  for (let row = width; row < width * (rows - 1); row += width) {
    for (let place = row + 1; place < row + width - 1; place += LANES) {
      let best = f32x4.splat(start);
      let choice = i32x4.splat(0);
      for (let z = -1; z <= 1; z++) {
        for (let x = -1; x <= 1; x++) {
          const cost = stepCost * (x * z ? DIAGONAL : <f32>((x | z) & 1));
          const total = f32x4.sub(v128.load(below + 4 * (place + x + width * z)), f32x4.splat(cost));
          choice = v128.bitselect(i32x4.splat(3 * z + x + 4), choice, f32x4.gt(total, best));
          best = f32x4.pmax(best, total);
        }
      }
      v128.store(choices + 4 * place, choice);
      v128.store(totals + 4 * place, f32x4.add(best, f32x4.div(v128.load(earnings + 4 * place), f32x4.splat(most))));
    }
    // The last four may have run over the border, and into the next row.
    v128.store(totals + 4 * (row + width - 1), f32x4.splat(-Infinity));
  }
}
