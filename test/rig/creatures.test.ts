import { describe, expect, it } from 'vitest';
import { CREATURE_KINDS, sampleCreature } from '../../src/generate/sample-creature.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { chainOf, limbsOf } from '../../src/model/body.js';
import { movedSurface } from '../../src/model/transform.js';
import { findBody } from '../../src/rig/find-body.js';
import { boxCharacter } from '../support/box-character.js';
import { creatureJointError } from '../support/creatures.js';

const turned = (axis, degrees, scale = 1) =>
  mat4.compose([3, -2, 5], quat.fromAxisAngle(axis, degrees * DEGREE), [scale, scale, scale]);
const Z_UP = [turned(vec3.X, 90), '+Z', '-Y'];
const AWAY = [turned(vec3.Y, 180), '+Y', '-Z'];
const SIDEWAYS = [turned(vec3.Y, -90, 100), '+Y', '-X'];
const Z_UP_SIDEWAYS = [mat4.multiply(Z_UP[0], SIDEWAYS[0]), '+Z', '-X'];
const countsOf = (body) => ({
  plan: body.plan,
  legs: limbsOf(body, 'leg').length,
  wings: limbsOf(body, 'wing').length,
});

describe('a body that lies any usual way in its file', () => {
  it.each([
    ['beast', ...Z_UP],
    ['lizard', ...AWAY],
    ['raptor', ...SIDEWAYS],
    ['ant', ...AWAY],
    ['spider', ...Z_UP],
    ['rabbit', ...Z_UP_SIDEWAYS],
    ['bird', ...Z_UP],
    ['dragon', ...AWAY],
    ['fish', ...SIDEWAYS],
    ['whale', ...Z_UP],
    ['snake', ...AWAY],
    ['curved-snake', ...SIDEWAYS],
    ['reared-snake', ...AWAY],
  ])('is known for a %s, with its front and its joints', (kind, toFile, up, forward) => {
    const sample = sampleCreature(kind, 11);
    const found = findBody(movedSurface(sample.mesh, toFile));
    expect(countsOf(found.body)).toEqual(CREATURE_KINDS[kind]);
    expect(found.stance).toMatchObject({ up: { axis: up }, forward: { axis: forward } });
    expect(creatureJointError(sample, found, toFile)).toBeLessThan(4);
  });
});

it.each([
  ['horns', 3],
  ['antlers', 4],
  ['a saddle', 5],
  ['a trunk and tusks', 1],
])('takes %s for no legs', (_, seed) => {
  expect(countsOf(findBody(sampleCreature('beast', seed).mesh).body)).toEqual(CREATURE_KINDS.beast);
});

it.each([
  ['jellyfish', 'medusa'],
  ['sea-star', 'asteroid'],
  ['brittle-star', 'ophiuroid'],
  ['anemone', 'polyp'],
])('finds every arm of a %s, and gives them all as many bones', (kind, radialKind) => {
  const sample = sampleCreature(kind, 11);
  const found = findBody(sample.mesh);
  const arms = limbsOf(found.body, 'tentacle');
  expect(found.body).toMatchObject({ plan: 'radial', radialKind });
  expect(arms).toHaveLength(Object.keys(sample.joints).length);
  expect(new Set(arms.map((arm) => chainOf(found.skeleton, arm).length)).size).toBe(1);
  expect(creatureJointError(sample, found)).toBeLessThan(4);
  if (radialKind.endsWith('oid')) expect(found.symmetry.order).toBe(arms.length);
});

it.each([
  ['chair', /flat, square faces/],
  ['table', /flat, square faces/],
  ['rock', /lump/],
])('takes a %s for a prop, and says why', (kind, reason) => {
  const found = findBody(sampleCreature(kind, 11).mesh);
  expect(found.body).toMatchObject({ plan: 'prop', limbs: [] });
  expect(found.reason).toMatch(reason);
  expect(found.warnings[0]).toContain('--body');
});

it('takes a person who lies on the floor for no beast', () => {
  const found = findBody(movedSurface(boxCharacter().mesh, Z_UP[0]));
  expect([found.body.plan, found.stance.up.axis]).toEqual(['humanoid', '+Z']);
});

describe('options', () => {
  const { mesh } = sampleCreature('beast');

  it('override the plan and the front', () => {
    expect(countsOf(findBody(mesh, { body: 'biped' }).body)).toMatchObject({ plan: 'biped', legs: 2 });
    expect(findBody(mesh, { body: 'prop' })).toMatchObject({ body: { plan: 'prop' }, warnings: [] });
    expect(findBody(mesh, { body: 'quadruped', forward: '-Z' }).stance.forward).toMatchObject({
      axis: '-Z',
      confidence: 1,
    });
  });

  it.each([
    [{ body: 'arthropod' }, /needs 6 legs, and 4 were found/],
    [{ body: 'bird' }, /no spread wings/],
    [{ body: 'radial', up: '+Y' }, /does not turn onto itself/],
    [{ body: 'dog' }, /not a body plan/],
    [{ body: 'quadruped', markers: {} }, /markers pin a humanoid/],
  ])('refuse %j', (options, message) => {
    expect(() => findBody(mesh, options)).toThrow(message);
  });
});
