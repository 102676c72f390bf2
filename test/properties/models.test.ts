// A model comes back if it shows the same triangles, at rest and all through each clip.
import { expect, it } from 'vitest';
import { writeFbx } from '../../src/formats/fbx/write/write.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { writeWebGlb } from '../../src/formats/gltf/write-web.js';
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { type Clip, sampleKeys, samplePose } from '../../src/model/clip.js';
import { applyMorphs, type Morph, type Surface } from '../../src/model/mesh.js';
import { Skinner } from '../../src/model/skinning.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { read } from '../support/read-fixture.js';
import { validateGlb } from '../support/validate.js';
import { holds } from './holds.js';
import { asset } from './values.js';

/** Clear of the keys, at which a step may fall on either side. */
const MOMENTS = [0.03, 0.17, 0.35, 0.56, 0.75, 1.15];

function shownAt({ mesh, rig }: Asset, clip?: Clip, time = 0): Surface {
  const driven = new Map<Morph, number>();
  for (const track of clip?.morphTracks ?? [])
    for (const [at, weight] of sampleKeys(track, time).entries()) driven.set(mesh.parts[track.part].morphs[at], weight);
  const morphed = applyMorphs(mesh, (morph) => driven.get(morph) ?? morph.weight);
  const pose = clip ? samplePose(rig.skeleton, clip, time) : rig.skeleton.rest;
  return { indices: mesh.indices, positions: new Skinner(morphed, rig.skin, rig.skeleton).deform(pose).positions };
}

function trianglesOf({ positions, indices }: Surface) {
  return range(indices.length / 3).map((face) => range(3).map((at) => vec3.read(positions, indices[3 * face + at])));
}

/** How far the worst triangle is from its twin of the same winding, as a share of the size. Order plays no part. */
function gapBetween(given: Surface, found: Surface) {
  const twins = trianglesOf(found).flatMap(([a, b, c]) => [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ]);
  const gaps = trianglesOf(given).map((corners) =>
    Math.min(...twins.map((twin) => Math.max(...twin.map((point, at) => vec3.distance(point, corners[at]))))),
  );
  return Math.max(...gaps) / Math.max(2, ...extentOf(boundsOf(given.positions)));
}

function expectSameShow(given: Asset, found: Asset, tolerance: number) {
  expect(found.mesh.indices.length).toBe(given.mesh.indices.length);
  expect(found.clips.map(({ duration }) => duration)).toEqual(
    given.clips.map(({ duration }) => expect.closeTo(duration, 4)),
  );
  expect(gapBetween(shownAt(given), shownAt(found)), 'at rest').toBeLessThan(tolerance);
  for (const [at, clip] of given.clips.entries()) {
    for (const time of MOMENTS.filter((moment) => moment < clip.duration).concat(0)) {
      const gap = gapBetween(shownAt(given, clip, time), shownAt(found, found.clips[at], time));
      expect(gap, `clip ${at} at ${time} s`).toBeLessThan(tolerance);
    }
  }
}

/** Whatever has no name is given one when it is read. */
function expectSameNames(given: Asset, found: Asset) {
  const namesOf = ({ mesh, rig, clips }: Asset) => [
    ...mesh.parts.flatMap(({ morphs, material }) => [...morphs, mesh.materials[material]]).map(({ name }) => name),
    ...clips.map(({ name }) => name),
    ...rig.skinJoints.map((bone) => rig.skeleton.names[bone]),
  ];
  expect(namesOf(found)).toEqual(expect.arrayContaining(namesOf(given).filter(Boolean)));
}

it('GLB is valid, and gives back any model to a hundred-thousandth of its size', () =>
  holds(30, asset, async (given) => {
    const bytes = await writeGlb(given);
    const found = (await read(bytes)).asset;
    expect((await validateGlb(bytes)).errors).toEqual([]);
    expectSameShow(given, found, 1e-5);
    expectSameNames(given, found);
    const looksOf = ({ mesh }: Asset) =>
      mesh.parts.map(({ uvs, material }) => ({ uvs, ...mesh.materials[material], name: '' }));
    expect(looksOf(found)).toEqual(looksOf(given));
    expect(found.clips.map(({ loop }) => loop)).toEqual(given.clips.map(({ loop }) => loop));
  }));

// Weights are bytes there, and these bones fly metres apart.
it('the web GLB is valid, and gives back any model to a fiftieth of its size', () =>
  holds(20, asset, async (given) => {
    const bytes = await writeWebGlb(given, { codecs });
    const found = (await read(bytes)).asset;
    expect((await validateGlb(bytes)).errors).toEqual([]);
    expectSameShow(given, found, 0.02);
    expectSameNames(given, found);
  }));

it('FBX gives back any model to a five-hundredth of its size, under names that differ', () =>
  holds(30, asset, async (given) => {
    const { bytes, takes } = await writeFbx(given, { codecs });
    const found = (await read(bytes)).asset;
    expectSameShow(given, found, 0.002);
    expect(found.clips.map(({ name }) => name)).toEqual(takes);
    expect(new Set(found.rig.skeleton.names).size).toBe(found.rig.skeleton.names.length);
  }));
