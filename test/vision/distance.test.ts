import { expect, test } from 'vitest';
import { seededRandom } from '../../src/math/random.js';
import { distanceToMask, grown, opened, shrunk } from '../../src/vision/distance.js';
import { areaOf, holesOf, mapOf, overlapOf, piecesOf, pixelsOf } from '../../src/vision/pixel-map.js';

const square = (half: number) => mapOf(40, 30, (x, y) => Number(Math.abs(x - 20) <= half && Math.abs(y - 15) <= half));

test('distances and their sources are those of a search of every pixel', () => {
  const random = seededRandom(3);
  const mask = mapOf(37, 23, () => Number(random() < 0.02));
  const gap = (a: number, b: number) => Math.hypot((a % 37) - (b % 37), Math.floor(a / 37) - Math.floor(b / 37));
  const { values, sources } = distanceToMask(mask);
  values.forEach((distance, pixel) => {
    expect(distance).toBeCloseTo(Math.min(...pixelsOf(mask).map((other) => gap(pixel, other))), 4);
    expect(mask.values[sources[pixel]]).toBe(1);
    expect(gap(pixel, sources[pixel])).toBeCloseTo(distance, 4);
  });
});

test('a mask grows and shrinks by whole pixels, and an empty one stays empty', () => {
  expect(shrunk(square(5), 2)).toEqual(square(3));
  expect(areaOf(grown(square(0), 2))).toBe(13);
  expect(areaOf(grown(square(-1), 5))).toBe(0);
  expect(areaOf(opened(square(1), 2))).toBe(0);
});

test('pieces, holes and overlap are counted', () => {
  const frame = mapOf(40, 30, (_x, _y, at) => square(5).values[at] - square(2).values[at] + Number(at === 0));
  expect(piecesOf(frame).map(({ length }) => length)).toEqual([96, 1]);
  expect(holesOf(frame).map(({ length }) => length)).toEqual([25]);
  expect(overlapOf(square(2), square(5))).toBeCloseTo(25 / 121);
});
