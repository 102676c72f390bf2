import { expect, it } from 'vitest';
import { compareViews, drawTextured } from '../../../src/dynamics/texture/measures.js';
import { TextureNet } from '../../../src/dynamics/texture/network.js';
import { createTextureTrainer, TEXTURE_RATE } from '../../../src/dynamics/texture/training.js';
import { windowAt } from '../../../src/dynamics/window.js';
import { mean, range } from '../../../src/math/scalar.js';
import { barrelCapture, largestGap, SHAPE, WINDOW } from './barrel.js';

const { capture, verticesAt } = barrelCapture();
const SETTINGS = { window: WINDOW, shape: SHAPE, device: 'cpu', seed: 1 } as const;

it('learns the light for a camera and a motion that it never reads', async () => {
  const asked = new Set<string>();
  const view = (take: number, frame: number, camera: number) => {
    asked.add(`take ${take}`).add(`camera ${camera}`);
    return capture.view(take, frame, camera);
  };
  const trainer = await createTextureTrainer({ ...capture, view }, verticesAt, SETTINGS);
  const steps = 500;
  for (const index of range(steps)) await trainer.step(index, TEXTURE_RATE * (1 - index / steps));
  expect([asked.size, asked.has('take 2'), asked.has('camera 1')]).toEqual([8, false, false]);

  const { template, cameras, takes, rate } = capture;
  const errorOf = (net: TextureNet) =>
    mean(
      [3, 9, 15, 21].map((frame) => {
        const filmed = capture.view(2, frame, 1);
        const texture = net.predict(windowAt(takes[2].poses, rate, frame, WINDOW), cameras[1]);
        return compareViews(drawTextured(template, verticesAt(2, frame), texture, cameras[1], filmed), filmed).mse;
      }),
    );
  const learnt = new TextureNet(template, WINDOW, SHAPE, (await trainer.state()).weights);
  expect(errorOf(learnt)).toBeLessThan(errorOf(new TextureNet(template, WINDOW, SHAPE)) / 5);
});

it('resumes exactly', async () => {
  const whole = await createTextureTrainer(capture, verticesAt, SETTINGS);
  for (const index of range(3)) await whole.step(index, TEXTURE_RATE);
  const resumed = await createTextureTrainer(capture, verticesAt, SETTINGS, await whole.state());
  for (const index of [3, 4]) expect(await resumed.step(index, 0.01)).toBe(await whole.step(index, 0.01));
  const [a, b] = [await whole.state(), await resumed.state()];
  expect([largestGap(a.weights, b.weights), largestGap(a.moments, b.moments)]).toEqual([0, 0]);
});

it('passes over a camera that sees nothing, and says so when none does', async () => {
  const nothing = { left: 0, top: 0, width: 0, height: 0, pixels: new Uint8Array() };
  const view = (take: number, frame: number, camera: number) => (camera ? nothing : capture.view(take, frame, camera));
  const partial = await createTextureTrainer({ ...capture, view }, verticesAt, SETTINGS);
  for (const index of range(3)) expect(await partial.step(index, TEXTURE_RATE)).toBeGreaterThan(0.01);
  const blind = await createTextureTrainer({ ...capture, view: () => nothing }, verticesAt, SETTINGS);
  await expect(blind.step(0, TEXTURE_RATE)).rejects.toThrow(/check the cameras and masks/);
  await expect(createTextureTrainer({ ...capture, heldOutCameras: range(7) }, verticesAt, SETTINGS)).rejects.toThrow(
    /every camera is held out/,
  );
});

it('keeps a pattern that the film never shows in the same place', async () => {
  const { template, cameras, takes, rate } = capture;
  const slipped = (take: number, frame: number) => verticesAt(take, (7 * frame + 5) % takes[take].poses.length);
  const trainer = await createTextureTrainer(capture, slipped, SETTINGS);
  const steps = 300;
  for (const index of range(steps)) await trainer.step(index, TEXTURE_RATE * (1 - index / steps));
  const net = new TextureNet(template, WINDOW, SHAPE, (await trainer.state()).weights);
  const { pixels } = net.predict(windowAt(takes[0].poses, rate, 9, WINDOW), cameras[0]);
  const reds = range(pixels.length / 4).map((texel) => 4 * texel);
  const redOf = (given: number) =>
    mean(reds.filter((at) => template.texture.pixels[at] === given).map((at) => pixels[at]));
  expect(redOf(200) / redOf(90)).toBeGreaterThan(0.8 * (200 / 90));
});
