// The layers of a graph network, forwards and backwards. A signal is a row of floats for each node, and every width is
// a multiple of four. Gradients of weights are added to; those of signals are overwritten, unless it says otherwise.
import { mix, multiplyAdd, sumLanes, times } from './shared/simd';

export { adam } from './shared/adam';

/** Each node's row times its own matrix, which lies `stride` bytes after the last: 0 for one that all share. */
export function filter(
  nodes: u32,
  inputs: u32,
  outputs: u32,
  from: usize,
  weights: usize,
  stride: usize,
  to: usize,
): void {
  const line = <usize>outputs * 4;
  for (let node: u32 = 0; node < nodes; node++, from += inputs * 4, weights += stride, to += line) {
    for (let column: usize = 0; column < line; column += 16) {
      let even = f32x4.splat(0);
      let odd = even;
      for (let at: usize = 0, weight = weights + column; at < inputs * 4; at += 8, weight += 2 * line) {
        even = multiplyAdd(even, v128.load32_splat(from + at), v128.load(weight));
        odd = multiplyAdd(odd, v128.load32_splat(from + at, 4), v128.load(weight + line));
      }
      v128.store(to + column, f32x4.add(even, odd));
    }
  }
}

/** The gradient of a weight lies `toGradient` bytes after the weight. */
export function filterBack(
  nodes: u32,
  inputs: u32,
  outputs: u32,
  from: usize,
  weights: usize,
  stride: usize,
  toGradient: usize,
  byOutput: usize,
  byInput: usize,
): void {
  const line = <usize>outputs * 4;
  for (let node: u32 = 0; node < nodes; node++, weights += stride, byOutput += line) {
    for (let input: u32 = 0, weight = weights; input < inputs; input++, from += 4, byInput += 4) {
      const value = v128.load32_splat(from);
      let sum = f32x4.splat(0);
      for (let column: usize = 0; column < line; column += 16, weight += 16) {
        const slope = v128.load(byOutput + column);
        sum = multiplyAdd(sum, slope, v128.load(weight));
        v128.store(weight + toGradient, multiplyAdd(v128.load(weight + toGradient), slope, value));
      }
      store<f32>(byInput, inline.always(sumLanes(sum)));
    }
  }
}

/** Each node's weighted sum of its neighbours' rows. With the weights of the reversed links, it is its own way back. */
export function gather(
  nodes: u32,
  width: u32,
  starts: usize,
  neighbours: usize,
  shares: usize,
  from: usize,
  to: usize,
): void {
  const line = <usize>width * 4;
  for (let node: u32 = 0; node < nodes; node++, to += line) {
    const first = load<u32>(starts + node * 4) * 4;
    const end = load<u32>(starts + node * 4, 4) * 4;
    // Eight columns at a time. In a row of an odd number of fours, the second sum is dropped.
    for (let column: usize = 0; column < line; column += 32) {
      let low = f32x4.splat(0);
      let high = low;
      for (let link = first; link < end; link += 4) {
        const row = from + load<u32>(neighbours + link) * line + column;
        const share = v128.load32_splat(shares + link);
        low = multiplyAdd(low, share, v128.load(row));
        high = multiplyAdd(high, share, v128.load(row, 16));
      }
      v128.store(to + column, low);
      if (column + 16 < line) v128.store(to + column, high, 16);
    }
  }
}

/** Gives every node the mean of all rows. It is its own way back. */
export function gatherAll(nodes: u32, width: u32, from: usize, to: usize): void {
  const line = <usize>width * 4;
  for (let column: usize = 0; column < line; column += 16) {
    let sum = f32x4.splat(0);
    for (let at = column; at < nodes * line; at += line) sum = f32x4.add(sum, v128.load(from + at));
    const mean = times(sum, 1 / <f32>nodes);
    for (let at = column; at < nodes * line; at += line) v128.store(to + at, mean);
  }
}

/** Adds rows to rows. A stride of 0 repeats one row. */
export function addRows(nodes: u32, width: u32, from: usize, fromStride: usize, to: usize, toStride: usize): void {
  for (let node: u32 = 0; node < nodes; node++, from += fromStride, to += toStride)
    for (let at: usize = 0; at < width * 4; at += 16)
      v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(from + at)));
}

