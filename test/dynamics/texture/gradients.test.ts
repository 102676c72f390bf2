import { expect, it } from 'vitest';
import { cover, project } from '../../../src/dynamics/projection.js';
import { atlasOf } from '../../../src/dynamics/texture/atlas.js';
import { inputChannels, planLayers, RESULT_CHANNELS } from '../../../src/dynamics/texture/layers.js';
import { SimdLearner } from '../../../src/dynamics/texture/learner.js';
import { Relighter } from '../../../src/dynamics/texture/relighter.js';
import { Unet } from '../../../src/dynamics/texture/unet.js';
import { range, sum } from '../../../src/math/scalar.js';
import { barrelCapture, noise, SHAPE, WINDOW } from './barrel.js';

const CELLS = SHAPE.side ** 2;
const dot = (a: Float32Array, b: Float32Array) => sum(range(a.length).map((at) => a[at] * b[at]));

/** The slope that finite differences find along the signs of part of a gradient, over the slope that it claims. */
function agreement(cost: (values: Float32Array) => number, values: Float32Array, part: Float32Array, step: number) {
  const moved = (by: number) => cost(values.map((value, at) => value + by * Math.sign(part[at])));
  return (moved(step) - moved(-step)) / (2 * step) / sum(part.map(Math.abs));
}

it('agrees with finite differences in the filter and biases of every layer', () => {
  const plan = planLayers(WINDOW, SHAPE);
  const weights = noise(plan.weightCount, 0.2);
  const [input, byResult] = [noise(CELLS * inputChannels(WINDOW), 1, 2), noise(CELLS * RESULT_CHANNELS, 1, 3)];
  const learner = new SimdLearner(plan, { weights, moments: new Float32Array(2 * weights.length) });
  learner.forward(input);
  // Nothing may be left over from an earlier pass.
  learner.backward(noise(byResult.length, 1, 4));
  const gradient = learner.backward(byResult);
  const cost = (values: Float32Array) => dot(new Unet(plan, values).forward(input), byResult);
  for (const { filterAt, biasAt, end } of plan.layers) {
    for (const [from, to] of [
      [filterAt, biasAt],
      [biasAt, end],
    ]) {
      const part = gradient.map((slope, at) => (at >= from && at < to ? slope : 0));
      expect(Math.abs(agreement(cost, weights, part, 1e-4) - 1), `weights from ${from}`).toBeLessThan(0.02);
    }
  }
});

it('agrees with finite differences back through the texture lookup, in each gain and offset', () => {
  const { capture, verticesAt } = barrelCapture();
  const view = capture.view(0, 3, 0);
  const relighter = new Relighter(capture.template, atlasOf(capture.template, SHAPE.side));
  const coverage = cover(project(capture.cameras[0], verticesAt(0, 3)), capture.template.indices, view);
  const lookups = relighter.lookupsOf(coverage, view);
  const map = noise(CELLS * RESULT_CHANNELS, 0.5);
  const gradient = relighter.compare(map, lookups).byMap.slice();
  const cost = (values: Float32Array) => relighter.compare(values, lookups).loss;
  for (const channel of [0, 1, 2, 4, 5, 6]) {
    const part = gradient.map((slope, at) => (at % RESULT_CHANNELS === channel ? slope : 0));
    expect(agreement(cost, map, part, 2e-4)).toBeCloseTo(1, 2);
  }
});
