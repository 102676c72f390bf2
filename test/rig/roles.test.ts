import { describe, expect, it } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { copyPose, NO_BONE, type PlacedBone, skeletonFromBones, worldMatrices } from '../../src/model/skeleton.js';
import { Skinner } from '../../src/model/skinning.js';
import { transformAsset } from '../../src/model/transform.js';
import { generateClips } from '../../src/motion/clips.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { adoptRig } from '../../src/rig/roles/adopt.js';
import { box, joined, type Piece } from '../audit/shapes.js';
import { BULKY, boxCharacter, CHIBI } from '../support/box-character.js';

function nameless(character: Character): Character {
  const { rig } = character;
  return {
    ...character,
    rig: { ...rig, skeleton: { ...rig.skeleton, names: rig.skeleton.names.map((_, at) => `b${at}`) } },
  };
}

const mainBones = ({ pelvis, spine, head, limbs }: Character['body']) => ({
  pelvis,
  spine,
  head,
  limbs: Object.fromEntries(
    limbs.map(({ side, kind, upper, lower, end, toe }) => [side + kind, [upper, lower, end, toe]]),
  ),
});

const Z_UP_CENTIMETRES = mat4.compose([3, 4, 5], quat.fromAxisAngle(vec3.X, Math.PI / 2), [100, 100, 100]);
const FACING_AWAY = mat4.compose(vec3.ZERO, quat.fromAxisAngle(vec3.Y, Math.PI));

describe.each([
  ['an adult', {}],
  ['a chibi', CHIBI],
  ['a bulky body', BULKY],
  ['arms down and bent', { armRise: 15, elbowBend: 30, kneeBend: 20 }],
  ['the barest rig', { details: false }],
  ['spare bones with odd axes', { scrambled: true, armatureScale: 0.01 }],
  ['feet on the root', { feetOnRoot: true }],
])('%s, with no names', (_, options) => {
  const character = nameless(boxCharacter(options));

  it.each([
    [mat4.IDENTITY, vec3.Y, vec3.Z],
    [Z_UP_CENTIMETRES, vec3.Z, [0, -1, 0]],
    [FACING_AWAY, vec3.Y, [0, 0, -1]],
  ])('has its roles and axes found (%#)', (matrix, up, forward) => {
    const { mesh, rig } = transformAsset(character, matrix);
    const adoption = adoptRig(mesh, rig);
    if (adoption.problem !== undefined) throw new Error(adoption.problem);
    expect(mainBones(adoption.body)).toEqual(mainBones(character.body));
    expect(adoption.orientation).toMatchObject({ up, forward });
  });
});

it('is not misled by wrong names', () => {
  const { mesh, rig, body } = boxCharacter();
  const swapped = (name: string) => name.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
  const adoption = adoptRig(mesh, { ...rig, skeleton: { ...rig.skeleton, names: rig.skeleton.names.map(swapped) } });
  expect(adoption.problem === undefined && mainBones(adoption.body)).toEqual(mainBones(body));
});

it('declines a body on all fours', () => {
  const { mesh, rig, body } = boxCharacter({ armRise: 0 });
  const pose = copyPose(rig.skeleton.rest);
  quat.write(pose.rotations, body.pelvis, quat.fromAxisAngle(vec3.X, Math.PI / 2));
  for (const { upper } of body.limbs) quat.write(pose.rotations, upper, quat.fromAxisAngle(vec3.X, -Math.PI / 2));
  const { positions } = new Skinner(mesh, rig.skin, rig.skeleton).deform(pose);
  const { problem } = adoptRig({ ...mesh, positions }, { ...rig, skeleton: { ...rig.skeleton, rest: pose } });
  expect(problem).toMatch(/upright/);
});

it('declines an insect, whose legs on one side would pass for arms and a head above the others', () => {
  const bones: PlacedBone[] = [];
  const pieces: Piece[] = [];
  const add = (parent: number, at: Vec3, reach: Vec3): number => {
    const bone = bones.push({ name: '', parent, world: mat4.compose(at, quat.IDENTITY) }) - 1;
    const middle = vec3.addScaled(at, reach, 0.5);
    const half = vec3.add([Math.abs(reach[0]) / 2, 0, Math.abs(reach[2]) / 2], [0.04, 0.04, 0.04]);
    pieces.push(box(vec3.sub(middle, half), vec3.add(middle, half), bone));
    return bone;
  };
  const thorax = add(NO_BONE, [0, 0.2, 0], [0, 0, 0.3]);
  add(add(thorax, [0, 0.2, 0.3], [0, 0, 0.2]), [0, 0.2, 0.5], [0, 0, 0.2]);
  for (const side of [1, -1]) {
    const flank = add(thorax, [0.15 * side, 0.2, 0], vec3.ZERO);
    for (const z of [-0.15, 0, 0.15]) {
      let parent = flank;
      for (const x of [0.2, 0.5, 0.8]) parent = add(parent, [x * side, 0.2, z], [(x < 0.8 ? 0.3 : 0.1) * side, 0, 0]);
    }
  }
  const { surface, skin } = joined(pieces);
  const rig = { skeleton: skeletonFromBones(bones), skin, skinJoints: bones.map((_, bone) => bone) };
  expect(adoptRig(surface, rig).problem).toMatch(/upright/);
});

describe('rigAsset', () => {
  const character = boxCharacter();
  const asset = { ...character, clips: generateClips(character, { names: ['walk'] }).clips };

  it('keeps a sound rig with its weights and clips, and stands it upright in metres', async () => {
    const { character: kept, keptRig, stance } = await rigAsset(transformAsset(asset, Z_UP_CENTIMETRES));
    expect({ keptRig, unit: stance.scale.unit }).toEqual({ keptRig: true, unit: 'centimetres' });
    expect(kept.rig.skin).toEqual(asset.rig.skin);
    expect(kept.clips.map(({ name }) => name)).toEqual(['walk']);
    const expected = Array.from(worldMatrices(asset.rig.skeleton), (value) => expect.closeTo(value, 3));
    expect([...worldMatrices(kept.rig.skeleton)]).toEqual(expected);
  });

  it('starts again on request, and says which clips are lost', async () => {
    const { character: fresh, warnings } = await rigAsset(asset, { rerig: true });
    expect(fresh.rig.skeleton.names).toContain('mixamorig:Hips');
    expect(warnings.join()).toMatch(/left out: walk/);
  });

  it('replaces a rig whose bind failed, and says why', async () => {
    const skin = { joints: asset.rig.skin.joints.map(() => 1), weights: asset.rig.skin.weights };
    const { keptRig, warnings } = await rigAsset({ ...asset, rig: { ...asset.rig, skin } });
    expect(keptRig).toBe(false);
    expect(warnings[0]).toMatch(/own rig was replaced/);
  });

  it('does not ignore markers on a rig that it keeps', async () => {
    await expect(rigAsset(asset, { markers: { Hips: [0, 1, 0] } })).rejects.toThrow('--rerig');
  });
});
