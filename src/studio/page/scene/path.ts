// The way that a track takes, drawn on the floor.
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import { range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { pointFrom, type Spot } from '../../../motion/scene/spot.js';
import type { TrackPlayer } from '../../../motion/scene/track.js';

const POINTS_A_SECOND = 10;
/** Shares of the body's height: half of the line's width, its lift off the floor, and the way to its facing's handle. */
const [HALF_WIDTH, LIFT] = [0.016, 0.003];
export const FACING_REACH = 0.65;

function band(from: Vec3, to: Vec3, halfWidth: number): Vec3[] {
  const side = vec3.scale(vec3.normalize(vec3.cross(vec3.sub(to, from), vec3.Y)), halfWidth);
  const [a, b, c, d] = [vec3.add(from, side), vec3.sub(from, side), vec3.add(to, side), vec3.sub(to, side)];
  return [a, b, c, c, b, d];
}

/** Points the way that the body faces. */
function arrow(spot: Spot, length: number): Vec3[] {
  const corners: Vec3[] = [
    [-0.14, 0, 0.3],
    [0.14, 0, 0.3],
    [0, 0, 1],
  ];
  return corners.map((corner) => pointFrom(spot, vec3.scale(corner, length)));
}

export class FloorPath {
  readonly object = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ side: DoubleSide, transparent: true, depthWrite: false }),
  );

  draw(track: TrackPlayer, duration: number, color: string, isChosen: boolean): void {
    const height = track.actor.bounds.max[1];
    const points = range(Math.ceil(POINTS_A_SECOND * duration) + 1).map(
      (at) => track.whereAt(at / POINTS_A_SECOND).position,
    );
    const corners = [
      ...points
        .slice(1)
        .flatMap((to, at) => (vec3.distance(points[at], to) > 0 ? band(points[at], to, HALF_WIDTH * height) : [])),
      ...arrow(track.whereAt(0), FACING_REACH * height),
    ];
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(Float32Array.from(corners.flat()), 3),
    );
    this.object.position.y = LIFT * height;
    this.object.material.color.set(color);
    this.object.material.opacity = isChosen ? 0.9 : 0.5;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
