// The layers of a UNet, forwards and back. A map is square, with its channels side by side and a border one cell wide
// that stays zero. Its pointer is to the corner of that border. Sides are multiples of 4, and channels of 8.
import { multiplyAdd, times } from './shared/simd';

export { adam } from './shared/adam';

function cellOf(map: usize, side: u32, channels: u32, x: u32, y: u32): usize {
  return map + 4 * channels * ((y + 1) * (side + 2) + x + 1);
}

/**
 * Adds a product of two matrices to a block of 4 rows and 8 columns, which fills the registers. A `step` is the bytes
 * from one of the `count` terms to the next, and a `row` from one row to the next.
 */
function addBlock(
  out: usize,
  outRow: usize,
  left: usize,
  leftRow: usize,
  leftStep: usize,
  right: usize,
  rightStep: usize,
  count: u32,
): void {
  let low0 = v128.load(out);
  let high0 = v128.load(out, 16);
  let low1 = v128.load(out + outRow);
  let high1 = v128.load(out + outRow, 16);
  let low2 = v128.load(out + 2 * outRow);
  let high2 = v128.load(out + 2 * outRow, 16);
  let low3 = v128.load(out + 3 * outRow);
  let high3 = v128.load(out + 3 * outRow, 16);
  const end = right + count * rightStep;
  do {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let factor = v128.load32_splat(left);
    low0 = multiplyAdd(low0, factor, low);
    high0 = multiplyAdd(high0, factor, high);
    factor = v128.load32_splat(left + leftRow);
    low1 = multiplyAdd(low1, factor, low);
    high1 = multiplyAdd(high1, factor, high);
    factor = v128.load32_splat(left + 2 * leftRow);
    low2 = multiplyAdd(low2, factor, low);
    high2 = multiplyAdd(high2, factor, high);
    factor = v128.load32_splat(left + 3 * leftRow);
    low3 = multiplyAdd(low3, factor, low);
    high3 = multiplyAdd(high3, factor, high);
    left += leftStep;
    right += rightStep;
  } while (right < end);
  v128.store(out, low0);
  v128.store(out, high0, 16);
  v128.store(out + outRow, low1);
  v128.store(out + outRow, high1, 16);
  v128.store(out + 2 * outRow, low2);
  v128.store(out + 2 * outRow, high2, 16);
  v128.store(out + 3 * outRow, low3);
  v128.store(out + 3 * outRow, high3, 16);
}

/** Adds `factor` times some floats to others. */
function addScaled(to: usize, from: usize, count: u32, factor: f32): void {
  for (let at: usize = 0; at < 4 * count; at += 16)
    v128.store(to + at, f32x4.add(v128.load(to + at), times(v128.load(from + at), factor)));
}

/** Adds a convolution to `to`. The filter is 1 or 3 cells in `span`, and runs by row, column, input and output. */
export function convolve(to: usize, outputs: u32, from: usize, inputs: u32, side: u32, filter: usize, span: u32): void {
  const reach = span >> 1;
  // The cells under a row of the filter lie side by side.
  const run = span * inputs;
  for (let y: u32 = 0; y < side; y++) {
    for (let row: u32 = 0; row < span; row++) {
      for (let output: u32 = 0; output < outputs; output += 8) {
        const weights = filter + 4 * (row * run * outputs + output);
        for (let x: u32 = 0; x < side; x += 4) {
          const sums = cellOf(to, side, outputs, x, y) + 4 * output;
          const under = cellOf(from, side, inputs, x - reach, y + row - reach);
          addBlock(sums, 4 * outputs, under, 4 * inputs, 4, weights, 4 * outputs, run);
        }
      }
    }
  }
}

/** Adds to `byFilter` what a gradient by a convolution's result means for its filter. */
export function convolveBack(
  byResult: usize,
  outputs: u32,
  from: usize,
  inputs: u32,
  side: u32,
  byFilter: usize,
  span: u32,
): void {
  const reach = span >> 1;
  const run = span * inputs;
  for (let y: u32 = 0; y < side; y++) {
    const slopes = cellOf(byResult, side, outputs, 0, y);
    for (let row: u32 = 0; row < span; row++) {
      const under = cellOf(from, side, inputs, -reach, y + row - reach);
      for (let output: u32 = 0; output < outputs; output += 8) {
        for (let term: u32 = 0; term < run; term += 4) {
          const sums = byFilter + 4 * ((row * run + term) * outputs + output);
          addBlock(sums, 4 * outputs, under + 4 * term, 4, 4 * inputs, slopes + 4 * output, 4 * outputs, side);
        }
      }
    }
  }
}

/** The filter that convolves a gradient by the result into one by the input: turned half round, and transposed. */
export function reverseFilter(to: usize, filter: usize, inputs: u32, outputs: u32, span: u32): void {
  const taps = span * span;
  for (let tap: u32 = 0; tap < taps; tap++) {
    for (let input: u32 = 0; input < inputs; input++) {
      const from = filter + 4 * ((taps - 1 - tap) * inputs + input) * outputs;
      for (let output: u32 = 0; output < outputs; output++)
        store<f32>(to + 4 * ((tap * outputs + output) * inputs + input), load<f32>(from + 4 * output));
    }
  }
}

/** Sets each cell to its biases, which are `step` floats after the last cell's. */
export function fill(map: usize, channels: u32, side: u32, biases: usize, step: u32): void {
  for (let y: u32 = 0; y < side; y++) {
    for (let x: u32 = 0; x < side; x++) {
      const cell = cellOf(map, side, channels, x, y);
      const own = biases + 4 * step * (y * side + x);
      for (let at: usize = 0; at < 4 * channels; at += 16) v128.store(cell + at, v128.load(own + at));
    }
  }
}

export function fillBack(byMap: usize, channels: u32, side: u32, byBiases: usize, step: u32): void {
  for (let y: u32 = 0; y < side; y++)
    for (let x: u32 = 0; x < side; x++)
      addScaled(byBiases + 4 * step * (y * side + x), cellOf(byMap, side, channels, x, y), channels, 1);
}

/** Multiplies `values` by `slope` where `signs` is not positive. That is a leaky rectifier, and also its gradient. */
export function leak(values: usize, signs: usize, count: u32, slope: f32): void {
  for (let at: usize = 0; at < 4 * count; at += 16) {
    const value = v128.load(values + at);
    const isPositive = f32x4.gt(v128.load(signs + at), f32x4.splat(0));
    v128.store(values + at, v128.bitselect(value, times(value, slope), isPositive));
  }
}

/**
 * Adds `factor` times `count` channels of one map to another's, whose side is the same, double or half. A pointer may
 * be advanced to a later channel. This pools, enlarges and joins, and with the maps swapped it is its own gradient.
 */
export function carry(
  to: usize,
  toChannels: u32,
  toSide: u32,
  from: usize,
  fromChannels: u32,
  fromSide: u32,
  count: u32,
  factor: f32,
): void {
  const side = max(toSide, fromSide);
  const toShift = <u32>(toSide < side);
  const fromShift = <u32>(fromSide < side);
  for (let y: u32 = 0; y < side; y++) {
    for (let x: u32 = 0; x < side; x++) {
      const source = cellOf(from, fromSide, fromChannels, x >> fromShift, y >> fromShift);
      addScaled(cellOf(to, toSide, toChannels, x >> toShift, y >> toShift), source, count, factor);
    }
  }
}
