import { clamp } from '../math/scalar.js';
import type { PartSource } from '../model/assemble.js';
import { srgbToLinear } from '../model/color.js';

/** Turns sRGB colours with alpha, from 0 to `full`, into linear ones from 0 to 1, in place. */
export function linearizeColors(colors: Float32Array, full = 1): Float32Array {
  for (let at = 0; at < colors.length; at++) {
    const value = clamp(colors[at] / full || 0, 0, 1);
    colors[at] = at % 4 === 3 ? value : srgbToLinear(value);
  }
  return colors;
}

/** The value of a full channel, in a file that may count to 1 or to 255 and does not say which. */
export function fullChannel(colors: Float32Array): number {
  // Rounding and filtering carry a colour that counts to 1 a little over it.
  return colors.some((value, at) => value >= 2 && at % 4 !== 3) ? 255 : 1;
}

/** Keeps a part's colours, but behind a white set, so that they do not tint its material. */
export function withoutTint(source: PartSource): PartSource {
  const { colors = [] } = source;
  if (colors.length === 0) return source;
  return { ...source, colors: [new Float32Array(colors[0].length).fill(1), ...colors] };
}
