// Where a hand rests on a thigh, each takes a spot of the other. The surface tells such a spot from a true claim.
import { DisjointSets, membersOf, neighboursOf } from '../../math/graph.js';
import { range, sum } from '../../math/scalar.js';
import type { BindBone } from './bind-bones.js';
import { type Claims, reassign } from './claims.js';
import type { Patches } from './patches.js';

/** Bones this many joints apart, or fewer, may own neighbouring patches of one limb. */
const RELATED_HOPS = 3;
/** A region with less than this share of the area of the largest on its piece is an island. */
const ISLAND_SHARE = 0.35;
/** Unless it is this much of all that its bones own: a feather or a jaw may be cut off from its relatives too. */
const STRAY_SHARE = 0.2;

/** Whether a way of at most so many joints leads from one bone to another. All roots hang from one, which is -1. */
function areRelated(bones: readonly BindBone[], one: number, other: number, hops = RELATED_HOPS): boolean {
  if (one === other || hops === 0) return one === other;
  return (
    (one >= 0 && areRelated(bones, bones[one].parent, other, hops - 1)) ||
    (other >= 0 && areRelated(bones, one, bones[other].parent, hops - 1))
  );
}

/** Hands each small region that is cut off from its bone's relatives to the owners round it, in place. */
export function absorbIslands(
  { graph, areas, pieces, count }: Patches,
  claims: Claims,
  bones: readonly BindBone[],
): void {
  const sets = new DisjointSets(count);
  for (let patch = 0; patch < count; patch++) {
    for (const other of neighboursOf(graph, patch))
      if (areRelated(bones, claims.owners[patch], claims.owners[other])) sets.join(patch, other);
  }
  const regions = membersOf(sets.grouping()).map((patches) => ({
    patches,
    piece: pieces.groupOf[patches[0]],
    area: sum(patches.map((patch) => areas[patch])),
  }));
  const largest = new Float64Array(pieces.count);
  for (const { piece, area } of regions) largest[piece] = Math.max(largest[piece], area);
  const owned = new Float64Array(bones.length);
  for (let patch = 0; patch < count; patch++) owned[claims.owners[patch]] += areas[patch];
  const isStray = (patches: readonly number[]): boolean =>
    sum(patches.map((patch) => areas[patch] / owned[claims.owners[patch]])) < STRAY_SHARE;
  const islands = regions.filter(
    ({ patches, piece, area }) => area < ISLAND_SHARE * largest[piece] && isStray(patches),
  );
  const stranded = new Set(islands.flatMap(({ patches }) => patches));
  const shore = range(count).filter((patch) => !stranded.has(patch));
  for (const patch of shore) {
    for (const other of neighboursOf(graph, patch)) {
      if (!stranded.delete(other)) continue;
      reassign(claims, other, claims.owners[patch]);
      shore.push(other);
    }
  }
}
