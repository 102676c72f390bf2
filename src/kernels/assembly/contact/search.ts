// The walk of two trees against each other, down to the faces that cross.
import { crossingOf, passesPlane } from './faces';
import { BOX_BYTES, CHILDREN, CORNERS, GROUPS, HEIGHT, HIGH } from './nodes';
import { posesUsed, positionsOf } from './poses';

/** A set of pairs of two nodes' children has bit `4 i + j` for child `i` of the first with child `j` of the second. */
const ALL_PAIRS = 0xffff;
/** Within one node: each child with the later ones, and with itself. */
const DISTINCT_PAIRS = 0x08ce;
const OWN_PAIRS = 0x8421;
/** A crossing is two faces, a pose and a length. */
const RECORD_BYTES: usize = 16;

/** A byte for each face. Two faces that both have it set are not tested. */
let excused: usize = 0;
/** How far a face must reach through another's plane. Faces that only touch or lie in one plane do not cross. */
let slack: f32 = 0;
/** Where a search writes each crossing. It goes on counting when there is no more room. */
let found: usize = 0;
let foundRoom: u32 = 0;
let foundCount: u32 = 0;

/** Packs four registers of set or clear lanes into sixteen bits. */
function bitsOf(a: v128, b: v128, c: v128, d: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}

/** Sets the lane of each pose in which the box from x, y, z to toX, toY, toZ does not meet another. */
function misses(x: v128, y: v128, z: v128, toX: v128, toY: v128, toZ: v128, box: usize): v128 {
  const onX = v128.or(i16x8.gt_s(x, v128.load(box, HIGH)), i16x8.gt_s(v128.load(box), toX));
  const onY = v128.or(i16x8.gt_s(y, v128.load(box, HIGH + 16)), i16x8.gt_s(v128.load(box, 16), toY));
  const onZ = v128.or(i16x8.gt_s(z, v128.load(box, HIGH + 32)), i16x8.gt_s(v128.load(box, 32), toZ));
  return v128.or(v128.or(onX, onY), onZ);
}

function apart(a: usize, b: usize): v128 {
  const to = a + HIGH;
  return inline.always(
    misses(v128.load(a), v128.load(a, 16), v128.load(a, 32), v128.load(to), v128.load(to, 16), v128.load(to, 32), b),
  );
}

/** Sets the lane of each child of a node that a box meets in no pose. */
function childrenApart(box: usize, node: usize): v128 {
  const x = v128.load(box);
  const y = v128.load(box, 16);
  const z = v128.load(box, 32);
  const toX = v128.load(box, HIGH);
  const toY = v128.load(box, HIGH + 16);
  const toZ = v128.load(box, HIGH + 32);
  const first = i8x16.narrow_i16x8_s(
    inline.always(misses(x, y, z, toX, toY, toZ, node)),
    inline.always(misses(x, y, z, toX, toY, toZ, node + BOX_BYTES)),
  );
  const second = i8x16.narrow_i16x8_s(
    inline.always(misses(x, y, z, toX, toY, toZ, node + 2 * BOX_BYTES)),
    inline.always(misses(x, y, z, toX, toY, toZ, node + 3 * BOX_BYTES)),
  );
  return i32x4.eq(i8x16.narrow_i16x8_s(first, second), i32x4.splat(-1));
}

/** Those of some pairs whose boxes meet in any pose. */
function pairsMet(a: usize, b: usize, pairs: i32): i32 {
  let missed = 0;
  for (let row = 0; row < 4; row++)
    missed |= i32x4.bitmask(inline.always(childrenApart(a + <usize>row * BOX_BYTES, b))) << (4 * row);
  return pairs & ~missed;
}

function lockedTo(a: usize, lane: usize, b: usize): v128 {
  const groups = v128.load(b, GROUPS);
  return v128.andnot(i32x4.eq(groups, v128.load32_splat(a + lane * 4, GROUPS)), i32x4.shr_s(groups, 31));
}

/** The pairs that cannot move against each other. */
function pairsLocked(a: usize, b: usize): i32 {
  return bitsOf(
    inline.always(lockedTo(a, 0, b)),
    inline.always(lockedTo(a, 1, b)),
    inline.always(lockedTo(a, 2, b)),
    inline.always(lockedTo(a, 3, b)),
  );
}

