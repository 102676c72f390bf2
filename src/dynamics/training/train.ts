// The four stages of training in order, from any checkpoint on.
import { mean } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import type { Capture } from '../capture.js';
import { embedGraph } from '../geometry/embedded-graph.js';
import { fineNet } from '../geometry/networks.js';
import { DynamicGeometry, type DynamicsModel } from '../model.js';
import type { DynamicsSettings } from '../settings.js';
import { createTextureTrainer, TEXTURE_RATE } from '../texture/training.js';
import { framesOf, marksOf, type Trainer, type TrainerState, trainingCameras } from '../trainer.js';
import { windowAt } from '../window.js';
import { coarseTrainer, fineTrainer, fitLighting } from './geometry-stages.js';
import { NETWORKS, type Network } from './networks.js';

/** How far one network has come. It has no moments once it is done. */
export interface Progress extends TrainerState {
  step: number;
  /** Of each step so far. */
  losses: Float32Array;
}

export type Checkpoint = Partial<Record<Network, Progress>>;

export interface StepReport {
  network: Network;
  step: number;
  steps: number;
  /** The mean of the last few steps. */
  loss: number;
}

export interface TrainingOptions {
  /** Chooses the frames and cameras of each step; 0 by default. */
  seed?: number;
  /** Where TexNet is trained; `cpu` by default. */
  device?: 'cpu' | 'webgpu';
  /** Also trains EGNet with one filter for all nodes, to compare with. */
  ablation?: boolean;
  /** Of an earlier run with the same capture, settings and seed. The result is that of a run which never stopped. */
  checkpoint?: Checkpoint;
  /** Called at each network's end, and about every `checkpointSeconds`, which is 30 by default. */
  onCheckpoint?: (checkpoint: Checkpoint) => void | Promise<void>;
  checkpointSeconds?: number;
  onStep?: (report: StepReport) => void;
  signal?: AbortSignal;
}

const RATES: Record<Network, number> = { coarse: 4e-3, fine: 1e-3, texture: TEXTURE_RATE, sharedFilter: 4e-3 };
/** The share of the steps over which the rate first rises. It then falls along a cosine. */
const WARM_UP = 0.03;
const RECENT_STEPS = 50;

function rateShare(step: number, steps: number): number {
  return (Math.min(1, (step + 1) / (WARM_UP * steps)) * (1 + Math.cos((Math.PI * step) / steps))) / 2;
}

async function trainNetwork(
  network: Network,
  steps: number,
  trainerFrom: (saved?: TrainerState) => Trainer | Promise<Trainer>,
  checkpoint: Checkpoint,
  { onCheckpoint, checkpointSeconds = 30, onStep, signal }: TrainingOptions,
): Promise<Float32Array> {
  const saved = checkpoint[network];
  if (saved?.step === steps) return saved.weights;
  const trainer = await trainerFrom(saved);
  const losses = new Float32Array(steps);
  losses.set(saved?.losses ?? []);
  let due = performance.now() + 1000 * checkpointSeconds;
  for (let step = (saved?.step ?? 0) + 1; ; step++) {
    signal?.throwIfAborted();
    losses[step - 1] = await trainer.step(step - 1, RATES[network] * rateShare(step - 1, steps));
    if (!Number.isFinite(losses[step - 1]))
      throw new Error(`the loss of ${NETWORKS[network]} is not a number at step ${step}`);
    onStep?.({ network, step, steps, loss: mean(losses.subarray(Math.max(0, step - RECENT_STEPS), step)) });
    if (step < steps && performance.now() < due) continue;
    const { weights, moments } = await trainer.state();
    checkpoint[network] = {
      step,
      weights,
      moments: step < steps ? moments : new Float32Array(),
      losses: losses.slice(0, step),
    };
    await onCheckpoint?.({ ...checkpoint });
    if (step === steps) return weights;
    due = performance.now() + 1000 * checkpointSeconds;
  }
}

export async function trainModel(
  capture: Capture,
  settings: DynamicsSettings,
  options: TrainingOptions = {},
): Promise<DynamicsModel> {
  const { template, takes, rate } = capture;
  const seen = marksOf(capture, framesOf(capture, 'training'), trainingCameras(capture));
  if (seen.frames.length === 0 || seen.cameras.length === 0)
    throw new InputError('all of its takes or cameras are held out, so there is nothing to learn from');
  const { seed = 0, device = 'cpu' } = options;
  const { window, steps } = settings;
  const [checkpoint, sampling] = [{ ...options.checkpoint }, { seed, cameras: settings.cameras }];
  const base = { template, graph: embedGraph(template, settings.nodes), window };
  const trainCoarse = async (
    network: Network,
    shape: DynamicsSettings['coarse'],
  ): Promise<DynamicsModel['coarse']> => ({
    shape,
    weights: await trainNetwork(
      network,
      steps.coarse,
      (saved) => coarseTrainer(capture, base, shape, sampling, saved),
      checkpoint,
      options,
    ),
  });
  // A size that cannot be, or a device that is not there, is better found now than after EGNet.
  fineNet(template, window.past + 1, { shape: settings.fine });
  await createTextureTrainer(capture, () => template.positions, { window, shape: settings.texture, device, seed });

  const coarse = await trainCoarse('coarse', settings.coarse);
  const lighting = fitLighting(capture, { ...base, coarse }, seed);
  const fineFrom = (saved?: TrainerState): Trainer =>
    fineTrainer(capture, { ...base, coarse }, lighting, settings.fine, sampling, saved);
  const fine = { shape: settings.fine, weights: await trainNetwork('fine', steps.fine, fineFrom, checkpoint, options) };

  const geometry = new DynamicGeometry({ ...base, coarse, fine });
  const verticesAt = (take: number, frame: number): Float32Array =>
    geometry.deform(windowAt(takes[take].poses, rate, frame, window)).positions;
  const textureFrom = (saved?: TrainerState): Promise<Trainer> =>
    createTextureTrainer(capture, verticesAt, { window, shape: settings.texture, device, seed }, saved);
  const texture = {
    shape: settings.texture,
    weights: await trainNetwork('texture', steps.texture, textureFrom, checkpoint, options),
  };
  const sharedFilter = options.ablation
    ? await trainCoarse('sharedFilter', { ...settings.coarse, shared: true })
    : undefined;
  return { ...base, coarse, lighting, fine, texture, seen, ...(sharedFilter && { sharedFilter }) };
}
