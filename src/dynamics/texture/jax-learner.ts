// TexNet and Adam in jax-js, which differentiates them and compiles them for its devices. It counts references to
// arrays: each use consumes one, and `ref` adds one.
import type * as Jax from '@jax-js/jax';
import type { TrainerState } from '../trainer.js';
import type { Layer, Plan } from './layers.js';
import type { Learner } from './learner.js';

type Tensor = Jax.Array;
/** Weights, and Adam's mean gradients and mean squares: each is a filter and biases for every layer in turn. */
type Tensors = [weights: Tensor[], means: Tensor[], squares: Tensor[]];

/** Those of the SIMD kernel, so that both take the same steps. */
const ADAM = { forgetting: 0.1, slowForgetting: 0.005, epsilon: 1e-8 };
/** The kernel keeps the two moments in alternate runs of so many. */
const LANES = 4;

/** A map is channels by rows by columns here. */
function resized({ numpy: np }: typeof Jax, map: Tensor, side: number): Tensor {
  const [channels, from] = map.shape;
  if (from > side) return map.reshape([channels, side, 2, side, 2]).mean([2, 4]);
  return from < side ? np.repeat(np.repeat(map, 2, 1), 2, 2) : map;
}

function applyLayer(jax: typeof Jax, layer: Layer, sources: Tensor[], filter: Tensor, biases: Tensor): Tensor {
  const { side, inputs, outputs, span, leak, biasStep } = layer;
  const joined = jax.numpy.concatenate(sources.map((source) => resized(jax, source, side)));
  const turned = filter.reshape([span, span, inputs, outputs]).transpose([3, 2, 0, 1]);
  const biasSide = biasStep ? side : 1;
  const sums = jax.lax
    .conv(joined.reshape([1, inputs, side, side]), turned, [1, 1], 'SAME')
    .reshape([outputs, side, side])
    .add(biases.reshape([biasSide, biasSide, outputs]).transpose([2, 0, 1]));
  return leak === 1 ? sums : jax.nn.leakyRelu(sums, leak);
}

function applyPlan(jax: typeof Jax, plan: Plan, weights: Tensor[], input: Tensor): Tensor {
  const [{ side, channels }] = plan.maps;
  const maps = [input.reshape([side, side, channels]).transpose([2, 0, 1])];
  plan.layers.forEach((layer, at) => {
    const sources = layer.sources.map((source) => maps[source].ref);
    maps.push(applyLayer(jax, layer, sources, weights[2 * at], weights[2 * at + 1]));
  });
  jax.tree.dispose(maps.slice(0, -1));
  return maps[plan.layers.length].transpose([1, 2, 0]).reshape([-1]);
}

/** `scalars` are the step's length and epsilon, both corrected for the moments' start at zero. */
function adam({ numpy: np }: typeof Jax, tensors: Tensors, gradients: Tensor[], scalars: Tensor[]): Tensors {
  const [weights, means, squares] = tensors;
  const [stride, epsilon] = scalars;
  const blend = (old: Tensor, fresh: Tensor, share: number): Tensor => old.mul(1 - share).add(fresh.mul(share));
  const newMeans = means.map((mean, at) => blend(mean, gradients[at].ref, ADAM.forgetting));
  const newSquares = squares.map((square, at) => blend(square, np.square(gradients[at]), ADAM.slowForgetting));
  const moved = weights.map((weight, at) =>
    weight.sub(newMeans[at].ref.mul(stride.ref).div(np.sqrt(newSquares[at].ref).add(epsilon.ref))),
  );
  stride.dispose();
  epsilon.dispose();
  return [moved, newMeans, newSquares];
}

function momentAt(weight: number, moment: number): number {
  return 2 * weight - (weight % LANES) + LANES * moment;
}

export class JaxLearner implements Learner {
  private tensors: Tensors;
  private input?: Tensor;
  private readonly predict: (weights: Tensor[], input: Tensor) => Tensor;
  private readonly update: (tensors: Tensors, input: Tensor, byResult: Tensor, scalars: Tensor[]) => Tensors;

  /** The device must have been started with `init`. */
  constructor(
    private readonly jax: typeof Jax,
    private readonly device: Jax.Device,
    private readonly plan: Plan,
    { weights, moments }: TrainerState,
  ) {
    const split = (values: Float32Array): Tensor[] =>
      plan.layers.flatMap(({ filterAt, biasAt, end }) => [
        this.upload(values.subarray(filterAt, biasAt)),
        this.upload(values.subarray(biasAt, end)),
      ]);
    const moment = (which: number): Tensor[] => split(weights.map((_, at) => moments[momentAt(at, which)]));
    this.tensors = [split(weights), moment(0), moment(1)];
    const predict = (own: Tensor[], input: Tensor): Tensor => applyPlan(jax, plan, own, input);
    // The loss is worked out on the CPU, since jax-js cannot compile the gradient of a texture lookup. This product
    // has the same gradient by the weights.
    const gradientOf = jax.grad((own: Tensor[], input: Tensor, byResult: Tensor) =>
      predict(own, input).mul(byResult).sum(),
    );
    this.predict = jax.jit(predict);
    this.update = jax.jit((tensors: Tensors, input: Tensor, byResult: Tensor, scalars: Tensor[]) =>
      adam(jax, tensors, gradientOf(jax.tree.ref(tensors[0]), input, byResult), scalars),
    );
  }

  async forward(input: Float32Array): Promise<Float32Array> {
    this.input?.dispose();
    this.input = this.upload(input);
    return (await this.predict(this.jax.tree.ref(this.tensors[0]), this.input.ref).data()) as Float32Array;
  }

  descend(byResult: Float32Array, rate: number, step: number): void {
    if (!this.input) throw new Error('a step was asked for before any forward pass');
    const unbiasing = Math.sqrt(1 - (1 - ADAM.slowForgetting) ** step);
    const stride = (rate * unbiasing) / (1 - (1 - ADAM.forgetting) ** step);
    const scalars = [stride, ADAM.epsilon * unbiasing].map((value) => this.upload(Float32Array.of(value)));
    this.tensors = this.update(this.tensors, this.input, this.upload(byResult), scalars);
    this.input = undefined;
  }

  async state(): Promise<TrainerState> {
    const [weights, ...both] = await Promise.all(this.tensors.map((tensors) => this.download(tensors)));
    const moments = new Float32Array(2 * weights.length);
    both.forEach((values, which) => {
      for (let at = 0; at < values.length; at++) moments[momentAt(at, which)] = values[at];
    });
    return { weights, moments };
  }

  private upload(values: Float32Array): Tensor {
    return this.jax.numpy.array(values.slice(), { device: this.device });
  }

  private async download(tensors: Tensor[]): Promise<Float32Array> {
    const values = new Float32Array(this.plan.weightCount);
    let at = 0;
    for (const part of await Promise.all(tensors.map((tensor) => tensor.ref.data()))) {
      values.set(part, at);
      at += part.length;
    }
    return values;
  }
}
