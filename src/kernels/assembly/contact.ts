// Crossing faces and depth inside a surface, on a bounding volume hierarchy of four children a node. Each field of a
// node holds its four children in the lanes of one register. `src/audit/face-tree.ts` lays the nodes out.
import { dots, lengthOf, nextAxes, storeLanes } from './shared/points';
import { cross } from './shared/simd';

const NODE_BYTES: usize = 208;
/** Six registers: the children's least X, Y and Z, and their most. A missing child has an empty box. */
const LOW: usize = 0;
const HIGH: usize = 48;
/** The children's addresses, or in a leaf the numbers of its faces; -1 where there is none. */
const CHILDREN: usize = 96;
/** For each child, a number that it shares with all that cannot move against it; -1 if it deforms. */
const GROUPS: usize = 112;
/** In a leaf, three registers: the welded vertex at each corner of its faces. */
const CORNERS: usize = 128;
/** The node's own box, as xyz. The fourth lanes hold its group and its height above the leaves. */
const OWN_LOW: usize = 176;
const OWN_GROUP: usize = 188;
const OWN_HIGH: usize = 192;
const HEIGHT: usize = 204;

let positions: usize = 0;
let indices: usize = 0;
/** A byte for each face. Two faces that both have it set are not tested. */
let excused: usize = 0;
/** How far a face must reach through another's plane. Faces that only touch or lie in one plane do not cross. */
let slack: f32 = 0;

/** Where a search writes each crossing: two faces and a length. It goes on counting when there is no more room. */
let found: usize = 0;
let foundRoom: u32 = 0;
let foundCount: u32 = 0;

export function attach(points: usize, corners: usize, excuses: usize, reach: f32): void {
  positions = points;
  indices = corners;
  excused = excuses;
  slack = reach;
}

function corner(face: u32, which: usize): v128 {
  return v128.load(positions + <usize>load<u32>(indices + <usize>face * 12 + which * 4) * 12);
}

const childBoxes = memory.data(128, 16);

/** Fits every box to the positions, and takes a group for each face. Children lie after their parents. */
export function refit(nodes: usize, count: i32, faceGroups: usize): void {
  for (let index = count - 1; index >= 0; index--) {
    const node = nodes + <usize>index * NODE_BYTES;
    const isLeaf = load<i32>(node, HEIGHT) === 0;
    let shared = -1;
    let least = f32x4.splat(Infinity);
    let most = f32x4.splat(-Infinity);
    for (let lane: usize = 0; lane < 4; lane++) {
      const child = load<i32>(node + lane * 4, CHILDREN);
      let low = f32x4.splat(Infinity);
      let high = f32x4.splat(-Infinity);
      // A missing child repeats the first one's group, so that it does not count as another.
      let group = load<i32>(node, GROUPS);
      if (child >= 0 && isLeaf) {
        group = load<i32>(faceGroups + <usize>child * 4);
        const a = inline.always(corner(child, 0));
        const b = inline.always(corner(child, 1));
        const c = inline.always(corner(child, 2));
        low = f32x4.pmin(a, f32x4.pmin(b, c));
        high = f32x4.pmax(a, f32x4.pmax(b, c));
      } else if (child >= 0) {
        group = load<i32>(child, OWN_GROUP);
        low = v128.load(child, OWN_LOW);
        high = v128.load(child, OWN_HIGH);
      }
      store<i32>(node + lane * 4, group, GROUPS);
      shared = lane === 0 || group === shared ? group : -1;
      v128.store(childBoxes + lane * 16, low);
      v128.store(childBoxes + lane * 16, high, 64);
      least = f32x4.pmin(least, low);
      most = f32x4.pmax(most, high);
    }
    for (let side: usize = 0; side < 2; side++) {
      const from = childBoxes + side * 64;
      const to = node + side * HIGH;
      inline.always(storeLanes(to, v128.load(from), v128.load(from, 16), v128.load(from, 32), v128.load(from, 48)));
    }
    v128.store(node, i32x4.replace_lane(least, 3, shared), OWN_LOW);
    v128.store(node, f32x4.shuffle(most, v128.load(node, OWN_HIGH), 0, 1, 2, 7), OWN_HIGH);
  }
}

