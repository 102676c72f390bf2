// The faults that users of other retargeting tools report most, each with its trigger.
import { NodeIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { packGlb, unpack } from '../../../src/formats/gltf/container.js';
import { writeGlb } from '../../../src/formats/gltf/write.js';
import { readMotion } from '../../../src/formats/motion/read.js';
import { readAsset } from '../../../src/formats/read.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { DEGREE, range, sum } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { bySide, limbOf, SIDES, sideSign } from '../../../src/model/body.js';
import { samplePose } from '../../../src/model/clip.js';
import { childrenOf } from '../../../src/model/skeleton.js';
import { transformAsset } from '../../../src/model/transform.js';
import { bakeClip } from '../../../src/motion/bake.js';
import { generateClips } from '../../../src/motion/clips.js';
import { exportClip } from '../../../src/pipeline/export.js';
import { roleBonesOf } from '../../../src/rig/roles/named.js';
import { BULKY, boxCharacter, CHIBI } from '../../support/box-character.js';
import {
  ACTOR,
  acted,
  bare,
  bvhText,
  captured,
  limbError,
  retargeted,
  STANDING,
  seen,
} from '../../support/captures.js';
import { renamed, styledRig } from '../../support/rig-styles.js';
import { validateGlb } from '../../support/validate.js';
import { play } from '../playback.js';

const walk = captured(ACTOR, 'walk', 2);
const fromBvh = (text: string) => readMotion(Buffer.from(text), { name: 'take.bvh' });
const fromGlb = (bytes: Uint8Array) => readMotion(bytes, { name: 'take.glb' });
const { clip: plainWalk } = await retargeted(ACTOR, bare(ACTOR, walk));

/** Arms well clear of the body, so that nothing needs correcting. */
const reaching = acted(ACTOR, 1, (time) => ({
  arms: bySide((side) => ({
    direction: [sideSign(side), time - 0.6, 0.8 * time],
    bend: 0.3 + time,
    pole: [0, -0.5, -1],
    roll: 0,
  })),
}));

it.each([
  ['a numbered prefix', (name) => name],
  ['no prefix', (name) => name.replace('mixamorig1:', '')],
  ['Little for a finger', (name) => name.replace('Index', 'Little')],
])('1. maps bones with %s and a Head.001', async (_, rename) => {
  const { character, names } = styledRig('Mixamo');
  const { map } = await retargeted(renamed(character, rename), bare(ACTOR, walk));
  expect(map.target).toMatchObject(
    Object.fromEntries(Object.entries(names).map(([role, name]) => [role, rename(name)])),
  );
  expect(map.target.leftIndexProximal).toBe(rename('mixamorig1:LeftHandIndex1'));
});

it('2. puts the travel and turn of hips that have no root on the root', async () => {
  const { character: rootless } = styledRig('Mixamo');
  const [straight] = generateClips(rootless, { names: ['walk'] }).clips;
  const { skeleton } = rootless.rig;
  // A quarter of a circle to the left, 2 m in radius.
  const duration = Math.PI / straight.travel.speed;
  const poses = range(121).map((key) => {
    const [pose, angle] = [
      samplePose(skeleton, straight, ((key * duration) / 120) % straight.duration),
      (key / 120) * (Math.PI / 2),
    ];
    const turn = quat.fromAxisAngle(vec3.Y, angle);
    vec3.write(
      pose.translations,
      0,
      vec3.add(quat.rotate(turn, vec3.sub(vec3.read(pose.translations, 0), [2, 0, 0])), [2, 0, 0]),
    );
    quat.write(pose.rotations, 0, quat.multiply(turn, quat.read(pose.rotations, 0)));
    return pose;
  });
  const { clip, root } = await retargeted(
    ACTOR,
    bare(rootless, bakeClip('turn', skeleton, poses, { duration, loop: false })),
  );
  const { at, turn } = seen(ACTOR, clip, duration);
  expect([root, clip.rootMotion]).toEqual(['root', true]);
  expect(vec3.distance(at(ACTOR.body.root), [2, 0, 2])).toBeLessThan(0.3);
  expect(quat.twistAngle(turn(ACTOR.body.root), vec3.Y) / DEGREE).toBeCloseTo(90, -1.3);
  for (const time of [0, duration / 2, duration]) {
    const now = seen(ACTOR, clip, time);
    expect(now.at(ACTOR.body.root)[1]).toBeCloseTo(0, 5);
    expect(vec3.length(vec3.reject(vec3.sub(now.at(ACTOR.body.pelvis), now.at(ACTOR.body.root)), vec3.Y))).toBeLessThan(
      0.1,
    );
  }
});

it.each([
  ['T to arms down', {}, { armRise: 12, elbowBend: 20 }],
  ['arms down to T', { armRise: 12, elbowBend: 20 }, {}],
  ['A to palms forward', { armRise: 45 }, { armRise: 60, handRoll: -90, kneeBend: 15 }],
])('3. places the arms from %s', async (_, from, to) => {
  const [source, target] = [boxCharacter(from), boxCharacter(to)];
  const { clip: own } = await retargeted(source, bare(ACTOR, reaching));
  const { clip } = await retargeted(target, bare(source, own));
  expect(limbError([target, clip], [ACTOR, reaching], ['arm'])).toBeLessThan(1);
});

it('3. reads a BVH whose zero pose is no stance', async () => {
  const { clip, source } = await retargeted(ACTOR, await fromBvh(bvhText(ACTOR.rig.skeleton, walk, { alongX: true })));
  expect(source.stance).toBe('average pose');
  expect(limbError([ACTOR, clip], [ACTOR, plainWalk])).toBeLessThan(8);
  const [ours, theirs] = [seen(ACTOR, clip, 0.3), seen(ACTOR, walk, 0.3)];
  for (const bone of [ACTOR.body.pelvis, ACTOR.body.head, limbOf(ACTOR.body, 'leg', 'left').end])
    expect(quat.angle(ours.turn(bone), theirs.turn(bone)) / DEGREE).toBeLessThan(8);
});

it.each([
  ['a chibi', CHIBI],
  ['a bulky body', BULKY],
  ['long legs', { leg: 1.1, toes: 0.15 }],
  ['feet on the root', { feetOnRoot: true, details: false }],
])('4. neither slides nor floats on %s', async (_, options) => {
  const target = boxCharacter(options);
  const played = play(target, (await retargeted(target, bare(ACTOR, walk))).clip);
  expect(played.sunk).toBeLessThan(1.5);
  for (const side of SIDES) {
    expect(played.footwork(side).slip).toBeLessThan(0.02);
    expect(played.footwork(side).duty).toBeGreaterThan(0.5);
    expect(played.footwork(side).duty).toBeLessThan(0.72);
  }
});

it('5. is not misled by a scale of a hundred on either side, and leaves the units as they were', async () => {
  const centimetres = transformAsset(
    boxCharacter({ armatureScale: 0.01 }),
    mat4.compose(vec3.ZERO, quat.IDENTITY, [100, 100, 100]),
  );
  for (const unit of [0.01, 1000]) {
    const { clip, asset } = await retargeted(
      centimetres,
      await fromBvh(bvhText(ACTOR.rig.skeleton, walk, { unit: 100 * unit })),
    );
    expect(asset.rig).toBe(centimetres.rig);
    const [ours, plain] = [seen(centimetres, clip, 1.5), seen(ACTOR, plainWalk, 1.5)].map(({ at }) =>
      at(ACTOR.body.head),
    );
    expect(vec3.distance(vec3.scale(ours, 0.01), plain)).toBeLessThan(0.01);
  }
});

it('6. knows hips that are called Spine.001, and says so in what it exports', async () => {
  const { asset, map } = await retargeted(styledRig('a Blender metarig').character, bare(ACTOR, walk));
  const { json } = unpack(exportClip(asset, { to: 'vrma' }).bytes);
  expect(map.target.hips).toBe('Spine.001');
  expect(json.nodes[json.extensions.VRMC_vrm_animation.humanoid.humanBones.hips.node].name).toBe('Spine.001');
});

it.each([
  ['mixed rotation orders', { orders: ['ZYX', 'ZXY', 'XYZ', 'YXZ', 'YZX', 'XZY'] }],
  ['position channels on every joint', { positionsEverywhere: true }],
  ['Z up over a zero pose with Y up', { space: quat.fromAxisAngle(vec3.X, Math.PI / 2) }],
  ['a performer who faces another way', { space: quat.fromAxisAngle(vec3.Y, 2) }],
])('7. reads a BVH with %s, and joints named like ends', async (_, dialect) => {
  const { skeleton } = renamed(ACTOR, (name) => name.replace(/ (hand|toes)$/, ':$1_End')).rig;
  const { clip } = await retargeted(ACTOR, await fromBvh(bvhText(skeleton, walk, dialect)));
  expect(limbError([ACTOR, clip], [ACTOR, plainWalk])).toBeLessThan(2);
});

it('8. starts a loop at zero when its first key is at frame 1', async () => {
  const [loop] = generateClips(ACTOR, { names: ['walk'] }).clips;
  const late = {
    ...loop,
    duration: loop.duration + 1 / 24,
    tracks: loop.tracks.map((track) => ({ ...track, times: track.times.map((time) => time + 1 / 24) })),
  };
  const { clip } = await retargeted(ACTOR, await fromGlb(await writeGlb({ ...ACTOR, clips: [late] })));
  expect([clip.loop, clip.duration]).toEqual([true, expect.closeTo(loop.duration, 4)]);
  expect(clip.tracks.every(({ times }) => times[0] === 0)).toBe(true);
  expect(limbError([ACTOR, clip], [ACTOR, loop], ['leg'])).toBeLessThan(8);
});

it.each([0, 1])('9. walks a VRM %i avatar forwards from a VRMA', async (version) => {
  const avatar = version ? ACTOR : transformAsset(ACTOR, mat4.compose(vec3.ZERO, [0, 1, 0, 0]));
  const { json, binary } = unpack(await writeGlb(avatar));
  const roles = Object.entries(roleBonesOf(ACTOR.rig.skeleton, ACTOR.body));
  json.extensions = version
    ? { VRMC_vrm: { humanoid: { humanBones: Object.fromEntries(roles.map(([role, node]) => [role, { node }])) } } }
    : { VRM: { humanoid: { humanBones: roles.map(([bone, node]) => ({ bone, node })) } } };
  const { asset } = await readAsset(packGlb(json, [binary]), { name: 'avatar.vrm' });
  const vrma = exportClip({ ...ACTOR, clips: [walk] }, { to: 'vrma' }).bytes;
  const target = { ...asset, body: ACTOR.body };
  const { clip } = await retargeted(target, await readMotion(vrma, { name: 'walk.vrma' }));
  expect(clip.travel.direction[2]).toBeCloseTo(1, 2);
  expect(limbError([target, clip], [ACTOR, plainWalk])).toBeLessThan(5);
});

it('10. animates a skin whose weights sum to 0.98 or to nothing, and writes whole ones', async () => {
  const io = new NodeIO();
  const document = await io.readBinary(await writeGlb(ACTOR));
  const stored = document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('WEIGHTS_0');
  const weights = ACTOR.rig.skin.weights.map((weight, slot) => (slot < 4 ? 0 : 0.98 * weight));
  stored.setNormalized(false).setArray(weights);
  const read = await readAsset(await io.writeBinary(document), { name: 'hero.glb' });
  expect(read.warnings).toEqual([expect.stringContaining('weight')]);
  const target = { ...read.asset, body: ACTOR.body };
  const { asset, clip } = await retargeted(target, bare(ACTOR, walk));
  const sums = range(weights.length / 4).map((vertex) =>
    sum(asset.rig.skin.weights.subarray(4 * vertex, 4 * vertex + 4)),
  );
  expect(sums).toEqual(sums.map(() => expect.closeTo(1, 5)));
  expect((await validateGlb(await writeGlb(asset))).errors).toEqual([]);
  expect(play(target, clip).footwork('left').slip).toBeLessThan(0.02);
});

it('11. plays a Mixamo clip on a rig named bone_0 and up', async () => {
  const { character: mixamo } = styledRig('Mixamo');
  const [source, target] = [captured(mixamo, 'wave'), renamed(ACTOR, (_, bone) => `bone_${bone}`)];
  const { clip, map } = await retargeted(target, bare(mixamo, source));
  expect(map.target.leftHand).toBe(`bone_${limbOf(ACTOR.body, 'arm', 'left').end}`);
  expect(limbError([target, clip], [mixamo, source])).toBeLessThan(12);
});

it('12. adds no root to a Rigify export, keys none of its handles, and holds its limbs on', async () => {
  const { character, names } = styledRig('Rigify');
  const { asset, clip } = await retargeted(character, bare(ACTOR, walk));
  const { skeleton } = character.rig;
  const { json } = unpack(await writeGlb(asset));
  expect(json.nodes.filter((node) => node.mesh === undefined).map(({ name }) => name)).toEqual(skeleton.names);
  expect(childrenOf(skeleton, -1)).toEqual([0]);
  expect(clip.tracks.map(({ bone }) => skeleton.names[bone]).filter((name) => !/^(DEF-|root$)/.test(name))).toEqual([]);
  const gapAt = (time, a, b) =>
    vec3.distance(...[a, b].map((name) => seen(character, clip, time).at(skeleton.names.indexOf(name))));
  for (const time of [0.3, 0.8, 1.4]) {
    expect(gapAt(time, names.hips, names.leftUpperLeg)).toBeCloseTo(Math.hypot(0.09, 0.06), 3);
    expect(gapAt(time, 'DEF-shoulder.R', names.rightUpperArm)).toBeCloseTo(0.16, 2);
  }
});

it('13. gives travel to a walk from a video that was saved without any', async () => {
  const pinned = { ...walk, tracks: walk.tracks.filter(({ path }) => path === 'rotation') };
  const { clip, warnings } = await retargeted(ACTOR, bare(ACTOR, pinned));
  const travelled = (each) => seen(ACTOR, each, walk.duration).at(ACTOR.body.pelvis)[2];
  expect(travelled(clip) / travelled(walk)).toBeCloseTo(1, 1);
  expect(warnings).toEqual([expect.stringContaining('worked out from its feet')]);
});

it.each([
  ['twist bones', true],
  ['none', false],
])('14. spreads a large roll of the hand along a forearm with %s', async (_, details) => {
  const rolling = acted(ACTOR, 1, (time) => ({
    ...STANDING,
    arms: bySide((side) => ({
      direction: [sideSign(side), 0, 0],
      bend: 1,
      pole: [0, 0, -1],
      roll: -150 * DEGREE * time,
    })),
  }));
  const target = boxCharacter({ details });
  const { clip } = await retargeted(target, bare(ACTOR, rolling));
  const { lower, end, twists } = limbOf(target.body, 'arm', 'left');
  const [before, after] = [seen(target, clip, 0), seen(target, clip, 1)];
  const rollOf = (bone) => quat.angle(before.turn(bone), after.turn(bone)) / DEGREE;
  expect([rollOf(twists[0]?.bone ?? lower), rollOf(end)]).toEqual([expect.closeTo(75, 0), expect.closeTo(150, 0)]);
});

it('15. twists no limb between rigs whose bones have other axes', async () => {
  const [source, target] = [boxCharacter({ scrambled: true, armatureScale: -1 }), boxCharacter({ scrambled: true })];
  const { clip } = await retargeted(target, bare(source, captured(source, 'walk', 2)));
  const bonesOf = ({ body }) => [
    body.pelvis,
    body.head,
    ...body.limbs.flatMap(({ upper, lower, end }) => [upper, lower, end]),
  ];
  for (const time of [0.2, 0.7, 1.3]) {
    const [ours, plain] = [seen(target, clip, time), seen(ACTOR, plainWalk, time)];
    const errors = bonesOf(target).map(
      (bone, at) => quat.angle(ours.turn(bone), plain.turn(bonesOf(ACTOR)[at])) / DEGREE,
    );
    expect(Math.max(...errors)).toBeLessThan(2);
  }
});
