import * as jax from '@jax-js/jax';
import { expect, it } from 'vitest';
import { JaxLearner } from '../../../src/dynamics/texture/jax-learner.js';
import { inputChannels, planLayers, RESULT_CHANNELS } from '../../../src/dynamics/texture/layers.js';
import { SimdLearner } from '../../../src/dynamics/texture/learner.js';
import { createTextureTrainer } from '../../../src/dynamics/texture/training.js';
import { barrelCapture, largestGap, noise, SHAPE, WINDOW } from './barrel.js';

it("has kernels that give jax-js's results, gradients and steps of Adam", async () => {
  await jax.init('wasm');
  const plan = planLayers(WINDOW, SHAPE);
  const start = { weights: noise(plan.weightCount, 0.15), moments: noise(2 * plan.weightCount, 1, 2).map(Math.abs) };
  const [ours, oracle] = [new SimdLearner(plan, start), new JaxLearner(jax, 'wasm', plan, start)];
  for (const step of [7, 8]) {
    const input = noise(SHAPE.side ** 2 * inputChannels(WINDOW), 1, step);
    expect(largestGap(ours.forward(input), await oracle.forward(input))).toBeLessThan(1e-5);
    for (const learner of [ours, oracle])
      learner.descend(noise(SHAPE.side ** 2 * RESULT_CHANNELS, 1, 10 + step), 0.05, step);
  }
  const [own, theirs] = [ours.state(), await oracle.state()];
  expect(largestGap(own.weights, start.weights)).toBeGreaterThan(0.01);
  expect(largestGap(own.weights, theirs.weights)).toBeLessThan(1e-5);
  // The moments hold every weight's gradient.
  expect(largestGap(own.moments, theirs.moments)).toBeLessThan(1e-4);
});

it('says what to install for WebGPU in Node, and does not fall back to the CPU', async () => {
  const { capture, verticesAt } = barrelCapture();
  const settings = { window: WINDOW, shape: SHAPE, device: 'webgpu', seed: 1 } as const;
  await expect(createTextureTrainer(capture, verticesAt, settings)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('npm install webgpu'),
  });
});
