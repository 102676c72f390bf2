import { Bone, BufferAttribute, BufferGeometry, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { extremePoses } from '../src/audit/extreme-poses.js';
import type { Character } from '../src/model/character.js';
import { vertexCount } from '../src/model/mesh.js';
import { NO_BONE, type Pose } from '../src/model/skeleton.js';
import { Skinner } from '../src/model/skinning.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { adultOf } from './bodies.js';
import { printTable, timeOf } from './report.js';

/** Both sides must agree to this many metres, or they are not doing the same work. */
const AGREEMENT = 1e-4;

/** Poses a character as three.js does on the CPU, for its bounds and ray casts. */
function threeSkinner({ mesh, rig: { skeleton, skin } }: Character): (pose: Pose) => Float32Array {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(mesh.positions, 3))
    .setAttribute('skinIndex', new BufferAttribute(skin.joints, 4))
    .setAttribute('skinWeight', new BufferAttribute(skin.weights, 4));
  const skinned = new SkinnedMesh(geometry);
  const bones = skeleton.names.map(() => new Bone());
  for (const [bone, parent] of skeleton.parents.entries())
    (parent === NO_BONE ? skinned : bones[parent]).add(bones[bone]);
  const apply = ({ translations, rotations }: Pose): void => {
    for (const [index, bone] of bones.entries()) {
      bone.position.fromArray(translations, 3 * index);
      bone.quaternion.fromArray(rotations, 4 * index);
    }
    skinned.updateMatrixWorld(true);
  };
  apply(skeleton.rest);
  skinned.bind(new Skeleton(bones));
  const [point, posed] = [new Vector3(), new Float32Array(mesh.positions.length)];
  return (pose) => {
    apply(pose);
    for (let vertex = 0; 3 * vertex < posed.length; vertex++)
      skinned.getVertexPosition(vertex, point).toArray(posed, 3 * vertex);
    return posed;
  };
}

/** Posing every vertex once, bones included, beside three.js. */
export async function benchSkinning(): Promise<void> {
  const { character } = await rigAsset(adultOf(60_000));
  const { mesh, rig, body } = character;
  const [{ pose }] = extremePoses(rig.skeleton, body);
  const [ours, theirs] = [new Skinner({ positions: mesh.positions }, rig.skin, rig.skeleton), threeSkinner(character)];
  const expected = theirs(pose);
  if (ours.deform(pose).positions.some((value, at) => Math.abs(value - expected[at]) > AGREEMENT))
    throw new Error('our skinning and three.js disagree');
  const peer = timeOf(() => theirs(pose), 31);
  const rows = (['linear', 'dual-quaternion'] as const).map((method) => {
    const seconds = timeOf(() => ours.deform(pose, method), 301);
    return { method, ms: 1000 * seconds, 'times as fast': peer / seconds };
  });
  printTable(`skinning ${vertexCount(mesh)} vertices`, [{ method: 'three.js, linear', ms: 1000 * peer }, ...rows]);
}
