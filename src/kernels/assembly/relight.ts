// A static texture under a coarser map of gains and offsets. A cell of the map is two vectors, each red, green, blue
// and a spare. Each texel taps eight cells.
import { multiplyAdd, roundToInt, saturate, sumLanes, times } from './shared/simd';

const CELL_BYTES: u32 = 32;
const OFFSET_AT: u32 = 16;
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

/** A texel's blend of one of the two vectors of its cells. `vectors` points to that of the first cell. */
function blend(vectors: usize, texel: u32): v128 {
  let sum = f32x4.splat(0);
  for (let tap = TAPS_BYTES * texel; tap < TAPS_BYTES * (texel + 1); tap += 4)
    sum = multiplyAdd(sum, v128.load32_splat(shares + tap), v128.load(vectors + CELL_BYTES * load<u32>(cells + tap)));
  return sum;
}

function blendBack(byVectors: usize, texel: u32, bySum: v128): void {
  for (let tap = TAPS_BYTES * texel; tap < TAPS_BYTES * (texel + 1); tap += 4) {
    const cell = byVectors + CELL_BYTES * load<u32>(cells + tap);
    v128.store(cell, multiplyAdd(v128.load(cell), v128.load32_splat(shares + tap), bySum));
  }
}

/** Writes every texel, opaque. */
export function paint(map: usize, out: usize, count: u32): void {
  for (let texel: u32 = 0; texel < count; texel++) {
    const color = colorAt(texture + 4 * texel);
    const offset = inline.always(blend(map + OFFSET_AT, texel));
    const relit = multiplyAdd(f32x4.add(color, offset), color, inline.always(blend(map, texel)));
    const levels = roundToInt(times(saturate(relit), 255));
    const words = i16x8.narrow_i32x4_u(levels, levels);
    store<u32>(out + 4 * texel, i32x4.extract_lane(i8x16.narrow_i16x8_u(words, words), 0) | 0xff000000);
  }
}

/**
 * The mean, over some lookups' red, green and blue, of the absolute error, and of `cost` times the squares of the
 * offset and of the tint, which is the gain less its own mean. Adds its gradient to `byMap`.
 */
export function compare(map: usize, byMap: usize, lookups: usize, count: u32, cost: f32): f64 {
  const thirds = times(f32x4(1, 1, 1, 0), 1 / <f32>3);
  const share = times(thirds, 1 / <f32>count);
  const signBits = f32x4.splat(-0.0);
  let loss: f64 = 0;
  for (let lookup = lookups; lookup < lookups + LOOKUP_BYTES * count; lookup += LOOKUP_BYTES) {
    let error = f32x4.neg(colorAt(lookup + 32));
    let gain = f32x4.splat(0);
    let offset = f32x4.splat(0);
    for (let at = lookup; at < lookup + 16; at += 4) {
      const texel = load<u32>(at);
      const weight = v128.load32_splat(at, 16);
      const color = colorAt(texture + 4 * texel);
      const own = blend(map, texel);
      error = multiplyAdd(error, weight, multiplyAdd(color, color, own));
      gain = multiplyAdd(gain, weight, own);
      offset = multiplyAdd(offset, weight, blend(map + OFFSET_AT, texel));
    }
    error = f32x4.add(error, offset);
    const tint = f32x4.sub(gain, f32x4.splat(sumLanes(f32x4.mul(gain, thirds))));
    const squares = multiplyAdd(f32x4.mul(offset, offset), tint, tint);
    loss += sumLanes(f32x4.mul(f32x4.add(f32x4.abs(error), times(squares, cost)), share));

    const byColor = v128.or(share, v128.and(error, signBits));
    const byTint = f32x4.mul(share, times(tint, 2 * cost));
    const byOffset = multiplyAdd(byColor, share, times(offset, 2 * cost));
    for (let at = lookup; at < lookup + 16; at += 4) {
      const texel = load<u32>(at);
      const weight = load<f32>(at, 16);
      blendBack(byMap, texel, times(multiplyAdd(byTint, byColor, colorAt(texture + 4 * texel)), weight));
      blendBack(byMap + OFFSET_AT, texel, times(byOffset, weight));
    }
  }
  return loss;
}
