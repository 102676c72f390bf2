// Points loaded straight from packed xyz, whose fourth lane holds whatever came next.

export function nextAxes(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 2, 0, 1);
}

/** The dot products of a vector with three points, in lanes 0 to 2. Lane 3 repeats lane 0. */
export function dots(vector: v128, a: v128, b: v128, c: v128): v128 {
  const p = f32x4.mul(vector, a);
  const q = f32x4.mul(vector, b);
  const r = f32x4.mul(vector, c);
  const xy = f32x4.add(f32x4.shuffle(p, q, 0, 4, 1, 5), f32x4.shuffle(p, q, 1, 5, 0, 4));
  const two = f32x4.add(xy, f32x4.shuffle(p, q, 2, 6, 2, 6));
  const third = f32x4.add(f32x4.add(r, f32x4.shuffle(r, r, 1, 1, 1, 1)), f32x4.shuffle(r, r, 2, 2, 2, 2));
  return f32x4.shuffle(two, third, 0, 1, 4, 0);
}

export function lengthOf(v: v128): f32 {
  const p = f32x4.mul(v, v);
  return sqrt(f32x4.extract_lane(p, 0) + f32x4.extract_lane(p, 1) + f32x4.extract_lane(p, 2));
}

/** Writes four xyz vectors as three registers of X, Y and Z. */
export function storeLanes(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  const ab = f32x4.shuffle(a, b, 0, 4, 1, 5);
  const cd = f32x4.shuffle(c, d, 0, 4, 1, 5);
  v128.store(at, f32x4.shuffle(ab, cd, 0, 1, 4, 5));
  v128.store(at, f32x4.shuffle(ab, cd, 2, 3, 6, 7), 16);
  v128.store(at, f32x4.shuffle(f32x4.shuffle(a, b, 2, 6, 2, 6), f32x4.shuffle(c, d, 2, 6, 2, 6), 0, 1, 4, 5), 32);
}
