// The formats that hold only a humanoid, or only its motion.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readMotion } from '../../src/formats/motion/read.js';
import { BODY_JOINTS, HAND_JOINTS } from '../../src/formats/motion/smpl-body.js';
import { writeSmplArchive } from '../../src/formats/motion/write-smpl.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { copyPose, jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { bakeClip } from '../../src/motion/bake.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { exportClip } from '../../src/pipeline/export.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { roleBonesOf } from '../../src/rig/roles/named.js';
import { boxCharacter } from '../support/box-character.js';
import { read } from '../support/read-fixture.js';
import { renamed } from '../support/rig-styles.js';
import { validateGlb } from '../support/validate.js';
import { holds } from './holds.js';
import { between, exactly, fields, name, rotation, some, vector } from './values.js';

const RATE = 10;

/** Any build, rest pose and axes of bones, with some bones under awkward names. */
const person = (armRise: fc.Arbitrary<number>) =>
  fc
    .tuple(
      fields({
        leg: between(0.6, 1),
        arm: between(0.45, 0.7),
        trunk: between(0.45, 0.65),
        armRise,
        details: fc.boolean(),
        scrambled: fc.boolean(),
        armatureScale: fc.constantFrom(1, 0.01, 100),
      }),
      some(0, 6, fc.tuple(fc.nat(20), name)).map((entries) => new Map(entries)),
    )
    .map(([options, names]) => ({ options, names }));
const built = ({ options, names }) => renamed(boxCharacter(options), (own, bone) => names.get(bone) ?? own);

/** The pelvis and the first two bones of each limb turn any way at all. */
const frame = fields({ shift: vector(2), turns: exactly(9, rotation) });

function clipOf({ rig: { skeleton }, body }: Character, frames) {
  const turned = [body.pelvis, ...body.limbs.flatMap(({ upper, lower }) => [upper, lower])];
  const poses = frames.map(({ shift, turns }) => {
    const pose = copyPose(skeleton.rest);
    vec3.write(pose.translations, body.root, shift);
    for (const [at, bone] of turned.entries()) quat.write(pose.rotations, bone, turns[at]);
    return pose;
  });
  return bakeClip('take', skeleton, poses, { duration: (frames.length - 1) / RATE, loop: false });
}

it.each([
  ['bvh', 100],
  ['vrma', 1],
] as const)('%s gives back every joint of any motion to a millimetre', (to, unitsAMetre) =>
  holds(12, fc.tuple(person(between(20, 90)), some(2, 4, frame)), async ([build, frames]) => {
    const character = built(build);
    const [{ skeleton }, { pelvis, head, limbs }] = [character.rig, character.body];
    const clip = clipOf(character, frames);
    const { bytes } = exportClip({ ...character, clips: [clip] }, { to, fps: RATE });
    const { recording } = await readMotion(bytes, { name: 'take' });
    expect(recording.clips[0].duration).toBeCloseTo(clip.duration, 5);
    for (const time of range(frames.length).map((at) => at / RATE)) {
      const given = worldMatrices(skeleton, samplePose(skeleton, clip, time));
      const worlds = worldMatrices(recording.skeleton, samplePose(recording.skeleton, recording.clips[0], time));
      const found = recording.skeleton.names.map((_, bone) => vec3.scale(jointPosition(worlds, bone), 1 / unitsAMetre));
      for (const bone of [pelvis, head, ...limbs.flatMap(({ upper, lower, end }) => [upper, lower, end])])
        expect(Math.min(...found.map((joint) => vec3.distance(joint, jointPosition(given, bone))))).toBeLessThan(1e-3);
    }
  }),
);

it("VRM is valid, and gives back a T-posed humanoid's roles, joints and skin to a millimetre", () =>
  holds(8, fc.tuple(person(fc.constant(90)), name), async ([build, title]) => {
    const given = built(build);
    const { bytes } = await exportModel(given, { to: 'vrm', title, codecs });
    const { mesh, rig } = (await read(bytes)).asset;
    expect((await validateGlb(bytes)).errors).toEqual([]);
    const roles = roleBonesOf(given.rig.skeleton, given.body);
    const [before, after] = [worldMatrices(given.rig.skeleton), worldMatrices(rig.skeleton)];
    for (const role of ['hips', 'spine', 'head', 'leftLowerArm', 'rightHand', 'leftLowerLeg', 'rightFoot'])
      expect(
        vec3.distance(jointPosition(before, roles[role]), jointPosition(after, rig.boneRoles[role])),
        role,
      ).toBeLessThan(1e-3);
    expect(mesh.indices).toEqual(given.mesh.indices);
    expect(rig.skin.weights).toEqual(given.rig.skin.weights);
    expect(Math.max(...mesh.positions.map((value, at) => Math.abs(value - given.mesh.positions[at])))).toBeLessThan(
      1e-3,
    );
  }));

const smplPose = fields({ turns: exactly(BODY_JOINTS + 2 * HAND_JOINTS, rotation), pelvis: vector(2) });

// The file has Z up, and its reader leaves the finding of up to the retargeter.
it("SMPL's npz gives back any turns, the pelvis's way and the rate", () =>
  holds(12, fc.tuple(some(2, 3, smplPose), fc.constantFrom(24, 29.97, 60, 120)), async ([frames, rate]) => {
    const { skeleton, clips } = (await readMotion(writeSmplArchive(frames, rate), { name: 'take' })).recording;
    const poses = frames.map((_, at) => samplePose(skeleton, clips[0], Math.fround(at / rate)));
    const toZUp = quat.fromAxisAngle(vec3.X, Math.PI / 2);
    expect(clips[0].duration).toBeCloseTo((frames.length - 1) / rate, 6);
    for (const [at, { turns, pelvis }] of frames.entries()) {
      const wanted = turns.with(0, quat.multiply(toZUp, turns[0]));
      const errors = wanted.map((turn, joint) => quat.angle(turn, quat.read(poses[at].rotations, joint)));
      expect(Math.max(...errors)).toBeLessThan(1e-4);
      const way = vec3.sub(vec3.read(poses[at].translations, 0), vec3.read(poses[0].translations, 0));
      expect(vec3.distance(way, quat.rotate(toZUp, vec3.sub(pelvis, frames[0].pelvis)))).toBeLessThan(1e-5);
    }
  }));
