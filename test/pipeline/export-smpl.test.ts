import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readNpy } from '../../src/formats/motion/npy.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { readAsset } from '../../src/formats/read.js';
import { blockCharacter } from '../../src/generate/block.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset, Character } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { identityPose, jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { exportClip } from '../../src/pipeline/export.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { onSmplSkeleton } from '../../src/pipeline/export-smpl-rig.js';
import { animateAsset } from '../../src/pipeline/retarget.js';
import { asCharacter } from '../../src/pipeline/rig.js';
import { standInFor } from '../../src/pipeline/stand-in.js';
import { roleBonesOf } from '../../src/rig/roles/named.js';
import { boxCharacter } from '../support/box-character.js';
import { skinAt, widestGap } from '../support/posed.js';
import { styledRig } from '../support/rig-styles.js';
import { SMPL_PARENTS } from '../support/smpl-model.js';

const NAMES = `pelvis left_hip right_hip spine1 left_knee right_knee spine2 left_ankle right_ankle spine3 left_foot
  right_foot neck left_collar right_collar head left_shoulder right_shoulder left_elbow right_elbow left_wrist
  right_wrist left_hand right_hand`.split(/\s+/);

const walking = (character: Character, rootMotion = false) => ({
  ...character,
  clips: generateClips(character, { names: ['walk'], rootMotion }).clips,
});
const box = walking(boxCharacter(), true);

function jointsAt({ rig: { skeleton }, clips }: Pick<Asset, 'rig' | 'clips'>, share?: number) {
  const pose = share === undefined ? skeleton.rest : samplePose(skeleton, clips.at(-1), share * clips.at(-1).duration);
  const worlds = worldMatrices(skeleton, pose);
  return (bone: number | string) =>
    jointPosition(worlds, typeof bone === 'string' ? skeleton.names.indexOf(bone) : bone);
}

describe("a humanoid on SMPL's skeleton", () => {
  it("has exactly SMPL's joints in its GLB, in a T-pose, and says how far its skin moves", async () => {
    const { bytes, bones, skinShift } = await exportModel(box, { to: 'glb', skeleton: 'smpl', codecs });
    const { nodes, skins } = JSON.parse(
      Buffer.from(bytes.subarray(20, 20 + Buffer.from(bytes).readUInt32LE(12))).toString(),
    );
    const { joints } = skins[0];
    expect([bones, joints.map((node) => nodes[node].name)]).toEqual([24, NAMES]);
    expect(joints.map((node) => joints.findIndex((other) => nodes[other].children?.includes(node)))).toEqual(
      SMPL_PARENTS,
    );
    const { asset } = await readAsset(bytes, { name: 'smpl.glb' });
    expect(asset.rig.skeleton.rest.rotations).toEqual(identityPose(24).rotations);
    const at = jointsAt(asset);
    expect(vec3.angle(vec3.sub(at('left_wrist'), at('left_shoulder')), vec3.X)).toBeLessThan(DEGREE);
    expect(asset.clips).toMatchObject([{ name: 'walk', loop: true, rootMotion: true }]);
    const gap = widestGap(skinAt(asset, 0, 0.25), skinAt(box, 0, 0.25));
    expect(skinShift.most).toBeGreaterThanOrEqual(gap - 1e-5);
    expect(skinShift.most).toBeLessThan(2 * gap);
  });

  it('has them in its FBX', async () => {
    const { bytes } = await exportModel(box, { to: 'fbx', skeleton: 'smpl', codecs });
    const { rig, clips } = (await readAsset(bytes, { name: 'smpl.fbx' })).asset;
    expect([rig.skeleton.names.toSorted(), clips.length]).toEqual([NAMES.toSorted(), 1]);
  });

  it.each(['Unreal', 'CMU', 'a Blender metarig', 'Rigify'] as const)(
    'moves as it did on a rig in the style %s, and has skin on any joint that is made up',
    (style) => {
      const before = walking(standInFor(styledRig(style).character).character);
      const { asset, skinShift } = onSmplSkeleton(before);
      const [roles, was, is] = [
        roleBonesOf(before.rig.skeleton, before.body),
        jointsAt(before, 0.3),
        jointsAt(asset, 0.3),
      ];
      for (const role of ['head', 'leftHand', 'rightLowerArm', 'leftFoot', 'rightLowerLeg'])
        expect(vec3.distance(was(roles[role]), is(asset.rig.boneRoles[role])), role).toBeLessThan(1e-4);
      expect(skinShift.mean).toBeLessThan(0.01);
      const heights = ['pelvis', 'spine1', 'spine2', 'spine3', 'neck', 'head'].map((name) => jointsAt(asset)(name)[1]);
      expect(heights).toEqual(heights.toSorted((a, b) => a - b));
      const carriers = new Set(Array.from(asset.rig.skin.joints, (joint) => NAMES[joint]));
      expect([...carriers]).toEqual(expect.arrayContaining(['spine3', 'left_hand', 'right_foot']));
    },
  );

  it('is unchanged if it was on it already', async () => {
    const { asset } = await readAsset(await writeGlb(walking(asCharacter(blockCharacter()))), { name: 'block.glb' });
    expect(onSmplSkeleton(asset).skinShift.most).toBeLessThan(1e-4);
  });

  it('refuses what cannot go with it', async () => {
    const options = { to: 'glb', skeleton: 'smpl', codecs } as const;
    await expect(exportModel(box, { ...options, target: 'unity' })).rejects.toThrow(/not both/);
    await expect(exportModel(box, { ...options, to: 'vrm' })).rejects.toThrow(/--skeleton is for fbx, glb/);
    await expect(exportModel({ mesh: box.mesh, clips: [] }, options)).rejects.toThrow(/no skeleton/);
  });
});

