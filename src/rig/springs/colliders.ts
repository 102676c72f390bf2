// Capsules that fill a humanoid's flesh, for springs to rest on.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import { facesWhere } from '../../geometry/topology.js';
import { quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chestOf, limbsOf } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { isUnder, jointPosition, worldMatrices } from '../../model/skeleton.js';
import { ownerOf } from '../../model/skin.js';

/** In model space, at rest. */
export interface Capsule {
  bone: number;
  from: Vec3;
  to: Vec3;
  radius: number;
  /** Whether it is of an arm, which nothing hangs from. */
  isArm: boolean;
}

const RAYS = 16;
/** The places along a bone from which its flesh is measured. */
const STATIONS = [0.3, 0.5, 0.7];

/** In half the width of the hips. What is thicker is a robe with no leg in it, and gets this share of that. */
const [THICKEST_LEG, THIN_LEG] = [1.25, 0.55];

export function gapTo({ from, to, radius }: Capsule, point: Vec3): number {
  return vec3.distance(point, vec3.closestOnSegment(point, from, to)) - radius;
}

/** The capsule along a line that reaches the first skin round it, drawn to that skin's middle. */
function fitCapsule(
  index: SurfaceIndex,
  from: Vec3,
  to: Vec3,
  reach: number,
  thickest: number,
): Omit<Capsule, 'bone' | 'isArm'> | undefined {
  const axis = vec3.direction(from, to);
  const first = vec3.perpendicular(axis);
  const ways = range(RAYS).map((ray) => {
    const turn = (2 * Math.PI * ray) / RAYS;
    return vec3.addScaled(vec3.scale(first, Math.cos(turn)), vec3.cross(axis, first), Math.sin(turn));
  });
  const origins = Float32Array.from(STATIONS.flatMap((share) => ways.flatMap(() => vec3.lerp(from, to, share))));
  const { distances } = index.cast(origins, Float32Array.from(STATIONS.flatMap(() => ways.flat())));
  const met = distances.filter((distance) => distance < reach);
  if (met.length < distances.length / 3) return undefined;
  const radius = quantile(met, 0.5);
  if (radius > thickest) return { from, to, radius: THIN_LEG * thickest };
  const rim = Array.from(distances, (distance, at) => vec3.scale(ways[at % RAYS], Math.min(distance, 1.3 * radius)));
  const shift = vec3.scale(vec3.average(rim), 2);
  return { from: vec3.add(from, shift), to: vec3.add(to, shift), radius };
}

/** The head, the neck, the trunk's two sides, and each limb's upper and lower bone. `height` is the body's. */
export function fitColliders({ mesh, rig, body }: Character, height: number): Capsule[] {
  const worlds = worldMatrices(rig.skeleton);
  const at = (bone: number): Vec3 => jointPosition(worlds, bone);
  const [arms, legs] = [limbsOf(body, 'arm'), limbsOf(body, 'leg')];
  const isOfArm = rig.skeleton.names.map((_, bone) => arms.some(({ upper }) => isUnder(rig.skeleton, bone, upper)));
  const trunkFaces = facesWhere(mesh.indices, (face) => !isOfArm[ownerOf(rig.skin, mesh.indices[3 * face])]);
  const [whole, armless] = [mesh.indices, trunkFaces.length ? trunkFaces : mesh.indices].map(
    (indices) => new SurfaceIndex({ ...mesh, indices }),
  );
  const along = (bone: number, from: Vec3, to: Vec3, isArm = false, thickest = Infinity): Capsule[] => {
    const found = fitCapsule(isArm ? whole : armless, from, to, 0.3 * height, thickest);
    return found ? [{ ...found, bone, isArm }] : [];
  };
  const skull = armless.cast(Float32Array.from(at(body.head)), Float32Array.from(vec3.Y)).distances[0];
  const tall = Math.max(Math.min(skull, height - at(body.head)[1]), 0.35 * (height - at(body.head)[1]));
  const shoulders = vec3.average(arms.map(({ upper }) => at(upper)));
  const sides = legs.flatMap(({ upper }) => {
    const [hip, top] = [at(upper), vec3.addScaled(shoulders, vec3.X, 0.6 * at(upper)[0])];
    const waist = vec3.lerp(vec3.addScaled(hip, vec3.X, -0.3 * hip[0]), top, 0.45);
    return [
      ...along(body.pelvis, vec3.addScaled(hip, vec3.X, -0.3 * hip[0]), waist),
      ...along(chestOf(body), waist, vec3.lerp(waist, top, 0.8)),
    ];
  });
  return [
    ...along(
      body.head,
      vec3.addScaled(at(body.head), vec3.Y, 0.3 * tall),
      vec3.addScaled(at(body.head), vec3.Y, 0.5 * tall),
    ),
    ...body.neck.slice(0, 1).flatMap((neck) => along(neck, at(neck), at(body.head))),
    ...sides,
    ...body.limbs.flatMap(({ kind, upper, lower, end }) => {
      const thickest = kind === 'leg' ? THICKEST_LEG * Math.abs(at(upper)[0]) : Infinity;
      return [
        [upper, lower],
        [lower, end],
      ].flatMap(([bone, next]) => along(bone, at(bone), at(next), kind === 'arm', thickest));
    }),
  ];
}