/** Writes group 0 for each face with no corner more than `reach` from where it was `before`, and -1 for the rest. */
export function findStill(before: usize, vertices: u32, faces: u32, reach: f32, moved: usize, groups: usize): void {
  for (let vertex: usize = 0; vertex < vertices; vertex++) {
    const step = f32x4.abs(f32x4.sub(v128.load(positions + vertex * 12), v128.load(before + vertex * 12)));
    store<i8>(moved + vertex, -i32((i32x4.bitmask(f32x4.gt(step, f32x4.splat(reach))) & 7) !== 0));
  }
  for (let face: usize = 0; face < faces; face++) {
    const at = indices + face * 12;
    const two = load<i8>(moved + load<u32>(at)) | load<i8>(moved + load<u32>(at, 4));
    store<i32>(groups + face * 4, two | load<i8>(moved + load<u32>(at, 8)));
  }
}

function overlapOn(axis: usize, low: usize, high: usize): v128 {
  return v128.and(
    f32x4.le(v128.load32_splat(low), v128.load(axis, HIGH)),
    f32x4.ge(v128.load32_splat(high), v128.load(axis, LOW)),
  );
}

/** Sets the lane of each child of a node that a box may cross. The box's coordinates lie `step` bytes apart. */
function childrenMet(node: usize, low: usize, high: usize, step: usize, group: usize): v128 {
  const x = inline.always(overlapOn(node, low, high));
  const y = inline.always(overlapOn(node + 16, low + step, high + step));
  const z = inline.always(overlapOn(node + 32, low + 2 * step, high + 2 * step));
  const groups = v128.load(node, GROUPS);
  const locked = v128.andnot(i32x4.eq(groups, v128.load32_splat(group)), i32x4.shr_s(groups, 31));
  return v128.andnot(v128.and(v128.and(x, y), z), locked);
}

function childMeets(a: usize, lane: usize, b: usize): v128 {
  const at = a + lane * 4;
  return inline.always(childrenMet(b, at + LOW, at + HIGH, 16, at + GROUPS));
}

/** Packs four registers of set or clear lanes into sixteen bits. */
function bitsOf(a: v128, b: v128, c: v128, d: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}

