import { cellAt, cellSizeFor, gridAround } from '../../geometry/grid.js';
import { buildSolid, type Solid } from '../../geometry/solid.js';
import { type Welded, weld } from '../../geometry/topology.js';
import { diffuse } from '../../kernels/diffusion.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import type { Graph } from '../../math/graph.js';
import { clamp, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Surface, vertexCount } from '../../model/mesh.js';
import type { Skeleton } from '../../model/skeleton.js';
import { pickWeights, type Skin } from '../../model/skin.js';
import { type BindBone, bindBonesOf } from './bind-bones.js';
import { BoneDistances } from './bone-distances.js';
import { type Claims, claimPatches, type Handicap } from './claims.js';
import { absorbIslands } from './islands.js';
import { buildPatches, type Patches } from './patches.js';
import { attach, findEyes, levelRigidPieces, markRigidPieces, type Piece, piecesOf, tieLayers } from './pieces.js';
import { heaviestFour, weightsAtVertices } from './to-vertices.js';

/** A mesh divided among bones, ready to be smoothed into weights. */
export interface Binding {
  welded: Welded;
  bones: BindBone[];
  patches: Patches;
  pieces: Piece[];
  claims: Claims;
  /** The mesh's longest side. */
  size: number;
}

const CELLS_ALONG = 160;
const CELLS_IN_ALL = 600_000;
/** As a share of the mesh's size: a bone this much farther from a patch than the nearest has no claim on it. */
const SEARCH_MARGIN = 0.1;
/** Weights change over about the distance to the bone, so a patch may be this share of that distance across. */
const PATCH_SHARE = 0.25;
/** As shares of the mesh's size. */
const PATCH_SIZES = { least: 0.002, most: 0.02 };
/** How firmly a patch keeps to its claims. Weights blend over the distance to the bone, over the root of this. */
export const FIRMNESS = 4;
/** Keeps the system well conditioned where a patch has next to no area. */
const LEAST_PULL = 1e-3;

export function solidForBinding(surface: Surface): Solid {
  const bounds = boundsOf(surface.positions);
  return buildSolid(surface, gridAround(bounds, cellSizeFor(bounds, CELLS_ALONG, CELLS_IN_ALL)));
}

/** Divides a surface among bones by distance through its solid. */
export function bind(surface: Surface, solid: Solid, bones: BindBone[], handicap?: Handicap): Binding {
  const welded = weld(surface);
  const size = Math.max(...extentOf(boundsOf(welded.positions)));
  const vertexCells = new Uint32Array(vertexCount(welded)).map((_, vertex) =>
    cellAt(solid, vec3.read(welded.positions, vertex)),
  );
  const distances = new BoneDistances(solid, bones, vertexCells, SEARCH_MARGIN * size);
  const patchSizes = new Float32Array(vertexCells.length);
  for (let vertex = 0; vertex < vertexCells.length; vertex++) {
    const distance = distances.metres(distances.nearest[vertexCells[vertex]]);
    patchSizes[vertex] = clamp(PATCH_SHARE * distance, PATCH_SIZES.least * size, PATCH_SIZES.most * size);
  }
  const patches = buildPatches(welded, patchSizes);
  const cells = new Uint32Array(patches.count);
  // Any of a patch's cells would do. The highest is the same whatever the order of the vertices.
  patches.patchOf.forEach((patch, vertex) => {
    cells[patch] = Math.max(cells[patch], vertexCells[vertex]);
  });

  const pieces = piecesOf(patches);
  const eyes = findEyes(pieces, bones, size);
  // An eye's bone is the nearest to half the face, and must take none of it.
  const withEyes: Handicap = (bone, point, standoff) =>
    eyes.has(bone) ? 1e6 : (handicap?.(bone, point, standoff) ?? 1);
  const claims = claimPatches({ patches, cells, bones, solid, distances, handicap: withEyes });
  absorbIslands(patches, claims, bones);
  for (const [bone, balls] of eyes) for (const ball of balls) attach(ball, claims, bone);
  markRigidPieces(pieces, patches, claims, bones, size);
  return { welded, bones, patches, pieces, claims, size };
}

/** The links along which claims are smoothed. */
export function layersOf({ patches, claims, bones, size }: Binding): Graph {
  return tieLayers(patches, claims, bones, size);
}

/**
 * Smooths the claims over the surface, as heat spreads (Baran and Popović 2007), into a table of each bone's weight
 * for each patch in turn. `firmness` has a value for each bone. Give `layers` to share them between several calls.
 */
export function smoothClaims(
  binding: Binding,
  firmness: readonly number[],
  layers: Graph = layersOf(binding),
): Float32Array {
  const { patches, pieces, claims, bones } = binding;
  const pull = patches.areas.map((area, patch) =>
    Math.max(LEAST_PULL, (firmness[claims.owners[patch]] * area) / claims.costs[patch] ** 2),
  );
  const table = diffuse(layers, pull, claims.shares, bones.length);
  levelRigidPieces(table, pieces, patches, claims);
  return table;
}

/** The weights of the mesh's own vertices, from a table whose columns are the skeleton's `joints`. */
export function skinFromTable({ welded, patches }: Binding, table: Float32Array, joints: readonly number[]): Skin {
  const coarse = heaviestFour(table, joints);
  return pickWeights(weightsAtVertices(welded.positions, patches, coarse, Math.max(...joints) + 1), welded.weldedOf);
}

/** Weights for a surface on some joints of any skeleton, whatever the creature. Every vertex gets one to four. */
export function computeWeights(surface: Surface, skeleton: Skeleton, joints: readonly number[]): Skin {
  const solid = solidForBinding(surface);
  const binding = bind(surface, solid, bindBonesOf(skeleton, joints, solid));
  return skinFromTable(binding, smoothClaims(binding, range(joints.length).fill(FIRMNESS)), joints);
}
