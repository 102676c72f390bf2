// How deep a vertex lies inside the faces of a tree.
import { dots, lengthOf } from '../shared/points';
import { cross } from '../shared/simd';
import { BOX_BYTES, CHILDREN, HEIGHT, SLICE, SLICE_STAMP } from './nodes';
import { batch, CELLS_BYTES, cells, corner, positionsOf } from './poses';

/** The probed point, as xyz. */
const probe = memory.data(16, 16);
/** Its cells, each in all four lanes of a register. */
const probeCells = memory.data(48, 16);
/** The probed pose: its number, its positions, and a stamp that no other pose has had. */
let pose: usize = 0;
let points: usize = 0;
let stamp: u32 = 0;
/** How far along each axis a face's plane is. */
const reaches = memory.data(16, 16);
/** For each of the six directions: how far the outermost face hit is, and how far its plane. */
const farthest = memory.data(24, 16);
const planes = memory.data(24, 16);

/** `axes` has a bit for each of the lines through the probe that meets the face's box. */
function probeFace(face: u32, axes: i32): void {
  const point = v128.load(probe);
  const a = f32x4.sub(inline.always(corner(points, face, 0)), point);
  const b = f32x4.sub(inline.always(corner(points, face, 1)), point);
  const c = f32x4.sub(inline.always(corner(points, face, 2)), point);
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
  v128.store(reaches, f32x4.div(f32x4.splat(offset), normal));
  for (; hits; hits &= hits - 1) {
    const axis = <usize>ctz(hits);
    const along = load<f32>(reaches + axis * 4);
    const direction = axis * 8 + (along < 0 ? 4 : 0);
    if (abs(along) <= load<f32>(farthest + direction)) continue;
    store<f32>(farthest + direction, abs(along));
    store<f32>(planes + direction, abs(offset) / lengthOf(normal));
  }
}

/** Probes of one pose follow each other closely, so each node's boxes in that pose are gathered once for all. */
function slice(node: usize): void {
  store<u32>(node, stamp, SLICE_STAMP);
  for (let from = node + pose * 2, to = node; to < node + 48; from += 16, to += 8) {
    store<u16>(to, load<u16>(from), SLICE);
    store<u16>(to, load<u16>(from, BOX_BYTES), SLICE + 2);
    store<u16>(to, load<u16>(from, 2 * BOX_BYTES), SLICE + 4);
    store<u16>(to, load<u16>(from, 3 * BOX_BYTES), SLICE + 6);
  }
}

/** A bit for each child whose box spans the probe on an axis. */
function spansOn(node: usize, axis: usize): i32 {
  const cell = v128.load(probeCells + axis * 16);
  const low = v128.load16x4_s(node + axis * 8, SLICE);
  const high = v128.load16x4_s(node + axis * 8, SLICE + 24);
  return 15 ^ i32x4.bitmask(v128.or(i32x4.gt_s(low, cell), i32x4.gt_s(cell, high)));
}

function probeNode(node: usize): void {
  if (load<u32>(node, SLICE_STAMP) !== stamp) slice(node);
  const x = inline.always(spansOn(node, 0));
  const y = inline.always(spansOn(node, 1));
  const z = inline.always(spansOn(node, 2));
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
export function depthInside(tree: usize, inPose: usize, vertex: usize): f32 {
  pose = inPose;
  points = positionsOf(pose);
  stamp = 8 * batch + <u32>pose;
  v128.store(probe, v128.load(points + vertex * 12));
  for (let axis: usize = 0; axis < CELLS_BYTES; axis += 16)
    v128.store(probeCells + axis, i32x4.splat(load<i16>(cells + vertex * CELLS_BYTES + axis + pose * 2)));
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
