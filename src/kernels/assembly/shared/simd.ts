export function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function times(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

export function mix(from: v128, to: v128, share: f32): v128 {
  return multiplyAdd(from, f32x4.sub(to, from), f32x4.splat(share));
}

export function saturate(vector: v128): v128 {
  return f32x4.pmin(f32x4.splat(1), f32x4.pmax(f32x4.splat(0), vector));
}

export function xOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0);
}

export function yOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 1);
}

export function zOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 2);
}

export function wOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 3);
}

export function sumLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return xOf(pairs) + yOf(pairs);
}

/** For vectors whose fourth lane is zero. */
export function dot(a: v128, b: v128): f32 {
  return inline.always(sumLanes(f32x4.mul(a, b)));
}

/** For a vector whose fourth lane is zero. Zero stays zero. */
export function normalize(vector: v128): v128 {
  return times(vector, 1 / sqrt<f32>(inline.always(dot(vector, vector)) + 1e-30));
}

/** The cross product of the first three lanes; the fourth comes out zero. */
export function cross(a: v128, b: v128): v128 {
  const turned = f32x4.sub(
    f32x4.mul(a, f32x4.shuffle(b, b, 1, 2, 0, 3)),
    f32x4.mul(b, f32x4.shuffle(a, a, 1, 2, 0, 3)),
  );
  return f32x4.shuffle(turned, turned, 1, 2, 0, 3);
}

/** The three 16-byte columns at `matrix`, weighted by a vector's first three lanes. */
export function transform(matrix: usize, vector: v128): v128 {
  const x = f32x4.mul(v128.load(matrix), f32x4.shuffle(vector, vector, 0, 0, 0, 0));
  const xy = multiplyAdd(x, v128.load(matrix, 16), f32x4.shuffle(vector, vector, 1, 1, 1, 1));
  return multiplyAdd(xy, v128.load(matrix, 32), f32x4.shuffle(vector, vector, 2, 2, 2, 2));
}

/**
 * Rounds lanes within ±2^22 to integers. Adding 1.5 * 2^23 leaves the integer in the low bits, which is several
 * times faster than WebAssembly's saturating conversion.
 */
export function roundToInt(vector: v128): v128 {
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(vector, magic), magic);
}
