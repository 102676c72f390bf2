// A clip as the Studio shows it: on the spot, over a floor that goes by.
import { type Bounds, boundsOf } from '../../../math/bounds.js';
import { range } from '../../../math/scalar.js';
import type { Character } from '../../../model/character.js';
import { type Clip, courseAt, samplePose } from '../../../model/clip.js';
import { pickValues, vertexCount } from '../../../model/mesh.js';
import { isUnder, type Pose } from '../../../model/skeleton.js';
import { ownerOf } from '../../../model/skin.js';
import { Skinner } from '../../../model/skinning.js';
import type { StageSet } from './set.js';

/** As a share of the height. With a view's margin, it holds an adult's fingertips, a quarter of that above the crown. */
const HEADROOM = 0.18;

export function slideFloor({ floor, tiles }: StageSet, clip: Clip | undefined, seconds: number): void {
  const { shift, turn } = courseAt(clip && !clip.rootMotion ? clip : { duration: 1 }, seconds);
  floor.quaternion.set(...turn).invert();
  tiles.position.set(-shift[0] % tiles.scale.x, 0, -shift[2] % tiles.scale.z);
}

function skinIn({ mesh, rig }: Character, pose: Pose): Float32Array {
  return new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton).deform(pose).positions;
}

/** Round the body as a clip starts, or else at rest, and down to the floor. */
export function boundsAt(character: Character, clip?: Clip): Bounds {
  const { mesh, rig } = character;
  const { min, max } = boundsOf(clip ? skinIn(character, samplePose(rig.skeleton, clip, 0)) : mesh.positions);
  return { min: [min[0], Math.min(0, min[1]), min[2]], max };
}

/** Round a pose and the body at rest, with room for an arm that is raised. */
export function posingBounds(character: Character, pose: Pose): Bounds {
  const [rest, posed] = [boundsAt(character), boundsOf(skinIn(character, pose))];
  const overhead = [rest.max[0], rest.max[1] + HEADROOM * (rest.max[1] - rest.min[1]), rest.max[2]];
  return boundsOf([rest.min, overhead, posed.min, posed.max].flat());
}

export function headBounds(character: Character, pose: Pose): Bounds {
  const { mesh, rig, body } = character;
  const head = range(vertexCount(mesh)).filter((vertex) => isUnder(rig.skeleton, ownerOf(rig.skin, vertex), body.head));
  return boundsOf(pickValues(skinIn(character, pose), head));
}