function hasCorner(leaf: usize, vertex: v128): v128 {
  const two = v128.or(i32x4.eq(vertex, v128.load(leaf, CORNERS)), i32x4.eq(vertex, v128.load(leaf, CORNERS + 16)));
  return v128.or(two, i32x4.eq(vertex, v128.load(leaf, CORNERS + 32)));
}

/** Sets the lane of each face of leaf `b` that shares a vertex with one face of leaf `a`. */
function neighboursOf(a: usize, lane: usize, b: usize): v128 {
  const at = a + lane * 4;
  const first = inline.always(hasCorner(b, v128.load32_splat(at, CORNERS)));
  const second = inline.always(hasCorner(b, v128.load32_splat(at, CORNERS + 16)));
  return v128.or(v128.or(first, second), inline.always(hasCorner(b, v128.load32_splat(at, CORNERS + 32))));
}

function pairsOfNeighbours(a: usize, b: usize): i32 {
  return bitsOf(
    inline.always(neighboursOf(a, 0, b)),
    inline.always(neighboursOf(a, 1, b)),
    inline.always(neighboursOf(a, 2, b)),
    inline.always(neighboursOf(a, 3, b)),
  );
}

function record(one: u32, other: u32, pose: u32): void {
  const length = crossingOf(positionsOf(pose), one, other, slack);
  if (!(length > 0)) return;
  const at = found + <usize>foundCount * RECORD_BYTES;
  if (foundCount++ >= foundRoom) return;
  store<u32>(at, one);
  store<u32>(at, other, 4);
  store<u32>(at, pose, 8);
  store<f32>(at, length, 12);
}

/** Sifts some pairs of two leaves' faces in all poses at once, so that few need the whole test. */
function testFaces(a: usize, b: usize, pairs: i32): void {
  for (; pairs; pairs &= pairs - 1) {
    const row = <usize>ctz(pairs) >> 2;
    const column = <usize>ctz(pairs) & 3;
    let poses = posesUsed & ~i16x8.bitmask(inline.always(apart(a + row * BOX_BYTES, b + column * BOX_BYTES)));
    if (!poses) continue;
    const one = load<u32>(a + row * 4, CHILDREN);
    const other = load<u32>(b + column * 4, CHILDREN);
    if (load<u8>(excused + one) & load<u8>(excused + other)) continue;
    poses &= passesPlane(one, other);
    if (poses) poses &= passesPlane(other, one);
    for (; poses; poses &= poses - 1) record(one, other, ctz(poses));
  }
}

/** Searches between two nodes, or within one if both are the same. */
function search(a: usize, b: usize): void {
  const height = load<i32>(a, HEIGHT);
  const otherHeight = load<i32>(b, HEIGHT);
  if (height < otherHeight) {
    search(b, a);
    return;
  }
  // A child that deforms meets itself, and is then searched within.
  let pairs = (a === b ? DISTINCT_PAIRS | OWN_PAIRS : ALL_PAIRS) & ~inline.always(pairsLocked(a, b));
  if (height === 0) pairs &= ~inline.always(pairsOfNeighbours(a, b));
  // One leaf's faces are mostly neighbours, and the few others are not worth sifting twice.
  if (height > 0 || a !== b) pairs = inline.always(pairsMet(a, b, pairs));
  if (height === 0) {
    if (pairs) testFaces(a, b, pairs);
  } else if (height > otherHeight) {
    for (let child = a; pairs; child += 4, pairs >>= 4) if (pairs & 15) search(load<usize>(child, CHILDREN), b);
  } else {
    for (; pairs; pairs &= pairs - 1) {
      const pair = <usize>ctz(pairs);
      search(load<usize>(a + (pair & 12), CHILDREN), load<usize>(b + (pair & 3) * 4, CHILDREN));
    }
  }
}

/** Lists up to `room` crossings between two trees, or within one if both are the same. Returns how many there are. */
export function findCrossings(first: usize, second: usize, excuses: usize, reach: f32, list: usize, room: u32): u32 {
  excused = excuses;
  slack = reach;
  found = list;
  foundRoom = room;
  foundCount = 0;
  search(first, second);
  return foundCount;
}