/** Moves each column's running mean, and after those its mean square, by a share of the way to this signal's. */
export function observe(nodes: u32, width: u32, from: usize, moments: usize, share: f32): void {
  const line = <usize>width * 4;
  for (let column: usize = 0; column < line; column += 16) {
    let sum = f32x4.splat(0);
    let squares = sum;
    for (let at = column; at < nodes * line; at += line) {
      const value = v128.load(from + at);
      sum = f32x4.add(sum, value);
      squares = multiplyAdd(squares, value, value);
    }
    const running = moments + column;
    v128.store(running, mix(v128.load(running), times(sum, 1 / <f32>nodes), share));
    v128.store(running + line, mix(v128.load(running + line), times(squares, 1 / <f32>nodes), share));
  }
}

/** One over a column's deviation. */
function sharpness(running: usize, line: usize): v128 {
  const mean = v128.load(running);
  const variance = f32x4.sub(v128.load(running + line), f32x4.mul(mean, mean));
  return f32x4.div(f32x4.splat(1), f32x4.sqrt(f32x4.add(f32x4.abs(variance), f32x4.splat(1e-6))));
}

/** e^x - 1 below zero, and x above. The power is a short series at x / 16, squared four times. */
function elu(value: v128): v128 {
  const one = f32x4.splat(1);
  const small = times(f32x4.pmax(f32x4.splat(-12), f32x4.pmin(f32x4.splat(0), value)), 1 / 16.0);
  const tail = multiplyAdd(f32x4.splat(0.5), small, f32x4.splat(1 / 6.0));
  let power = multiplyAdd(one, small, multiplyAdd(one, small, tail));
  power = f32x4.mul(power, power);
  power = f32x4.mul(power, power);
  power = f32x4.mul(power, power);
  return f32x4.add(f32x4.sub(f32x4.mul(power, power), one), f32x4.pmax(f32x4.splat(0), value));
}

/** Batch normalisation by running moments, then a row of gains and a row of shifts at `weights`, then perhaps ELU. */
export function activate(
  nodes: u32,
  width: u32,
  from: usize,
  moments: usize,
  weights: usize,
  bends: bool,
  to: usize,
): void {
  const line = <usize>width * 4;
  for (let column: usize = 0; column < line; column += 16) {
    const gain = f32x4.mul(v128.load(weights + column), sharpness(moments + column, line));
    const shift = f32x4.sub(v128.load(weights + line + column), f32x4.mul(gain, v128.load(moments + column)));
    for (let at = column; at < nodes * line; at += line) {
      const value = multiplyAdd(shift, gain, v128.load(from + at));
      v128.store(to + at, bends ? inline.always(elu(value)) : value);
    }
  }
}

/** `gradient` comes in by the output, and is changed in place to be by the input. */
export function activateBack(
  nodes: u32,
  width: u32,
  from: usize,
  moments: usize,
  weights: usize,
  bends: bool,
  to: usize,
  toGradient: usize,
  gradient: usize,
): void {
  const line = <usize>width * 4;
  const one = f32x4.splat(1);
  for (let column: usize = 0; column < line; column += 16) {
    const mean = v128.load(moments + column);
    const scale = sharpness(moments + column, line);
    const gain = f32x4.mul(v128.load(weights + column), scale);
    let byGain = f32x4.splat(0);
    let byShift = byGain;
    for (let at = column; at < nodes * line; at += line) {
      const steepness = bends ? f32x4.pmin(one, f32x4.add(one, v128.load(to + at))) : one;
      const slope = f32x4.mul(v128.load(gradient + at), steepness);
      byGain = multiplyAdd(byGain, slope, f32x4.sub(v128.load(from + at), mean));
      byShift = f32x4.add(byShift, slope);
      v128.store(gradient + at, f32x4.mul(slope, gain));
    }
    const own = weights + toGradient + column;
    v128.store(own, multiplyAdd(v128.load(own), byGain, scale));
    v128.store(own + line, f32x4.add(v128.load(own + line), byShift));
  }
}
