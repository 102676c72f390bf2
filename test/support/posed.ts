import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { Skinner } from '../../src/model/skinning.js';

/** The skin at a share of the way through a clip. */
export function skinAt({ mesh, rig, clips }: Asset, clip: number, share: number) {
  const pose = samplePose(rig.skeleton, clips[clip], share * clips[clip].duration);
  return new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton).deform(pose).positions;
}

/** The furthest that a point of one list lies from the point at its place in the other. */
export function widestGap(one: Float32Array, other: Float32Array) {
  if (one.length !== other.length) throw new Error(`${one.length / 3} points against ${other.length / 3}`);
  let widest = 0;
  for (let at = 0; at < one.length / 3; at++)
    widest = Math.max(widest, vec3.distance(vec3.read(one, at), vec3.read(other, at)));
  return widest;
}
