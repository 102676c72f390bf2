import { sampleField } from '../../geometry/grid.js';
import { depthField, type Solid } from '../../geometry/solid.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { areJoined, type BindBone, closestOnBone } from './bind-bones.js';
import type { BoneDistances } from './bone-distances.js';
import type { Patches } from './patches.js';

/** Which bones have a claim on each patch, before any smoothing. Bones are indices into the bind bones. */
export interface Claims {
  /** For each patch in turn, each bone's share of it. The shares of a patch sum to 1. */
  shares: Float32Array;
  /** For each patch, the bone with the best claim. */
  owners: Uint16Array;
  /** For each patch, its owner's distance in metres, with every penalty. A far owner holds it loosely. */
  costs: Float32Array;
  /** For each patch, its distance from its owner over the radius of the flesh there: about 1 on bare skin. */
  standoffs: Float32Array;
}

/** A factor on a bone's distance from a point, from 1 up, for what is known of a body beyond its shape. */
export type Handicap = (bone: number, point: Vec3, standoff: number) => number;

/** A path over 26 neighbours is up to 13 % longer than the straight line, and its ends are rounded to cells. */
const GRID_STRETCH = 1.13;
const GRID_ROUNDING_CELLS = 1.5;
/** How steeply a bone's distance grows as the surface turns from facing away from it to facing it, and how far. */
const FACING_POWER = 1.3;
const FACING_FLOOR = 0.05;
/**
 * Between bones that are not joined, distances are divided by the flesh's radius to this power, so that a thick trunk
 * keeps its side from a thin arm. Between joined bones that would only move the joint.
 */
const BULK_POWER = 0.3;
/** Bones whose distances differ by less than this share divide a patch between them. */
const TIE_SHARE = 0.02;
/** How far to each side of a surface to look for flesh, in cells. */
const SIDE_PROBE_CELLS = 2;

/** Each patch's outward normal. The solid decides where it can; where both sides are alike, its piece's winding does. */
function outwardNormals({ centres, normals, areas, pieces, count }: Patches, solid: Solid): Vec3[] {
  const agreement = Float32Array.from({ length: count }, (_, patch) => {
    const [centre, normal] = [vec3.read(centres, patch), vec3.normalize(vec3.read(normals, patch))];
    const flesh = (side: number): number =>
      sampleField(solid, solid.filled, vec3.addScaled(centre, normal, side * SIDE_PROBE_CELLS * solid.cell));
    return flesh(-1) - flesh(1);
  });
  const votes = new Float64Array(pieces.count);
  for (let patch = 0; patch < count; patch++) votes[pieces.groupOf[patch]] += agreement[patch] * areas[patch];
  return Array.from(agreement, (own, patch) => {
    const evidence = Math.abs(own) > 0.5 ? own : votes[pieces.groupOf[patch]];
    return vec3.scale(vec3.read(normals, patch), evidence < 0 ? -1 : 1);
  });
}

interface Bid {
  bone: number;
  cost: number;
  standoff: number;
  /** The cost, allowing for the bulk of the bone's flesh. */
  bulkCost: number;
}

export interface ClaimInputs {
  patches: Patches;
  /** For each patch, a cell of the solid that it touches. */
  cells: Uint32Array;
  bones: readonly BindBone[];
  solid: Solid;
  distances: BoneDistances;
  handicap?: Handicap;
}

function collectBids({ patches, cells, bones, solid, distances, handicap }: ClaimInputs): Bid[][] {
  const normals = outwardNormals(patches, solid);
  const depth = depthField(solid);
  const bids = normals.map((): Bid[] => []);
  bones.forEach((lines, bone) => {
    const reach = distances.from(lines);
    for (let patch = 0; patch < patches.count; patch++) {
      const through = distances.metres(reach[cells[patch]]);
      if (through === Infinity) continue;
      const centre = vec3.read(patches.centres, patch);
      const nearest = closestOnBone(lines, centre);
      const offset = vec3.sub(centre, nearest);
      // In plain sight the straight line is exact, and tells apart fingers that share a cell.
      const straight = Math.max(vec3.length(offset), 1e-3 * solid.cell);
      const distance = Math.max(straight, through / GRID_STRETCH - GRID_ROUNDING_CELLS * solid.cell);
      const facing = (1 + FACING_FLOOR + vec3.dot(offset, normals[patch]) / straight) / 2;
      const radius = Math.max(1.5, sampleField(solid, depth, nearest));
      const standoff = distance / (radius * solid.cell);
      const cost = (distance / facing ** FACING_POWER) * (handicap?.(bone, centre, standoff) ?? 1);
      bids[patch].push({ bone, cost, standoff, bulkCost: cost / radius ** BULK_POWER });
    }
  });
  return bids;
}

/** Gives each patch to the bone that is nearest through the solid and lies behind its surface. */
export function claimPatches(inputs: ClaimInputs): Claims {
  const { patches, bones } = inputs;
  const claims: Claims = {
    shares: new Float32Array(patches.count * bones.length),
    owners: new Uint16Array(patches.count),
    costs: new Float32Array(patches.count),
    standoffs: new Float32Array(patches.count),
  };
  collectBids(inputs).forEach((bids, patch) => {
    const bulkiest = bids.reduce((best, bid) => (bid.bulkCost < best.bulkCost ? bid : best));
    const rivals = bids.filter((bid) => areJoined(bones, bid.bone, bulkiest.bone));
    const winner = rivals.reduce((best, bid) => (bid.cost < best.cost ? bid : best));
    const strengths = rivals.map((bid) => Math.max(0, 1 + TIE_SHARE - bid.cost / winner.cost));
    const total = strengths.reduce((sum, strength) => sum + strength);
    for (const [at, { bone }] of rivals.entries()) claims.shares[patch * bones.length + bone] = strengths[at] / total;
    claims.owners[patch] = winner.bone;
    claims.costs[patch] = winner.cost;
    claims.standoffs[patch] = winner.standoff;
  });
  return claims;
}

/** Hands a patch wholly to one bone, in place. */
export function reassign({ shares, owners }: Claims, patch: number, bone: number): void {
  const boneCount = shares.length / owners.length;
  shares.fill(0, patch * boneCount, (patch + 1) * boneCount);
  shares[patch * boneCount + bone] = 1;
  owners[patch] = bone;
}
