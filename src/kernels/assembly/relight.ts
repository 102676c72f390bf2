// A static texture under a coarser map of gains and offsets. A cell of the map is two vectors, each red, green, blue
// and a spare. Each texel taps eight cells.
import { multiplyAdd, roundToInt, saturate, sumLanes, times } from './shared/simd';

const CELL_BYTES: u32 = 32;
const TAPS_BYTES: u32 = 32;
/** Four texels, their weights, and a colour of four bytes. */
const LOOKUP_BYTES: u32 = 36;

let texture: usize;
let cells: usize;
let shares: usize;

/** The static texture's pixels, and for each of their taps, the index of its cell and its share. */
export function setTexture(pixels: usize, tapCells: usize, tapShares: usize): void {
  texture = pixels;
  cells = tapCells;
  shares = tapShares;
}

function colorAt(pixel: usize): v128 {
  const wide = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(pixel)));
  return times(f32x4.convert_i32x4_s(wide), 1 / <f32>255);
}

function relit(map: usize, texel: u32): v128 {
  let gain = f32x4.splat(1);
  let offset = f32x4.splat(0);
  const first = TAPS_BYTES * texel;
  for (let tap = first; tap < first + TAPS_BYTES; tap += 4) {
    const cell = map + CELL_BYTES * load<u32>(cells + tap);
    const weight = v128.load32_splat(shares + tap);
    gain = multiplyAdd(gain, weight, v128.load(cell));
    offset = multiplyAdd(offset, weight, v128.load(cell, 16));
  }
  return multiplyAdd(offset, gain, colorAt(texture + 4 * texel));
}

function relitBack(byMap: usize, texel: u32, byColor: v128): void {
  const byGain = f32x4.mul(byColor, colorAt(texture + 4 * texel));
  const first = TAPS_BYTES * texel;
  for (let tap = first; tap < first + TAPS_BYTES; tap += 4) {
    const cell = byMap + CELL_BYTES * load<u32>(cells + tap);
    const weight = v128.load32_splat(shares + tap);
    v128.store(cell, multiplyAdd(v128.load(cell), weight, byGain));
    v128.store(cell, multiplyAdd(v128.load(cell, 16), weight, byColor), 16);
  }
}

/** Writes every texel, opaque. */
export function paint(map: usize, out: usize, count: u32): void {
  for (let texel: u32 = 0; texel < count; texel++) {
    const levels = roundToInt(times(saturate(inline.always(relit(map, texel))), 255));
    const words = i16x8.narrow_i32x4_u(levels, levels);
    store<u32>(out + 4 * texel, i32x4.extract_lane(i8x16.narrow_i16x8_u(words, words), 0) | 0xff000000);
  }
}

/** The mean absolute error of some lookups' red, green and blue. Adds its gradient to `byMap`. */
export function compare(map: usize, byMap: usize, lookups: usize, count: u32): f64 {
  const share = times(f32x4(1, 1, 1, 0), 1 / (3 * <f32>count));
  const signBit = f32x4.splat(-0.0);
  let loss: f64 = 0;
  for (let lookup = lookups; lookup < lookups + LOOKUP_BYTES * count; lookup += LOOKUP_BYTES) {
    let error = f32x4.neg(colorAt(lookup + 32));
    for (let at = lookup; at < lookup + 16; at += 4)
      error = multiplyAdd(error, v128.load32_splat(at, 16), relit(map, load<u32>(at)));
    loss += sumLanes(f32x4.mul(f32x4.abs(error), share));
    const byColor = v128.or(share, v128.and(error, signBit));
    for (let at = lookup; at < lookup + 16; at += 4) relitBack(byMap, load<u32>(at), times(byColor, load<f32>(at, 16)));
  }
  return loss;
}
