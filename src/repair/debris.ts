// What a generator leaves round its figure: flakes that float near it, and the picture's backdrop built as a board.

import { scatter } from '../geometry/roughness.js';
import { SurfaceIndex, valuesAt } from '../geometry/surface-index.js';
import {
  areaVectors,
  connectedPieces,
  faceAreas,
  faceCentres,
  facesWhere,
  pieceAreas,
  type Welded,
  weld,
} from '../geometry/topology.js';
import { type Bounds, boundsOf, extentOf } from '../math/bounds.js';
import { DEGREE, mean, range, sum } from '../math/scalar.js';
import type { Surface } from '../model/mesh.js';
import { pickValues } from '../model/mesh.js';

/** Faces to drop, as 1 for each, and how many things they make up. */
export interface Debris {
  faces: Uint8Array;
  count: number;
}

/** Shares of the whole area: the largest flake, and the most that all of them can be. More is a mesh with cracks. */
const FLAKE_AREA = { each: 5e-4, all: 0.1 };
/** A flake floats this share of the mesh's size clear of every larger piece. A button or an eye does not. */
const FLOAT_GAP = 0.003;

/** Fewer than this may be an artist's sparks. */
const FEWEST_FLAKES = 5;

/** Of a welded surface. Where some float, the open scraps that touch the surface are flakes too. */
export function findFlakes(surface: Surface): Debris {
  const { positions, indices } = surface;
  const pieces = connectedPieces(surface);
  const areas = pieceAreas(surface, pieces);
  const total = sum(areas);
  const isSmall = (vertex: number): boolean => areas[pieces.groupOf[vertex]] < FLAKE_AREA.each * total;
  const small = [...new Set(indices.filter(isSmall))];
  const flakes = new Set(small.map((vertex) => pieces.groupOf[vertex]));
  const none = { faces: new Uint8Array(indices.length / 3), count: 0 };
  if (flakes.size < FEWEST_FLAKES || sum([...flakes].map((piece) => areas[piece])) > FLAKE_AREA.all * total)
    return none;
  const large = new SurfaceIndex({ positions, indices: facesWhere(indices, (face) => !isSmall(indices[3 * face])) });
  const points = pickValues(positions, small);
  const gap = FLOAT_GAP * Math.max(...extentOf(boundsOf(positions)));
  const floating = new Set(flakes);
  for (const [at, distance] of large.nearest(points).distances.entries())
    if (distance < gap) floating.delete(pieces.groupOf[small[at]]);
  if (floating.size < FEWEST_FLAKES) return none;
  // By Euler's formula a closed piece has at most two vertices more than half its faces.
  const openness = new Float64Array(pieces.count);
  for (const vertex of small) openness[pieces.groupOf[vertex]]++;
  for (const vertex of indices) openness[pieces.groupOf[vertex]] -= 1 / 6;
  const dropped = new Set([...flakes].filter((piece) => floating.has(piece) || openness[piece] > 2.25));
  return { faces: none.faces.map((_, face) => +dropped.has(pieces.groupOf[indices[3 * face]])), count: dropped.size };
}

/** A board is at most this share of the mesh's size thick, and lies square to an axis within the angle. */
const BOARD = { thickness: 0.03, tilt: 20 * DEGREE };
/** It fills this share of the mesh's box as seen along that axis. */
const BOARD_COVER = 0.6;
/** This share of it reaches past the figure, which the flat underside of a rock or a robe does not. */
const LEAST_BARE = 0.35;
/** The steps in which its place is sought, across its own thickness. */
const STEPS = 4;

/** The span along an axis in which a board lies, if one does. */
function boardSpan(
  vectors: Float32Array,
  areas: Float32Array,
  centres: Float32Array,
  bounds: Bounds,
  axis: number,
): number[] | undefined {
  const extent = extentOf(bounds);
  const step = (BOARD.thickness * Math.max(...extent)) / STEPS;
  // A board has one face or two, so each way of facing is counted apart.
  const covers = [0, 1].map(() => new Float64Array(Math.ceil(extent[axis] / step) + STEPS + 1));
  for (let face = 0; face < areas.length; face++) {
    const seen = vectors[3 * face + axis];
    const layer = Math.max(0, Math.floor((centres[3 * face + axis] - bounds.min[axis]) / step));
    if (Math.abs(seen) > Math.cos(BOARD.tilt) * areas[face]) covers[+(seen > 0)][layer] += Math.abs(seen);
  }
  const whole = extent[(axis + 1) % 3] * extent[(axis + 2) % 3];
  const isBoard = (first: number): boolean =>
    covers.some((cover) => sum(cover.subarray(first, first + 2)) > BOARD_COVER * whole);
  const layers = range(covers[0].length).filter(isBoard);
  if (!layers.length || extent[axis] < 2 * STEPS * step) return undefined;
  const own = layers.filter((layer) => layer <= layers[0] + STEPS + 1);
  return [own[0], own[own.length - 1] + 2].map((layer) => bounds.min[axis] + layer * step);
}

