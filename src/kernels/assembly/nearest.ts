// A tree of boxes over triangles, for nearest points and rays. A leaf holds up to four triangles, one in each lane.
import { saturate, sumLanes, xOf, yOf, zOf } from './shared/simd';

/** A node is its least and greatest corner, then the address of its first child or of its leaf, then which. */
const NODE_BYTES: usize = 40;
/** A leaf is the X, Y and Z registers of a corner and of two edges, then the faces' numbers. */
const LEAF_BYTES: usize = 160;
const LANES = 4;
/** Past this depth faces are halved by count, so that no mesh can overflow the stack. */
const DEEPEST_SPLIT = 48;
const stack = memory.data(8 * 128);

let positions: usize;
let indices: usize;
/** For each face in tree order: its centre, and its number in the fourth lane. */
let centres: usize;
let root: usize;
let nextNode: usize;
let nextLeaf: usize;

let best: f32;
let bestLeaf: usize;
let bestFace: i32;
let bestU: f32;
let bestV: f32;

function pointAt(address: usize): v128 {
  return f32x4.replace_lane(v128.load(address), 3, 0);
}

function cornerOf(face: u32, corner: usize): v128 {
  return pointAt(positions + <usize>load<u32>(indices + <usize>face * 12 + corner * 4) * 12);
}

/** Puts the faces whose centres lie in the lower half of their box first, and returns where the rest start. */
function split(first: i32, end: i32): i32 {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let at = first; at < end; at++) {
    const centre = pointAt(centres + <usize>at * 16);
    low = f32x4.pmin(low, centre);
    high = f32x4.pmax(high, centre);
  }
  const size = f32x4.sub(high, low);
  const sum = f32x4.add(high, low);
  const axis: usize = xOf(size) >= max(yOf(size), zOf(size)) ? 0 : yOf(size) >= zOf(size) ? 1 : 2;
  const middle = (axis === 0 ? xOf(sum) : axis === 1 ? yOf(sum) : zOf(sum)) / 2;
  let lower = first;
  for (let at = first; at < end; at++) {
    const entry = centres + <usize>at * 16;
    if (load<f32>(entry + axis * 4) >= middle) continue;
    const other = centres + <usize>lower * 16;
    lower++;
    const held = v128.load(other);
    v128.store(other, v128.load(entry));
    v128.store(entry, held);
  }
  return lower;
}

/** Returns how many leaves the faces need. Each node is left holding its run of faces or its children. */
function divide(node: usize, first: i32, end: i32, depth: i32): i32 {
  if (end - first <= LANES) {
    store<u32>(node, first, 32);
    store<u32>(node, end - first, 36);
    return 1;
  }
  let middle = depth < DEEPEST_SPLIT ? split(first, end) : first;
  if (middle === first || middle === end) middle = (first + end) >> 1;
  const child = nextNode;
  nextNode += 2 * NODE_BYTES;
  store<usize>(node, child, 32);
  return divide(child, first, middle, depth + 1) + divide(child + NODE_BYTES, middle, end, depth + 1);
}

/** `scratch` has 16 bytes a face and `nodes` 80. Returns the bytes that `fillLeaves` needs. */
export function plan(points: usize, corners: usize, faceCount: i32, scratch: usize, nodes: usize): usize {
  positions = points;
  indices = corners;
  centres = scratch;
  root = nodes;
  nextNode = nodes + NODE_BYTES;
  for (let face = 0; face < faceCount; face++) {
    const centre = f32x4.add(cornerOf(face, 0), f32x4.add(cornerOf(face, 1), cornerOf(face, 2)));
    v128.store(centres + <usize>face * 16, i32x4.replace_lane(centre, 3, face));
  }
  return <usize>divide(root, 0, faceCount, 0) * LEAF_BYTES;
}

function storeLane(at: usize, vector: v128): void {
  store<f32>(at, xOf(vector));
  store<f32>(at, yOf(vector), 16);
  store<f32>(at, zOf(vector), 32);
}

