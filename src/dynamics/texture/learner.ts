// What a device does in training, and the CPU's way of doing it.
import type { Pointer } from '../../kernels/kernel.js';
import type { TrainerState } from '../trainer.js';
import type { Plan } from './layers.js';
import { type Buffers, floatsOf, Unet } from './unet.js';

export interface Learner {
  forward(input: Float32Array): Float32Array | Promise<Float32Array>;
  /** One step of Adam, counted from 1, down a gradient by the last result of `forward`. */
  descend(byResult: Float32Array, rate: number, step: number): void;
  state(): TrainerState | Promise<TrainerState>;
}

export class SimdLearner extends Unet implements Learner {
  private readonly slopes: Buffers;
  private readonly moments: Pointer;
  private readonly reversed: Pointer;

  constructor(plan: Plan, { weights, moments }: TrainerState) {
    super(plan, weights);
    this.slopes = this.reserve();
    this.moments = this.allocate(moments.length);
    this.kernel.write(this.moments, moments);
    this.reversed = this.allocate(Math.max(...plan.layers.map(({ filterAt, biasAt }) => biasAt - filterAt)));
  }

  /** The gradient by the weights, from one by the last result of `forward`. The array is reused. */
  backward(byResult: Float32Array): Float32Array {
    const { plan, values, slopes, reversed } = this;
    const { leak, fillBack, convolveBack, reverseFilter, convolve, carry } = this.kernel.call;
    const gradient = this.floats(slopes.weights, plan.weightCount).fill(0);
    plan.layers.forEach(({ side, inputs, outputs }, at) => {
      this.floats(slopes.joined[at], floatsOf(side, inputs)).fill(0);
      this.floats(slopes.maps[at + 1], floatsOf(side, outputs)).fill(0);
    });
    this.write(slopes, plan.layers.length, byResult);
    for (let at = plan.layers.length - 1; at >= 0; at--) {
      const { side, inputs, outputs, span, filterAt, biasAt, biasStep } = plan.layers[at];
      const byMap = slopes.maps[at + 1];
      leak(byMap, values.maps[at + 1], floatsOf(side, outputs), plan.layers[at].leak);
      fillBack(byMap, outputs, side, slopes.weights + 4 * biasAt, biasStep);
      convolveBack(byMap, outputs, values.joined[at], inputs, side, slopes.weights + 4 * filterAt, span);
      if (at === 0) break;
      reverseFilter(reversed, values.weights + 4 * filterAt, inputs, outputs, span);
      convolve(slopes.joined[at], inputs, byMap, outputs, side, reversed, span);
      this.eachSource(slopes, at, (part, source, count, factor) => carry(...source, ...part, count, factor));
    }
    return gradient;
  }

  descend(byResult: Float32Array, rate: number, step: number): void {
    this.backward(byResult);
    this.kernel.call.adam(this.values.weights, this.slopes.weights, this.moments, this.plan.weightCount, rate, 0, step);
  }

  state(): TrainerState {
    return { weights: this.weights(), moments: this.floats(this.moments, 2 * this.plan.weightCount).slice() };
  }
}
