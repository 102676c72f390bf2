import { describe, expect, it } from 'vitest';
import { sampleBody } from '../../src/generate/sample-body.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, mean } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf } from '../../src/model/body.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { findHumanoid } from '../../src/rig/humanoid/analyse.js';
import { parseMarkers } from '../../src/rig/markers.js';
import { adult, jointError, jointNamed } from '../support/bodies.js';
import { boxCharacter } from '../support/box-character.js';

function analyse(body: ReturnType<typeof sampleBody>, options = {}, saved = mat4.IDENTITY) {
  const found = findHumanoid({ ...body.mesh, positions: mat4.transformAll(saved, body.mesh.positions) }, options);
  if (!found) throw new Error('no humanoid was found');
  return { ...found, error: jointError(body, found.skeleton, mat4.multiply(found.toModel, saved)) };
}

describe('joints lie within 3 % of height', () => {
  it.each([
    ['in a T-pose', { armAngle: 0 }],
    ['with the arms against the body', { armAngle: 90, stance: 0 }],
    ['on a chibi', { headsTall: 2.7, height: 1.2 }],
    ['on a very fat body', { fat: 1 }],
    ['under a hat wider than the arms', { headsTall: 3, headwear: 'wide-hat', armAngle: 60 }],
    ['under a cape and a pack', { extras: ['cape', 'backpack'] }],
    ['under a skirt', { garment: 'skirt' }],
    ['under a robe', { garment: 'robe' }],
    ['with a staff and a shield', { extras: ['staff', 'shield'] }],
    ['in a torn mesh', { damage: ['flipped-faces', 'holes', 'unwelded'] }],
  ])('%s', (_, options) => {
    expect(analyse(adult(options)).error).toBeLessThan(3);
  });
});

it('finds the joints of a blocky figure whose arms, head and feet float clear of the rest', () => {
  const { mesh, rig, body } = boxCharacter();
  const found = findHumanoid(mesh);
  expect(found?.stance).toMatchObject({ up: { axis: '+Y' }, forward: { axis: '+Z' } });
  const [truth, ours] = [rig.skeleton, found.skeleton].map((skeleton) => worldMatrices(skeleton));
  const errors = body.limbs.flatMap((limb) => {
    const twin = limbOf(found.body, limb.kind, limb.side);
    const placed = (role) => mat4.transformPoint(found.toModel, jointPosition(truth, limb[role]));
    return ['upper', 'lower', 'end'].map((role) => vec3.distance(placed(role), jointPosition(ours, twin[role])));
  });
  expect(mean(errors) / found.stance.scale.height).toBeLessThan(0.03);
});

describe('the same body, saved another way', () => {
  const body = adult();
  const plain = analyse(body);
  const turned = (axis: vec3.Vec3, degrees: number, scale = 1) =>
    mat4.compose([5, -3, 2], quat.fromAxisAngle(axis, degrees * DEGREE), [scale, scale, scale]);

  it.each([
    [turned(vec3.X, 90, 100), '+Z', '-Y', 'centimetres'],
    [turned(vec3.Y, 180), '+Y', '-Z', 'metres'],
    [turned(vec3.Z, 180, 1000), '-Y', '+Z', 'millimetres'],
    [turned(vec3.Y, 60), '+Y', '+X', 'metres'],
  ])('gets the same joints (%#)', (saved, up, forward, unit) => {
    const { stance, error, warnings } = analyse(body, {}, saved);
    expect([stance.up.axis, stance.forward.axis, stance.scale.unit]).toEqual([up, forward, unit]);
    expect(Math.abs(error - plain.error)).toBeLessThan(0.01);
    expect(warnings).toEqual([]);
  });

  it('warns of a size that fits no unit, and names the flag', () => {
    expect(analyse(body, {}, turned(vec3.Y, 0, 9)).warnings).toEqual([expect.stringContaining('--height')]);
  });

  it('obeys the options over the shape', () => {
    const { stance } = analyse(body, { up: '+Y', forward: '-Z', height: 3 });
    expect(stance).toMatchObject({ forward: { axis: '-Z', confidence: 1 }, scale: { height: expect.closeTo(3) } });
  });

  it('is symmetric', () => {
    const [x, y, z] = jointNamed(plain.skeleton, 'LeftForeArm');
    expect(vec3.distance(jointNamed(plain.skeleton, 'RightForeArm'), [-x, y, z])).toBeLessThan(1e-5);
  });
});

it.each(['five', 'four', 'mitten', 'none'] as const)('finds the digits of a hand with %s', (hands) => {
  const body = adult({ hands });
  for (const { kind, digits } of analyse(body).body.limbs)
    expect(digits.map(({ name }) => name)).toEqual(kind === 'arm' ? body.digits : []);
});

it("finds the little knight's fingers", () => {
  expect(analyse(sampleBody()).body.limbs[0].digits).toHaveLength(5);
});

it('finds no humanoid in a slab', () => {
  const slab = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0.2),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  expect(findHumanoid(slab)).toBeUndefined();
});

describe('markers', () => {
  const body = adult({ armAngle: 0 });
  const read = (text: string) => parseMarkers(new TextEncoder().encode(text));

  it('pin a joint, and the rest adapt', () => {
    const wrist = vec3.lerp(body.joints.LeftHand, body.joints.LeftForeArm, 0.5);
    const [free, pinned] = [analyse(body), analyse(body, { markers: { LeftHand: wrist } })];
    expect(
      vec3.distance(jointNamed(pinned.skeleton, 'LeftHand'), mat4.transformPoint(pinned.toModel, wrist)),
    ).toBeLessThan(1e-5);
    expect(jointNamed(pinned.skeleton, 'LeftForeArm')[0]).toBeLessThan(
      jointNamed(free.skeleton, 'LeftForeArm')[0] - 0.03,
    );
  });

  it('are read with a byte order mark, a prefix and any letter case', () => {
    expect(read('\ufeff{"joints":{"mixamorig:lefthand":[1,2,3]}}\r\n')).toEqual({ LeftHand: [1, 2, 3] });
  });

  it.each([
    ['{"joints":{"Hips":[1,2]}}', 'joints.Hips'],
    ['{"version":2,"joints":[]}', 'version 2'],
    ['{"joints":', 'not valid JSON'],
  ])('refuse %s', (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  it('refuse a point in other units', () => {
    expect(() => analyse(body, { markers: { Hips: [0, 95, 0] } })).toThrow('outside the mesh');
  });
});
