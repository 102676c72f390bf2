// Generators of small things that the formats hold.
import fc from 'fast-check';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Asset } from '../../src/model/character.js';
import type { Clip, Keys, Track } from '../../src/model/clip.js';
import { createMaterial } from '../../src/model/material.js';
import type { Skeleton } from '../../src/model/skeleton.js';
import { emptySkin, setWeights } from '../../src/model/skin.js';

const STEPS = 1000;
const AWKWARD_NAMES = [
  '',
  ' ',
  'a',
  'A',
  'a_2',
  'two words',
  'Model::a',
  'a|b',
  '"a"',
  '{',
  '__proto__',
  'é',
  '頭',
  '🦴',
];

/** Evenly spread, which fast-check's own floats are not: nearly all of those are next to zero. */
export const between = (least: number, most: number) =>
  fc.integer({ min: 0, max: STEPS }).map((step) => least + ((most - least) * step) / STEPS);
export const exactly = <Item>(count: number, item: fc.Arbitrary<Item>) =>
  fc.array(item, { minLength: count, maxLength: count });
export const some = <Item>(minLength: number, maxLength: number, item: fc.Arbitrary<Item>) =>
  fc.array(item, { minLength, maxLength });
/** A plain object, as JSON gives. Only the `required` fields are always there, or all by default. */
export const fields = (model, required?: string[]) =>
  fc.record(model, { requiredKeys: required, noNullPrototype: true });
export const floats = (count: number, least: number, most: number) =>
  exactly(count, between(least, most)).map((values) => Float32Array.from(values));

export const name = fc.oneof(fc.constantFrom(...AWKWARD_NAMES), fc.string({ unit: 'grapheme', maxLength: 6 }));
export const vector = (reach: number) => exactly(3, between(-reach, reach));
/** Quarter and half turns are where Euler angles lock. */
export const rotation = fc
  .oneof(exactly(4, between(-1, 1)), exactly(4, fc.constantFrom(-1, 0, 1)))
  .map((values) => quat.normalize(quat.read(values, 0)));
const evenScale = fc.oneof(fc.constant(1), between(0.5, 2)).map((scale) => [scale, scale, scale]);

const packed = (rows: readonly (readonly number[])[]) => Float32Array.from(rows.flat());

/** It may have several roots, and bones of one name. */
export const skeleton: fc.Arbitrary<Skeleton> = some(
  1,
  6,
  fields({ name, above: fc.nat(), translation: vector(1), rotation, scale: evenScale }),
).map((bones) => ({
  names: bones.map((bone) => bone.name),
  parents: Int32Array.from(bones, ({ above }, bone) => (above % (bone + 1)) - 1),
  rest: {
    translations: packed(bones.map((bone) => bone.translation)),
    rotations: packed(bones.map((bone) => bone.rotation)),
    scales: packed(bones.map((bone) => bone.scale)),
  },
}));

/** A turn takes the sign that is nearer to the one before, as exporters give it: a spline through zero has no turn. */
function splineOf(entries) {
  let before = quat.IDENTITY;
  return entries.flatMap(([, own, slope]) => {
    before = own.length === 4 && quat.dot(before, own) < 0 ? own.map((value) => -value) : own;
    return [own.map(() => slope), before, own.map(() => slope)];
  });
}

/** On tenths of a second, and not always from 0. */
function keys(value: fc.Arbitrary<readonly number[]>): fc.Arbitrary<Keys> {
  const key = fc.tuple(fc.nat(8), value, between(-1, 1));
  return fc
    .tuple(
      fc.uniqueArray(key, { minLength: 1, maxLength: 4, selector: ([tenths]) => tenths }),
      fc.constantFrom('linear', 'step', 'cubic'),
    )
    .map(([entries, interpolation]) => ({
      times: Float32Array.from(entries, ([tenths]) => tenths / 10).sort(),
      values: packed(interpolation === 'cubic' ? splineOf(entries) : entries.map(([, own]) => own)),
      interpolation,
    }));
}

function clip(bones: number, morphCounts: number[]): fc.Arbitrary<Clip> {
  const track = fc.oneof(
    ...Object.entries({ translation: vector(1), rotation, scale: evenScale }).map(([path, value]) =>
      fc.tuple(fc.nat(bones - 1), keys(value)).map(([bone, own]) => ({ bone, path, ...own }) as Track),
    ),
  );
  const morphTracks = morphCounts.map((count, part) =>
    count
      ? some(
          0,
          1,
          keys(exactly(count, between(0, 1))).map((own) => ({ part, ...own })),
        )
      : fc.constant([]),
  );
  return fields({
    name,
    loop: fc.boolean(),
    stillness: fc.constantFrom(0, 0.5),
    tracks: fc.uniqueArray(track, { maxLength: 4, selector: ({ bone, path }) => `${bone} ${path}` }),
    morphTracks: fc.tuple(...morphTracks).map((lists) => lists.flat()),
  }).map(({ stillness, ...own }) => {
    const ends = [...own.tracks, ...own.morphTracks].map(({ times }) => times.at(-1));
    return { ...own, duration: Math.fround(Math.max(0, ...ends) + stillness) };
  });
}

/** A strip of triangles. No two of its vertices coincide. */
const part = fc.uniqueArray(vector(1), { minLength: 3, maxLength: 6, selector: String }).chain((points) =>
  fields({
    name,
    material: fc.nat(1),
    positions: fc.constant(packed(points)),
    indices: fc.constant(Uint32Array.from(range(points.length - 2).flatMap((at) => [at, at + 1, at + 2]))),
    uvs: some(0, 2, floats(2 * points.length, -1, 2)),
    morphs: some(
      0,
      2,
      fields({ name, weight: fc.constantFrom(0, 0, 0.5), positions: floats(3 * points.length, -0.2, 0.2) }),
    ),
  }),
);

const material = fields({
  name,
  baseColor: exactly(3, between(0, 1)).map((rgb) => [...rgb, 1]),
  roughness: between(0, 1),
  doubleSided: fc.boolean(),
}).map(createMaterial);

function skin(vertices: number, bones: number) {
  return exactly(vertices, some(1, 4, fc.tuple(fc.nat(bones - 1), between(0.01, 1)))).map((rows) => {
    const made = emptySkin(vertices);
    for (const [vertex, row] of rows.entries()) setWeights(made, vertex, new Map(row));
    return made;
  });
}

/** A few triangles about two metres across, with morphs, a skin and clips. */
export const asset: fc.Arbitrary<Asset> = fc
  .tuple(some(1, 3, part), exactly(2, material), skeleton)
  .chain(([parts, materials, bones]) => {
    const [mesh, count] = [assembleMesh(parts, materials), bones.names.length];
    const morphCounts = parts.map(({ morphs }) => morphs.length);
    return fc
      .tuple(skin(mesh.positions.length / 3, count), some(0, 2, clip(count, morphCounts)))
      .map(([own, clips]) => ({ mesh, rig: { skeleton: bones, skin: own, skinJoints: range(count) }, clips }));
  });
