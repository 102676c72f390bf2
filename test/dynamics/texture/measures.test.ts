import { expect, it } from 'vitest';
import type { View } from '../../../src/dynamics/capture.js';
import { compareViews, drawTextured } from '../../../src/dynamics/texture/measures.js';
import { range } from '../../../src/math/scalar.js';
import { barrelCapture } from './barrel.js';

/** A square of a camera's picture, in greys given by the picture's own column and row. */
function square(left: number, side: number, grey: (x: number, y: number) => number): View {
  const pixels = range(side * side).flatMap((at) => [
    ...Array(3).fill(grey(left + (at % side), Math.floor(at / side))),
    255,
  ]);
  return { left, top: 0, width: side, height: side, pixels: Uint8Array.from(pixels) };
}

it('draws each corner of a texture where its coordinates put it, and nothing beside the faces', () => {
  const quad = { indices: Uint32Array.of(0, 1, 2, 0, 2, 3), uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0) };
  const positions = Float32Array.of(-0.3, 0.2, 0, 0.3, 0.2, 0, 0.3, 0.8, 0, -0.3, 0.8, 0);
  const texture = square(0, 2, (x, y) => 10 + 20 * x + 100 * y);
  const [camera] = barrelCapture().capture.cameras;
  const { pixels } = drawTextured(quad, positions, texture, camera, { left: 10, top: 12, width: 40, height: 40 });
  const at = (x: number, y: number) => 4 * (40 * (y - 12) + x - 10);
  expect([at(20, 21), at(43, 21), at(20, 43), at(43, 43)].map((place) => pixels[place])).toEqual([10, 30, 110, 130]);
  expect([pixels[at(18, 30) + 3], pixels[at(17, 30) + 3]]).toEqual([255, 0]);
});

it('gives the figures that two flat greys have by definition', () => {
  const { mse, ssim } = compareViews(
    square(0, 9, () => 51),
    square(0, 9, () => 102),
  );
  expect(mse).toBeCloseTo(0.04, 6);
  expect(ssim).toBeCloseTo((2 * 0.2 * 0.4 + 1e-4) / (0.04 + 0.16 + 1e-4), 5);
});

it('lines up different windows, and leaves out the rim of what they share', () => {
  const stripes = (x: number) => 200 * (x % 2);
  const rimmed = square(3, 12, (x) => (x === 3 ? 77 : stripes(x)));
  expect(compareViews(square(0, 12, stripes), rimmed)).toEqual({ mse: 0, ssim: expect.closeTo(1) });
  expect(
    compareViews(
      square(0, 12, (x) => stripes(x + 1)),
      rimmed,
    ).ssim,
  ).toBeLessThan(-0.9);
  expect(compareViews(square(40, 12, stripes), rimmed)).toEqual({ mse: NaN, ssim: NaN });
});
