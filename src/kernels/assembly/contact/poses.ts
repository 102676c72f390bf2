// The vertices of up to eight poses: as they were given, with a pose to each lane, and as cells of a 16-bit grid.
import { storeLanes } from '../shared/points';
import { roundToInt } from '../shared/simd';

const POSES: usize = 8;
/** A vertex in lanes: three registers of X, Y and Z for the first four poses, and three for the rest. */
export const HALF_BYTES: usize = 48;
export const LANES_BYTES: usize = 96;
/** A vertex's cells: three registers of X, Y and Z. */
export const CELLS_BYTES: usize = 48;
/** The grid spans each pose's own box. The values beyond it are left for empty boxes. */
const LAST_CELL: f32 = 32000;

/** Packed xyz, one pose after another. */
let positions: usize = 0;
let vertexCount: usize = 0;
export let lanes: usize = 0;
export let cells: usize = 0;
/** Three vertices a face. */
let indices: usize = 0;
/** A bit for each pose that is in use. */
export let posesUsed = 0;
/** Counts the calls of `takePoses`. */
export let batch: u32 = 0;

export function attach(points: usize, count: usize, pointLanes: usize, pointCells: usize, corners: usize): void {
  positions = points;
  vertexCount = count;
  lanes = pointLanes;
  cells = pointCells;
  indices = corners;
}

export function positionsOf(pose: usize): usize {
  return positions + pose * vertexCount * 12;
}

export function vertexOf(face: u32, which: usize): usize {
  return load<u32>(indices + <usize>face * 12 + which * 4);
}

/** `points` are the positions of one pose. */
export function corner(points: usize, face: u32, which: usize): v128 {
  return v128.load(points + vertexOf(face, which) * 12);
}

/** The least corner of each pose's box, and then its cells to a unit. Each is laid out as a vertex in lanes. */
const grid = memory.data(192, 16);

/**
 * Transposes the four poses from `first` on. The last that is in use stands in for those that are not. Sets the byte in
 * `moved` of each vertex that is now further than `reach` from where it was in any of them.
 */
function fillLanes(first: usize, last: usize, half: usize, reach: f32, moved: usize): void {
  const a = positionsOf(min(first, last));
  const b = positionsOf(min(first + 1, last));
  const c = positionsOf(min(first + 2, last));
  const d = positionsOf(min(first + 3, last));
  let lowX = f32x4.splat(Infinity);
  let lowY = lowX;
  let lowZ = lowX;
  let highX = f32x4.splat(-Infinity);
  let highY = highX;
  let highZ = highX;
  for (let at: usize = 0, to = lanes + half, end = vertexCount * 12; at < end; at += 12, to += LANES_BYTES) {
    const oldX = v128.load(to);
    const oldY = v128.load(to, 16);
    const oldZ = v128.load(to, 32);
    inline.always(storeLanes(to, v128.load(a + at), v128.load(b + at), v128.load(c + at), v128.load(d + at)));
    const x = v128.load(to);
    const y = v128.load(to, 16);
    const z = v128.load(to, 32);
    const level = f32x4.pmax(f32x4.abs(f32x4.sub(x, oldX)), f32x4.abs(f32x4.sub(z, oldZ)));
    const step = f32x4.pmax(level, f32x4.abs(f32x4.sub(y, oldY)));
    store<i8>(moved, load<i8>(moved) | -i32(v128.any_true(f32x4.gt(step, f32x4.splat(reach)))));
    moved++;
    lowX = f32x4.pmin(lowX, x);
    lowY = f32x4.pmin(lowY, y);
    lowZ = f32x4.pmin(lowZ, z);
    highX = f32x4.pmax(highX, x);
    highY = f32x4.pmax(highY, y);
    highZ = f32x4.pmax(highZ, z);
  }
  spanGrid(grid + half, lowX, highX);
  spanGrid(grid + half + 16, lowY, highY);
  spanGrid(grid + half + 32, lowZ, highZ);
}

function spanGrid(axis: usize, low: v128, high: v128): void {
  v128.store(axis, low);
  v128.store(axis, f32x4.div(f32x4.splat(2 * LAST_CELL), f32x4.sub(high, low)), LANES_BYTES);
}

/** Never falls as a coordinate rises, so boxes that meet still meet as cells. NaN gives the first cell. */
function cellOf(coordinates: usize, axis: usize): v128 {
  const steps = f32x4.mul(f32x4.sub(v128.load(coordinates), v128.load(axis)), v128.load(axis, LANES_BYTES));
  const held = f32x4.pmin(f32x4.splat(2 * LAST_CELL), f32x4.pmax(f32x4.splat(0), steps));
  return roundToInt(f32x4.sub(held, f32x4.splat(LAST_CELL)));
}

function cellsOn(vertex: usize, axis: usize): v128 {
  const first = inline.always(cellOf(vertex + axis, grid + axis));
  return i16x8.narrow_i32x4_s(first, inline.always(cellOf(vertex + HALF_BYTES + axis, grid + HALF_BYTES + axis)));
}

/**
 * Takes the first `count` poses of the positions, and writes a byte for each vertex to say whether it has `moved` by
 * more than `reach` in any. Trees must then be refitted before they are used.
 */
export function takePoses(count: usize, reach: f32, moved: usize): void {
  posesUsed = (1 << (<i32>count)) - 1;
  batch++;
  memory.fill(moved, 0, vertexCount);
  fillLanes(0, count - 1, 0, reach, moved);
  fillLanes(POSES / 2, count - 1, HALF_BYTES, reach, moved);
  const end = lanes + vertexCount * LANES_BYTES;
  for (let from = lanes, to = cells; from < end; from += LANES_BYTES, to += CELLS_BYTES) {
    v128.store(to, inline.always(cellsOn(from, 0)));
    v128.store(to, inline.always(cellsOn(from, 16)), 16);
    v128.store(to, inline.always(cellsOn(from, 32)), 32);
  }
}

/** Writes group 0 for each face none of whose corners has moved, and -1 for the rest. */
export function findStill(faces: u32, moved: usize, groups: usize): void {
  for (let face: u32 = 0; face < faces; face++) {
    const two = load<i8>(moved + vertexOf(face, 0)) | load<i8>(moved + vertexOf(face, 1));
    store<i32>(groups + <usize>face * 4, two | load<i8>(moved + vertexOf(face, 2)));
  }
}