function fill(node: usize): void {
  const link = load<u32>(node, 32);
  const count = load<i32>(node, 36);
  if (count === 0) {
    fill(link);
    fill(link + NODE_BYTES);
    v128.store(node, f32x4.pmin(v128.load(link), v128.load(link + NODE_BYTES)));
    v128.store(node, f32x4.pmax(v128.load(link, 16), v128.load(link + NODE_BYTES, 16)), 16);
    return;
  }
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let lane = 0; lane < LANES; lane++) {
    const face = load<u32>(centres + <usize>(link + min(lane, count - 1)) * 16, 12);
    const a = cornerOf(face, 0);
    const b = cornerOf(face, 1);
    const c = cornerOf(face, 2);
    const at = nextLeaf + <usize>lane * 4;
    storeLane(at, a);
    storeLane(at + 48, f32x4.sub(b, a));
    storeLane(at + 96, f32x4.sub(c, a));
    store<u32>(at, face, 144);
    low = f32x4.pmin(f32x4.pmin(low, a), f32x4.pmin(b, c));
    high = f32x4.pmax(f32x4.pmax(high, a), f32x4.pmax(b, c));
  }
  v128.store(node, low);
  v128.store(node, high, 16);
  store<usize>(node, nextLeaf, 32);
  nextLeaf += LEAF_BYTES;
}

export function fillLeaves(leaves: usize): void {
  nextLeaf = leaves;
  bestLeaf = leaves;
  fill(root);
}

/** Lane by lane, the dot product of a vector with the one whose registers are at an address. */
function dotAt(at: usize, x: v128, y: v128, z: v128): v128 {
  const xy = f32x4.add(f32x4.mul(v128.load(at), x), f32x4.mul(v128.load(at, 16), y));
  return f32x4.add(xy, f32x4.mul(v128.load(at, 32), z));
}

function dotsAt(a: usize, b: usize): v128 {
  return inline.always(dotAt(a, v128.load(b), v128.load(b, 16), v128.load(b, 32)));
}

/** `a b - c d`. */
function difference(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
}

/** Takes the lanes that beat the best so far. */
function offer(leaf: usize, scores: v128, u: v128, v: v128): void {
  if (!v128.any_true(f32x4.lt(scores, f32x4.splat(best)))) return;
  const lanes = memory.data(48);
  v128.store(lanes, scores);
  v128.store(lanes, u, 16);
  v128.store(lanes, v, 32);
  for (let lane: usize = 0; lane < 16; lane += 4) {
    if (!(load<f32>(lanes + lane) < best)) continue;
    best = load<f32>(lanes + lane);
    bestU = load<f32>(lanes + lane, 16);
    bestV = load<f32>(lanes + lane, 32);
    bestFace = load<i32>(leaf + lane, 144);
    bestLeaf = leaf;
  }
}

/** Along one axis, the square of what is left of `offset` after `u` of the first edge and `v` of the second. */
function remainder(at: usize, offset: v128, u: v128, v: v128): v128 {
  const left = f32x4.sub(offset, f32x4.add(f32x4.mul(u, v128.load(at, 48)), f32x4.mul(v, v128.load(at, 96))));
  return f32x4.mul(left, left);
}

