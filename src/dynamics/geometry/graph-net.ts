// The structure-aware graph network of Habermann et al. (2021): each node has a filter and a bias of its own.
import { wasm } from '../../kernels/generated/graph-net.js';
import { Kernel, type Pointer } from '../../kernels/kernel.js';
import type { Graph } from '../../math/graph.js';
import { seededRandom } from '../../math/random.js';
import { range, sum } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import type { TrainerState } from '../trainer.js';
import { ringsOf } from './rings.js';

export interface GraphNetShape {
  /** Channels, a multiple of four. */
  width: number;
  /** Residual blocks, of two convolutions each. */
  blocks: number;
  /** Links that a convolution reaches. */
  radius: number;
  /** Whether a further block, in the middle, joins every node to all the others. */
  dense: boolean;
  /** One filter and bias for all nodes, as in an ordinary graph convolution. It is there to compare with. */
  shared: boolean;
}

type Call = (...values: (number | boolean)[]) => void;
type GraphKernel = Record<
  'filter' | 'filterBack' | 'gather' | 'gatherAll' | 'addRows' | 'observe' | 'activate' | 'activateBack' | 'adam',
  Call
>;

/** Normalises, bends, filters each node and gathers. Its weights are counted in floats from the first layer's. */
interface Layer {
  inputs: number;
  outputs: number;
  isDense: boolean;
  /** Whether it ends a residual block, whose input is then added to its output. */
  endsBlock: boolean;
  gains: number;
  filters: number;
  biases: number;
  /** Of its input's channels, counted from the first layer's. */
  moments: number;
  activated: Pointer;
  output: Pointer;
}

const FLOAT = 4;
/** What a kernel can address, less room to work in. Training holds each weight, its gradient and two moments. */
const MOST_BYTES = 1.9e9;
const TRAINING_COPIES = 4;
/** The share by which running moments move towards each frame's, once that many frames have been seen. */
const MOMENT_RATE = 0.002;

export const padded = (width: number): number => 4 * Math.ceil(width / 4);

/** One frame at a time. Rows of its input and output are `padded`. */
export class GraphNet {
  private readonly kernel = new Kernel<GraphKernel>(wasm);
  private readonly nodes: number;
  private readonly layers: Layer[] = [];
  private readonly rings: Record<'starts' | 'neighbours' | 'strengths' | 'reversed', Pointer>;
  /** Floats that are learnt, and those with the running moments after them. */
  private readonly learnt: number;
  private readonly stored: number;
  private readonly first: Pointer;
  private readonly input: Pointer;
  private readonly scratch: Pointer;
  private training?: { gradient: Pointer; moments: Pointer; signals: [Pointer, Pointer] };

  constructor(
    graph: Graph,
    inputs: number,
    outputs: number,
    private readonly shape: GraphNetShape,
    weights?: Float32Array,
  ) {
    const { kernel } = this;
    this.nodes = graph.starts.length - 1;
    const { starts, neighbours, strengths, reversed } = ringsOf(graph, shape.radius);
    this.rings = {
      starts: kernel.put(starts),
      neighbours: kernel.put(neighbours),
      strengths: kernel.put(strengths),
      reversed: kernel.put(reversed),
    };
    this.learnt = this.layOut(padded(inputs), padded(outputs));
    this.stored = this.learnt + sum(this.layers.map((layer) => 2 * layer.inputs));
    this.first = kernel.allocate(FLOAT * this.stored);
    [this.input, this.scratch] = [this.signal(), this.signal()];
    if (weights && weights.length !== this.stored)
      throw new InputError(`a network of it has ${weights.length} weights in place of ${this.stored}; train it again`);
    if (weights) kernel.write(this.first, weights);
    else this.initialise();
  }

  /** A live view of the weights, and after them the running moments. */
  weights(): Float32Array {
    return this.kernel.view(Float32Array, this.first, this.stored);
  }

  /** The result is overwritten by the next call. `seen` counts the frames trained on so far, this one included. */
  forward(input: Float32Array, seen?: number): Float32Array {
    const { kernel, nodes, layers, scratch } = this;
    const { call } = kernel;
    kernel.write(this.input, input);
    layers.forEach((layer, at) => {
      const { inputs, outputs, activated, output } = layer;
      const [from, moments] = [layers[at - 1]?.output ?? this.input, this.at(this.learnt + layer.moments)];
      if (seen) call.observe(nodes, inputs, from, moments, Math.max(MOMENT_RATE, 1 / seen));
      call.activate(nodes, inputs, from, moments, this.at(layer.gains), at > 0, activated);
      call.filter(nodes, inputs, outputs, activated, this.at(layer.filters), this.stride(inputs * outputs), scratch);
      this.gather(layer, this.rings.strengths, scratch, output);
      call.addRows(nodes, outputs, this.at(layer.biases), this.stride(outputs), output, FLOAT * outputs);
      if (layer.endsBlock) call.addRows(1, nodes * outputs, layers[at - 2].output, 0, output, 0);
    });
    const last = layers[layers.length - 1];
    return kernel.view(Float32Array, last.output, nodes * last.outputs);
  }

