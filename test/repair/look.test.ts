import { describe, expect, it } from 'vitest';
import { measureQuality } from '../../src/audit/quality.js';
import { scatter } from '../../src/geometry/roughness.js';
import { sphere } from '../../src/geometry/shapes.js';
import { valuesAt } from '../../src/geometry/surface-index.js';
import { SurfaceLook } from '../../src/geometry/surface-look.js';
import { texelsOf } from '../../src/geometry/texels.js';
import { edgeGraph, weld } from '../../src/geometry/topology.js';
import { seededRandom } from '../../src/math/random.js';
import { DEGREE, median, quantile, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import { createMaterial, textureUse } from '../../src/model/material.js';
import { normalizeAll } from '../../src/model/normals.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { shrinkImage } from '../../src/render/mipmaps.js';
import { removeCrackle } from '../../src/repair/look/crackle.js';
import { holdInRange, toneGains } from '../../src/repair/look/tone.js';
import { remesh } from '../../src/repair/remesh.js';
import { meshOf, pointsOf, quad, surfaceOf } from '../support/surfaces.js';

const ball = surfaceOf(sphere([0, 0.3, 0], 0.3), 0.012);
const points = pointsOf(ball);
const imageOf = (side: number, colorAt: (x: number, y: number) => number[]) => ({
  width: side,
  height: side,
  pixels: Uint8Array.from(range(side * side).flatMap((at) => [...colorAt(at % side, Math.floor(at / side)), 255])),
});
const frontUvs = Float32Array.from(points.flatMap(([x, y]) => [0.5 + x / 0.62, 0.5 - (y - 0.3) / 0.62]));

describe('a bake', async () => {
  // Red on the left and blue on the right, metal on top, and shaded with ripples that its faces do not have.
  const rippled = ([x, y, z]: vec3.Vec3) => vec3.normalize([x, y - 0.3 + 0.07 * Math.sin(40 * x), z]);
  const images = [
    imageOf(64, (x) => (x < 32 ? [120, 120, 200] : [200, 120, 120])),
    imageOf(64, (_, y) => [255, 128, y < 20 ? 255 : 0]),
  ];
  const material = createMaterial({
    metallic: 1,
    roughness: 1,
    textures: { baseColor: textureUse(0), metallicRoughness: textureUse(1) },
  });
  const source = assembleMesh(
    [{ name: '', ...ball, normals: Float32Array.from(points.flatMap(rippled)), uvs: [frontUvs], material: 0 }],
    [material],
  );
  const { mesh } = await remesh(source, { triangles: 1500, codecs, images, fused: [] });
  const baked = await Promise.all(mesh.images.map((image) => codecs.decode(image)));
  const spots = scatter(mesh, 2000);
  const places = pointsOf({ positions: valuesAt(spots, mesh.indices, mesh.positions) });
  const errors = (
    values: Float32Array,
    truthAt: (point: vec3.Vec3) => number,
    channel: number,
    isClear: (point: vec3.Vec3) => boolean,
  ) => places.flatMap((point, at) => (isClear(point) ? [Math.abs(values[3 * at + channel] - truthAt(point))] : []));
  const redErrors = (look: SurfaceLook) =>
    errors(
      look.colorsAt(spots),
      ([x]) => (x > 0 ? 0.578 : 0.188),
      0,
      ([x]) => Math.abs(x) > 0.03,
    );

  it('has no texel in two faces, and little stretch', () => {
    const { pixels } = texelsOf(mesh.parts[0].uvs[0], mesh.indices, baked[0].width);
    expect(pixels.length).toBeGreaterThan(0.3 * baked[0].width ** 2);
    expect(new Set(pixels).size).toBe(pixels.length);
    expect(measureQuality(mesh, 1).uvStretch?.p95).toBeLessThan(1.3);
  });

  it('keeps colour, roughness and metal', () => {
    const look = new SurfaceLook(mesh, baked);
    const finishes = look.read('metallicRoughness', spots);
    expect(Math.max(...redErrors(look))).toBeLessThan(0.02);
    expect(
      Math.max(
        ...errors(
          finishes,
          () => 0.5,
          1,
          () => true,
        ),
      ),
    ).toBeLessThan(0.01);
    expect(
      Math.max(
        ...errors(
          finishes,
          ([, y]) => +(y > 0.416),
          2,
          ([, y]) => Math.abs(y - 0.416) > 0.02,
        ),
      ),
    ).toBeLessThan(0.01);
  });

  it('keeps its colours three mip levels down', () => {
    const small = baked.map((image) => shrinkImage(image, image.width / 8));
    expect(quantile(redErrors(new SurfaceLook(mesh, small)), 0.99)).toBeLessThan(0.08);
  });

  it("keeps the source's shading in its normal map", () => {
    const missOf = (normals: Float32Array) =>
      median(places.map((point, at) => vec3.angle(vec3.read(normals, at), rippled(point))));
    expect(missOf(normalizeAll(valuesAt(spots, mesh.indices, mesh.normals)))).toBeGreaterThan(5 * DEGREE);
    expect(missOf(new SurfaceLook(mesh, baked).normalsAt(spots))).toBeLessThan(1.5 * DEGREE);
  });
});

it('removes the crackle of a crowded atlas through the mesh, and leaves a roomy one alone', () => {
  const random = seededRandom(2);
  const material = createMaterial({ textures: { baseColor: { ...textureUse(0), nearest: true } } });
  const scattered = new Float32Array(2 * points.length).map(() => random());
  const mesh = assembleMesh([{ name: '', ...ball, uvs: [scattered], material: 0 }], [material]);
  const lookOf = (side: number) =>
    new SurfaceLook(mesh, [imageOf(side, () => (random() < 0.08 ? [20, 20, 20] : [200, 200, 200]))]);
  const specks = (look: SurfaceLook) =>
    look.colorsAt(scatter(mesh, 5000)).filter((value) => value < 0.4).length / 15000;
  const look = lookOf(128);
  expect(specks(look)).toBeGreaterThan(0.05);
  expect(removeCrackle(look, weld(mesh))).toBe(true);
  expect(specks(look)).toBeLessThan(0.002);
  expect(removeCrackle(lookOf(512), weld(mesh))).toBe(false);
});

it('holds what is not metal in the PBR range, in order, and leaves the middle alone', () => {
  const greys = (metal: number) =>
    Array.from(
      holdInRange(
        Float32Array.from(range(256).flatMap((grey) => [grey / 255, grey / 255, grey / 255])),
        new Float32Array(768).fill(metal),
      ),
    )
      .filter((_, at) => at % 3 === 0)
      .map((value) => 255 * value);
  const held = greys(0);
  expect([held[0], held[150], held[255]].map(Math.round)).toEqual([30, 150, 240]);
  expect(held).toEqual(held.toSorted((a, b) => a - b));
  expect(greys(1).map(Math.round)).toEqual(range(256));
});

it('brings skin to one tone, and not a boot of its colour', () => {
  const tone: vec3.Vec3 = [0.6, 0.36, 0.25];
  const colorAt = ([, y]: vec3.Vec3) => (y > 0.35 || y < 0.2 ? vec3.scale(tone, 0.65) : [0.02, 0.02, 0.3]);
  const [top, bottom] = [points.findIndex(([, y]) => y > 0.59), points.findIndex(([, y]) => y < 0.01)];
  const gains = toneGains(edgeGraph(ball), Float32Array.from(points.flatMap(colorAt)), tone, [top]);
  expect([gains[3 * top], gains[3 * bottom]]).toEqual([expect.closeTo(1 / 0.65, 1), expect.closeTo(1, 1)]);
});

describe("a model's quality", () => {
  it('is that of a perfect ball for a ball, and its distance from another is the gap between them', () => {
    const quality = measureQuality(meshOf(ball), 1, surfaceOf(sphere([0, 0.3, 0], 0.302), 0.012));
    expect(quality).toMatchObject({ openEdges: 0, loosePieces: 0, uvStretch: undefined });
    expect(quality.sourceDistance?.median).toBeCloseTo(0.002, 3);
    expect(quality.noise).toBeLessThan(0.2);
    expect(Math.max(quality.lumps, quality.asymmetry)).toBeLessThan(1e-4);
  });

  it('shows noise, lumps and asymmetry of the size that was put in', () => {
    const random = seededRandom(5);
    const lifts = points.map(() => 0.004 * (random() - 0.5));
    const quality = measureQuality(
      meshOf({
        indices: ball.indices,
        positions: ball.positions.map((value, at) => value + ball.normals[at] * lifts[Math.floor(at / 3)]),
      }),
      1,
    );
    expect(quality.noise).toBeGreaterThan(1.5);
    for (const metres of [quality.lumps, quality.asymmetry])
      expect(metres).toSatisfy((value) => value > 0.0003 && value < 0.002);
  });

  it('counts open edges and loose pieces, and measures stretch', () => {
    const sheet = (z: number) => ({
      name: '',
      ...quad([0, 0, z], [3, 0, z], [3, 1, z], [0, 1, z]),
      uvs: [Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1)],
      material: 0,
    });
    const quality = measureQuality(
      assembleMesh([sheet(0), sheet(1)], [createMaterial({ textures: { baseColor: textureUse(0) } })]),
      1,
    );
    expect(quality).toMatchObject({ openEdges: 8, loosePieces: 1, uvStretch: { median: expect.closeTo(3) } });
  });
});
