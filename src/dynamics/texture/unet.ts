// A plan's layers on the SIMD kernels.
import { wasm } from '../../kernels/generated/unet.js';
import { Kernel, type Pointer } from '../../kernels/kernel.js';
import { InputError } from '../../model/errors.js';
import type { Layer, Plan } from './layers.js';

type Convolution = (
  result: Pointer,
  outputs: number,
  from: Pointer,
  inputs: number,
  side: number,
  filter: Pointer,
  span: number,
) => void;
type Fill = (map: Pointer, channels: number, side: number, biases: Pointer, step: number) => void;
type Place = [pointer: Pointer, channels: number, side: number];

interface UnetKernel {
  convolve: Convolution;
  convolveBack: Convolution;
  reverseFilter(to: Pointer, filter: Pointer, inputs: number, outputs: number, span: number): void;
  fill: Fill;
  fillBack: Fill;
  leak(values: Pointer, signs: Pointer, count: number, slope: number): void;
  carry(...values: [...to: Place, ...from: Place, count: number, factor: number]): void;
  adam(
    weights: Pointer,
    gradient: Pointer,
    moments: Pointer,
    count: number,
    rate: number,
    decay: number,
    step: number,
  ): void;
}

/** Where some values lie, or the gradient by them. */
export interface Buffers {
  weights: Pointer;
  maps: Pointer[];
  /** For each layer, its sources side by side. */
  joined: Pointer[];
}

/** The floats of a map with its border. */
export function floatsOf(side: number, channels: number): number {
  return (side + 2) ** 2 * channels;
}

export class Unet {
  protected readonly kernel = new Kernel<UnetKernel>(wasm);
  protected readonly values: Buffers;

  constructor(
    protected readonly plan: Plan,
    weights: Float32Array,
  ) {
    this.values = this.reserve();
    this.kernel.write(this.values.weights, weights);
  }

  weights(): Float32Array {
    return this.floats(this.values.weights, this.plan.weightCount).slice();
  }

  /** The input and the result run by row, column and channel. */
  forward(input: Float32Array): Float32Array {
    const { kernel, plan, values } = this;
    const { fill, convolve, leak, carry } = kernel.call;
    this.write(values, 0, input);
    plan.layers.forEach((layer, at) => {
      const { side, inputs, outputs } = layer;
      const [joined, map] = [values.joined[at], values.maps[at + 1]];
      if (this.isJoined(layer)) this.floats(joined, floatsOf(side, inputs)).fill(0);
      this.eachSource(values, at, (part, source, count, factor) => carry(...part, ...source, count, factor));
      fill(map, outputs, side, values.weights + 4 * layer.biasAt, layer.biasStep);
      convolve(map, outputs, joined, inputs, side, values.weights + 4 * layer.filterAt, layer.span);
      leak(map, map, floatsOf(side, outputs), layer.leak);
    });
    const { side, channels } = plan.maps[plan.layers.length];
    const result = new Float32Array(side * side * channels);
    for (let y = 0; y < side; y++) result.set(this.rowOf(values, plan.layers.length, y), y * side * channels);
    return result;
  }

  protected reserve(): Buffers {
    const { plan } = this;
    const maps = plan.maps.map(({ side, channels }) => this.allocate(floatsOf(side, channels)));
    const joined = plan.layers.map((layer) =>
      this.isJoined(layer) ? this.allocate(floatsOf(layer.side, layer.inputs)) : maps[layer.sources[0]],
    );
    return { weights: this.allocate(plan.weightCount), maps, joined };
  }

  protected allocate(floats: number): Pointer {
    try {
      return this.kernel.allocate(4 * floats);
    } catch (cause) {
      const message = 'the texture network does not fit in memory, or in the 4 GB of WebAssembly';
      throw new InputError(`${message}; give it a smaller side or widths`, { cause });
    }
  }

  protected floats(pointer: Pointer, count: number): Float32Array {
    return this.kernel.view(Float32Array, pointer, count);
  }

  protected write(buffers: Buffers, map: number, cells: Float32Array): void {
    const { side, channels } = this.plan.maps[map];
    for (let y = 0; y < side; y++)
      this.rowOf(buffers, map, y).set(cells.subarray(y * side * channels, (y + 1) * side * channels));
  }

  /** Visits each source that is copied for a layer, with its part of the copy, and the share of it that a cell takes. */
  protected eachSource(
    { maps, joined }: Buffers,
    at: number,
    visit: (part: Place, source: Place, count: number, factor: number) => void,
  ): void {
    const layer = this.plan.layers[at];
    if (!this.isJoined(layer)) return;
    let part = joined[at];
    for (const source of layer.sources) {
      const { side, channels } = this.plan.maps[source];
      visit([part, layer.inputs, layer.side], [maps[source], channels, side], channels, side > layer.side ? 1 / 4 : 1);
      part += 4 * channels;
    }
  }

  /** A lone source of the layer's own side is read where it lies. */
  private isJoined({ sources, side }: Layer): boolean {
    return sources.length > 1 || this.plan.maps[sources[0]].side !== side;
  }

  private rowOf({ maps }: Buffers, map: number, y: number): Float32Array {
    const { side, channels } = this.plan.maps[map];
    return this.floats(maps[map] + 4 * channels * ((y + 1) * (side + 2) + 1), side * channels);
  }
}
