import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { readAsset } from '../../src/formats/read.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { boundsOf } from '../../src/math/bounds.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { TARGETS } from '../../src/model/engines.js';
import { childrenOf, jointPosition, NO_BONE, worldMatrices } from '../../src/model/skeleton.js';
import { Skinner } from '../../src/model/skinning.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { fitCharacter } from '../../src/pipeline/fit.js';
import { readBack } from '../../src/pipeline/read-back.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { collisionCapsule } from '../../src/rig/capsule.js';
import { ADULT, BULKY, boxCharacter } from '../support/box-character.js';
import { animated } from '../support/creatures.js';
import { skinAt, widestGap } from '../support/posed.js';
import { renamed, styledRig } from '../support/rig-styles.js';
import { validateGlb } from '../support/validate.js';

function walking(character) {
  return { ...character, clips: generateClips(character, { names: ['walk', 'jump'] }).clips };
}

const odd = walking(boxCharacter({ armRise: 40, elbowBend: 25, kneeBend: 15, scrambled: true, armatureScale: 0.01 }));
const { character: sample } = await rigAsset({ mesh: sampleBody().mesh, clips: [] });
const namesFor = (character, target) => fitCharacter(character, { target }).character.rig.skeleton.names;

describe('a target', () => {
  it.each(TARGETS)('%s has one unscaled root, and moves the skin as before', async (target) => {
    const bytes = await writeGlb(fitCharacter(odd, { target }).character);
    expect((await validateGlb(bytes)).errors).toEqual([]);
    const { asset } = await readAsset(bytes, { name: 'fitted.glb' });
    const { skeleton } = asset.rig;
    expect(childrenOf(skeleton, NO_BONE).map((bone) => skeleton.names[bone].toLowerCase())).toEqual(['root']);
    expect(Math.max(...skeleton.rest.scales.map((scale) => Math.abs(scale - 1)))).toBeLessThan(1e-4);
    for (const clip of [0, 1]) expect(widestGap(skinAt(asset, clip, 0.4), skinAt(odd, clip, 0.4))).toBeLessThan(1e-4);
  });

  it.each([
    ['unity', ['Root', 'Hips', 'Spine', 'Chest', 'LeftUpperArm', 'RightToes', 'LeftThumbIntermediate']],
    ['godot', ['Root', 'Hips', 'Spine', 'Chest', 'LeftUpperArm', 'RightToes', 'LeftThumbMetacarpal']],
    ['unreal', ['root', 'pelvis', 'spine_01', 'neck_01', 'clavicle_l', 'ball_r', 'thumb_01_l', 'lowerarm_twist_01_l']],
  ])('%s names the bones as that engine does', (target, expected) => {
    expect(namesFor(sample, target)).toEqual(expect.arrayContaining(expected));
  });

  it('names each bone by its role, and not by what it was called', () => {
    const { character, names } = styledRig('Daz');
    const { rename } = fitCharacter(character, { target: 'unreal' });
    expect([names.hips, names.leftLowerArm, names.rightFoot].map(rename)).toEqual(['pelvis', 'lowerarm_l', 'foot_r']);
  });

  it('puts a root on the floor under a rig that starts at its hips', () => {
    const given = walking(styledRig('Mixamo').character);
    const { character } = fitCharacter(given, { target: 'three' });
    expect(character.rig.skeleton.names.slice(0, 2)).toEqual(['Root', 'mixamorig1Hips']);
    expect([character.body.root, character.body.pelvis]).toEqual([0, 1]);
    expect(widestGap(skinAt(character, 0, 0.3), skinAt(given, 0, 0.3))).toBeLessThan(1e-5);
  });

  it('keeps names apart that an engine would take for one', () => {
    const alike = renamed(odd, (_, bone) => ['a.b', 'A:b', 'ab', 'Root', ''][bone % 5]);
    for (const target of TARGETS) {
      const names = namesFor(alike, target).map((name) => name.toLowerCase());
      expect(new Set(names).size).toBe(names.length);
      expect(names.filter((name) => !/^\w+$/.test(name))).toEqual([]);
    }
  });

  it('marks the clips that loop for Godot, once', () => {
    const once = fitCharacter(odd, { target: 'godot' }).character;
    expect(fitCharacter(once, { target: 'godot' }).character.clips.map(({ name }) => name)).toEqual([
      'walk-loop',
      'jump',
    ]);
    expect(fitCharacter(odd, { target: 'unity' }).character.clips[0].name).toBe('walk');
  });

  it('warns of feet that do not hang from the legs', () => {
    expect(fitCharacter(boxCharacter({ feetOnRoot: true }), { target: 'unity' }).warnings[0]).toMatch(/--rerig/);
    expect(fitCharacter(odd, { target: 'unity' }).warnings).toEqual([]);
  });

  it('is refused if unknown', () => {
    expect(() => fitCharacter(odd, { target: 'unreal5' })).toThrow(/choose from unity, unreal, godot, three/);
  });
});

