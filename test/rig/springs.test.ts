import { beforeAll, describe, expect, it } from 'vitest';
import { DistortionMeter } from '../../src/audit/distortion.js';
import { add, clay } from '../../src/geometry/clay.js';
import { box, rod } from '../../src/geometry/shapes.js';
import * as mat4 from '../../src/math/mat4.js';
import { DEGREE, median, range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh, extractPart } from '../../src/model/assemble.js';
import type { Character } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { applyMorphs, type Mesh } from '../../src/model/mesh.js';
import { Poser } from '../../src/model/poser.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { weightsOf } from '../../src/model/skin.js';
import { Skinner } from '../../src/model/skinning.js';
import { generateClips } from '../../src/motion/clips.js';
import { asCharacter, rigAsset } from '../../src/pipeline/rig.js';
import { correctiveWeight, rigCorrectives } from '../../src/rig/correctives.js';
import { rigSprings } from '../../src/rig/springs/springs.js';
import { adult } from '../support/bodies.js';
import { boxCharacter } from '../support/box-character.js';
import { pointsOf, surfaceOf } from '../support/surfaces.js';

const rigged = async (mesh: Mesh) => (await rigAsset({ mesh, clips: [] })).character;

/** For each part that has any, the kind of chain that carries most of it. */
function swung({ character: { mesh, rig }, springs }: ReturnType<typeof rigSprings>) {
  const kindOf = (bone: number) => springs.find(({ bones }) => bones.includes(rig.skeleton.names[bone]))?.kind;
  const entries = mesh.parts.flatMap(({ name, firstVertex, vertexCount }) => {
    const taken = range(vertexCount).flatMap((at) =>
      [...weightsOf(rig.skin, firstVertex + at)].filter(([bone]) => kindOf(bone)),
    );
    return sum(taken.map(([, weight]) => weight)) > 0.02 * vertexCount
      ? [[name, kindOf(taken[taken.length >> 1][0])]]
      : [];
  });
  return Object.fromEntries(entries);
}

describe('a caped body in a skirt', () => {
  let [bare, made]: [Character, ReturnType<typeof rigSprings>] = [];
  beforeAll(async () => {
    const still = await rigged(adult({ garment: 'skirt', extras: ['cape', 'belt'], detail: 0.6 }).mesh);
    bare = { ...still, clips: generateClips(still, { names: ['walk'] }).clips };
    made = rigSprings(bare);
  });

  it('gets chains on those alone', () => {
    expect(swung(made)).toEqual({ skirt: 'skirt', cape: 'cape' });
    expect(made.springs.filter(({ kind }) => kind === 'skirt').length).toBe(8);
  });

  it('moves in its clips as it did without them', () => {
    const [before, after] = [bare, made.character].map(({ mesh, rig, clips }) =>
      pointsOf(new Skinner(mesh, rig.skin, rig.skeleton).deform(samplePose(rig.skeleton, clips[0], 0))),
    );
    const gaps = before.map((point, at) => vec3.distance(point, after[at])).filter((gap) => gap > 1e-6);
    expect(median(gaps)).toBeLessThan(0.006);
    expect(Math.max(...gaps)).toBeLessThan(0.05);
  });

  it('has colliders of the size of its flesh, and no joint starts inside its own', () => {
    const { names } = made.character.rig.skeleton;
    const worlds = worldMatrices(made.character.rig.skeleton);
    expect(made.colliders.find(({ bone }) => bone.endsWith('LeftUpLeg'))?.radius).toSatisfy(
      (radius) => radius > 0.045 && radius < 0.1,
    );
    for (const { bones, colliders } of made.springs) {
      expect(colliders.length).toBeGreaterThan(0);
      for (const { bone, from, to, radius } of colliders.map((at) => made.colliders[at])) {
        const toBone = mat4.invert(mat4.read(worlds, names.indexOf(bone)));
        const joints = bones
          .slice(1)
          .map((name) => mat4.transformPoint(toBone, jointPosition(worlds, names.indexOf(name))));
        for (const joint of joints)
          expect(vec3.distance(joint, vec3.closestOnSegment(joint, from, to))).toBeGreaterThan(radius);
      }
    }
  });

  it('is still known by its limbs, and keeps its chains', () => {
    const read = asCharacter(made.character);
    expect(read.body.limbs.map(({ end }) => end).sort()).toEqual(bare.body.limbs.map(({ end }) => end).sort());
    expect(rigSprings(read).springs.map(({ bones }) => bones)).toEqual(made.springs.map(({ bones }) => bones));
  });
});

it('finds a ponytail, a tail and a bag, and no hat, pack or sword', async () => {
  const { mesh } = adult({ headwear: 'hair', extras: ['tail', 'sword'], detail: 0.6 });
  const ponytail = clay([
    add(rod([0, 1.68, -0.08], [0, 1.66, -0.17], 0.025)),
    add(rod([0, 1.66, -0.17], [0, 1.35, -0.21], 0.025)),
  ]);
  const bag = box([0.21, 0.88, 0], [0.04, 0.09, 0.08], 0.02);
  const added = Object.entries({ ponytail, bag }).map(([name, shape]) => ({ name, ...surfaceOf(shape, 0.015) }));
  const dressed = assembleMesh([...mesh.parts.map((part) => extractPart(mesh, part)), ...added], mesh.materials);
  expect(swung(rigSprings(await rigged(dressed)))).toEqual({ ponytail: 'hair', tail: 'tail', bag: 'bag' });
  expect(
    rigSprings(await rigged(adult({ headwear: 'wide-hat', extras: ['backpack', 'shield'], detail: 0.6 }).mesh)).springs,
  ).toEqual([]);
});

it("takes no legs that touch for a skirt, and no body's bone for a chain by its name", () => {
  const figure = boxCharacter({ halfHips: 0.07, legRadius: 0.07 });
  const skeleton = { ...figure.rig.skeleton, names: figure.rig.skeleton.names.map((name) => `Pony_${name}`) };
  expect(rigSprings({ ...figure, rig: { ...figure.rig, skeleton } }).springs).toEqual([]);
});

it("gives an elbow a corrective that is off at rest, and halves the bent elbow's distorted faces", async () => {
  const { character, correctives } = rigCorrectives(await rigged(adult().mesh));
  const { mesh, rig, body } = character;
  const pose = new Poser(rig.skeleton, body).pose({
    arms: { left: { direction: vec3.normalize([1, -1, 0]), bend: 130 * DEGREE, pole: [0, 0, -1] } },
  });
  const weightsIn = (each: typeof pose) =>
    new Map(correctives.map((corrective) => [corrective.morph, correctiveWeight(corrective, rig.skeleton, each)]));
  expect(Math.max(...weightsIn(rig.skeleton.rest).values())).toBe(0);
  expect(weightsIn(pose).get('correctiveElbowLeft')).toBeGreaterThan(0.95);
  const distorted = (vertices: { positions: Float32Array }) =>
    new DistortionMeter(mesh).measure(new Skinner(vertices, rig.skin, rig.skeleton).deform(pose).positions).distorted;
  expect(distorted(applyMorphs(mesh, ({ name }) => weightsIn(pose).get(name) ?? 0))).toBeLessThan(distorted(mesh) / 2);
});
