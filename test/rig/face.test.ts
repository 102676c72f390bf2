import { beforeAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import { add, clay, cut } from '../../src/geometry/clay.js';
import { measureHealth } from '../../src/geometry/health.js';
import { ellipsoid, paired, sphere } from '../../src/geometry/shapes.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import { SurfaceLook } from '../../src/geometry/surface-look.js';
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh, extractPart } from '../../src/model/assemble.js';
import { bySide } from '../../src/model/body.js';
import type { Character } from '../../src/model/character.js';
import { partsOfVertices } from '../../src/model/edit.js';
import { withMorphs, withPart } from '../../src/model/extend.js';
import { createMaterial } from '../../src/model/material.js';
import { applyMorphs, type Mesh, triangleCount, vertexCount } from '../../src/model/mesh.js';
import { emptySkin, ownerOf, setWeights } from '../../src/model/skin.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { nodeNetworks as networks } from '../../src/node/networks.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { loadScene } from '../../src/render/scene.js';
import { levelsOfDetail } from '../../src/repair/reduce.js';
import { anatomyOf } from '../../src/rig/face/anatomy.js';
import { upperShapes } from '../../src/rig/face/eye-shapes.js';
import { type FaceRig, rigFace } from '../../src/rig/face/face-rig.js';
import { HeadView } from '../../src/rig/face/head-view.js';
import { EYE_MATERIAL, eyeCap } from '../../src/rig/face/insides.js';
import { mapMorphs } from '../../src/rig/face/names.js';
import { cutEyes } from '../../src/rig/face/openings.js';
import { Portrait } from '../../src/rig/face/portrait.js';
import { FACE_LINES } from '../../src/vision/face-landmarks.js';
import { boxCharacter } from '../support/box-character.js';
import { meshOf, pointsOf, surfaceOf } from '../support/surfaces.js';
import { validateGlb } from '../support/validate.js';

const partNamed = (mesh: Mesh, name: string) => mesh.parts.findIndex((part) => part.name === name);
const shaped = (mesh: Mesh, ...names: string[]) => ({
  ...mesh,
  ...applyMorphs(mesh, ({ name }) => +names.includes(name)),
});
const boundsOfPart = (mesh: Mesh, name: string) =>
  boundsOf(extractPart(mesh, mesh.parts[partNamed(mesh, name)]).positions);
const middleOfPart = (mesh: Mesh, name: string) =>
  vec3.lerp(boundsOfPart(mesh, name).min, boundsOfPart(mesh, name).max, 0.5);

/** The name of the part that shows at each place, from the front. */
function shownAt(mesh: Mesh, places: number[][]) {
  const { faces } = new SurfaceIndex(mesh).cast(
    Float32Array.from(places.flatMap(([x, y]) => [x, y, 5])),
    Float32Array.from(places.flatMap(() => [0, 0, -1])),
  );
  const partOf = partsOfVertices(mesh);
  return Array.from(faces, (face) => mesh.parts[partOf[mesh.indices[3 * face]]]?.name);
}

