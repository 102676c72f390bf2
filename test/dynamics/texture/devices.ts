// Runs in a browser: the same work on WebGPU and on the CPU, and how far apart they come out.
import { GpuTextureNet } from '../../../src/dynamics/texture/gpu-network.js';
import { planLayers } from '../../../src/dynamics/texture/layers.js';
import { TextureNet } from '../../../src/dynamics/texture/network.js';
import { createTextureTrainer } from '../../../src/dynamics/texture/training.js';
import { windowAt } from '../../../src/dynamics/window.js';
import { barrelCapture, largestGap, noise, SHAPE, WINDOW } from './barrel.js';

const { capture, verticesAt } = barrelCapture();

export async function predicting(shape = SHAPE) {
  const { template, takes, rate, cameras } = capture;
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('there is no WebGPU adapter');
  const weights = noise(planLayers(WINDOW, shape).weightCount, 0.12);
  const gpu = new GpuTextureNet(await adapter.requestDevice(), template, WINDOW, shape, weights);
  const cpu = new TextureNet(template, WINDOW, shape, weights);
  const windows = [4, 11].map((frame) => windowAt(takes[0].poses, rate, frame, WINDOW));
  const textures = await Promise.all(windows.map((poses, at) => gpu.predict(poses, cameras[at])));
  gpu.destroy();
  return {
    betweenFrames: largestGap(textures[0].pixels, textures[1].pixels),
    fromCpu: windows.map((poses, at) => largestGap(textures[at].pixels, cpu.predict(poses, cameras[at]).pixels)),
    isRefusedAfterwards: await gpu.predict(windows[0], cameras[0]).then(
      () => false,
      () => true,
    ),
  };
}

/** Both devices take up a training that the CPU began. */
export async function training(shape = { ...SHAPE, widths: [8, 8] }) {
  const settings = { window: WINDOW, shape, device: 'cpu', seed: 1 } as const;
  const rate = 2e-3;
  const cpu = await createTextureTrainer(capture, verticesAt, settings);
  for (let index = 0; index < 10; index++) await cpu.step(index, rate);
  const start = await cpu.state();
  const gpu = await createTextureTrainer(capture, verticesAt, { ...settings, device: 'webgpu' }, start);
  const lossGaps = [];
  for (const index of [10, 11, 12])
    lossGaps.push(Math.abs((await gpu.step(index, rate)) - (await cpu.step(index, rate))));
  const [ours, theirs] = [await cpu.state(), await gpu.state()];
  return {
    lossGap: Math.max(...lossGaps),
    moved: largestGap(theirs.weights, start.weights),
    weightGap: largestGap(theirs.weights, ours.weights),
  };
}
