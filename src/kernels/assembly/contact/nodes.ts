// A node of the tree, and the fitting of its boxes.
import { CELLS_BYTES, cells, vertexOf } from './poses';

/** A node starts with its four children's boxes. Each is six registers: the least cells on X, Y and Z, and the most. */
export const BOX_BYTES: usize = 96;
export const HIGH: usize = 48;
/** The children's addresses, or in a leaf the numbers of its faces; -1 where there is none. */
export const CHILDREN: usize = 384;
/** In a leaf, three registers: the welded vertex at each corner of its faces. */
export const CORNERS: usize = 400;
/** How far the node is above the leaves. */
export const HEIGHT: usize = 448;
/** For each child, a number that it shares with all that cannot move against it; -1 if it deforms. */
export const GROUPS: usize = 464;
/** The boxes of one pose with a child to each lane, and the stamp of that pose. `depth.ts` fills them as it needs. */
export const SLICE_STAMP: usize = 452;
export const SLICE: usize = 480;
const NODE_BYTES: usize = 528;

function fitFace(box: usize, a: usize, b: usize, c: usize): void {
  const first = v128.load(a);
  const second = v128.load(b);
  const third = v128.load(c);
  v128.store(box, i16x8.min_s(first, i16x8.min_s(second, third)));
  v128.store(box, i16x8.max_s(first, i16x8.max_s(second, third)), HIGH);
}

function fitNode(box: usize, from: usize): void {
  const low = i16x8.min_s(v128.load(from), v128.load(from, BOX_BYTES));
  v128.store(box, i16x8.min_s(low, i16x8.min_s(v128.load(from, 2 * BOX_BYTES), v128.load(from, 3 * BOX_BYTES))));
  const top = from + HIGH;
  const high = i16x8.max_s(v128.load(top), v128.load(top, BOX_BYTES));
  v128.store(box, i16x8.max_s(high, i16x8.max_s(v128.load(top, 2 * BOX_BYTES), v128.load(top, 3 * BOX_BYTES))), HIGH);
}

function groupOf(node: usize): i32 {
  const groups = v128.load(node, GROUPS);
  const first = i32x4.extract_lane(groups, 0);
  return select(first, -1, i32x4.all_true(i32x4.eq(groups, i32x4.splat(first))));
}

/** Fits the boxes of a run of nodes to the poses, and takes a group for each face. Children lie after their parents. */
export function refit(first: usize, count: usize, faceGroups: usize): void {
  for (let node = first + count * NODE_BYTES; node > first; ) {
    node -= NODE_BYTES;
    const isLeaf = load<i32>(node, HEIGHT) === 0;
    for (let lane: usize = 0; lane < 4; lane++) {
      const child = load<i32>(node + lane * 4, CHILDREN);
      const box = node + lane * BOX_BYTES;
      const group = node + GROUPS + lane * 4;
      if (child === -1) {
        // A missing child repeats the first one's group, so that it does not count as another.
        store<i32>(group, load<i32>(node, GROUPS));
        for (let axis = box; axis < box + HIGH; axis += 16) {
          v128.store(axis, i16x8.splat(i16.MAX_VALUE));
          v128.store(axis, i16x8.splat(i16.MIN_VALUE), HIGH);
        }
      } else if (isLeaf) {
        store<i32>(group, load<i32>(faceGroups + <usize>child * 4));
        const a = cells + vertexOf(child, 0) * CELLS_BYTES;
        const b = cells + vertexOf(child, 1) * CELLS_BYTES;
        const c = cells + vertexOf(child, 2) * CELLS_BYTES;
        inline.always(fitFace(box, a, b, c));
        inline.always(fitFace(box + 16, a + 16, b + 16, c + 16));
        inline.always(fitFace(box + 32, a + 32, b + 32, c + 32));
      } else {
        store<i32>(group, inline.always(groupOf(child)));
        inline.always(fitNode(box, child));
        inline.always(fitNode(box + 16, child + 16));
        inline.always(fitNode(box + 32, child + 32));
      }
    }
  }
}
