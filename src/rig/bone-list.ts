import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { NO_BONE, type PlacedBone } from '../model/skeleton.js';

/** Collects bones that point along their own +Y, as Blender, Godot and Mixamo expect. */
export class BoneList {
  readonly bones: PlacedBone[] = [{ name: 'Root', parent: NO_BONE, world: mat4.IDENTITY }];
  readonly tips: number[] = [];

  constructor(private readonly prefix = '') {}

  add(name: string, parent: number, head: Vec3, aim: Vec3, front: Vec3): number {
    const world = mat4.compose(head, quat.aiming(aim, front));
    return this.bones.push({ name: this.prefix + name, parent, world }) - 1;
  }

  /** A bone from each point to the next. If there is a name for the last point too, a tip bone goes there. */
  chain(names: readonly string[], parent: number, points: readonly Vec3[], front: Vec3): number[] {
    const added: number[] = [];
    names.forEach((name, index) => {
      const span = Math.min(index, points.length - 2);
      added.push(
        this.add(name, added.at(-1) ?? parent, points[index], vec3.sub(points[span + 1], points[span]), front),
      );
    });
    if (names.length === points.length) this.tips.push(...added.splice(-1));
    return added;
  }
}
