import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { createImage } from '../../src/render/canvas.js';
import { shrinkImage } from '../../src/render/mipmaps.js';
import { Rasterizer } from '../../src/render/rasterizer.js';
import { imageOf, pixelAt, quad, sceneOf, textureUse, UNLIT } from './fixtures.js';
import { drawByOracle } from './oracle.js';

const BACKGROUND = [40, 90, 160];
const CAMERA = { yaw: 0, pitch: 0, target: [0, 0, 0], scale: 20, width: 40, height: 40 };
/** Bytes. The kernel works in single precision and converts colours by table. */
const ROUNDING = 2;

function draw(scene, camera = CAMERA, colors = undefined) {
  const rasterizer = new Rasterizer(scene);
  const image = createImage(camera.width, camera.height, BACKGROUND);
  rasterizer.setVertices(scene.mesh, colors);
  rasterizer.drawOver(image, camera);
  return image;
}

function worstDifference(pixels, expected) {
  return Math.max(...expected.map((byte, at) => Math.abs(byte - pixels[at])));
}

describe('against the oracle', () => {
  it.each(range(6))('draws crossing, textured, masked and blended triangles (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const values = (count, low, high) => range(count).map(() => low + (high - low) * random());
    const images = [imageOf(5, 3, () => values(4, 0, 256)), imageOf(45, 32, () => values(4, 0, 256))];
    const wraps = ['repeat', 'clamp', 'mirror'];
    const pieces = range(9).map((index) => {
      const transform = index % 2 ? { offset: values(2, -1, 1), rotation: random(), scale: [1.5, -0.7] } : undefined;
      const [wrapU, wrapV] = [wraps[(index + seed) % 3], wraps[Math.floor(index / 3)]];
      const use = textureUse({
        image: index % 2,
        uvSet: (index >> 1) % 2,
        wrapU,
        wrapV,
        nearest: index > 5,
        transform,
      });
      return {
        positions: values(18, -1.3, 1.3),
        uvs: [values(12, -2, 3), values(12, 0, 1)],
        colors: index % 4 ? values(24, 0.5, 1) : undefined,
        material: {
          baseColor: values(4, 0.7, 0.97),
          alphaMode: ['opaque', 'mask', 'blend'][index % 3],
          alphaCutoff: 0.3,
          textures: index === 4 ? {} : { baseColor: use },
          extensions: UNLIT,
        },
      };
    });
    const scene = sceneOf(pieces, images);
    const camera = { ...CAMERA, yaw: random(), pitch: random(), height: 31 };
    expect(worstDifference(draw(scene, camera).pixels, drawByOracle(scene, camera, BACKGROUND))).toBeLessThanOrEqual(
      ROUNDING,
    );
  });

  it.each([
    ['smaller than a pixel', 0.04, 0.04],
    ['long, thin and nearly level', 1.5, 0.01],
    ['long, thin and nearly upright', 0.03, 1.5],
  ])('misses no sample of triangles that are %s', (_, wide, high) => {
    const random = seededRandom(7);
    const pieces = range(3).map((index) => ({
      positions: range(60).flatMap(() => {
        const [x, y, z] = range(3).map(() => 2.2 * random() - 1.1);
        return range(3).flatMap(() => [x + wide * (random() - 0.5), y + high * (random() - 0.5), z + random() / 9]);
      }),
      material: { baseColor: [index / 2, 1 - index / 2, 0, 1], extensions: UNLIT },
    }));
    const scene = sceneOf(pieces);
    const { pixels } = draw(scene);
    expect(worstDifference(pixels, createImage(40, 40, BACKGROUND).pixels)).toBeGreaterThan(20);
    expect(worstDifference(pixels, drawByOracle(scene, CAMERA, BACKGROUND))).toBeLessThanOrEqual(ROUNDING);
  });

  it.each([
    { baseColor: [0.8, 0.3, 0.1, 1] },
    { baseColor: [0.9, 0.7, 0.2, 1], metallic: 1, roughness: 0.1 },
    { baseColor: [0.02, 0.02, 0.02, 1], roughness: 0.5, emissive: [0, 0.2, 0.9] },
  ])('lights %j', (material) => {
    const face = quad(-0.83, -0.77, 0.79, 0.81);
    const normals = range(6).flatMap((at) =>
      vec3.normalize([face.positions[3 * at] / 8, face.positions[3 * at + 1] / 8, 1]),
    );
    const scene = sceneOf([{ ...face, normals, material }]);
    for (const view of [
      { yaw: 0, pitch: 0 },
      { yaw: -0.3, pitch: -0.3 },
      { yaw: 0.3, pitch: 0.1 },
    ]) {
      const camera = { ...CAMERA, ...view };
      const difference = worstDifference(draw(scene, camera).pixels, drawByOracle(scene, camera, BACKGROUND));
      expect(difference).toBeLessThanOrEqual(ROUNDING);
    }
  });
});

