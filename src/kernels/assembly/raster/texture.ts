import { mix, roundToInt, times, xOf, yOf } from '../shared/simd';

const WRAP_CLAMP = 1;
const WRAP_MIRROR = 2;
/** A mip level is four u32s: its RGBA8 texels, width, height and one of padding. */
const LEVEL_BYTES: usize = 16;

/** An image as one part reads it. */
@unmanaged
export class Texture {
  levels: usize;
  levelCount: i32;
  /** Two floats a vertex, indexed by the mesh's vertex numbers. */
  uvs: usize;
  wrapU: i32;
  wrapV: i32;
  nearest: bool;
}

export function textureBytes(): usize {
  return offsetof<Texture>();
}

export function setTexture(
  texture: Texture,
  levels: usize,
  levelCount: i32,
  uvs: usize,
  wrapU: i32,
  wrapV: i32,
  nearest: bool,
): void {
  texture.levels = levels;
  texture.levelCount = levelCount;
  texture.uvs = uvs;
  texture.wrapU = wrapU;
  texture.wrapV = wrapV;
  texture.nearest = nearest;
}

function wrap(index: i32, size: i32, mode: i32): i32 {
  if (<u32>index < <u32>size) return index;
  if (mode === WRAP_CLAMP) return index < 0 ? 0 : size - 1;
  const period = mode === WRAP_MIRROR ? 2 * size : size;
  const inside = ((index % period) + period) % period;
  return inside < size ? inside : period - 1 - inside;
}

function texel(row: usize, column: i32): v128 {
  const bytes = v128.load32_zero(row + <usize>column * 4);
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes)));
}

/** Two texels of a row, as eight 16-bit lanes. */
function pairOf(row: usize, left: i32, right: i32): v128 {
  return i16x8.extend_low_i8x16_u(i32x4(load<i32>(row + <usize>left * 4), load<i32>(row + <usize>right * 4), 0, 0));
}

function blendPair(pair: v128, share: f32): v128 {
  const left = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(pair));
  return mix(left, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(pair)), share);
}

function blendPairs(above: v128, below: v128, share: v128): v128 {
  return mix(inline.always(blendPair(above, xOf(share))), inline.always(blendPair(below, xOf(share))), yOf(share));
}

/** The stored values at `uv`, from 0 to 255. `footprint` is the area of texture space under one pixel. */
export function sampleTexture(texture: Texture, uv: v128, footprint: f32): v128 {
  const texelsCovered = footprint * <f32>load<i32>(texture.levels, 4) * <f32>load<i32>(texture.levels, 8);
  // Half the float's exponent: the coarsest level whose texels are no larger than a pixel.
  const detail = ((reinterpret<i32>(texelsCovered) >> 23) - 127) >> 1;
  const level = texture.levels + <usize>min(max(detail, 0), texture.levelCount - 1) * LEVEL_BYTES;
  const width = load<i32>(level, 4);
  const height = load<i32>(level, 8);

  const scaled = f32x4.mul(uv, f32x4.convert_i32x4_s(v128.load64_zero(level, 4)));
  const place = texture.nearest && detail <= 0 ? f32x4.floor(scaled) : f32x4.sub(scaled, f32x4.splat(0.5));
  const corner = f32x4.floor(place);
  const share = f32x4.sub(place, corner);
  const x = i32x4.extract_lane(roundToInt(corner), 0);
  const y = i32x4.extract_lane(roundToInt(corner), 1);
  const texels = load<usize>(level);
  if (i32(<u32>x < <u32>(width - 1)) & i32(<u32>y < <u32>(height - 1))) {
    const first = texels + <usize>(y * width + x) * 4;
    return inline.always(blendPairs(v128.load8x8_u(first), v128.load8x8_u(first + <usize>width * 4), share));
  }
  const left = wrap(x, width, texture.wrapU);
  const right = wrap(x + 1, width, texture.wrapU);
  const above = texels + <usize>(wrap(y, height, texture.wrapV) * width) * 4;
  const below = texels + <usize>(wrap(y + 1, height, texture.wrapV) * width) * 4;
  return blendPairs(pairOf(above, left, right), pairOf(below, left, right), share);
}

/** Weights a texel's colour by its alpha, so that what lies under clear texels does not fringe a cut-out. */
function weighted(row: usize, column: i32): v128 {
  const color = texel(row, column);
  return times(f32x4.replace_lane(color, 3, 1), f32x4.extract_lane(color, 3) + 1);
}

/** Writes the next mip level: half the size, rounded up. */
export function halveImage(source: usize, width: i32, height: i32, target: usize): void {
  for (let y = 0; y < height; y += 2) {
    const above = source + <usize>(y * width) * 4;
    const below = y + 1 < height ? above + <usize>width * 4 : above;
    for (let x = 0; x < width; x += 2, target += 4) {
      const right = min(x + 1, width - 1);
      const upper = f32x4.add(inline.always(weighted(above, x)), inline.always(weighted(above, right)));
      const lower = f32x4.add(inline.always(weighted(below, x)), inline.always(weighted(below, right)));
      const total = f32x4.add(upper, lower);
      const weight = f32x4.extract_lane(total, 3);
      const mean = roundToInt(f32x4.replace_lane(times(total, 1 / weight), 3, weight / 4 - 1));
      const shorts = i16x8.narrow_i32x4_u(mean, mean);
      v128.store32_lane(target, i8x16.narrow_i16x8_u(shorts, shorts), 0);
    }
  }
}
