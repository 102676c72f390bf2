// TexNet as a list of layers over one array of weights. Every device runs this list.
import { seededRandom } from '../../math/random.js';
import { InputError } from '../../model/errors.js';
import type { WindowShape } from '../window.js';

export interface TextureShape {
  /** Cells along the maps that the network reads and writes. */
  side: number;
  /** Channels at each level of the UNet. A level has half the side of the one before. */
  widths: number[];
}

/** A convolution of its sources, each pooled or enlarged to its side, and joined in order. */
export interface Layer {
  /** Indices of maps: 0 is the network's input, and each layer adds one. */
  sources: number[];
  side: number;
  inputs: number;
  outputs: number;
  /** Cells across the filter, which runs by row, column, input and output. */
  span: number;
  /** The rectifier's slope below zero. */
  leak: number;
  /** Floats from one cell's biases to the next's: 0 where all cells share them. */
  biasStep: number;
  /** Where its filter starts among the weights, where its biases do, and where they end. */
  filterAt: number;
  biasAt: number;
  end: number;
}

export interface Plan {
  layers: Layer[];
  maps: { side: number; channels: number }[];
  weightCount: number;
}

/** A cell of the result: gains less one for red, green and blue, a spare, then their offsets and a spare. */
export const RESULT_CHANNELS = 8;
export const CAMERA_CHANNELS = 6;

/** The kernels work on blocks of so many cells and channels. */
const BLOCK = { cells: 4, channels: 8 };
const LEAK = 0.1;
/** A cell's neighbours may be of another chart, so a filter starts out heeding them little. */
const FIRST_SCALES = { middle: 2, round: 0.2 };
/**
 * A convolution cannot tell where in the atlas it is, so the first level with no more than this side has biases of its
 * own in each cell. They learn what belongs to a place, such as the shade under a hem.
 */
const PLACED_SIDE = 64;

/** Three for each pose's normals and six for the camera, padded with zeros to whole blocks. */
export function inputChannels({ past }: WindowShape): number {
  return Math.ceil((3 * (past + 1) + CAMERA_CHANNELS) / BLOCK.channels) * BLOCK.channels;
}

function checkShape({ side, widths }: TextureShape): void {
  if (!widths.length || !widths.every((width) => width > 0 && width % BLOCK.channels === 0))
    throw new InputError(`the texture network's widths must be multiples of ${BLOCK.channels}, not [${widths}]`);
  const unit = BLOCK.cells * 2 ** (widths.length - 1);
  if (!(side > 0 && side % unit === 0))
    throw new InputError(
      `with ${widths.length} levels, the texture network's side must be a multiple of ${unit}, not ${side}`,
    );
}

export function planLayers(window: WindowShape, shape: TextureShape): Plan {
  checkShape(shape);
  const { side, widths } = shape;
  const plan: Plan = { layers: [], maps: [{ side, channels: inputChannels(window) }], weightCount: 0 };
  const add = (sources: number[], level: number, own: Partial<Layer> = {}): number => {
    const { outputs = widths[level], span = 3, leak = LEAK, biasStep = 0 } = own;
    const inputs = sources.reduce((total, source) => total + plan.maps[source].channels, 0);
    const filterAt = plan.weightCount;
    const biasAt = filterAt + span * span * inputs * outputs;
    const end = biasAt + (biasStep * (side >> level) ** 2 || outputs);
    plan.layers.push({ sources, side: side >> level, inputs, outputs, span, leak, biasStep, filterAt, biasAt, end });
    plan.weightCount = end;
    return plan.maps.push({ side: side >> level, channels: outputs }) - 1;
  };
  const placed = widths.findIndex((_, level) => side >> level <= PLACED_SIDE);
  const skips = widths.map((width, level) => add([level], level, { biasStep: level === placed ? width : 0 }));
  let deeper = skips[widths.length - 1];
  for (let level = widths.length - 2; level >= 0; level--) deeper = add([deeper, skips[level]], level);
  // Much of the light is linear in the normal, so the last layer reads the input too.
  add([deeper, 0], 0, { outputs: RESULT_CHANNELS, span: 1, leak: 1 });
  return plan;
}

/** He et al.'s (2015) uniform filters, weighted to the middle. The last is zero, which leaves the static texture. */
export function firstWeights({ layers, weightCount }: Plan, seed: number): Float32Array {
  const random = seededRandom(seed);
  const weights = new Float32Array(weightCount);
  for (const { filterAt, biasAt, span, inputs, outputs } of layers.slice(0, -1)) {
    const bound = Math.sqrt(6 / (span * span * inputs));
    for (let at = filterAt; at < biasAt; at++) {
      const isMiddle = Math.floor((at - filterAt) / (inputs * outputs)) === (span * span) >> 1;
      weights[at] = (isMiddle ? FIRST_SCALES.middle : FIRST_SCALES.round) * bound * (2 * random() - 1);
    }
  }
  return weights;
}

export function checkWeights({ weightCount }: Plan, weights: Float32Array): void {
  if (weights.length !== weightCount)
    throw new InputError(
      `the texture network has ${weightCount} weights, not ${weights.length}; use the sizes that it was trained with`,
    );
}
