// The separate pieces of a mesh: which of them are hard things that ride along, and which are layers of one body.
import { PointGrid } from '../../geometry/point-grid.js';
import { type Bounds, boundsOf, extentOf } from '../../math/bounds.js';
import { type Graph, GraphBuilder, membersOf } from '../../math/graph.js';
import { minBy, range, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { areJoined, type BindBone, closestOnBone } from './bind-bones.js';
import { type Claims, reassign } from './claims.js';
import type { Patches } from './patches.js';

export interface Piece {
  patches: number[];
  area: number;
  bounds: Bounds;
  /** `riding` moves as one with the surface that it lies on, and `fixed` with a single bone. */
  fit: 'bending' | 'riding' | 'fixed';
}

/** As shares of the body's size: the largest buckle or pouch, the largest eye, and the gap between two layers. */
const TRINKET_SIZE = 0.09;
const EYE_SIZE = 0.12;
const LAYER_GAP = 0.012;
/** A piece lies to one side of its bones if the directions from them to its surface average at least this long. */
const ONE_SIDED = 0.6;
/** A piece of which one bone owns this much belongs to that bone alone: a helmet, a bracer, a set of teeth. */
const SOLE_OWNER_SHARE = 0.97;
/** How strongly layers are tied, against the links within a surface, which are about 1. */
const LAYER_TIE = 0.5;

export function piecesOf({ pieces, areas, centres }: Patches): Piece[] {
  return membersOf(pieces).map((patches) => ({
    patches,
    area: sum(patches.map((patch) => areas[patch])),
    bounds: boundsOf(patches.flatMap((patch) => vec3.read(centres, patch))),
    fit: 'bending',
  }));
}

/** The share of a piece's area whose patches pass a test. */
export function shareOf(piece: Piece, { areas }: Patches, passes: (patch: number) => boolean): number {
  return sum(piece.patches.filter(passes).map((patch) => areas[patch])) / (piece.area || 1);
}

function sizeOf(piece: Piece): number {
  return Math.max(...extentOf(piece.bounds));
}

/** Makes a piece ride on one bone. */
export function attach(piece: Piece, claims: Claims, bone: number): void {
  for (const patch of piece.patches) reassign(claims, patch, bone);
  piece.fit = 'fixed';
}

/** For each bone that turns a small ball about its middle, as an eye's does, the pieces of that ball. */
export function findEyes(pieces: readonly Piece[], bones: readonly BindBone[], size: number): Map<number, Piece[]> {
  const isBallAbout = (piece: Piece, { head }: BindBone): boolean =>
    sizeOf(piece) < EYE_SIZE * size &&
    Math.min(...extentOf(piece.bounds)) > sizeOf(piece) / 2 &&
    vec3.distance(vec3.lerp(piece.bounds.min, piece.bounds.max, 0.5), head) < sizeOf(piece) / 4;
  const leaves = range(bones.length).filter((bone) => !bones.some(({ parent }) => parent === bone));
  const balls = leaves.map((bone) => [bone, pieces.filter((piece) => isBallAbout(piece, bones[bone]))] as const);
  return new Map(balls.filter(([, own]) => own.length));
}

/** Marks the pieces that cannot bend: those that one bone owns, and small ones that are not worn round a limb. */
export function markRigidPieces(
  pieces: readonly Piece[],
  patches: Patches,
  claims: Claims,
  bones: readonly BindBone[],
  size: number,
): void {
  for (const piece of pieces.filter(({ fit }) => fit === 'bending')) {
    const owned = new Float64Array(bones.length);
    let side = vec3.ZERO;
    for (const patch of piece.patches) {
      const [owner, centre] = [claims.owners[patch], vec3.read(patches.centres, patch)];
      owned[owner] += patches.areas[patch];
      side = vec3.addScaled(side, vec3.direction(closestOnBone(bones[owner], centre), centre), patches.areas[patch]);
    }
    const owner = minBy(owned.keys(), (bone) => -owned[bone]) ?? 0;
    if (sizeOf(piece) < TRINKET_SIZE * size && vec3.length(side) >= ONE_SIDED * piece.area) piece.fit = 'riding';
    else if (owned[owner] >= SOLE_OWNER_SHARE * piece.area) attach(piece, claims, owner);
  }
}

/**
 * The surface's own links, and links between pieces that lie on one another and belong to the same part of the body.
 * They make a jacket move with the shirt under it, and a buckle with its belt. A hand on a thigh is not tied to it.
 */
export function tieLayers(patches: Patches, claims: Claims, bones: readonly BindBone[], size: number): Graph {
  const { graph, pieces, centres, count } = patches;
  if (pieces.count === 1) return graph;
  const builder = new GraphBuilder(count);
  const grid = new PointGrid(centres, LAYER_GAP * size);
  for (let patch = 0; patch < count; patch++) grid.add(patch);
  for (let patch = 0; patch < count; patch++) {
    for (let at = graph.starts[patch]; at < graph.starts[patch + 1]; at++) {
      if (graph.neighbours[at] > patch) builder.link(patch, graph.neighbours[at], graph.strengths[at]);
    }
    const isLayer = (other: number): boolean =>
      pieces.groupOf[other] !== pieces.groupOf[patch] && areJoined(bones, claims.owners[patch], claims.owners[other]);
    const under = grid.nearest(patch, LAYER_GAP * size, isLayer);
    if (under >= 0) builder.link(patch, under, LAYER_TIE);
  }
  return builder.build();
}

/** Gives all the patches of each rigid piece the piece's mean weights, in place. */
export function levelRigidPieces(
  table: Float32Array,
  pieces: readonly Piece[],
  { areas, count }: Patches,
  claims: Claims,
): void {
  const width = table.length / count;
  for (const piece of pieces.filter(({ fit }) => fit !== 'bending')) {
    const source = piece.fit === 'fixed' ? claims.shares : table;
    const mean = new Float32Array(width);
    for (const patch of piece.patches) {
      const share = piece.area > 0 ? areas[patch] / piece.area : 1 / piece.patches.length;
      for (let bone = 0; bone < width; bone++) mean[bone] += share * source[patch * width + bone];
    }
    for (const patch of piece.patches) table.set(mean, patch * width);
  }
}
