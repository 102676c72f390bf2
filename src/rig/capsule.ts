// The shape that a game's physics moves in a character's stead.
import { boundsOf } from '../math/bounds.js';
import { quantile, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { limbsOf } from '../model/body.js';
import type { Character } from '../model/character.js';
import { vertexCount } from '../model/mesh.js';
import { ownerOf } from '../model/skin.js';

export interface CollisionCapsule {
  radius: number;
  /** From tip to tip. */
  height: number;
  center: Vec3;
  axis: 'y' | 'z';
}

/** The share of the trunk's vertices that it takes in, which leaves out a buckle or a spike. */
const ENCLOSED = 0.98;

/** The points of the trunk and thighs. A body with no limbs is all trunk. */
function corePoints({ mesh, rig, body }: Character): Vec3[] {
  const bones = new Set([body.pelvis, ...body.spine, ...limbsOf(body, 'leg').map(({ upper }) => upper)]);
  const all = range(vertexCount(mesh));
  const core = all.filter((vertex) => bones.has(ownerOf(rig.skin, vertex)));
  return (core.length ? core : all).map((vertex) => vec3.read(mesh.positions, vertex));
}

/** It rests on the floor. Upright, it reaches the top of the head; lying, the top of the back. */
export function collisionCapsule(character: Character): CollisionCapsule {
  const points = corePoints(character);
  const reach = (measure: (point: Vec3) => number): number => quantile(points.map(measure), ENCLOSED);
  const top = boundsOf(character.mesh.positions).max[1];
  const [front, back] = [reach(([, , z]) => z), -reach(([, , z]) => -z)];
  const trunkTop = reach(([, y]) => y);
  if (character.body.plan === 'humanoid' || front - back <= trunkTop) {
    const middle = character.body.plan === 'humanoid' ? 0 : (front + back) / 2;
    const radius = Math.min(
      reach(([x, , z]) => Math.hypot(x, z - middle)),
      top / 2,
    );
    return { radius, height: top, center: [0, top / 2, middle], axis: 'y' };
  }
  const radius = Math.max(
    reach(([x]) => Math.abs(x)),
    trunkTop / 2,
  );
  return { radius, height: Math.max(front - back, 2 * radius), center: [0, radius, (front + back) / 2], axis: 'z' };
}
