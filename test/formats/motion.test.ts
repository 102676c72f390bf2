import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readMotion } from '../../src/formats/motion/read.js';
import { range } from '../../src/math/scalar.js';
import { samplePose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { ACTOR, retargeted, seen } from '../support/captures.js';
import { FbxFixture } from '../support/fbx-fixture.js';
import { GltfFixture, rounded } from '../support/gltf-fixture.js';
import { bytesOf, RESAVES } from '../support/read-fixture.js';

const read = (content, name = 'take', neighbours = {}, options = {}) =>
  readMotion(bytesOf(content), {
    name,
    resolve: async (path) => neighbours[path] && bytesOf(neighbours[path]),
    ...options,
  });

function jointAt({ recording: { skeleton, clips } }, name: string, time: number) {
  return rounded(
    jointPosition(worldMatrices(skeleton, samplePose(skeleton, clips[0], time)), skeleton.names.indexOf(name)),
  );
}

describe('Acclaim', () => {
  const ASF = `# A comment
:units
  angle deg
:root
  order TX TY TZ RX RY RZ
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
  begin
    name shin
    direction 0 -1 0
    length 1
    axis 0 90 0 XYZ
    dof rx
    limits (-10 170)
  end
  begin
    name thigh
    direction 0 -2 0
    length 3
    axis 0 0 0 XYZ
    dof rx ry
  end
:hierarchy
  begin
    root thigh
    thigh shin
  end
`;
  const AMC =
    ':FULLY-SPECIFIED\n:DEGREES\n1\nroot 0 4 0 0 0 0\nthigh 0 0\nshin 90\n2\nroot 1.5 4 0 0 0 0\nthigh -90 90\nshin 0\n';
  const beside = { '11.asf': ASF };

  it("turns each bone about its own axes, in its freedoms' order", async () => {
    const motion = await read(AMC, '11_01.amc', beside, { fps: 2 });
    // The shin's X is the model's -Z. The thigh swings forward about X, and then to the left about Y.
    expect([jointAt(motion, 'shin_end', 0), jointAt(motion, 'shin_end', 0.5)]).toEqual([
      [-1, 1, 0],
      [5.5, 4, 0],
    ]);
    expect([motion.recording.clips[0].name, motion.warnings]).toEqual(['11_01', []]);
  });

  it('says what frame rate it assumes', async () => {
    const { recording, warnings } = await read(AMC, '11_01.amc', beside);
    expect([recording.clips[0].duration, warnings]).toEqual([
      expect.closeTo(1 / 120),
      [expect.stringContaining('120 frames a second')],
    ]);
  });

  it('takes the skeleton that its header names, or one that is given', async () => {
    const { recording } = await read(AMC, '11_01.amc', beside);
    expect((await read(`#!OML:ASF F:\\USER\\rory.ASF\n${AMC}`, '11_01.amc', { 'rory.ASF': ASF })).recording).toEqual(
      recording,
    );
    expect((await read(AMC, '11_01.amc', {}, { skeleton: bytesOf(ASF) })).recording).toEqual(recording);
  });

  it.each(RESAVES)('reads both files with %s as the clean ones', async (_, resave) => {
    expect(await read(resave(AMC), '11_01.amc', { '11.asf': resave(ASF) })).toEqual(
      await read(AMC, '11_01.amc', beside),
    );
  });

  it.each([
    [AMC, {}, /11_01.asf or 11.asf; give the ASF/],
    [AMC.slice(0, -7), beside, /line 9: it is cut short/],
    [AMC.slice(0, -3), beside, /line 10: it is cut short/],
    [AMC.replace('shin 90', 'tail 90'), beside, /line 6: its skeleton has no bone "tail"/],
    [AMC.replace('thigh 0 0', 'thigh 0'), beside, /line 5: thigh has 1 numbers/],
    [AMC, { '11.asf': ASF.slice(0, 200) }, /its skeleton: .*cut short at line/],
    [ASF, {}, /holds no motion; give the AMC/],
  ])('names what is wrong (%#)', (text, neighbours, cause) =>
    expect(read(text, '11_01.amc', neighbours)).rejects.toThrow(cause),
  );
});

describe('SMPL', () => {
  function npy(values: number[], shape: number[], type = '<f8', fortran = false) {
    const header = `{'descr': '${type}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape.map((size) => `${size},`).join(' ')}), }\n`;
    const data = { '<f8': Float64Array, '<f4': Float32Array }[type]?.from(values) ?? new Uint8Array();
    return Buffer.concat([
      Buffer.from('\x93NUMPY\x01\x00', 'latin1'),
      Uint8Array.of(header.length, 0),
      Buffer.from(header),
      new Uint8Array(data.buffer),
    ]);
  }
  const [LEFT_ELBOW, QUARTER] = [18, Math.PI / 2];
  /** Two frames, in the second of which the left forearm points forward and the body has gone a metre. */
  const posesOf = (joints: number) =>
    [0, 1].map((frame) => range(3 * joints).map((at) => (at === 3 * LEFT_ELBOW + 1 ? -frame * QUARTER : 0)));
  const trans = [
    [0, 1, 0],
    [0, 1, 1],
  ];
  const archive = (poses) =>
    zipSync({
      'poses.npy': poses,
      'trans.npy': npy(trans.flat(), [2, 3]),
      'mocap_framerate.npy': npy([2], []),
      'gender.npy': npy([], [], '<U4'),
    });
  const matrices = (rows) =>
    range(24).map((joint) =>
      joint === LEFT_ELBOW
        ? rows
        : [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ],
    );
  const keyframes = [
    {
      time_sec: 1,
      root_offset: [0, 0, 1],
      local_rotation_matrices: matrices([
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]),
    },
    {
      time_sec: 1.5,
      root_offset: [0, 1, 1],
      local_rotation_matrices: matrices([
        [0, 1, 0],
        [-1, 0, 0],
        [0, 0, 1],
      ]),
    },
  ];

  it.each([
    ['AMASS with SMPL-H', archive(npy(posesOf(52).flat(), [2, 156]))],
    ['SMPL-X in single precision', archive(npy(posesOf(55).flat(), [2, 165], '<f4'))],
    [
      'Fortran order',
      archive(
        npy(
          range(72).flatMap((at) => posesOf(24).map((row) => row[at])),
          [2, 72],
          '<f8',
          true,
        ),
      ),
    ],
    ['JSON', JSON.stringify({ poses: posesOf(24), trans, fps: 2 })],
    [
      'JSON in parts',
      JSON.stringify({
        global_orient: [
          [0, 0, 0],
          [0, 0, 0],
        ],
        body_pose: posesOf(24).map((row) => row.slice(3)),
        transl: trans,
        fps: 2,
      }),
    ],
    [
      'JSON of matrices',
      JSON.stringify({
        poses: [
          matrices([
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ]),
          matrices([
            [0, 0, -1],
            [0, 1, 0],
            [1, 0, 0],
          ]),
        ],
        trans,
        fps: 2,
      }),
    ],
    ['keyframes', JSON.stringify({ keyframes })],
  ])('reads %s', async (_, content) => {
    const motion = await read(content, 'wave.motion.json');
    const [elbow, wrist] = ['left_elbow', 'left_wrist'].map((name) => jointAt(motion, name, 0.5));
    expect(wrist.map((value, axis) => value - elbow[axis])).toEqual(
      [0, 0, 0.265].map((value) => expect.closeTo(value, 1.5)),
    );
    expect([jointAt(motion, 'pelvis', 0.5), motion.recording.clips[0].name, motion.warnings]).toEqual([
      [0, 1, 1],
      'wave',
      [],
    ]);
  });

  it('stands up a capture with Z up, as AMASS has them, and carries its fingers', async () => {
    const LEFT_INDEX = 22;
    const poses = range(10).map((frame) =>
      range(156).map((at) => (at === 0 ? QUARTER : at === 3 * LEFT_INDEX + 2 ? -0.15 * frame : 0)),
    );
    const { clip, source } = await retargeted(
      ACTOR,
      await read(JSON.stringify({ poses, trans: poses.map((_, frame) => [0.002 * frame, 0, 0.95]), fps: 10 })),
    );
    const { at } = seen(ACTOR, clip, clip.duration);
    const [index, pinky] = ACTOR.body.limbs[0].digits.map(({ bones }) => at(bones[1])[1] - at(bones[0])[1]);
    expect([source.up, at(ACTOR.body.head)[1]]).toEqual(['+Z', expect.closeTo(1.49, 1)]);
    expect([index, pinky]).toEqual([expect.closeTo(-0.037, 2), expect.closeTo(0, 2)]);
  });

  it.each([
    [JSON.stringify({ betas: [1] }), /holds no SMPL motion/],
    [JSON.stringify({ poses: posesOf(17) }), /17 joints/],
    [JSON.stringify({ poses: posesOf(24), trans: [[0, 0, 0]] }), /do not all have 2 frames/],
    [JSON.stringify({ poses: [posesOf(24)[0], [0]] }), /rows of "poses" differ/],
    [JSON.stringify({ poses: [[null]] }), /not a number/],
    [JSON.stringify({ keyframes: keyframes.toReversed() }), /keyframe 1 is not later/],
    [JSON.stringify({ keyframes: [{}] }), /keyframes.0.time_sec is not as expected/],
    ['{"poses": [[0, 0', /not valid JSON/],
    [archive(npy([0], [2, 72])), /"poses" is damaged or cut short/],
    [archive(npy([], [2], '|O')), /not of 32- or 64-bit numbers/],
    [zipSync({ 'walk.fbx': Uint8Array.of(1) }), /zip of files/],
  ])('names what is wrong (%#)', (content, cause) => expect(read(content)).rejects.toThrow(cause));
});

it('reads an FBX that has no mesh, in metres', async () => {
  const file = new FbxFixture({ UnitScaleFactor: 1 });
  const hips = file.model('hips', {}, 0n, 'LimbNode');
  file.model('knee', { 'Lcl Translation': [0, -40, 0] }, hips, 'LimbNode');
  file.animate(file.take('mixamo.com', 0, 1), hips, 'Lcl Translation|Z', [
    [0, 0],
    [1, 150],
  ]);
  expect(jointAt(await read(file.write('binary 32')), 'knee', 1)).toEqual([0, -0.4, 1.5]);
});

it('reads a glTF that has no mesh, and refuses one that has no clip', async () => {
  const { NodeIO } = await import('@gltf-transform/core');
  const file = new GltfFixture();
  const hips = file.node('hips');
  file.mesh(file.node('prop'));
  await expect(read(await new NodeIO().writeBinary(file.document))).rejects.toThrow('no clip that moves a bone');
  file.animate(hips, 'translation', [0, 1], [0, 0, 0, 0, 0, 2]);
  expect(jointAt(await read(await new NodeIO().writeBinary(file.document)), 'hips', 0.5)).toEqual([0, 0, 1]);
});

it.each([
  ['', /take: the file is empty/],
  ['v 0 0 0\nf 1 1 1', /take: it is not motion in a format/],
  ['version https://git-lfs.github.com/spec/v1', /Git LFS/],
])('refuses what is no motion (%#)', (text, cause) => expect(read(text)).rejects.toThrow(cause));
