// Whether two faces cross.
import { dots, lengthOf, nextAxes } from '../shared/points';
import { cross } from '../shared/simd';
import { corner, HALF_BYTES, LANES_BYTES, lanes, vertexOf } from './poses';

function straddles(heights: v128, normal: v128, slack: f32): bool {
  const reach = f32x4.splat(slack * inline.always(lengthOf(normal)));
  return v128.any_true(f32x4.gt(heights, reach)) && v128.any_true(f32x4.lt(heights, f32x4.neg(reach)));
}

/** Where a face's edges pass through a plane, along a line in it: the least in lane 0, minus the most in lane 1. */
function spanOf(heights: v128, along: v128): v128 {
  const next = nextAxes(heights);
  const zero = f32x4.splat(0);
  const passes = v128.xor(f32x4.gt(heights, zero), f32x4.gt(next, zero));
  const share = f32x4.div(heights, f32x4.sub(heights, next));
  const at = f32x4.add(along, f32x4.mul(share, f32x4.sub(nextAxes(along), along)));
  const low = v128.bitselect(at, f32x4.splat(Infinity), passes);
  const high = v128.bitselect(f32x4.neg(at), f32x4.splat(Infinity), passes);
  const two = f32x4.pmin(f32x4.shuffle(low, high, 0, 4, 0, 4), f32x4.shuffle(low, high, 1, 5, 1, 5));
  return f32x4.pmin(two, f32x4.shuffle(low, high, 2, 6, 2, 6));
}

/** The length of the line in which two faces cross: the overlap of their spans on their planes' line (Möller 1997). */
export function crossingOf(points: usize, first: u32, second: u32, slack: f32): f32 {
  const origin = inline.always(corner(points, first, 0));
  const b = f32x4.sub(inline.always(corner(points, first, 1)), origin);
  const c = f32x4.sub(inline.always(corner(points, first, 2)), origin);
  const p = f32x4.sub(inline.always(corner(points, second, 0)), origin);
  const q = f32x4.sub(inline.always(corner(points, second, 1)), origin);
  const r = f32x4.sub(inline.always(corner(points, second, 2)), origin);
  const normal = inline.always(cross(b, c));
  const heights = inline.always(dots(normal, p, q, r));
  if (!inline.always(straddles(heights, normal, slack))) return 0;
  const otherNormal = inline.always(cross(f32x4.sub(q, p), f32x4.sub(r, p)));
  const otherHeights = inline.always(dots(otherNormal, f32x4.neg(p), f32x4.sub(b, p), f32x4.sub(c, p)));
  if (!inline.always(straddles(otherHeights, otherNormal, slack))) return 0;
  // One normal is made a unit vector, or the line's squared length would underflow on small faces.
  const line = cross(f32x4.div(normal, f32x4.splat(lengthOf(normal))), otherNormal);
  const one = spanOf(heights, dots(line, p, q, r));
  const other = spanOf(otherHeights, dots(line, f32x4.splat(0), b, c));
  const shared = f32x4.pmax(one, other);
  return (-f32x4.extract_lane(shared, 1) - f32x4.extract_lane(shared, 0)) / lengthOf(line);
}

function crossOn(u: v128, v: v128, nextU: v128, nextV: v128): v128 {
  return f32x4.sub(f32x4.mul(u, nextV), f32x4.mul(nextU, v));
}

/** A bit for each of four poses in which a point is under the plane through x, y, z with the given normal. */
function isUnder(point: usize, x: v128, y: v128, z: v128, normalX: v128, normalY: v128, normalZ: v128): i32 {
  const onX = f32x4.mul(normalX, f32x4.sub(v128.load(point), x));
  const onY = f32x4.mul(normalY, f32x4.sub(v128.load(point, 16), y));
  return i32x4.bitmask(f32x4.add(f32x4.add(onX, onY), f32x4.mul(normalZ, f32x4.sub(v128.load(point, 32), z))));
}

/** The corners a, b, c of one face and p, q, r of another, each in four poses. */
function passesInHalf(a: usize, b: usize, c: usize, p: usize, q: usize, r: usize): i32 {
  const x = v128.load(a);
  const y = v128.load(a, 16);
  const z = v128.load(a, 32);
  const uX = f32x4.sub(v128.load(b), x);
  const uY = f32x4.sub(v128.load(b, 16), y);
  const uZ = f32x4.sub(v128.load(b, 32), z);
  const vX = f32x4.sub(v128.load(c), x);
  const vY = f32x4.sub(v128.load(c, 16), y);
  const vZ = f32x4.sub(v128.load(c, 32), z);
  const normalX = crossOn(uY, vY, uZ, vZ);
  const normalY = crossOn(uZ, vZ, uX, vX);
  const normalZ = crossOn(uX, vX, uY, vY);
  const first = inline.always(isUnder(p, x, y, z, normalX, normalY, normalZ));
  const second = inline.always(isUnder(q, x, y, z, normalX, normalY, normalZ));
  return (first ^ second) | (first ^ inline.always(isUnder(r, x, y, z, normalX, normalY, normalZ)));
}

function lanesOf(face: u32, which: usize): usize {
  return lanes + vertexOf(face, which) * LANES_BYTES;
}

/** A bit for each pose in which `other` has corners on both sides of the plane of `face`. */
export function passesPlane(face: u32, other: u32): i32 {
  const a = inline.always(lanesOf(face, 0));
  const b = inline.always(lanesOf(face, 1));
  const c = inline.always(lanesOf(face, 2));
  const p = inline.always(lanesOf(other, 0));
  const q = inline.always(lanesOf(other, 1));
  const r = inline.always(lanesOf(other, 2));
  const on = HALF_BYTES;
  const first = inline.always(passesInHalf(a, b, c, p, q, r));
  return first | (inline.always(passesInHalf(a + on, b + on, c + on, p + on, q + on, r + on)) << 4);
}