describe('a clip as an .npz', () => {
  const { bytes, frames } = exportClip(box, { to: 'npz', fps: 30 });

  it("has AMASS's arrays, with Z up", () => {
    const files = unzipSync(bytes);
    const [poses, trans, betas, rate] = ['poses', 'trans', 'betas', 'mocap_framerate'].map((name) =>
      readNpy(files[`${name}.npy`], name),
    );
    expect([poses.shape, trans.shape, betas.shape, rate.shape]).toEqual([[frames, 156], [frames, 3], [16], []]);
    expect((frames - 1) / rate.values[0]).toBeCloseTo(box.clips[0].duration, 5);
    expect(poses.values[0]).toBeCloseTo(Math.PI / 2, 0);
    expect(trans.values[2]).toBeCloseTo(0.92, 1);
    expect(trans.values.at(-2) - trans.values[1]).toBeLessThan(-1);
  });

  it('is read back with its limbs pointing as they did', async () => {
    const { skeleton, clips, boneRoles } = (await readMotion(bytes, { name: 'walk.npz' })).recording;
    const roles = roleBonesOf(box.rig.skeleton, box.body);
    const [was, is] = [
      jointsAt(box, 10 / (frames - 1)),
      jointsAt({ rig: { ...box.rig, skeleton }, clips }, 10 / (frames - 1)),
    ];
    for (const [from, to] of [
      ['leftUpperArm', 'leftLowerArm'],
      ['rightLowerArm', 'rightHand'],
      ['leftUpperLeg', 'leftLowerLeg'],
      ['rightLowerLeg', 'rightFoot'],
    ]) {
      const [x, y, z] = vec3.sub(is(boneRoles[to]), is(boneRoles[from]));
      expect(vec3.angle([x, z, -y], vec3.sub(was(roles[to]), was(roles[from]))), from).toBeLessThan(0.1 * DEGREE);
    }
  });

  it('comes back onto its character as it left', async () => {
    const { asset } = await animateAsset({ ...box, clips: [] }, await readMotion(bytes, { name: 'walk.npz' }), {
      inPlace: false,
    });
    const roles = roleBonesOf(box.rig.skeleton, box.body);
    for (const share of [0.2, 0.5, 0.9])
      for (const role of ['head', 'leftHand', 'rightFoot'])
        expect(
          vec3.distance(jointsAt(asset, share)(roles[role]), jointsAt(box, share)(roles[role])),
          role,
        ).toBeLessThan(0.05);
  });
});
