// TexNet on our SIMD kernels beside the same network in jax-js on its WebAssembly device, each on one thread.
import * as jax from '@jax-js/jax';
import { JaxLearner } from '../src/dynamics/texture/jax-learner.js';
import { firstWeights, type Plan, planLayers, RESULT_CHANNELS } from '../src/dynamics/texture/layers.js';
import { type Learner, SimdLearner } from '../src/dynamics/texture/learner.js';
import { TEXTURE_RATE, TEXTURE_SHAPES } from '../src/dynamics/texture/training.js';
import { Unet } from '../src/dynamics/texture/unet.js';
import { seededRandom } from '../src/math/random.js';
import { median } from '../src/math/scalar.js';
import { printTable } from './report.js';

const WINDOW = { past: 3, spacing: 0.12 };
const RUNS = 9;

/** The median milliseconds of CPU, after a run that compiles. */
async function cpuTimeOf(work: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 1; run <= RUNS + 1; run++) {
    const start = process.cpuUsage();
    await work(run);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return median(times.slice(1));
}

function noise(count: number): Float32Array<ArrayBuffer> {
  const random = seededRandom(count);
  return Float32Array.from({ length: count }, () => random() - 0.5);
}

async function networkTimes(learner: Learner, { maps: [{ side, channels }] }: Plan): Promise<number[]> {
  const [input, byResult] = [noise(side * side * channels), noise(side * side * RESULT_CHANNELS)];
  return [
    await cpuTimeOf(() => learner.forward(input)),
    // jax-js works only when a result is read, so each run's forward pass also pays for the descent before it.
    await cpuTimeOf(async (run) => {
      await learner.forward(input);
      learner.descend(byResult, TEXTURE_RATE, run);
    }),
  ];
}

/** jax-js at its best, with no padding or resizing fused into a convolution: the widest layer's product, bare. */
async function productTimes({ layers }: Plan): Promise<number[]> {
  const layer = layers[layers.length - 2];
  const { side, inputs, outputs, span, end } = layer;
  const maps = [inputs, outputs].map((channels) => ({ side, channels }));
  const ours = new Unet({ layers: [{ ...layer, sources: [0] }], maps, weightCount: end }, noise(end));
  const input = noise(side * side * inputs);
  const matrix = (rows: number, columns: number): jax.Array =>
    jax.numpy.array(noise(rows * columns), { shape: [rows, columns], device: 'wasm' });
  const [patches, filter] = [matrix(side * side, span * span * inputs), matrix(span * span * inputs, outputs)];
  const multiply = jax.jit((left: jax.Array, right: jax.Array) => jax.numpy.matmul(left, right));
  return [await cpuTimeOf(() => ours.forward(input)), await cpuTimeOf(() => multiply(patches.ref, filter.ref).data())];
}

export async function benchTexture(): Promise<void> {
  await jax.init('wasm');
  const plan = planLayers(WINDOW, TEXTURE_SHAPES.small);
  const start = { weights: firstWeights(plan, 1), moments: new Float32Array(2 * plan.weightCount) };
  const ours = await networkTimes(new SimdLearner(plan, start), plan);
  const theirs = await networkTimes(new JaxLearner(jax, 'wasm', plan, start), plan);
  const row = (work: string, [kernels, framework]: number[]): Record<string, string | number> => ({
    work,
    kernels,
    'jax-js': framework,
    ratio: framework / kernels,
  });
  printTable(`The small texture network, ${plan.weightCount} weights (CPU milliseconds)`, [
    row('forward pass', [ours[0], theirs[0]]),
    row('training step', [ours[1], theirs[1]]),
    row('one layer, beside a bare matrix product', await productTimes(plan)),
  ]);
}
