import { describe, expect, test } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import * as choices from '../../src/generate/description/choices.js';
import { personLayers, sculptPerson } from '../../src/generate/person/person.js';
import { surfacesOf } from '../../src/generate/sculpt/surfaces.js';
import { describe as read } from '../../src/generate/words/describe.js';
import { distanceTo } from '../../src/geometry/shapes.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import { areaVectors, faceAreas } from '../../src/geometry/topology.js';
import { boundsOf } from '../../src/math/bounds.js';
import { range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { extractPart } from '../../src/model/assemble.js';
import { NO_FACE } from '../../src/model/mesh.js';
import { weightsOf } from '../../src/model/skin.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { finishCharacter } from '../../src/pipeline/finish.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { validateGlb } from '../support/validate.js';

const MAN = read('a bald man').description;
const PLAIN = { ...MAN, skin: { ...MAN.skin, hide: 'fur' }, top: [], bottom: null, shoes: null, extras: [] };
const color = '#4477aa';
const layersOf = (fields) => Object.values(personLayers({ ...PLAIN, ...fields }).layers).flat();
const named = (layers, name) => layers.find((layer) => layer.name === name);

describe('every choice is made of something', () => {
  const bare = new Set(layersOf({}).map(({ name }) => name));
  const cases = [
    ...choices.TOPS.map((kind) => [kind, { top: [{ kind, color }] }]),
    ...choices.BOTTOMS.map((kind) => [kind, { bottom: { kind, color } }]),
    ...choices.SHOES.map((kind) => [kind, { shoes: { kind, color } }]),
    ...choices.EXTRAS.map((kind) => [kind, { extras: [{ kind, color }] }]),
    ...choices.HAIR_STYLES.slice(1).map((style) => [style, { hair: { ...PLAIN.hair, style } }]),
  ];
  test.each(cases)('%s', async (_, fields) => {
    const added = layersOf(fields).filter(({ name }) => !bare.has(name));
    // On a coarser grid, which is enough to find it.
    const surfaces = await surfacesOf(added.slice(0, 1).map((layer) => ({ ...layer, cell: 1.6 * layer.cell })));
    expect(surfaces[0].indices.length).toBeGreaterThan(0);
    expect(surfaces[0].positions.every(Number.isFinite)).toBe(true);
    const { min, max } = boundsOf(surfaces[0].positions);
    expect(min[1]).toBeGreaterThan(-0.005);
    expect(max[1]).toBeLessThan(1.3 * PLAIN.height);
  });
});

test.each(['a chibi girl', 'a realistic old woman', 'an extremely muscular orc', 'a very fat dwarf', 'a skeleton'])(
  '%s has its height, and every joint of its limbs and trunk inside its flesh',
  (prompt) => {
    const { description } = read(prompt);
    const { layers, known } = personLayers({ ...description, top: [], bottom: null });
    const { pelvis, spine, neck, head, crown, arms, legs } = known.joints;
    const limbs = [
      arms.right.shoulder,
      arms.right.elbow,
      arms.left.wrist,
      legs.left.hip,
      legs.right.knee,
      legs.left.ankle,
    ];
    for (const joint of [pelvis, ...spine, neck, head, ...limbs])
      expect(distanceTo(named(layers.body, 'body').solid, joint)).toBeLessThan(-0.003 * description.height);
    for (const { points } of known.digits.left)
      expect(distanceTo(named(layers.body, 'hand').solid, points[2])).toBeLessThan(0);
    expect(known.digits.right).toHaveLength(5);
    expect(crown[1]).toBeCloseTo(description.height, 6);
    expect(Math.abs(distanceTo(named(layers.head, 'head').solid, crown))).toBeLessThan(0.01 * description.height);
  },
);

test('bare skin is given plain clothes where none are named', () => {
  const worn = (fields) =>
    layersOf(fields).flatMap(({ name }) => (['shorts', 'tank-top'].includes(name) ? [name] : []));
  expect(worn({ skin: MAN.skin })).toEqual(['shorts']);
  expect(worn({ skin: MAN.skin, age: 'child' })).toEqual(['shorts', 'tank-top']);
  expect(worn({})).toEqual([]);
});

test.each([
  ['an elf in a hood', 'the hood hides the pointed ears'],
  ['a bearded man in a face mask', 'the face-mask hides the beard'],
  ['a robot with fangs', "a robot's head takes no fangs"],
  ['a man in a ragged scarf', 'the sculptor cannot show the rags of the scarf'],
])('%s is warned of', (prompt, warning) => {
  expect(personLayers(read(prompt).description).warnings).toEqual([expect.stringContaining(warning)]);
});

test('a trim shows on every worn thing, or is warned of', () => {
  const trim = '#123456';
  const cases = [
    ...choices.TOPS.map((kind) => ({ top: [{ kind, color, trim }] })),
    ...choices.BOTTOMS.map((kind) => ({ bottom: { kind, color, trim } })),
    ...choices.SHOES.map((kind) => ({ shoes: { kind, color, trim } })),
    ...choices.EXTRAS.map((kind) => ({ extras: [{ kind, color, trim }] })),
  ];
  const wrong = cases.filter((fields) => {
    const { layers, warnings } = personLayers({ ...PLAIN, ...fields });
    const shows = [...layers.body, ...layers.head].some(({ look }) =>
      [look, ...(look.paints ?? [])].some((paint) => paint.color === 0x123456),
    );
    return shows === warnings.length > 0;
  });
  expect(wrong.map((fields) => Object.values(fields).flat()[0].kind)).toEqual([]);
});

test('a seed varies the face', () => {
  const [one, same, other] = [1, 1, 2].map((seed) => personLayers({ ...PLAIN, seed }).known.face);
  expect(same).toEqual(one);
  expect(other).not.toEqual(one);
});

describe('a dressed person', async () => {
  const partOf = (mesh, name) => mesh.parts.find((part) => part.name === name);
  const verticesOf = ({ firstVertex, vertexCount }) => range(vertexCount).map((at) => firstVertex + at);
  const { description } = read('a girl with a ponytail in a blue shirt, red skirt, tall boots, a cape and a sword');
  const made = await sculptPerson(description, { codecs });
  const rigged = await rigAsset(made.asset, { known: made.known });
  const finished = await finishCharacter(rigged.character, { codecs, known: made.known });

  test('has a textured part for each layer, and is a valid glTF file', async () => {
    const { mesh } = made.asset;
    expect(mesh.parts.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['body', 'head', 'shirt', 'skirt', 'left-shoe', 'hair', 'right-eye']),
    );
    expect(Object.keys(mesh.materials[0].textures)).toEqual(
      expect.arrayContaining(['baseColor', 'normal', 'metallicRoughness']),
    );
    const { width, pixels } = await codecs.decode(mesh.images[0]);
    const [u, v] = partOf(mesh, 'skirt')
      .uvs[0].subarray(300)
      .map((share) => Math.floor(share * width));
    const [red, green] = pixels.subarray(4 * (v * width + u));
    expect(red).toBeGreaterThan(1.8 * green);
    expect((await validateGlb(await writeGlb(finished.character))).errors).toEqual([]);
  });

  test('keeps little of the skin under its clothes, and shows no hole for that', async () => {
    const { mesh } = made.asset;
    const [whole] = await surfacesOf([named(personLayers(read('a girl').description).layers.body, 'body')]);
    expect(sum(faceAreas(extractPart(mesh, partOf(mesh, 'body'))))).toBeLessThan(0.3 * sum(faceAreas(whole)));
    const [index, areas, { max }] = [new SurfaceIndex(mesh), areaVectors(mesh), boundsOf(mesh.positions)];
    const sheets = ['skirt', 'cape'].map((name) => partOf(mesh, name));
    const isOfSheet = (face) =>
      sheets.some(({ firstIndex: first, indexCount }) => 3 * face >= first && 3 * face < first + indexCount);
    for (const way of [1, -1]) {
      const starts = range(10_000).flatMap((at) => [
        max[0] * ((at % 100) / 50 - 1),
        (max[1] * Math.floor(at / 100)) / 100,
        2 * way,
      ]);
      const { faces } = index.cast(
        Float32Array.from(starts),
        Float32Array.from(starts, (_, at) => (at % 3 === 2 ? -way : 0)),
      );
      const solid = [...faces].filter((face) => face !== NO_FACE && !isOfSheet(face));
      expect(solid.length).toBeGreaterThan(1500);
      expect(solid.filter((face) => way * vec3.read(areas, face)[2] < 0).length).toBeLessThan(0.002 * solid.length);
    }
  });

  test('refuses options that its known joints would ignore', async () => {
    await expect(rigAsset(made.asset, { known: made.known, height: 1.2 })).rejects.toThrow(
      /option height cannot change/,
    );
  });

  test('swings its hair, cape and hem, and carries its sword stiffly', () => {
    const { mesh, rig } = finished.character;
    expect([...new Set(finished.springs.map(({ kind }) => kind))].sort()).toEqual(['cape', 'hair', 'skirt']);
    const bones = verticesOf(partOf(mesh, 'sword')).flatMap((vertex) => [...weightsOf(rig.skin, vertex).keys()]);
    expect([...new Set(bones)].map((bone) => rig.skeleton.names[bone])).toEqual(['mixamorig:Spine2']);
  });

  test('has a whole face with no network: lids that spare the brows, and lower teeth that go with the jaw', () => {
    const { character, face } = finished;
    const { mesh, rig } = character;
    expect(face).toMatchObject({ jaw: 'mixamorig:Jaw', leftEye: 'mixamorig:LeftEye', note: undefined });
    const fall = (name) =>
      -Math.min(
        0,
        ...(partOf(mesh, name)
          .morphs.find((morph) => morph.name === 'blink')
          ?.positions.filter((_, at) => at % 3 === 1) ?? []),
      );
    expect(fall('left-brow')).toBeLessThan(0.15 * fall('head'));
    const mouth = partOf(mesh, 'inside of mouth');
    const teeth = verticesOf(mouth).filter((_, at) => mouth.colors[0][4 * at + 1] > 0.2);
    const lower = teeth.filter(
      (vertex) => weightsOf(rig.skin, vertex).get(rig.skeleton.names.indexOf(face.jaw)) > 0.99,
    );
    expect(lower.length / teeth.length).toBeCloseTo(0.5, 1);
  });
});