/** The nearest point is the foot on the plane if that is inside, and else the best of the three edges' own. */
function measureLeaf(leaf: usize, point: v128): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const x = f32x4.sub(f32x4.splat(xOf(point)), v128.load(leaf));
  const y = f32x4.sub(f32x4.splat(yOf(point)), v128.load(leaf, 16));
  const z = f32x4.sub(f32x4.splat(zOf(point)), v128.load(leaf, 32));
  const bb = inline.always(dotsAt(leaf + 48, leaf + 48));
  const bc = inline.always(dotsAt(leaf + 48, leaf + 96));
  const cc = inline.always(dotsAt(leaf + 96, leaf + 96));
  const pb = inline.always(dotAt(leaf + 48, x, y, z));
  const pc = inline.always(dotAt(leaf + 96, x, y, z));
  // Each edge's gain is how much nearer, squared, its point is than the first corner.
  const onB = inline.always(saturate(f32x4.div(pb, bb)));
  const onC = inline.always(saturate(f32x4.div(pc, cc)));
  const gainB = f32x4.mul(onB, f32x4.sub(f32x4.add(pb, pb), f32x4.mul(onB, bb)));
  const gainC = f32x4.mul(onC, f32x4.sub(f32x4.add(pc, pc), f32x4.mul(onC, cc)));
  const far = f32x4.sub(f32x4.add(bb, cc), f32x4.add(bc, bc));
  const along = f32x4.add(f32x4.sub(pc, pb), f32x4.sub(bb, bc));
  const onFar = inline.always(saturate(f32x4.div(along, far)));
  const pastB = f32x4.mul(onFar, f32x4.sub(f32x4.add(along, along), f32x4.mul(onFar, far)));
  const takesB = f32x4.gt(gainB, gainC);
  const takesFar = f32x4.gt(f32x4.add(f32x4.sub(f32x4.add(pb, pb), bb), pastB), f32x4.pmax(gainB, gainC));
  const edgeU = v128.bitselect(f32x4.sub(one, onFar), v128.and(onB, takesB), takesFar);
  const edgeV = v128.bitselect(onFar, v128.andnot(onC, takesB), takesFar);
  const area = inline.always(difference(bb, cc, bc, bc));
  const planeU = f32x4.div(inline.always(difference(cc, pb, bc, pc)), area);
  const planeV = f32x4.div(inline.always(difference(bb, pc, bc, pb)), area);
  const hasShape = f32x4.gt(area, f32x4.mul(f32x4.mul(bb, cc), f32x4.splat(1e-5)));
  const inside = v128.and(f32x4.ge(f32x4.pmin(planeU, planeV), zero), f32x4.le(f32x4.add(planeU, planeV), one));
  const u = v128.bitselect(planeU, edgeU, v128.and(inside, hasShape));
  const v = v128.bitselect(planeV, edgeV, v128.and(inside, hasShape));
  const xy = f32x4.add(inline.always(remainder(leaf, x, u, v)), inline.always(remainder(leaf + 16, y, u, v)));
  offer(leaf, f32x4.add(xy, inline.always(remainder(leaf + 32, z, u, v))), u, v);
}

function gapToBox(node: usize, point: v128): f32 {
  const gap = f32x4.sub(f32x4.pmin(f32x4.pmax(point, v128.load(node)), v128.load(node, 16)), point);
  return inline.always(sumLanes(f32x4.mul(gap, gap)));
}

function findNearest(point: v128): void {
  let top = stack;
  let node = root;
  while (true) {
    const link = load<usize>(node, 32);
    if (load<u32>(node, 36) !== 0) measureLeaf(link, point);
    else {
      const first = inline.always(gapToBox(link, point));
      const second = inline.always(gapToBox(link + NODE_BYTES, point));
      const isFirstNearer = first < second;
      store<usize>(top, isFirstNearer ? link + NODE_BYTES : link);
      store<f32>(top, isFirstNearer ? second : first, 4);
      if (first < best && second < best) top += 8;
      node = isFirstNearer ? link : link + NODE_BYTES;
      if (first < best || second < best) continue;
    }
    do {
      if (top === stack) return;
      top -= 8;
    } while (load<f32>(top, 4) >= best);
    node = load<usize>(top);
  }
}

function report(at: usize, distance: f32, faces: usize, shares: usize, distances: usize): void {
  store<i32>(faces + at * 4, bestFace);
  store<f32>(shares + at * 8, bestU);
  store<f32>(shares + at * 8, bestV, 4);
  store<f32>(distances + at * 4, distance);
}

