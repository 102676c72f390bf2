import { expect, test } from 'vitest';
import { buildTemplate, LOOSEST } from '../../src/dynamics/template.js';
import { shownFaces } from '../../src/dynamics/template-hidden.js';
import { findLoose } from '../../src/dynamics/template-loose.js';
import { lightMesh } from '../../src/dynamics/template-mesh.js';
import { sheetSurface } from '../../src/generate/sculpt/piece.js';
import { sphere } from '../../src/geometry/shapes.js';
import { surfaceNets } from '../../src/geometry/surface-nets.js';
import { texelsOf } from '../../src/geometry/texels.js';
import { faceAreas, facesWhere, weld } from '../../src/geometry/topology.js';
import { mean, quantile, range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh, flipWinding } from '../../src/model/assemble.js';
import { withTriangles } from '../../src/model/edit.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { rigSprings } from '../../src/rig/springs/springs.js';
import { tinyCapture, tinyDancer } from './studio/fixtures.js';

function tube(radius, columns = 24, rows = 4) {
  const ring = (y) =>
    range(columns + 1).map((column) => {
      const angle = (2 * Math.PI * (column % columns)) / columns;
      return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
    });
  return sheetSurface(range(rows + 1).map((row) => ring(1 - row / rows / 2)));
}

/** How many faces of each surface are shown. */
function shownOf(surfaces, freedom, ownerOfPart = () => 0) {
  const mesh = assembleMesh(
    surfaces.map((surface) => ({ name: '', ...surface })),
    [],
  );
  const owners = Uint16Array.from(
    mesh.parts.flatMap(({ vertexCount }, part) => range(vertexCount).fill(ownerOfPart(part))),
  );
  const layered = {
    ...mesh,
    freedom: Float32Array.from(owners).fill(freedom),
    owners,
    parents: Int32Array.of(-1, 0, 0),
  };
  const shown = shownFaces(layered, 1);
  return mesh.parts.map(
    ({ firstIndex, indexCount }) =>
      (3 * shown.filter((face) => 3 * face >= firstIndex && 3 * face < firstIndex + indexCount).length) / indexCount,
  );
}

test('a template has the vertices asked for, whole weights, and an atlas without overlaps', async () => {
  const { positions, indices, uvs, skin, texture } = (await tinyCapture()).template;
  expect(Math.abs(positions.length / 3 - 600)).toBeLessThan(30);
  expect(weld({ positions, indices }).positions).toHaveLength(positions.length);
  for (const vertex of range(positions.length / 3))
    expect(sum(skin.weights.subarray(4 * vertex, 4 * vertex + 4))).toBeCloseTo(1, 4);
  const { pixels } = texelsOf(uvs, Uint32Array.from(indices.keys()), texture.width);
  expect(pixels.length).toBeGreaterThan(0.1 * texture.width ** 2);
  expect(new Set(pixels).size).toBe(pixels.length);
});

test('the skirt is loose and keeps its colours, and the legs under it and the rest are firm', async () => {
  const { positions, indices, uvs, rigidity, texture } = (await tinyCapture()).template;
  const isSkirt = (vertex) => {
    const [x, y, z] = vec3.read(positions, vertex);
    return y > 0.3 && y < 0.55 && Math.hypot(x, z) > 0.19;
  };
  const isLeg = (vertex) =>
    positions[3 * vertex + 1] < 0.55 &&
    Math.hypot(Math.abs(positions[3 * vertex]) - 0.08, positions[3 * vertex + 2]) < 0.07;
  const all = range(rigidity.length);
  expect(Math.min(all.filter(isSkirt).length, all.filter(isLeg).length)).toBeGreaterThan(20);
  for (const vertex of all.filter(isSkirt)) expect(rigidity[vertex]).toBeCloseTo(LOOSEST);
  for (const vertex of all.filter((each) => isLeg(each) || positions[3 * each + 1] > 0.95))
    expect(rigidity[vertex]).toBe(1);
  const texels = texelsOf(uvs, Uint32Array.from(indices.keys()), texture.width);
  const redOn = (passes) =>
    mean(
      Array.from(texels.pixels)
        .filter(
          (_, at) => passes(indices[3 * texels.faces[at]]) && positions[3 * indices[3 * texels.faces[at]] + 1] > 0.3,
        )
        .map((pixel) => texture.pixels[4 * pixel]),
    );
  expect(redOn(isSkirt)).toBeGreaterThan(130);
  expect(redOn(isLeg)).toBeCloseTo(0x3b, -1);
});

