// The character as the audit sees it: a skinned surface with regions, a size and a floor.
import { boundsOf, extentOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import { type BodyMap, limbsOf } from '../model/body.js';
import type { Asset, Rig } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { type Surface, vertexCount } from '../model/mesh.js';
import { isUnder } from '../model/skeleton.js';
import { ownerOf } from '../model/skin.js';
import { bodyRegions, branchRegions, type Regions } from './regions.js';

/** Plain data, and all that a worker needs. */
export interface Subject {
  surface: Surface;
  rig: Rig;
  regions: Regions;
  /** What a length stated for a body `REFERENCE_SIZE` tall is multiplied by. */
  scale: number;
  /** The Y of the floor, if the body stands on one. */
  floor?: number;
}

/** Metres. */
export const REFERENCE_SIZE = 1.75;
/** Shares of the body's size: a lowest point this near to Y = 0 stands there, and a foot comes this near to it. */
const STANDING_TOLERANCE = 0.05;
const FOOT_HEIGHT = 0.03;

/** A span of wings would loosen every limit that goes by size. */
function withoutWings(positions: Float32Array, { skeleton, skin }: Rig, body?: BodyMap): Float32Array {
  const wings = body ? limbsOf(body, 'wing') : [];
  if (!wings.length) return positions;
  const isWing = skeleton.names.map((_, bone) => wings.some(({ upper }) => isUnder(skeleton, bone, upper)));
  return positions.filter((_, at) => !isWing[ownerOf(skin, Math.floor(at / 3))]);
}

export function subjectOf({ mesh: { positions, indices }, rig }: Asset, body?: BodyMap): Subject {
  if (!rig) throw new InputError('the mesh has no skeleton, and so nothing to audit; rig and animate it first');
  const surface = { positions, indices };
  const bounds = boundsOf(withoutWings(positions, rig, body));
  const [width, height, length] = extentOf(bounds);
  const size = Math.max(height, width / 2, length / 2);
  if (!(size > 0 && size < Infinity)) throw new InputError('the mesh has no surface to audit');
  const lowest = bounds.min[1];
  const stands = body !== undefined || Math.abs(lowest) < STANDING_TOLERANCE * size;
  const regions = body
    ? bodyRegions(rig.skeleton, body)
    : branchRegions(surface, rig, stands ? lowest + FOOT_HEIGHT * size : -Infinity);
  const skinned = new Set(indices.map((vertex) => regions.ofBone[ownerOf(rig.skin, vertex)]));
  const feet = regions.feet.filter((foot) => skinned.has(foot));
  return { surface, rig, regions: { ...regions, feet }, scale: size / REFERENCE_SIZE, floor: stands ? 0 : undefined };
}

export function regionOfVertex({ regions, rig }: Subject, vertex: number): number {
  return regions.ofBone[ownerOf(rig.skin, vertex)];
}

export function verticesIn(subject: Subject, regions: readonly number[]): number[] {
  return range(vertexCount(subject.surface)).filter((vertex) => regions.includes(regionOfVertex(subject, vertex)));
}
