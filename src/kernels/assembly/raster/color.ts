// Conversions between sRGB bytes and linear light, by tables that the caller fills.
import { roundToInt, saturate, times, wOf } from '../shared/simd';

let decoding: usize = 0;
let decodingSteps: f32 = 0;
let encoding: usize = 0;
let encodingSteps: f32 = 0;

/** Each table spans 0 to 1 in equal steps: floats of linear light by sRGB value, and sRGB bytes by linear light. */
export function setColorTables(toLinear: usize, toLinearSteps: f32, toSrgb: usize, toSrgbSteps: f32): void {
  decoding = toLinear;
  decodingSteps = toLinearSteps;
  encoding = toSrgb;
  encodingSteps = toSrgbSteps;
}

/** sRGB and alpha from 0 to 255, as linear light and alpha from 0 to 1. */
export function decodeSrgb(color: v128): v128 {
  const offsets = i32x4.shl(roundToInt(times(color, decodingSteps / 255)), 2);
  return f32x4(
    load<f32>(decoding + i32x4.extract_lane(offsets, 0)),
    load<f32>(decoding + i32x4.extract_lane(offsets, 1)),
    load<f32>(decoding + i32x4.extract_lane(offsets, 2)),
    wOf(color) / 255,
  );
}

/** Writes a colour's three sRGB bytes. */
export function storeSrgb(pixel: usize, color: v128): void {
  const offsets = roundToInt(times(saturate(color), encodingSteps));
  store<u8>(pixel, load<u8>(encoding + i32x4.extract_lane(offsets, 0)));
  store<u8>(pixel, load<u8>(encoding + i32x4.extract_lane(offsets, 1)), 1);
  store<u8>(pixel, load<u8>(encoding + i32x4.extract_lane(offsets, 2)), 2);
}

/** A sample's colour is four u16s of premultiplied linear light. */
export function loadSample(sample: usize): v128 {
  return times(f32x4.convert_i32x4_s(v128.load16x4_u(sample)), 1.0 / 65535);
}

export function storeSample(sample: usize, color: v128): void {
  const whole = roundToInt(times(color, 65535));
  v128.store64_lane(sample, i16x8.narrow_i32x4_u(whole, whole), 0);
}
