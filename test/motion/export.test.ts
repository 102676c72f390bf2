// What is exported is read back by other people's loaders.
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Vector3 } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { exportClip } from '../../src/pipeline/export.js';
import { boxCharacter } from '../support/box-character.js';
import { ACTOR, backflip, bare, captured, retargeted, seen } from '../support/captures.js';
import { validateGlb } from '../support/validate.js';

describe.each([
  ['a plain rig', {}],
  ['arms down on odd axes', { armRise: 20, elbowBend: 25, kneeBend: 15, scrambled: true, armatureScale: 0.01 }],
  ['feet on the root', { feetOnRoot: true, details: false }],
])('%s', async (_, options) => {
  const character = boxCharacter(options);
  const { asset, clip } = await retargeted(character, bare(ACTOR, backflip()));
  const ends = [character.body.head, ...character.body.limbs.flatMap(({ lower, end }) => [lower, end])];

  it('as BVH puts every joint where the clip does, with no leap in any angle', () => {
    const text = new TextDecoder().decode(exportClip(asset, { to: 'bvh' }).bytes);
    const { skeleton, clip: theirs } = new BVHLoader().parse(text);
    const mixer = new AnimationMixer(skeleton.bones[0]);
    mixer.clipAction(theirs).play();
    for (const time of [0.2, 0.6, 0.8, 1.5]) {
      mixer.setTime(time);
      for (const bone of ends) {
        const joint = skeleton
          .getBoneByName(character.rig.skeleton.names[bone].replaceAll(' ', '_'))
          .getWorldPosition(new Vector3());
        expect(vec3.distance(vec3.scale(joint.toArray(), 0.01), seen(character, clip, time).at(bone))).toBeLessThan(
          0.002,
        );
      }
    }
    const rows = text
      .split(/Frame Time.*\n/)[1]
      .trim()
      .split('\n')
      .map((row) => row.split(' ').slice(3, 6).map(Number));
    expect(
      Math.max(...rows.slice(1).flatMap((row, at) => row.map((degrees, axis) => Math.abs(degrees - rows[at][axis])))),
    ).toBeLessThan(30);
  });

  it('as VRMA is valid, and its turns start from a T-pose', async () => {
    const { bytes } = exportClip(asset, { to: 'vrma' });
    expect((await validateGlb(bytes)).errors).toEqual([]);
    const loader = new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser));
    const [animation] = (await loader.parseAsync(bytes.slice().buffer, '')).userData.vrmAnimations;
    const { rotation, translation } = animation.humanoidTracks;
    expect([animation.duration, [...translation.keys()]]).toEqual([expect.closeTo(clip.duration, 4), ['hips']]);
    const line = ['hips', 'spine', 'chest', 'leftShoulder', 'leftUpperArm', 'leftLowerArm'].flatMap(
      (role) => rotation.get(role) ?? [],
    );
    const forearm = quat.rotate(
      quat.product(...line.map((track) => [...track.createInterpolant().evaluate(0.7)])),
      vec3.X,
    );
    const { lower, end } = limbOf(character.body, 'arm', 'left');
    const { at } = seen(character, clip, 0.7);
    expect(vec3.angle(forearm, vec3.sub(at(end), at(lower))) / DEGREE).toBeLessThan(0.5);
  });
});

it('asks which clip where there are several or none', () => {
  const clips = ['walk', 'run'].map((name) => ({ ...captured(ACTOR, name), name }));
  expect(() => exportClip({ ...ACTOR, clips }, { to: 'bvh' })).toThrow('choose one with --clip from walk, run');
  expect(() => exportClip(ACTOR, { to: 'bvh' })).toThrow('no clips');
  expect(exportClip({ ...ACTOR, clips }, { to: 'bvh', clip: 'run', fps: 30 }).frames).toBe(
    Math.round(30 * clips[1].duration) + 1,
  );
});