describe('a face of pieces', () => {
  let [bare, character, face]: [Character, Character, FaceRig] = [];
  beforeAll(async () => {
    bare = (await rigAsset({ mesh: sampleBody({ detail: 0.7 }).mesh, clips: [] })).character;
    ({ character, face } = await rigFace(bare, { codecs, networks }));
  });

  it('is seen by the network, with its eyes where they are', async () => {
    const landmarks = await new Portrait(new HeadView(bare), await loadScene(bare, codecs)).landmarks(networks);
    const [seen, eye] = [
      vec3.average(FACE_LINES.upperLid.left.map((index) => landmarks?.[index] ?? vec3.ZERO)),
      middleOfPart(bare.mesh, 'left-eye'),
    ];
    expect(vec3.distance(seen, eye)).toBeLessThan(0.5 * eye[0]);
  });

  it("gets a jaw, eye bones, the expressions and over 23 of ARKit's shapes, as sparse morphs", async () => {
    expect(face).toMatchObject({
      jaw: 'mixamorig:Jaw',
      leftEye: 'mixamorig:LeftEye',
      rightEye: 'mixamorig:RightEye',
      note: undefined,
    });
    const names = Object.keys(face.shapes);
    expect(names).toEqual(
      expect.arrayContaining(['blink', 'smile', 'browsUp', 'pucker', 'aa', 'ih', 'ou', 'ee', 'oh']),
    );
    expect(names.filter((name) => /^(eye|brow[A-Z]|jaw|mouth|cheek|nose)/.test(name)).length).toBeGreaterThan(23);
    const eye = character.mesh.parts[partNamed(character.mesh, 'left-eye')];
    expect(character.rig.skeleton.names[ownerOf(character.rig.skin, eye.firstVertex)]).toBe(face.leftEye);
    const glb = await writeGlb(character);
    expect((await validateGlb(glb)).errors).toEqual([]);
    expect(glb.length - (await writeGlb(bare)).length).toBeLessThan(1e6);
  });

  it('winks one eye alone', () => {
    const heightOf = (mesh: Mesh, name: string) => extentOf(boundsOfPart(mesh, name))[1];
    const shares = ['left-eye', 'right-eye'].map(
      (name) => heightOf(shaped(character.mesh, 'eyeBlinkLeft'), name) / heightOf(character.mesh, name),
    );
    expect(shares).toEqual([expect.closeTo(0.14, 1), 1]);
  });

  it('opens its mouth onto an inside, and nowhere into the head', () => {
    const { min, max } = boundsOfPart(bare.mesh, 'mouth');
    const places = range(9).flatMap((x) =>
      range(30).map((y) => [(0.2 * x - 0.8) * max[0], max[1] - 0.1 * y * (max[1] - min[1])]),
    );
    const inside = (mesh: Mesh) => shownAt(mesh, places).filter((name) => name === 'inside of mouth').length;
    expect(inside(character.mesh)).toBeLessThan(5);
    expect(inside(shaped(character.mesh, 'jawOpen'))).toBeGreaterThan(25);
    const { distances } = new SurfaceIndex(shaped(character.mesh, 'jawOpen')).cast(
      Float32Array.from(places.flatMap(([x, y]) => [x, y, max[2] + 0.05])),
      Float32Array.from(places.flatMap(() => [0, 0, -1])),
    );
    expect(Math.max(...distances)).toBeLessThan(0.05 + 4 * max[0]);
  });

  it('moves nothing under the neck in any shape', () => {
    const [all, level] = [applyMorphs(character.mesh, () => 1).positions, boundsOfPart(bare.mesh, 'scarf').min[1]];
    expect(
      pointsOf(character.mesh).filter((point, at) => point[1] < level && vec3.distance(point, vec3.read(all, at)) > 0),
    ).toEqual([]);
  });

  it('gains nothing from a second rigging', async () => {
    const again = await rigFace(character, { codecs, networks });
    expect(again.face).toEqual(face);
    expect([triangleCount(again.character.mesh), again.character.rig.skeleton.names]).toEqual([
      triangleCount(character.mesh),
      character.rig.skeleton.names,
    ]);
  });

  it("keeps the file's own morph, and its animation, in place of a new one", async () => {
    const own = withMorphs(bare, [
      { name: 'Eye_Blink_L', positions: bare.mesh.positions.map((_, at) => (at < 3 ? 0.01 : 0)) },
    ]);
    const track = {
      part: 0,
      times: Float32Array.of(0, 1),
      values: Float32Array.of(0.25, 1),
      interpolation: 'linear' as const,
    };
    const made = await rigFace(
      { ...own, clips: [{ name: 'wink', duration: 1, loop: false, tracks: [], morphTracks: [track] }] },
      { codecs },
    );
    const { morphs } = made.character.mesh.parts[0];
    expect(made.face.shapes.eyeBlinkLeft).toEqual(['Eye_Blink_L']);
    expect(morphs.map(({ name }) => name)).not.toContain('eyeBlinkLeft');
    const { values } = made.character.clips[0].morphTracks[0];
    expect([values.length, values[0], values[morphs.length]]).toEqual([2 * morphs.length, 0.25, 1]);
  });

  it('keeps its weights and morphs in three levels of detail', async () => {
    const levels = await levelsOfDetail(character);
    expect(levels.map(({ mesh }) => triangleCount(mesh) / triangleCount(character.mesh))).toEqual(
      [0.5, 0.25, 0.1].map((share) => expect.closeTo(share, 1)),
    );
    const keysOf = ({ mesh, rig }: Character) => {
      const smiling = shaped(mesh, 'smile').positions;
      return pointsOf(mesh).map((point, at) =>
        [point, vec3.read(smiling, at), ownerOf(rig.skin, at), rig.skin.weights[4 * at]].join(),
      );
    };
    const known = new Set(keysOf(character));
    for (const level of levels) {
      expect(keysOf(level).filter((key) => !known.has(key))).toEqual([]);
      expect(shaped(level.mesh, 'blink').positions).not.toEqual(level.mesh.positions);
      expect((await validateGlb(await writeGlb(level))).errors).toEqual([]);
    }
  });
});

it('leaves a head with no face as it is, and says why', async () => {
  const figure = boxCharacter();
  const { character, face } = await rigFace(figure, { codecs, networks });
  expect(character).toBe(figure);
  expect(face).toEqual({ shapes: {}, note: expect.stringMatching(/not rigged, since no face shows/) });
});

