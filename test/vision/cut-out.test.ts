import { expect, test } from 'vitest';
import { seededRandom } from '../../src/math/random.js';
import type { RgbaImage } from '../../src/model/material.js';
import { nodeNetworks } from '../../src/node/networks.js';
import { createImage, fillRows, paste } from '../../src/render/canvas.js';
import { resampled } from '../../src/vision/color-map.js';
import { cutOut } from '../../src/vision/cut-out.js';
import { areaOf, mapOf, overlapOf, readMap } from '../../src/vision/pixel-map.js';
import { cartoon, line, PERSON, renderedBody, stickFigure, WHITE } from '../support/pictures.js';

const drawn = cartoon();
const truth = mapOf(400, 400, (_x, _y, at) => Number(drawn.pixels[4 * at + 2] < 215));

function clutter(width: number, height: number): RgbaImage {
  const [image, random] = [createImage(width, height, WHITE), seededRandom(5)];
  for (let blot = 0; blot < 150; blot++)
    line(image, [[width * random(), height * random()]], 60, [
      90 + 120 * random(),
      150 + 100 * random(),
      90 + 120 * random(),
    ]);
  return image;
}

const BACKDROPS = {
  plain: () => [255, 255, 255],
  graded: (y: number) => [250 - y / 4, 230 - y / 5, 240],
  'wall and floor': (y: number) => (y < 300 ? [200, 220, 240] : [150, 140, 120]),
};

test.each(Object.entries(BACKDROPS))('a figure is cut from a %s backdrop', async (_, inkAt) => {
  const image = createImage(400, 400, WHITE);
  for (let y = 0; y < 400; y++) fillRows(image, y, y + 1, inkAt(y) as [number, number, number]);
  const { mask, method } = await cutOut(cartoon(image), nodeNetworks);
  expect(method).toBe('backdrop');
  expect(overlapOf(mask, truth)).toBeGreaterThan(0.95);
});

test('transparency is used as it is, also in a very large picture', async () => {
  const clear = {
    ...drawn,
    pixels: drawn.pixels.map((value, at) => (at % 4 === 3 ? 255 * truth.values[at >> 2] : value)),
  };
  const large = await cutOut(resampled(clear, { left: 0, top: 0, right: 400, bottom: 400 }, 4), nodeNetworks);
  expect(large.method).toBe('alpha');
  expect(large.mask.width).toBe(1600);
  expect(areaOf(large.mask) / 16 / areaOf(truth)).toBeCloseTo(1, 1);
});

test('what a pen nearly encloses is inside the figure', async () => {
  const { mask, method } = await cutOut(stickFigure(), nodeNetworks);
  expect(method).toBe('drawing');
  expect(readMap(mask, 200, 55)).toBe(1);
  expect(readMap(mask, 200, 330)).toBe(0);
});

test('the lines of ruled paper and the table round a sheet are left out', async () => {
  const { mask } = await cutOut(stickFigure(), nodeNetworks);
  const ruled = createImage(400, 400, [190, 188, 180]);
  for (let y = 10; y < 400; y += 25)
    line(
      ruled,
      [
        [0, y],
        [400, y + 12],
      ],
      0.7,
      [140, 155, 185],
    );
  expect(overlapOf((await cutOut(stickFigure(ruled), nodeNetworks)).mask, mask)).toBeGreaterThan(0.9);
  const table = createImage(500, 500, [90, 60, 40]);
  paste(table, stickFigure(), 50, 50);
  expect(areaOf((await cutOut(table, nodeNetworks)).mask) / areaOf(mask)).toBeCloseTo(1, 1);
});

test('a person is cut from clutter', async () => {
  const plain = await renderedBody(PERSON);
  const { mask } = await cutOut(plain, nodeNetworks);
  const busy = clutter(plain.width, plain.height);
  const pixels = busy.pixels.map((value, at) => (mask.values[at >> 2] ? plain.pixels[at] : value));
  const cut = await cutOut({ ...busy, pixels }, nodeNetworks);
  expect(cut.method).toBe('person');
  expect(overlapOf(cut.mask, mask)).toBeGreaterThan(0.9);
});

test('a blank picture and mere clutter are refused', async () => {
  await expect(cutOut(createImage(100, 100, WHITE), nodeNetworks)).rejects.toThrow(/blank/);
  await expect(cutOut(createImage(1, 1, WHITE), nodeNetworks)).rejects.toThrow(/blank/);
  await expect(cutOut({ width: 50, height: 50, pixels: new Uint8Array(10_000) }, nodeNetworks)).rejects.toThrow(
    /blank/,
  );
  await expect(cutOut(clutter(400, 400), nodeNetworks)).rejects.toThrow(/too busy/);
});