test('spring chains carry nothing, and their cloth is still loose', () => {
  const { character, springs } = rigSprings(tinyDancer());
  const bones = tinyDancer().rig.skeleton.names.length;
  expect(springs.length).toBeGreaterThan(0);
  expect(Math.max(...character.rig.skin.joints)).toBeGreaterThanOrEqual(bones);
  const welded = weld(character.mesh);
  const { skin, freedom } = findLoose(character, welded);
  expect(Math.max(...skin.joints)).toBeLessThan(bones);
  expect(sum(freedom) / sum(findLoose(tinyDancer(), welded).freedom)).toBeCloseTo(1, 1);
});

test('a hem that is open in front, like the tail of a coat, is loose too', () => {
  const { mesh } = tinyDancer();
  const { firstIndex } = mesh.parts.at(-1);
  const isKept = (face) => 3 * face < firstIndex || mesh.positions[3 * mesh.indices[3 * face] + 2] < 0.05;
  const coat = withTriangles(tinyDancer(), facesWhere(mesh.indices, isKept)).asset;
  const share = sum(findLoose(coat, weld(coat.mesh)).freedom) / sum(findLoose(tinyDancer(), weld(mesh)).freedom);
  expect(share).toBeGreaterThan(0.55);
  expect(share).toBeLessThan(0.7);
});

test('what is shut in is dropped, unless its cover can move away', () => {
  const [inner, outer] = [0.2, 0.25].map((radius) => {
    const ball = sphere([0, 0.5, 0], radius);
    return surfaceNets(ball, ball.bounds, 0.06);
  });
  expect(shownOf([inner, outer], 0)).toEqual([0, 1]);
  expect(shownOf([inner, outer], 0, (part) => part + 1)).toEqual([1, 1]);
  expect(shownOf([inner, outer], 1)).toEqual([1, 1]);
});

test('a lining is dropped, so that a thick garment is one sheet', () => {
  const lining = { ...tube(0.295), indices: flipWinding(tube(0.295).indices) };
  expect(shownOf([lining, tube(0.3)], 1)).toEqual([0, 1]);
  expect(shownOf([lining], 1)).toEqual([1]);
});

test('coarse cloth is cut into even triangles of the same area', async () => {
  const coarse = tube(0.3, 8, 1);
  const fine = await lightMesh({ ...coarse, freedom: new Float32Array(16).fill(1) }, 500);
  const areas = faceAreas(fine);
  expect(areas.length).toBeGreaterThan(500);
  expect(sum(areas)).toBeCloseTo(sum(faceAreas(coarse)), 2);
  expect(quantile(areas, 0.95) / quantile(areas, 0.05)).toBeLessThan(5);
});

test('cloth that hangs from long, firm edges is cut no finer beside them', async () => {
  const coarse = tube(0.3, 8, 2);
  const fine = await lightMesh({ ...coarse, freedom: new Float32Array(24).fill(1, 16) }, 300);
  expect(fine.positions.length / 3).toBeLessThan(330);
  expect(fine.positions.filter((y, at) => at % 3 === 1 && y < 0.7).length).toBeGreaterThan(120);
});

test('sizes that make no template are refused', async () => {
  await expect(buildTemplate(tinyDancer(), { vertices: 20, textureSide: 64, codecs })).rejects.toThrow(
    /at least 200 vertices/,
  );
  await expect(buildTemplate(tinyDancer(), { vertices: 500, textureSide: 6.5, codecs })).rejects.toThrow(/texels/);
});