it('takes no dark lenses for eyes', async () => {
  const [{ mesh }, dark] = [sampleBody({ detail: 0.5 }), createMaterial({ baseColor: [0, 0, 0, 1] })];
  const [x, y, z] = middleOfPart(mesh, 'left-eye');
  const lenses = [x, -x].map((side) => ({
    name: '',
    material: mesh.materials.length,
    ...surfaceOf(ellipsoid([side, y, z + 0.4 * x], [0.7 * x, 0.7 * x, 0.08 * x]), 0.05 * x),
  }));
  const worn = assembleMesh(
    [...mesh.parts.map((part) => extractPart(mesh, part)), ...lenses],
    [...mesh.materials, dark],
  );
  const { face } = await rigFace((await rigAsset({ mesh: worn, clips: [] })).character, { codecs, networks });
  expect(face.shapes).toEqual({});
});

it('caps a hollow eye, and shuts its lids over the cap', () => {
  const ball = sphere([0, 1.6, 0], 0.1);
  const mesh = meshOf(
    surfaceOf(clay([add(ball), cut(paired(ellipsoid([0.032, 1.6, 0.095], [0.011, 0.004, 0.015])))]), 0.003),
  );
  const [figure, skin] = [boxCharacter(), emptySkin(vertexCount(mesh))];
  for (const vertex of range(vertexCount(mesh))) setWeights(skin, vertex, new Map([[figure.body.head, 1]]));
  const head = { ...figure, mesh, rig: { ...figure.rig, skin } };
  const lineOf = (x: number, rise: number, lift = 0) =>
    range(9).map((at): vec3.Vec3 => {
      const [px, py] = [x + 0.0035 * (at - 4), lift + rise * (1 - (at / 4 - 1) ** 2)];
      return [px, 1.6 + py, Math.sqrt(0.01 - px ** 2 - py ** 2)];
    });
  const xOf = (side: string) => (side === 'left' ? 0.032 : -0.032);
  const eyes = bySide((side) => ({
    kind: 'painted' as const,
    upper: lineOf(xOf(side), 0.0055),
    lower: lineOf(xOf(side), -0.0055),
  }));
  const map = { unit: 0.064, eyes, brows: bySide((side) => lineOf(xOf(side), 0, 0.02)), chin: 1.5 };
  const opened = cutEyes(new HeadView(head), [eyes.left], map.unit);
  const capped = withPart(
    opened,
    eyeCap(new HeadView(head), new SurfaceLook(mesh, []), eyes.left, 'cap'),
    EYE_MATERIAL,
    head.body.head,
  );
  expect(measureHealth(opened.mesh)).toMatchObject({ shells: 1, branchingEdges: 0 });
  const depthOf = (character: Character) => new HeadView(character).see(0.032, 1.6)?.point[2];
  expect([depthOf(head), depthOf(capped)]).toEqual([expect.closeTo(0.08, 2), expect.closeTo(0.094, 2)]);

  const anatomy = anatomyOf(new HeadView(capped), map);
  const [blink, positions] = [upperShapes(map, anatomy).eyeBlinkLeft, capped.mesh.positions.slice()];
  for (const each of anatomy.vertices) vec3.write(positions, each.vertex, vec3.add(each.point, blink(each)));
  const places = range(15).flatMap((x) => range(15).map((y) => [0.017 + 0.002 * x, 1.586 + 0.002 * y]));
  const caps = (shown: Mesh) => shownAt(shown, places).filter((name) => name === 'cap').length;
  expect(caps(capped.mesh)).toSatisfy((count) => count > 40 && count < 65);
  expect(caps({ ...capped.mesh, positions })).toBeLessThan(3);
});

it.each([
  [['blendShape1.eyeBlink_L', 'JawOpen'], { eyeBlinkLeft: ['blendShape1.eyeBlink_L'], jawOpen: ['JawOpen'] }],
  [['Fcl_EYE_Close_R', 'Fcl_MTH_A'], { eyeBlinkRight: ['Fcl_EYE_Close_R'], aa: ['Fcl_MTH_A'] }],
  [['viseme_oh', 'vrc.v_ou'], { oh: ['viseme_oh'], ou: ['vrc.v_ou'] }],
  [['skin.MouthOpen_h', 't_MouthOpen_h'], { jawOpen: ['skin.MouthOpen_h', 't_MouthOpen_h'] }],
  [['Blink.L', 'vrc.blink_right'], { eyeBlinkLeft: ['Blink.L'], eyeBlinkRight: ['vrc.blink_right'] }],
  [['fat', 'Key 1', 'correctiveElbowLeft'], {}],
])('maps the morphs %j', (names, shapes) => {
  expect(mapMorphs(names)).toEqual(shapes);
});