describe('coverage', () => {
  it('averages a half-covered pixel in linear light', () => {
    const white = { ...quad(-2, -2, 0.025, 2), material: { extensions: UNLIT } };
    const black = { ...quad(-2, -2, 2, 2, -1), material: { baseColor: [0, 0, 0, 1], extensions: UNLIT } };
    const image = draw(sceneOf([white, black]));
    expect([19, 20, 21].map((x) => pixelAt(image, x, 5)[0])).toEqual([255, 188, 0]);
  });

  it('blends a sample on a shared edge exactly once', () => {
    const material = { baseColor: [1, 1, 1, 0.5], alphaMode: 'blend', extensions: UNLIT };
    const seam = 0.375 / 16;
    const halves = [quad(-4, -4, seam, 4), quad(seam, -4, 4, 4)].map((half) => ({ ...half, material }));
    const { pixels } = draw(sceneOf(halves), { ...CAMERA, scale: 16 });
    expect(new Set(new Uint32Array(pixels.buffer)).size).toBe(1);
    expect(pixels[0]).toBeGreaterThan(180);
  });

  it('draws nothing for collapsed, distant or non-finite triangles', () => {
    const positions = [0, 0, 0, 1, 1, 0, 2, 2, 0, 1e9, 0, 0, 2e9, 0, 0, 1e9, 1e9, 0, NaN, 0, 0, 1, 0, 0, 0, 1, 0];
    expect(draw(sceneOf([{ positions }]))).toEqual(createImage(40, 40, BACKGROUND));
  });
});

describe('shading', () => {
  const grey = { baseColor: [0.4, 0.4, 0.4, 1] };
  const wall = { ...quad(-1, -1, 1, 1), material: grey };
  const centre = (scene) => pixelAt(draw(scene), 20, 20);

  it('lights a face alike whichever way it is wound and its normals point', () => {
    const mirrored = wall.positions.map((value, at) => (at % 3 === 0 ? -value : value));
    const expected = centre(sceneOf([wall]));
    for (const positions of [wall.positions, mirrored]) {
      for (const z of [1, -1]) {
        expect(centre(sceneOf([{ ...wall, positions, normals: range(6).flatMap(() => [0, 0, z]) }]))).toEqual(expected);
      }
    }
  });

  it('casts a shadow away from the key light, but not through a cut-out', () => {
    const blocker = quad(0.25, 0.2, 0.65, 0.6, 0.5);
    const [open] = centre(sceneOf([wall]));
    expect(centre(sceneOf([wall, blocker]))[0]).toBeLessThan(open - 20);
    expect(pixelAt(draw(sceneOf([wall, blocker])), 36, 36)[0]).toBe(open);
    const clear = { ...blocker, material: { baseColor: [1, 1, 1, 0], alphaMode: 'mask' } };
    expect(centre(sceneOf([wall, clear]))[0]).toBe(open);
  });

  it('darkens a surface beside a nearer one, on the side that no shadow reaches', () => {
    const image = draw(sceneOf([wall, quad(-1, -1, 0, 1, 0.05)]), { ...CAMERA, scale: 100, width: 80 });
    expect(pixelAt(image, 41, 20)[0]).toBeLessThan(pixelAt(image, 70, 20)[0] - 3);
  });

  it.each([
    [
      [204, 128, 230],
      [0.6, 0, 0.8],
    ],
    [
      [128, 204, 230],
      [0, 0.6, 0.8],
    ],
  ])('reads the normal map texel %j as the normal %j', (texel, normal) => {
    const mapped = { ...wall, material: { ...grey, textures: { normal: textureUse() } } };
    const bumped = centre(sceneOf([mapped], [imageOf(1, 1, () => [...texel, 255])]));
    const [expected] = centre(sceneOf([{ ...wall, normals: range(6).flatMap(() => normal) }]));
    // A tilted vertex normal also lets the flat wall occlude itself a little.
    expect(Math.abs(bumped[0] - expected)).toBeLessThan(8);
    expect(bumped[0]).toBeGreaterThan(centre(sceneOf([wall]))[0] + 4);
  });

  it('multiplies the emissive and metal factors by their textures', () => {
    const textures = { emissive: textureUse(), metallicRoughness: textureUse() };
    const mapped = { ...wall, material: { ...grey, metallic: 1, emissive: [0.3, 0.3, 0.3], textures } };
    const plain = { ...wall, material: { ...grey, emissive: [0, 0.3, 0] } };
    expect(centre(sceneOf([mapped], [imageOf(1, 1, () => [0, 255, 0, 255])]))).toEqual(centre(sceneOf([plain])));
  });

  it('replaces the materials with vertex colours', () => {
    const colors = Float32Array.from(range(6).flatMap(() => [0.5, 0.1, 0]));
    const painted = draw(
      sceneOf([{ ...wall, material: { baseColor: [0, 0, 1, 0], alphaMode: 'mask' } }]),
      CAMERA,
      colors,
    );
    expect(painted).toEqual(draw(sceneOf([{ ...wall, material: { baseColor: [0.5, 0.1, 0, 1] } }])));
  });
});

it('shrinks an image without taking colour from clear texels', () => {
  const stripes = imageOf(8, 4, (x) => (x % 2 ? [0, 0, 0, 0] : [250, 0, 0, 254]));
  expect(shrinkImage(stripes, 2)).toEqual(imageOf(2, 1, () => [249, 0, 0, 127]));
});
