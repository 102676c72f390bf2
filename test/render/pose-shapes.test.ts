import { expect, it } from 'vitest';
import { readAsset } from '../../src/formats/read.js';
import { samplePose } from '../../src/model/clip.js';
import { applyMorphs } from '../../src/model/mesh.js';
import { poseMorphWeights } from '../../src/model/smpl.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { withPoseShapes } from '../../src/pipeline/pose-shapes.js';
import { asCharacter } from '../../src/pipeline/rig.js';
import { fitCamera, VIEWS } from '../../src/render/camera.js';
import { warningsOf } from '../../src/render/pictures.js';
import { Renderer } from '../../src/render/renderer.js';
import { loadScene } from '../../src/render/scene.js';
import { smplFile } from '../support/smpl-model.js';

it('draws an SMPL body with its pose blend shapes', async () => {
  const body = asCharacter((await readAsset(smplFile('npz'), { name: 'model.npz' })).asset);
  const clip = withPoseShapes(body, generateClips(body, { names: ['run'] }).clips[0]);
  const pose = samplePose(body.rig.skeleton, clip, 0.2);
  const [scene, weights] = [await loadScene(body, codecs), poseMorphWeights(body, pose)];
  const shaped = { ...scene.mesh, ...applyMorphs(body.mesh, ({ name }) => weights.get(name) ?? 0) };
  const camera = fitCamera(body.mesh.positions, VIEWS.side, 96, 96);
  const [drawn, byHand, plain] = [
    scene,
    { ...scene, poseShaped: undefined, mesh: shaped },
    { ...scene, poseShaped: undefined },
  ].map((each) => Buffer.from(new Renderer(each).draw({ camera, pose }).pixels));
  expect([drawn.equals(byHand), drawn.equals(plain)]).toEqual([true, false]);
  expect(warningsOf(scene, [clip])).toEqual([]);
});