describe('a T-pose', () => {
  const { character } = fitCharacter(odd, { rest: 'T' });
  const { mesh, rig } = character;

  it('has level arms and upright legs, and stands on the floor', () => {
    const worlds = worldMatrices(rig.skeleton);
    for (const [kind, side, way] of [
      ['arm', 'left', [1, 0, 0]],
      ['arm', 'right', [-1, 0, 0]],
      ['leg', 'left', [0, -1, 0]],
    ]) {
      const { upper, lower, end } = limbOf(character.body, kind, side);
      const [top, middle, tip] = [upper, lower, end].map((bone) => jointPosition(worlds, bone));
      for (const along of [vec3.direction(top, middle), vec3.direction(middle, tip)])
        expect(vec3.dot(along, way)).toBeGreaterThan(0.999);
    }
    expect(boundsOf(mesh.positions).max[0]).toBeGreaterThan(1.15 * boundsOf(odd.mesh.positions).max[0]);
    expect(boundsOf(mesh.positions).min[1]).toBeCloseTo(0, 2);
  });

  it('gives back the modelled skin in the modelled pose', () => {
    const back = new Skinner(mesh, rig.skin, rig.skeleton).deform(odd.rig.skeleton.rest);
    expect(widestGap(back.positions, odd.mesh.positions)).toBeLessThan(1e-4);
  });

  it('leaves a bone that a clip does not key where it was', () => {
    const nod = { ...odd.clips[0], tracks: odd.clips[0].tracks.filter(({ bone }) => bone === odd.body.head) };
    const given = { ...odd, clips: [nod] };
    const bound = fitCharacter(given, { rest: 'T' }).character;
    expect(widestGap(skinAt(bound, 0, 0.5), skinAt(given, 0, 0.5))).toBeLessThan(1e-4);
  });

  it('is refused for a beast', async () => {
    const { character: beast } = await animated('beast');
    expect(() => fitCharacter(beast, { rest: 'T' })).toThrow(/only a humanoid has a T-pose/);
  });
});

describe('the capsule', () => {
  it('of a person holds the trunk from floor to crown, whatever the arms do', () => {
    const [level, hanging] = [90, 20].map((armRise) => collisionCapsule(boxCharacter({ armRise })));
    const top = boundsOf(boxCharacter().mesh.positions).max[1];
    expect(level).toMatchObject({ axis: 'y', height: top, center: [0, top / 2, 0] });
    expect(level.radius).toBeGreaterThan(ADULT.halfTrunk);
    expect(level.radius).toBeLessThan(1.5 * ADULT.halfTrunk);
    expect(hanging.radius).toBeCloseTo(level.radius, 3);
    expect(collisionCapsule(boxCharacter(BULKY)).radius).toBeGreaterThan(1.2 * level.radius);
  });

  it('of a beast lies along its body, on the floor', async () => {
    const { character } = await animated('beast');
    const { axis, radius, height, center } = collisionCapsule(character);
    const worlds = worldMatrices(character.rig.skeleton);
    expect([axis, center[1]]).toEqual(['z', radius]);
    for (const { upper } of character.body.limbs)
      expect(Math.abs(jointPosition(worlds, upper)[2] - center[2])).toBeLessThan(height / 2);
  });
});

it.each([
  ['a lost clip', odd.clips.slice(1), /1 clips in place of 2/],
  ['another name', [{ ...odd.clips[0], name: 'Take 001' }, odd.clips[1]], /"walk" is called "Take 001"/],
  ['another length', [{ ...odd.clips[1], name: 'walk' }, odd.clips[1]], /"walk" lasts/],
])('reading back finds %s', async (_, clips, message) => {
  await expect(readBack('the file', await writeGlb({ ...odd, clips }), odd)).rejects.toThrow(message);
});

it('writes clips whose names differ only in case, and says what the FBX calls them', async () => {
  const clips = ['idle', 'Idle'].map((name, at) => ({ ...odd.clips[at], name }));
  const { warnings } = await exportModel({ ...odd, clips }, { to: 'fbx', codecs });
  expect(warnings).toContainEqual(expect.stringContaining('the clip "Idle" is "Idle_2" in the FBX'));
});