/** The share of a flat surface that has nothing of a figure straight before it or behind it. */
function bareShare(flat: Surface, figure: SurfaceIndex, axis: number): number {
  const points = valuesAt(scatter(flat, 200), flat.indices, flat.positions);
  const [ahead, behind] = [1, -1].map(
    (way) =>
      figure.cast(
        points,
        points.map((_, at) => (at % 3 === axis ? way : 0)),
      ).distances,
  );
  return mean(ahead.map((distance, at) => +(Math.min(distance, behind[at]) === Infinity)));
}

/** The faces of a board, without the figure's own skin where that passes through it or rests on it. */
function boardFaces(
  surface: Surface,
  centres: Float32Array,
  vectors: Float32Array,
  axis: number,
  [low, high]: number[],
): number[] {
  const { positions, indices } = surface;
  const areas = faceAreas(surface);
  const liesIn = (vertex: number): boolean =>
    positions[3 * vertex + axis] >= low - 1e-6 && positions[3 * vertex + axis] <= high;
  const inSpan = (face: number): boolean =>
    liesIn(indices[3 * face]) && liesIn(indices[3 * face + 1]) && liesIn(indices[3 * face + 2]);
  const isFlat = (face: number): boolean => Math.abs(vectors[3 * face + axis]) > Math.cos(BOARD.tilt) * areas[face];
  const [candidates, rest] = [range(areas.length).filter(inSpan), facesWhere(indices, (face) => !inSpan(face))];
  if (!rest.length) return [];
  const points = pickValues(centres, candidates);
  const figure = new SurfaceIndex({ positions, indices: rest });
  const flat = { positions, indices: facesWhere(indices, (face) => inSpan(face) && isFlat(face)) };
  if (!flat.indices.length || bareShare(flat, figure, axis) < LEAST_BARE) return [];
  const { distances } = figure.nearest(points);
  // Where a board of two faces shows only one, that is the back of a figure which leans on it.
  const board = new SurfaceIndex({ positions, indices: facesWhere(indices, inSpan) });
  const [ahead, behind] = [1, -1].map((way) => {
    const directions = points.map((_, at) => (at % 3 === axis ? way : 0));
    return board.cast(
      points.map((value, at) => value + 0.02 * (high - low) * directions[at]),
      directions,
    ).distances;
  });
  const isBacked = (at: number): boolean => Math.min(ahead[at], behind[at]) < Infinity;
  const hasTwoFaces = sum(candidates.map((face, at) => (isBacked(at) ? areas[face] : -areas[face]))) > 0;
  return candidates.filter((face, at) => (isFlat(face) ? isBacked(at) || !hasTwoFaces : distances[at] > high - low));
}

/** Draws the rims that a board leaves on the figure into its middle plane, where they meet, in place. */
function seal(
  positions: Float32Array,
  { indices, weldedOf }: Welded,
  board: readonly number[],
  axis: number,
  level: number,
): void {
  const [isBoard, uses] = [new Set(board), new Uint8Array(weldedOf.length)];
  for (let corner = 0; corner < indices.length; corner++)
    uses[indices[corner]] |= isBoard.has(Math.floor(corner / 3)) ? 1 : 2;
  for (const [vertex, own] of weldedOf.entries()) if (uses[own] === 3) positions[3 * vertex + axis] = level;
}

/**
 * Flat, thin sheets as large as the whole mesh: a backdrop, or the ground under a scan. A table's top is one too.
 * `sealed` has the positions that close the figure again where they are taken out.
 */
export function findBoards(surface: Surface): Debris & { sealed: Float32Array } {
  const [vectors, areas, centres] = [areaVectors(surface), faceAreas(surface), faceCentres(surface)];
  const bounds = boundsOf(surface.positions);
  const found = { faces: new Uint8Array(areas.length), count: 0, sealed: surface.positions.slice() };
  for (const axis of range(3)) {
    const span = boardSpan(vectors, areas, centres, bounds, axis);
    const board = span ? boardFaces(surface, centres, vectors, axis, span) : [];
    if (!board.length) continue;
    found.count++;
    for (const face of board) found.faces[face] = 1;
    seal(found.sealed, weld(surface), board, axis, mean(board.map((face) => centres[3 * face + axis])));
  }
  return found;
}
