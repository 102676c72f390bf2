// Teaches TexNet from one camera's view of one frame at a time, with the geometry fixed.
import { drawFor } from '../../math/random.js';
import { InputError } from '../../model/errors.js';
import type { Capture } from '../capture.js';
import { cover, project } from '../projection.js';
import { framesOf, type Trainer, type TrainerState, trainingCameras } from '../trainer.js';
import { type WindowShape, windowAt } from '../window.js';
import { atlasOf } from './atlas.js';
import { jaxOnWebGpu } from './framework.js';
import { InputMaps } from './inputs.js';
import { JaxLearner } from './jax-learner.js';
import { checkWeights, firstWeights, type Plan, planLayers, type TextureShape } from './layers.js';
import { type Learner, SimdLearner } from './learner.js';
import { Relighter } from './relighter.js';

export interface TextureSettings {
  window: WindowShape;
  shape: TextureShape;
  device: 'cpu' | 'webgpu';
  seed: number;
}

/** Adam's rate at its highest. Let it fall towards zero by the last step. */
export const TEXTURE_RATE = 4e-3;

export const TEXTURE_SHAPES: Record<'small' | 'paper', TextureShape> = {
  small: { side: 48, widths: [16, 16, 32] },
  paper: { side: 1024, widths: [16, 32, 64, 128, 256, 256, 256] },
};

/** So many views in a row with nothing to compare mean that the capture is at fault. */
const MOST_DRAWS = 100;

function startingState(plan: Plan, seed: number, saved?: TrainerState): TrainerState {
  if (!saved) return { weights: firstWeights(plan, seed), moments: new Float32Array(2 * plan.weightCount) };
  checkWeights(plan, saved.weights);
  if (saved.moments.length !== 2 * plan.weightCount)
    throw new InputError(`the saved texture training has ${saved.moments.length} moments, not two for each weight`);
  return saved;
}

async function learnerOn(device: TextureSettings['device'], plan: Plan, state: TrainerState): Promise<Learner> {
  if (device === 'cpu') return new SimdLearner(plan, state);
  if (device === 'webgpu') return new JaxLearner(await jaxOnWebGpu(), device, plan, state);
  throw new InputError(`there is no device named "${device}"; choose cpu or webgpu`);
}

/** `verticesAt` gives the template's vertices in the room, as the geometry networks place them. */
export async function createTextureTrainer(
  capture: Capture,
  verticesAt: (take: number, frame: number) => Float32Array,
  { window, shape, device, seed }: TextureSettings,
  saved?: TrainerState,
): Promise<Trainer> {
  const { template, takes } = capture;
  const [frames, cameras] = [framesOf(capture, 'training'), trainingCameras(capture)];
  if (!frames.length || !cameras.length)
    throw new InputError(`every ${frames.length ? 'camera' : 'frame'} is held out, so no texture can be learnt`);
  const plan = planLayers(window, shape);
  const learner = await learnerOn(device, plan, startingState(plan, seed, saved));
  const atlas = atlasOf(template, shape.side);
  const inputs = new InputMaps(template, window, atlas.cells);
  const relighter = new Relighter(template, atlas);

  const sampleAt = (index: number): { input: Float32Array; lookups: Uint32Array } => {
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      const pick = <Item>(items: Item[], what: string): Item =>
        items[Math.floor(drawFor(`${seed} ${index} ${draw} ${what}`) * items.length)];
      const [{ take, frame }, filming] = [pick(frames, 'frame'), pick(cameras, 'camera')];
      const [view, camera] = [capture.view(take, frame, filming), capture.cameras[filming]];
      const coverage = cover(project(camera, verticesAt(take, frame)), template.indices, view);
      const lookups = relighter.lookupsOf(coverage, view);
      if (lookups.length)
        return { input: inputs.draw(windowAt(takes[take].poses, capture.rate, frame, window), camera), lookups };
    }
    throw new InputError(`the template misses the body in ${MOST_DRAWS} views running; check the cameras and masks`);
  };

  return {
    async step(index, rate) {
      const { input, lookups } = sampleAt(index);
      const { loss, byMap } = relighter.compare(await learner.forward(input), lookups);
      learner.descend(byMap, rate, index + 1);
      return loss;
    },
    state: async () => learner.state(),
  };
}