/** Bit `4 i + j` says whether child `i` of one node may cross child `j` of another. */
function pairsMet(a: usize, b: usize): i32 {
  return bitsOf(
    inline.always(childMeets(a, 0, b)),
    inline.always(childMeets(a, 1, b)),
    inline.always(childMeets(a, 2, b)),
    inline.always(childMeets(a, 3, b)),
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

function straddles(heights: v128, normal: v128): bool {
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
function crossingOf(first: u32, second: u32): f32 {
  const origin = inline.always(corner(first, 0));
  const b = f32x4.sub(inline.always(corner(first, 1)), origin);
  const c = f32x4.sub(inline.always(corner(first, 2)), origin);
  const p = f32x4.sub(inline.always(corner(second, 0)), origin);
  const q = f32x4.sub(inline.always(corner(second, 1)), origin);
  const r = f32x4.sub(inline.always(corner(second, 2)), origin);
  const normal = inline.always(cross(b, c));
  const heights = inline.always(dots(normal, p, q, r));
  if (!inline.always(straddles(heights, normal))) return 0;
  const otherNormal = inline.always(cross(f32x4.sub(q, p), f32x4.sub(r, p)));
  const otherHeights = inline.always(dots(otherNormal, f32x4.neg(p), f32x4.sub(b, p), f32x4.sub(c, p)));
  if (!inline.always(straddles(otherHeights, otherNormal))) return 0;
  // One normal is made a unit vector, or the line's squared length would underflow on small faces.
  const line = cross(f32x4.div(normal, f32x4.splat(lengthOf(normal))), otherNormal);
  const one = spanOf(heights, dots(line, p, q, r));
  const other = spanOf(otherHeights, dots(line, f32x4.splat(0), b, c));
  const shared = f32x4.pmax(one, other);
  return (-f32x4.extract_lane(shared, 1) - f32x4.extract_lane(shared, 0)) / lengthOf(line);
}

/** Pairs of faces whose boxes overlap. Past `QUEUE_FULL` there is room for one more pair of leaves, and padding. */
const QUEUE_FULL: usize = 96;
const queue = memory.data(1024, 16);
let queued: usize = 0;
/** The corners of four pairs of faces: for each side and corner, three registers of X, Y and Z. */
const gathered = memory.data(288, 16);

function gather(to: usize, faces: usize, which: usize): void {
  const a = inline.always(corner(load<u32>(faces), which));
  const b = inline.always(corner(load<u32>(faces, 8), which));
  const c = inline.always(corner(load<u32>(faces, 16), which));
  const d = inline.always(corner(load<u32>(faces, 24), which));
  inline.always(storeLanes(to, a, b, c, d));
}

function offsetOf(point: usize, origin: usize, axis: usize): v128 {
  return f32x4.sub(v128.load(point + axis * 16), v128.load(origin + axis * 16));
}

function normalOn(face: usize, next: usize, last: usize): v128 {
  return f32x4.sub(
    f32x4.mul(offsetOf(face + 48, face, next), offsetOf(face + 96, face, last)),
    f32x4.mul(offsetOf(face + 48, face, last), offsetOf(face + 96, face, next)),
  );
}

function heightOf(point: usize, face: usize, x: v128, y: v128, z: v128): v128 {
  const two = f32x4.add(f32x4.mul(x, offsetOf(point, face, 0)), f32x4.mul(y, offsetOf(point, face, 1)));
  return f32x4.add(two, f32x4.mul(z, offsetOf(point, face, 2)));
}

/** For four gathered pairs, a bit for each in which `other` has corners on both sides of the plane of `face`. */
function passesPlane(face: usize, other: usize): i32 {
  const x = inline.always(normalOn(face, 1, 2));
  const y = inline.always(normalOn(face, 2, 0));
  const z = inline.always(normalOn(face, 0, 1));
  const a = i32x4.bitmask(inline.always(heightOf(other, face, x, y, z)));
  const b = i32x4.bitmask(inline.always(heightOf(other + 48, face, x, y, z)));
  const c = i32x4.bitmask(inline.always(heightOf(other + 96, face, x, y, z)));
  return (a ^ b) | (a ^ c);
}

/** Sifts the queue four pairs at a time, so that few need the whole test, and empties it. */
function testQueue(): void {
  // Face 0 with itself pads the last four, and crosses nothing.
  v128.store(queue + queued * 8, i32x4.splat(0));
  v128.store(queue + queued * 8, i32x4.splat(0), 16);
  for (let four = queue; four < queue + queued * 8; four += 32) {
    for (let which: usize = 0; which < 3; which++) {
      inline.always(gather(gathered + which * 48, four, which));
      inline.always(gather(gathered + 144 + which * 48, four + 4, which));
    }
    for (let met = passesPlane(gathered, gathered + 144) & passesPlane(gathered + 144, gathered); met; met &= met - 1) {
      const one = load<u32>(four + <usize>ctz(met) * 8);
      const other = load<u32>(four + <usize>ctz(met) * 8, 4);
      const length = crossingOf(one, other);
      if (!(length > 0)) continue;
      const record = found + <usize>foundCount * 12;
      if (foundCount++ >= foundRoom) continue;
      store<u32>(record, one);
      store<u32>(record, other, 4);
      store<f32>(record, length, 8);
    }
  }
  queued = 0;
}

/** Queues those of some pairs of two leaves' faces that are not neighbours, as most are. */
function queueFaces(a: usize, b: usize, met: i32): void {
  const neighbours = bitsOf(
    inline.always(neighboursOf(a, 0, b)),
    inline.always(neighboursOf(a, 1, b)),
    inline.always(neighboursOf(a, 2, b)),
    inline.always(neighboursOf(a, 3, b)),
  );
  for (let pairs = met & ~neighbours; pairs; pairs &= pairs - 1) {
    const pair = <usize>ctz(pairs);
    const one = load<u32>(a + (pair & 12), CHILDREN);
    const other = load<u32>(b + (pair & 3) * 4, CHILDREN);
    store<u32>(queue + queued * 8, one);
    store<u32>(queue + queued * 8, other, 4);
    queued += 1 - (load<u8>(excused + one) & load<u8>(excused + other));
  }
  if (queued >= QUEUE_FULL) testQueue();
}

/** The bits of `pairsMet` that pair each child of one node with the later ones, and with itself. */
const DISTINCT_PAIRS = 0x08ce;
const OWN_PAIRS = 0x8421;

/** Searches between two nodes, or within one if both are the same. */
function search(a: usize, b: usize): void {
  const height = load<i32>(a, HEIGHT);
  if (height !== load<i32>(b, HEIGHT)) {
    const taller = select(a, b, height > load<i32>(b, HEIGHT));
    const other = a ^ b ^ taller;
    let met = i32x4.bitmask(childrenMet(taller, other + OWN_LOW, other + OWN_HIGH, 4, other + OWN_GROUP));
    for (; met; met &= met - 1) search(load<usize>(taller + <usize>ctz(met) * 4, CHILDREN), other);
    return;
  }
  let pairs = inline.always(pairsMet(a, b));
  if (height === 0) {
    inline.always(queueFaces(a, b, a === b ? pairs & DISTINCT_PAIRS : pairs));
    return;
  }
  // A child that deforms meets itself, and is then searched within.
  if (a === b) pairs &= DISTINCT_PAIRS | OWN_PAIRS;
  for (; pairs; pairs &= pairs - 1) {
    const pair = <usize>ctz(pairs);
    search(load<usize>(a + (pair & 12), CHILDREN), load<usize>(b + (pair & 3) * 4, CHILDREN));
  }
}

/** Lists up to `room` crossings between two trees, or within one if both are the same. Returns how many there are. */
export function findCrossings(first: usize, second: usize, list: usize, room: u32): u32 {
  found = list;
  foundRoom = room;
  foundCount = 0;
  search(first, second);
  testQueue();
  return foundCount;
}

/** The probed point, as xyz. */
const probe = memory.data(16, 16);
/** For each of the six directions: how far the outermost face hit is, and how far its plane. */
const farthest = memory.data(24, 16);
const planes = memory.data(24, 16);

/** `axes` has a bit for each of the lines through the probe that meets the face's box. */
function probeFace(face: u32, axes: i32): void {
  const point = v128.load(probe);
  const a = f32x4.sub(inline.always(corner(face, 0)), point);
  const b = f32x4.sub(inline.always(corner(face, 1)), point);
  const c = f32x4.sub(inline.always(corner(face, 2)), point);
  // Lane by lane, twice the areas that the line along that axis cuts the face into.
  const u = inline.always(cross(b, c));
  const v = inline.always(cross(c, a));
  const w = inline.always(cross(a, b));
  const zero = f32x4.splat(0);
  const oneSign = v128.or(
    f32x4.ge(f32x4.pmin(u, f32x4.pmin(v, w)), zero),
    f32x4.le(f32x4.pmax(u, f32x4.pmax(v, w)), zero),
  );
  const normal = f32x4.add(f32x4.add(u, v), w);
  let hits = axes & i32x4.bitmask(v128.and(oneSign, f32x4.ne(normal, zero)));
  if (!hits) return;
  const offset = f32x4.extract_lane(dots(normal, a, a, a), 0);
  v128.store(childBoxes, f32x4.div(f32x4.splat(offset), normal));
  for (; hits; hits &= hits - 1) {
    const axis = <usize>ctz(hits);
    const along = load<f32>(childBoxes + axis * 4);
    const direction = axis * 8 + (along < 0 ? 4 : 0);
    if (abs(along) <= load<f32>(farthest + direction)) continue;
    store<f32>(farthest + direction, abs(along));
    store<f32>(planes + direction, abs(offset) / lengthOf(normal));
  }
}

function probeNode(node: usize): void {
  const x = i32x4.bitmask(inline.always(overlapOn(node, probe, probe)));
  const y = i32x4.bitmask(inline.always(overlapOn(node + 16, probe + 4, probe + 4)));
  const z = i32x4.bitmask(inline.always(overlapOn(node + 32, probe + 8, probe + 8)));
  const isLeaf = load<i32>(node, HEIGHT) === 0;
  for (let met = (y & z) | (x & z) | (x & y); met; met &= met - 1) {
    const lane = ctz(met);
    const child = load<u32>(node + <usize>lane * 4, CHILDREN);
    if (!isLeaf) probeNode(child);
    else probeFace(child, (((y & z) >> lane) & 1) | ((((x & z) >> lane) & 1) << 1) | ((((x & y) >> lane) & 1) << 2));
  }
}

/**
 * How deep a vertex lies in a tree's faces; 0 outside. It is inside if the lines through it along two or more axes
 * meet faces on both sides. Its depth is the least distance to the plane of the outermost face in any direction.
 */
export function depthInside(tree: usize, vertex: u32): f32 {
  v128.store(probe, v128.load(positions + <usize>vertex * 12));
  for (let at: usize = 0; at < 24; at += 4) {
    store<f32>(farthest + at, -1);
    store<f32>(planes + at, Infinity);
  }
  probeNode(tree);
  let closed = 0;
  let depth: f32 = Infinity;
  for (let at: usize = 0; at < 24; at += 8) {
    if (load<f32>(farthest + at) >= 0 && load<f32>(farthest + at, 4) >= 0) closed++;
    depth = min(depth, min(load<f32>(planes + at), load<f32>(planes + at, 4)));
  }
  return closed >= 2 ? depth : 0;
}