  /** Adds to the weights' gradient, given a loss's gradient by the last `forward`'s result, and gives a live view of it. */
  backward(byOutput: Float32Array): Float32Array {
    const { kernel, nodes, layers, scratch } = this;
    const { call } = kernel;
    const { gradient, signals } = this.trainingRoom();
    const toGradient = gradient - this.first;
    // Inside a block, the gradient by its output waits in `trunk` while `branch` goes back through its two layers.
    const [trunk, branch] = signals;
    kernel.write(trunk, byOutput);
    for (const at of range(layers.length).reverse()) {
      const layer = layers[at];
      const { inputs, outputs, activated } = layer;
      const startsBlock = layers[at + 1]?.endsBlock;
      const [incoming, outgoing] = [startsBlock ? branch : trunk, startsBlock || layer.endsBlock ? branch : trunk];
      call.addRows(nodes, outputs, incoming, FLOAT * outputs, this.at(layer.biases) + toGradient, this.stride(outputs));
      this.gather(layer, this.rings.reversed, incoming, scratch);
      call.filterBack(
        nodes,
        inputs,
        outputs,
        activated,
        this.at(layer.filters),
        this.stride(inputs * outputs),
        toGradient,
        scratch,
        outgoing,
      );
      const [from, moments] = [layers[at - 1]?.output ?? this.input, this.at(this.learnt + layer.moments)];
      call.activateBack(nodes, inputs, from, moments, this.at(layer.gains), at > 0, activated, toGradient, outgoing);
      if (startsBlock) call.addRows(1, nodes * inputs, branch, 0, trunk, 0);
    }
    return kernel.view(Float32Array, gradient, this.learnt);
  }

  /** Adam's step number `step`, from 1, which uses the gradient up. */
  descend(step: number, rate: number, decay: number): void {
    const { gradient, moments } = this.trainingRoom();
    this.kernel.call.adam(this.first, gradient, moments, this.learnt, rate, decay, step);
  }

  state(): TrainerState {
    const { moments } = this.trainingRoom();
    return {
      weights: this.weights().slice(),
      moments: this.kernel.view(Float32Array, moments, 2 * this.learnt).slice(),
    };
  }

  restore({ weights, moments }: TrainerState): void {
    this.kernel.write(this.trainingRoom().moments, moments);
    this.kernel.write(this.first, weights);
  }

  private at(floats: number): Pointer {
    return this.first + FLOAT * floats;
  }

  /** Bytes from one node's weights of some kind to the next one's. */
  private stride(floats: number): number {
    return this.shape.shared ? 0 : FLOAT * floats;
  }

  private signal(): Pointer {
    const widest = Math.max(...this.layers.flatMap(({ inputs, outputs }) => [inputs, outputs]));
    return this.kernel.allocate(FLOAT * this.nodes * widest);
  }

  private trainingRoom(): NonNullable<GraphNet['training']> {
    this.training ??= {
      gradient: this.kernel.allocate(FLOAT * this.learnt),
      moments: this.kernel.allocate(2 * FLOAT * this.learnt),
      signals: [this.signal(), this.signal()],
    };
    return this.training;
  }

  private gather({ isDense, outputs }: Layer, shares: Pointer, from: Pointer, to: Pointer): void {
    const { kernel, nodes, rings } = this;
    if (isDense) kernel.call.gatherAll(nodes, outputs, from, to);
    else kernel.call.gather(nodes, outputs, rings.starts, rings.neighbours, shares, from, to);
  }

  /** Makes the layers, and gives the number of their weights. */
  private layOut(first: number, last: number): number {
    const { width, blocks, dense, shared } = this.shape;
    const copies = shared ? 1 : this.nodes;
    let [floats, moments, signals] = [0, 0, 0];
    const add = (inputs: number, outputs: number, isDense = false, endsBlock = false): void => {
      const [gains, filters] = [floats, floats + 2 * inputs];
      const biases = filters + copies * inputs * outputs;
      signals += this.nodes * (inputs + outputs);
      if (FLOAT * (TRAINING_COPIES * biases + signals) > MOST_BYTES)
        throw new InputError(
          `a network ${width} wide with ${blocks} blocks on ${this.nodes} nodes needs over 2 GB; choose smaller settings`,
        );
      const [activated, output] = [inputs, outputs].map((each) => this.kernel.allocate(FLOAT * this.nodes * each));
      this.layers.push({ inputs, outputs, isDense, endsBlock, gains, filters, biases, moments, activated, output });
      floats = biases + copies * outputs;
      moments += 2 * inputs;
    };
    add(first, width);
    for (const block of range(blocks + Number(dense))) {
      add(width, width, dense && block === blocks >> 1);
      add(width, width, false, true);
    }
    add(width, last);
    return floats;
  }

  /** All nodes start with one filter, since filters drawn apart would cancel in the gathering. The output starts at zero. */
  private initialise(): void {
    const [weights, random] = [this.weights(), seededRandom(1)];
    this.layers.forEach(({ inputs, outputs, gains, filters, biases, moments }, at) => {
      weights.fill(1, gains, gains + inputs);
      weights.fill(1, this.learnt + moments + inputs, this.learnt + moments + 2 * inputs);
      if (at === this.layers.length - 1) return;
      const filter = Float32Array.from({ length: inputs * outputs }, () => (2 * random() - 1) * Math.sqrt(3 / inputs));
      for (let start = filters; start < biases; start += filter.length) weights.set(filter, start);
    });
  }
}
