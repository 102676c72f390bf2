import { expect, it } from 'vitest';
import { atlasOf } from '../../../src/dynamics/texture/atlas.js';
import { planLayers, RESULT_CHANNELS } from '../../../src/dynamics/texture/layers.js';
import { TextureNet } from '../../../src/dynamics/texture/network.js';
import { Relighter } from '../../../src/dynamics/texture/relighter.js';
import { TEXTURE_SHAPES } from '../../../src/dynamics/texture/training.js';
import { Unet } from '../../../src/dynamics/texture/unet.js';
import * as vec3 from '../../../src/math/vec3.js';
import { barrel, barrelCapture, largestGap, noise, posed, SHAPE, WINDOW } from './barrel.js';

const { template, cameras } = barrelCapture().capture;
const turning = (heading = 0) => [0, 0.2, 0.4].map((angle) => posed(template, heading + angle, angle));

it('starts as the static texture', () => {
  const { pixels } = new TextureNet(template, WINDOW, SHAPE).predict(turning(), cameras[0]);
  expect(largestGap(pixels, template.texture.pixels)).toBe(0);
});

it('enlarges a static texture that is coarser than its map, or not square', () => {
  const texture = { width: 2, height: 1, pixels: Uint8Array.of(10, 0, 0, 255, 90, 0, 0, 255) };
  const { width, height, pixels } = new TextureNet({ ...template, texture }, WINDOW, SHAPE).predict(
    turning(),
    cameras[0],
  );
  expect([width, height, pixels[0], pixels.at(-4)]).toEqual([16, 16, 10, 90]);
});

it('depends on the past, the heading and the camera, but not on where in the room the two stand', () => {
  const net = new TextureNet(template, WINDOW, SHAPE, noise(planLayers(WINDOW, SHAPE).weightCount, 0.15));
  const first = net.predict(turning(), cameras[0]).pixels;
  const change = (poses = turning(), camera = cameras[0]) => largestGap(net.predict(poses, camera).pixels, first);
  expect(change(turning().with(0, posed(template, 1, 0)))).toBeGreaterThan(5);
  expect(change(turning(1))).toBeGreaterThan(5);
  expect(change(turning(), cameras[2])).toBeGreaterThan(5);
  const moved = turning();
  for (const { translations } of moved) translations.set([5, 0, -2]);
  const position = vec3.add(cameras[0].position, [5, 0, -2]);
  expect(change(moved, { ...cameras[0], position })).toBeLessThanOrEqual(1);
});

it('carries a map that is smooth on the body to each texel, across seams and into gutters', () => {
  const black = barrel();
  black.texture.pixels.fill(0);
  const atlas = atlasOf(black, 32);
  const { cells, texels } = atlas;
  const map = new Float32Array(32 * 32 * RESULT_CHANNELS);
  cells.pixels.forEach((cell, at) => {
    map[RESULT_CHANNELS * cell + 4] = 0.5 + cells.positions[3 * at];
  });
  const { pixels } = new Relighter(black, atlas).paint(map);
  const reds = Array.from(texels.pixels, (pixel) => pixels[4 * pixel] / 255 - 0.5);
  const across = texels.positions.filter((_, at) => at % 3 === 0);
  // Half the distance between cells at the barrel's waist.
  expect(largestGap(reds, across)).toBeLessThan(0.04);
  expect(Math.min(...pixels.filter((_, at) => at % 4 === 0))).toBeGreaterThan(0.14 * 255);
});

it("plans the paper's size: 1024 square, from 15 channels and a spare", () => {
  expect(planLayers(WINDOW, TEXTURE_SHAPES.paper).maps[0]).toEqual({ side: 1024, channels: 16 });
});

it('names what is wrong with its sizes, weights, atlas or window', () => {
  expect(() => new TextureNet(template, WINDOW, { side: 24, widths: [8, 8, 8] })).toThrow(/multiple of 16, not 24/);
  expect(() => new TextureNet(template, WINDOW, { side: 16, widths: [12] })).toThrow(/multiples of 8/);
  expect(() => new Unet(planLayers(WINDOW, { side: 16384, widths: [8] }), new Float32Array())).toThrow(/smaller side/);
  expect(() => new TextureNet(template, WINDOW, SHAPE, new Float32Array(4))).toThrow(/weights, not 4/);
  expect(() => new TextureNet({ ...template, uvs: template.uvs.map(() => 0) }, WINDOW, SHAPE)).toThrow(/coordinates/);
  expect(() => new TextureNet(template, WINDOW, SHAPE).predict([], cameras[0])).toThrow(/3 poses at a time, not 0/);
});
