// A VRM is loaded and animated by @pixiv/three-vrm.
import { join } from 'node:path';
import { VRMLoaderPlugin, VRMRequiredHumanBoneName } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Box3, Quaternion, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { samplePose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { readAssetFile } from '../../src/node/read.js';
import { exportClip } from '../../src/pipeline/export.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { boxCharacter } from '../support/box-character.js';
import { manifestIn, packageFolder } from '../support/packages.js';
import { validateGlb } from '../support/validate.js';

async function loaded(bytes) {
  const loader = new GLTFLoader()
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser))
    .register(() => ({ name: 'no pictures in Node', loadTexture: async () => new Texture() }));
  return (await loader.parseAsync(bytes.slice().buffer, '')).userData;
}

const nodeOf = (vrm, role) => vrm.humanoid.getRawBoneNode(role);
const placeOf = (node) => node.getWorldPosition(new Vector3()).toArray();
const turnOf = (node) => node.getWorldQuaternion(new Quaternion());

function expectTPose(vrm) {
  for (const [from, to, way] of [
    ['leftUpperArm', 'leftHand', [1, 0, 0]],
    ['rightUpperArm', 'rightHand', [-1, 0, 0]],
    ['leftUpperLeg', 'leftFoot', [0, -1, 0]],
  ])
    expect(vec3.dot(vec3.direction(placeOf(nodeOf(vrm, from)), placeOf(nodeOf(vrm, to))), way)).toBeGreaterThan(0.999);
  expect(new Box3().setFromObject(vrm.scene, true).min.y).toBeCloseTo(0, 2);
}

describe('of a package', () => {
  let [asset, manifest, bytes] = [];
  beforeAll(async () => {
    const folder = await packageFolder('humanoid');
    manifest = manifestIn(folder);
    ({ asset } = await readAssetFile(join(folder, 'character.glb')));
    ({ bytes } = await exportModel(asset, { to: 'vrm', codecs, title: 'Girl', author: 'A studio' }));
  });

  it('is valid, and rests in a T-pose with a role for every joint', async () => {
    expect((await validateGlb(bytes)).errors).toEqual([]);
    const { vrm } = await loaded(bytes);
    expect(vrm.meta).toMatchObject({ metaVersion: '1', name: 'Girl', authors: ['A studio'] });
    const roles = [...Object.values(VRMRequiredHumanBoneName), 'jaw', 'leftEye', 'rightToes', 'leftLittleDistal'];
    expect(roles.filter((role) => !nodeOf(vrm, role))).toEqual([]);
    expectTPose(vrm);
    const thumb = vec3.direction(...['leftThumbProximal', 'leftThumbDistal'].map((role) => placeOf(nodeOf(vrm, role))));
    expect(vec3.angle(thumb, [1, 0, 1])).toBeLessThan(10 * DEGREE);
  });

  it.each(['run', 'wave'])('plays the VRMA of %s as the package does', async (name) => {
    const { vrm } = await loaded(bytes);
    const [animation] = (await loaded(exportClip(asset, { to: 'vrma', clip: name, fps: 60 }).bytes)).vrmAnimations;
    const mixer = new AnimationMixer(vrm.scene);
    mixer.clipAction(createVRMAnimationClip(animation, vrm)).play();
    const [{ skeleton }, clip] = [asset.rig, asset.clips.find((each) => each.name === name)];
    for (const time of [0.1, 0.35, 0.8].map((share) => share * clip.duration)) {
      mixer.setTime(time);
      vrm.update(0);
      const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, time));
      for (const role of ['head', 'leftHand', 'rightHand', 'leftFoot', 'rightToes']) {
        const ours = jointPosition(worlds, skeleton.names.indexOf(manifest.bones[role]));
        expect(vec3.distance(placeOf(nodeOf(vrm, role)), ours), role).toBeLessThan(0.005);
      }
    }
  });

  it('has expressions that drive its morphs, and eyes that follow a target', async () => {
    const { vrm } = await loaded(bytes);
    const driven = (expression) => {
      vrm.expressionManager.resetValues();
      vrm.expressionManager.setValue(expression, 1);
      vrm.update(0);
      const names = new Set();
      vrm.scene.traverse(({ morphTargetDictionary = {}, morphTargetInfluences }) => {
        for (const [name, at] of Object.entries(morphTargetDictionary)) if (morphTargetInfluences[at]) names.add(name);
      });
      return [...names];
    };
    expect(driven('blink')).toEqual(manifest.face.shapes.blink);
    expect(driven('aa')).toEqual(['aa']);
    expect(driven('jawOpen')).toEqual(['jawOpen']);
    for (const emotion of ['happy', 'angry', 'sad', 'relaxed', 'surprised']) expect(driven(emotion)).not.toEqual([]);
    const eye = nodeOf(vrm, 'leftEye');
    const rest = turnOf(eye).invert();
    vrm.lookAt.lookAt(new Vector3(1, placeOf(eye)[1], 1));
    vrm.update(0);
    expect(new Vector3(0, 0, 1).applyQuaternion(turnOf(eye).multiply(rest)).x).toBeGreaterThan(0.2);
  });

  it("has the manifest's springs, which trail behind it", async () => {
    const { vrm } = await loaded(bytes);
    const joints = [...vrm.springBoneManager.joints];
    expect(joints.map(({ bone }) => bone.name).sort()).toEqual(
      manifest.springs.flatMap(({ bones }) => bones.slice(0, -1)).sort(),
    );
    expect(vrm.springBoneManager.colliders.length).toBeGreaterThan(0);
    const tip = vrm.scene.getObjectByName(manifest.springs[0].bones.at(-1));
    const aside = (speed) => {
      for (let frame = 0; frame < 60; frame++) {
        vrm.scene.position.x += speed / 60;
        vrm.scene.updateMatrixWorld(true);
        vrm.update(1 / 60);
      }
      return placeOf(tip)[0] - vrm.scene.position.x;
    };
    expect(aside(0) - aside(2)).toBeGreaterThan(0.02);
  });

  it("rolls the forearm's twist bone with the hand", async () => {
    const { vrm } = await loaded(bytes);
    const twist = [...vrm.nodeConstraintManager.constraints].find(({ source }) => source === nodeOf(vrm, 'leftHand'));
    const rest = turnOf(twist.destination);
    vrm.humanoid.getNormalizedBoneNode('leftHand').rotation.x = 1;
    vrm.update(0);
    expect(turnOf(twist.destination).angleTo(rest)).toBeCloseTo(twist.weight, 1);
  });
});

it("of an artist's scaled and bent rig rests in a T-pose", async () => {
  const given = boxCharacter({ armRise: 20, elbowBend: 25, kneeBend: 15, scrambled: true, armatureScale: 0.01 });
  const { bytes } = await exportModel(given, { to: 'vrm', codecs });
  expect((await validateGlb(bytes)).errors).toEqual([]);
  expectTPose((await loaded(bytes)).vrm);
});

it('is refused for a beast', async () => {
  const { asset } = await readAssetFile(join(await packageFolder('quadruped'), 'character.glb'));
  await expect(exportModel(asset, { to: 'vrm', codecs })).rejects.toThrow(/only a humanoid, and this is a quadruped/);
});
