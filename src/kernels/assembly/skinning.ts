// Skinning, one vertex to a SIMD register. Vectors are packed xyz floats, so each 16-byte store spills one float
// into the next vertex, which then overwrites it. Each vertex has four u16 joints and four f32 weights.

const MATRIX_BYTES: usize = 64;
const DUAL_QUATERNION_BYTES: usize = 32;

function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** The dot product of all four lanes, in every lane. */
function dot4(a: v128, b: v128): v128 {
  const products = f32x4.mul(a, b);
  const pairs = f32x4.add(products, f32x4.shuffle(products, products, 1, 0, 3, 2));
  return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

/** The cross product of the first three lanes; the fourth comes out zero. */
function cross(a: v128, b: v128): v128 {
  const turned = f32x4.sub(
    f32x4.mul(a, f32x4.shuffle(b, b, 1, 2, 0, 3)),
    f32x4.mul(b, f32x4.shuffle(a, a, 1, 2, 0, 3)),
  );
  return f32x4.shuffle(turned, turned, 1, 2, 0, 3);
}

function transform(x: v128, y: v128, z: v128, vector: usize): v128 {
  const partial = multiplyAdd(f32x4.mul(x, v128.load32_splat(vector)), y, v128.load32_splat(vector, 4));
  return multiplyAdd(partial, z, v128.load32_splat(vector, 8));
}

function rotate(rotation: v128, vector: v128): v128 {
  const half = inline.always(cross(rotation, vector));
  const twice = f32x4.add(half, half);
  const w = f32x4.shuffle(rotation, rotation, 3, 3, 3, 3);
  return f32x4.add(multiplyAdd(vector, w, twice), inline.always(cross(rotation, twice)));
}

/** Linear blend skinning by a palette of 4x4 matrices. `normals` may be 0. */
export function skinLinear(
  count: u32,
  joints: usize,
  weights: usize,
  palette: usize,
  positions: usize,
  normals: usize,
  outPositions: usize,
  outNormals: usize,
): void {
  for (let vertex: usize = 0; vertex < count; vertex++) {
    const jointsAt = joints + vertex * 8;
    const weightsAt = weights + vertex * 16;
    let matrix = palette + <usize>load<u16>(jointsAt) * MATRIX_BYTES;
    let weight = v128.load32_splat(weightsAt);
    let x = f32x4.mul(weight, v128.load(matrix));
    let y = f32x4.mul(weight, v128.load(matrix, 16));
    let z = f32x4.mul(weight, v128.load(matrix, 32));
    let origin = f32x4.mul(weight, v128.load(matrix, 48));
    // Weights are sorted, so the first zero ends the vertex.
    for (let slot: usize = 1; slot < 4 && load<u32>(weightsAt + slot * 4) !== 0; slot++) {
      matrix = palette + <usize>load<u16>(jointsAt + slot * 2) * MATRIX_BYTES;
      weight = v128.load32_splat(weightsAt + slot * 4);
      x = multiplyAdd(x, weight, v128.load(matrix));
      y = multiplyAdd(y, weight, v128.load(matrix, 16));
      z = multiplyAdd(z, weight, v128.load(matrix, 32));
      origin = multiplyAdd(origin, weight, v128.load(matrix, 48));
    }
    const at = vertex * 12;
    v128.store(outPositions + at, f32x4.add(origin, inline.always(transform(x, y, z, positions + at))));
    if (normals === 0) continue;
    const normal = inline.always(transform(x, y, z, normals + at));
    const size = f32x4.pmax(f32x4.sqrt(inline.always(dot4(normal, normal))), f32x4.splat(1e-20));
    v128.store(outNormals + at, f32x4.div(normal, size));
  }
}

/** Dual quaternion skinning (Kavan et al. 2007) by a palette of real and dual parts. `normals` may be 0. */
export function skinDualQuaternion(
  count: u32,
  joints: usize,
  weights: usize,
  palette: usize,
  positions: usize,
  normals: usize,
  outPositions: usize,
  outNormals: usize,
): void {
  const signBit = i32x4.splat(0x80000000);
  for (let vertex: usize = 0; vertex < count; vertex++) {
    const jointsAt = joints + vertex * 8;
    const weightsAt = weights + vertex * 16;
    const heaviest = v128.load(palette + <usize>load<u16>(jointsAt) * DUAL_QUATERNION_BYTES);
    let real = f32x4.splat(0);
    let dual = f32x4.splat(0);
    for (let slot: usize = 0; slot < 4 && load<u32>(weightsAt + slot * 4) !== 0; slot++) {
      const entry = palette + <usize>load<u16>(jointsAt + slot * 2) * DUAL_QUATERNION_BYTES;
      const rotation = v128.load(entry);
      // q and -q are one rotation: blend the one on the heaviest bone's side, or the blend goes the long way round.
      const side = v128.and(signBit, inline.always(dot4(rotation, heaviest)));
      const weight = v128.xor(v128.load32_splat(weightsAt + slot * 4), side);
      real = multiplyAdd(real, weight, rotation);
      dual = multiplyAdd(dual, weight, v128.load(entry, 16));
    }
    const size = f32x4.sqrt(inline.always(dot4(real, real)));
    real = f32x4.div(real, size);
    dual = f32x4.div(dual, size);
    const scalars = f32x4.sub(
      f32x4.mul(f32x4.shuffle(real, real, 3, 3, 3, 3), dual),
      f32x4.mul(f32x4.shuffle(dual, dual, 3, 3, 3, 3), real),
    );
    const halfShift = f32x4.add(scalars, inline.always(cross(real, dual)));
    const at = vertex * 12;
    const turned = inline.always(rotate(real, v128.load(positions + at)));
    v128.store(outPositions + at, f32x4.add(turned, f32x4.add(halfShift, halfShift)));
    if (normals !== 0) v128.store(outNormals + at, inline.always(rotate(real, v128.load(normals + at))));
  }
}