/** Each search starts from the leaf of the last, which bounds it well when the points follow one another closely. */
export function nearest(count: usize, points: usize, faces: usize, shares: usize, distances: usize): void {
  for (let at: usize = 0; at < count; at++) {
    const point = pointAt(points + at * 12);
    best = Infinity;
    bestFace = -1;
    measureLeaf(bestLeaf, point);
    findNearest(point);
    report(at, sqrt(best), faces, shares, distances);
  }
}

/** Möller and Trumbore 1997, from either side. */
function pierceLeaf(leaf: usize, origin: v128, direction: v128): void {
  const slack = f32x4.splat(-1e-5);
  const dx = f32x4.splat(xOf(direction));
  const dy = f32x4.splat(yOf(direction));
  const dz = f32x4.splat(zOf(direction));
  const x = f32x4.sub(f32x4.splat(xOf(origin)), v128.load(leaf));
  const y = f32x4.sub(f32x4.splat(yOf(origin)), v128.load(leaf, 16));
  const z = f32x4.sub(f32x4.splat(zOf(origin)), v128.load(leaf, 32));
  const px = difference(dy, v128.load(leaf, 128), dz, v128.load(leaf, 112));
  const py = difference(dz, v128.load(leaf, 96), dx, v128.load(leaf, 128));
  const pz = difference(dx, v128.load(leaf, 112), dy, v128.load(leaf, 96));
  const qx = difference(y, v128.load(leaf, 80), z, v128.load(leaf, 64));
  const qy = difference(z, v128.load(leaf, 48), x, v128.load(leaf, 80));
  const qz = difference(x, v128.load(leaf, 64), y, v128.load(leaf, 48));
  const volume = dotAt(leaf + 48, px, py, pz);
  const u = f32x4.div(f32x4.add(f32x4.add(f32x4.mul(x, px), f32x4.mul(y, py)), f32x4.mul(z, pz)), volume);
  const v = f32x4.div(f32x4.add(f32x4.add(f32x4.mul(dx, qx), f32x4.mul(dy, qy)), f32x4.mul(dz, qz)), volume);
  const reach = f32x4.div(dotAt(leaf + 96, qx, qy, qz), volume);
  const inside = v128.and(v128.and(f32x4.ge(u, slack), f32x4.ge(v, slack)), f32x4.gt(reach, f32x4.splat(0)));
  const hits = v128.and(inside, f32x4.ge(f32x4.sub(f32x4.splat(1), f32x4.add(u, v)), slack));
  offer(leaf, v128.bitselect(reach, f32x4.splat(Infinity), hits), u, v);
}

function pierce(node: usize, origin: v128, direction: v128, perStep: v128): void {
  const a = f32x4.mul(f32x4.sub(v128.load(node), origin), perStep);
  const b = f32x4.mul(f32x4.sub(v128.load(node, 16), origin), perStep);
  const near = f32x4.pmin(a, b);
  const far = f32x4.pmax(a, b);
  const enters = max(max(xOf(near), yOf(near)), max<f32>(zOf(near), 0));
  if (enters > min(min(xOf(far), yOf(far)), min(zOf(far), best)) * 1.00001) return;
  const link = load<usize>(node, 32);
  if (load<u32>(node, 36) !== 0) pierceLeaf(link, origin, direction);
  else for (let child: usize = 0; child < 2; child++) pierce(link + child * NODE_BYTES, origin, direction, perStep);
}

/** The first face that each ray meets within `reach`, or -1. */
export function cast(
  count: usize,
  origins: usize,
  faces: usize,
  shares: usize,
  distances: usize,
  directions: usize,
  reach: f32,
): void {
  for (let at: usize = 0; at < count; at++) {
    const direction = pointAt(directions + at * 12);
    best = reach;
    bestFace = -1;
    // A ray in the very plane of a box's side gives NaN, which fails the test for a miss.
    pierce(root, pointAt(origins + at * 12), direction, f32x4.div(f32x4.splat(1), direction));
    report(at, bestFace < 0 ? Infinity : best, faces, shares, distances);
  }
}
