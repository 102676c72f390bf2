import { describe, expect, it } from 'vitest';
import { animalLayers, sculptAnimal } from '../../src/generate/animal/animal.js';
import { ANIMAL_KINDS, type AnimalKind } from '../../src/generate/animal/kinds.js';
import { warningsFor } from '../../src/generate/animal/unused.js';
import type { Description } from '../../src/generate/description/shape.js';
import { leftAndRight } from '../../src/generate/sculpt/piece.js';
import { surfacesOf } from '../../src/generate/sculpt/surfaces.js';
import { describeAnimal } from '../../src/generate/words/animal.js';
import { distanceTo } from '../../src/geometry/shapes.js';
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import { limbsOf } from '../../src/model/body.js';
import { InputError } from '../../src/model/errors.js';
import { triangleCount } from '../../src/model/mesh.js';
import { restFrames } from '../../src/model/placement.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { findBody } from '../../src/rig/find-body.js';

const STOUT_CUB = { age: 'child', build: { fat: 1, muscle: 1, cartoon: 1, legs: 0 } } as const;
const AXES = { up: '+Y', forward: '+Z' } as const;

function described(kind: AnimalKind, changes: Partial<Description> = {}): Description {
  return { version: 1, seed: 0, ...describeAnimal(kind, {}, 0), ...changes };
}

function layersOf(kind: AnimalKind, changes?: Partial<Description>) {
  const layers = animalLayers(kind, described(kind, changes));
  const [skin] = layers;
  const eye = layers.find(({ name }) => name === 'eye');
  if (!('solid' in skin) || !eye || !('surface' in eye)) throw new Error(`the ${kind} has no skin or no eye`);
  return { layers, skin, eye: eye.surface.positions };
}

/** With no textures, and on a coarser grid. */
async function roughMesh(kind: AnimalKind, changes?: Partial<Description>) {
  const { layers, skin } = layersOf(kind, changes);
  const rough = [{ ...skin, cell: 1.6 * skin.cell }, ...layers.filter(({ name }) => ['wing', 'tail'].includes(name))];
  const parts = (await surfacesOf(rough)).map((surface, at) => ({ name: rough[at].name, ...surface }));
  return assembleMesh(parts.flatMap((part, at) => (rough[at].paired ? leftAndRight(part) : [part])));
}

describe('sculptAnimal', () => {
  it('makes a textured fox of the stated height, which rigs with four legs and a jaw', async () => {
    const description = described('fox', { height: 0.61 });
    const { asset, plan, warnings } = await sculptAnimal(description, { codecs: nodeCodecs });
    const { min, max } = boundsOf(asset.mesh.positions);
    expect(min[1]).toBeCloseTo(0, 5);
    expect(max[1]).toBeCloseTo(0.61, 5);
    expect(triangleCount(asset.mesh)).toBeGreaterThan(10_000);
    expect(triangleCount(asset.mesh)).toBeLessThan(20_000);
    expect(asset.mesh.images.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['body color', 'body normal', 'body orm']),
    );
    expect(warnings).toEqual([]);

    const { character, repair } = await rigAsset(asset, { body: plan, ...AXES, height: 0.61 });
    expect(repair).toBeUndefined();
    expect(limbsOf(character.body, 'leg')).toHaveLength(4);
    expect(character.rig.skeleton.names).toContain('Jaw');
  });

  it('refuses a description that names no animal', async () => {
    const person = described('fox', { who: { name: 'nobody', gender: 'neutral' } });
    await expect(sculptAnimal(person, { codecs: nodeCodecs })).rejects.toThrow(InputError);
  });

  it('names the fields that only a person has', () => {
    const plain = described('cat');
    const dressed = { ...plain, hair: { ...plain.hair, beard: 'long' }, face: { ...plain.face, mood: 'sad' } } as const;
    expect(warningsFor('cat', dressed)).toEqual([expect.stringMatching(/hair\.beard.*face\.mood/)]);
  });
});

describe('every kind', () => {
  it.each(ANIMAL_KINDS)('%s has an eye that stands out of its skin, and is set in it', (kind) => {
    const { skin, eye } = layersOf(kind);
    const [top, back] = [vec3.read(eye, 0), vec3.read(eye, eye.length / 3 - 1)];
    expect(eye.every(Number.isFinite)).toBe(true);
    expect(distanceTo(skin.solid, top)).toBeGreaterThan(0);
    expect(distanceTo(skin.solid, back)).toBeLessThan(0);
  });
});

describe('a description', () => {
  it('gives the same shape for the same seed, and another for another', () => {
    expect(layersOf('wolf', { seed: 4 }).eye).toEqual(layersOf('wolf', { seed: 4 }).eye);
    expect(layersOf('wolf', { seed: 4 }).eye).not.toEqual(layersOf('wolf', { seed: 5 }).eye);
  });

  it('gives a cub larger eyes for its length', () => {
    const share = (age: Description['age']) => {
      const { skin, eye } = layersOf('dog', { age });
      return extentOf(boundsOf(eye))[1] / extentOf(skin.solid.bounds)[2];
    };
    expect(share('child')).toBeGreaterThan(1.3 * share('adult'));
  });

  it('gives antlers to a stag alone', () => {
    const hasAntlers = (changes: Partial<Description>) =>
      layersOf('deer', changes).layers.some(({ name }) => name === 'antler');
    const doe = { who: { name: 'deer', gender: 'feminine', animal: 'deer' } } as const;
    expect([{}, doe, { age: 'child' } as const].map(hasAntlers)).toEqual([true, false, false]);
  });
});

describe('the rigger', () => {
  it.each([
    ['dragon', 'bird', 4, 2],
    ['rabbit', 'hopper', 4, 0],
    ['spider', 'arthropod', 8, 0],
    ['shark', 'fish', 0, 0],
    ['snake', 'serpent', 0, 0],
  ] as const)('finds the limbs and the head of the stoutest young %s', async (kind, plan, legs, wings) => {
    const { body, skeleton } = findBody(await roughMesh(kind, STOUT_CUB), { body: plan, ...AXES, height: 1 });
    const { joints } = restFrames(skeleton);
    expect([limbsOf(body, 'leg').length, limbsOf(body, 'wing').length]).toEqual([legs, wings]);
    expect(joints[body.head][2]).toBeGreaterThan(joints[body.pelvis][2]);
  });
});
