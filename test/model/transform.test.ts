import { expect, it } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { Skinner } from '../../src/model/skinning.js';
import { transformAsset } from '../../src/model/transform.js';
import { GltfFixture, rounded } from '../support/gltf-fixture.js';

const MATRIX = mat4.compose([1, 2, 3], quat.fromAxisAngle(vec3.Y, Math.PI / 2), [2, 2, 2]);

async function movingAsset(): Promise<Asset> {
  const file = new GltfFixture();
  const hip = file.node('hip');
  file.skinned('leg', [hip, file.node('knee', hip).setTranslation([0, 1, 0])], [0, 1], [0.5, 0.5]);
  const { asset } = await file.read();
  const times = Float32Array.of(0, 1);
  const turn = Float32Array.of(0, 0, 0, 1, 0.6, 0, 0, 0.8);
  const tracks = [0, 1].flatMap((bone) => [
    { bone, path: 'rotation', times, values: turn, interpolation: 'linear' } as const,
    {
      bone,
      path: 'translation',
      times,
      values: new Float32Array(18).map((_, at) => at % 5),
      interpolation: 'cubic',
    } as const,
  ]);
  asset.mesh.parts[0].morphs = [{ name: 'out', weight: 0, positions: Float32Array.of(0, 0, 1, 0, 0, 0, 0, 0, 0) }];
  return {
    ...asset,
    clips: [{ name: '', duration: 1, loop: false, tracks, morphTracks: [], travel: { speed: 1, direction: vec3.Z } }],
  };
}

function posed({ mesh, rig, clips }: Asset) {
  if (!rig) throw new Error('no rig');
  return new Skinner(mesh, rig.skin, rig.skeleton).deform(samplePose(rig.skeleton, clips[0], 0.25)).positions;
}

it('moves every pose, morph and travel with the mesh, and scales no bone', async () => {
  const asset = await movingAsset();
  const moved = transformAsset(asset, MATRIX);
  expect([...posed(moved)]).toEqual(
    Array.from(mat4.transformAll(MATRIX, posed(asset)), (value) => expect.closeTo(value, 4)),
  );
  expect(moved.rig?.skeleton.rest.scales).toEqual(new Float32Array(6).fill(1));
  expect(rounded(moved.mesh.parts[0].morphs[0].positions.slice(0, 3))).toEqual([2, 0, 0]);
  expect(rounded(moved.mesh.normals.slice(0, 3))).toEqual([1, 0, 0]);
  const { speed = 0, direction = [] } = moved.clips[0].travel ?? {};
  expect(rounded([speed, ...direction])).toEqual([2, 1, 0, 0]);
  expect(asset).toEqual(await movingAsset());
});

it('refuses a mirror or a stretch', async () => {
  const asset = await movingAsset();
  for (const x of [-1, 2])
    expect(() => transformAsset(asset, mat4.compose(vec3.ZERO, quat.IDENTITY, [x, 1, 1]))).toThrow(RangeError);
});
