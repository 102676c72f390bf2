// The jobs that train a model of a character's dynamics, measure it, and show the whole way on a generated dancer.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Capture } from '../dynamics/capture.js';
import { comparisonFilm } from '../dynamics/comparison.js';
import { type Evaluation, evaluateModel } from '../dynamics/evaluation.js';
import type { DynamicsModel } from '../dynamics/model.js';
import { readDynamicsModel, writeDynamicsModel } from '../dynamics/model-file.js';
import { type DynamicsSettings, type Preset, settingsOf } from '../dynamics/settings.js';
import { dancer } from '../dynamics/studio/dancer.js';
import { FILM_PRESETS, filmCapture } from '../dynamics/studio/film.js';
import { readCheckpoint, writeCheckpoint } from '../dynamics/training/checkpoint-file.js';
import { plotLosses } from '../dynamics/training/loss-plot.js';
import type { Network } from '../dynamics/training/networks.js';
import { type Checkpoint, type TrainingOptions, trainModel } from '../dynamics/training/train.js';
import { writeGlb } from '../formats/gltf/write.js';
import { parseJson } from '../formats/text.js';
import { mean } from '../math/scalar.js';
import { isInputError, namingFile } from '../model/errors.js';
import { generateClips } from '../motion/clips.js';
import { runStage } from '../pipeline/progress.js';
import { nodeCodecs } from './codecs.js';
import { type OpenCaptureOptions, openCapture, writeCapture } from './dynamics-capture.js';
import { parsed } from './dynamics-capture-folder.js';
import { checkExtension, type JobOptions, type Written } from './job.js';
import { encodeMp4, loadVideoCodecs } from './video.js';
import { checkOutput, writeFileWhole } from './write.js';

interface SizeOptions {
  /** `small` by default. */
  preset?: Preset;
}

export interface DemoOptions
  extends SizeOptions,
    JobOptions,
    Pick<TrainingOptions, 'seed' | 'device' | 'onStep' | 'checkpointSeconds'> {
  /** The path of a JSON file that changes any of the preset's settings. */
  settings?: string;
}

export interface TrainDynamicsOptions extends DemoOptions, OpenCaptureOptions, Pick<TrainingOptions, 'ablation'> {}

export interface EvaluateDynamicsOptions extends SizeOptions, JobOptions, OpenCaptureOptions {
  /** Where to write an MP4 of the held-out film beside plain skinning and the model. */
  compare?: string;
}

export interface DynamicsTrained extends Written {
  model: string;
  plot: string;
  /** Whether it went on from a checkpoint. */
  resumed: boolean;
  /** Each network's mean loss over the first and the last tenth of its steps. */
  losses: Partial<Record<Network, { first: number; last: number }>>;
}

export interface DynamicsEvaluated extends Evaluation {
  compare?: string;
  warnings: string[];
}

const FILES = {
  model: 'model.dynamics',
  checkpoint: 'checkpoint.zip',
  plot: 'losses.png',
  capture: 'capture',
  character: 'dancer.glb',
  compare: 'comparison.mp4',
};

function readSettings({ preset = 'small', settings }: DemoOptions): Promise<DynamicsSettings> | DynamicsSettings {
  return settings === undefined
    ? settingsOf(preset)
    : parsed(settings, (bytes) => settingsOf(preset, parseJson(bytes)));
}

/** Tells one run from another. Of the film it takes the first frame of each take. */
function fingerprintOf(
  { template, cameras, heldOutCameras, takes, view }: Capture,
  settings: DynamicsSettings,
  seed = 0,
): string {
  const hash = createHash('sha256')
    .update(JSON.stringify([settings, seed, cameras, heldOutCameras]))
    .update(template.positions);
  for (const [take, { poses, heldOut }] of takes.entries()) {
    hash.update(`${heldOut}`).update(poses.length ? view(take, 0, 0).pixels : '');
    for (const { rotations } of poses) hash.update(rotations);
  }
  return hash.digest('hex');
}

function lossesOf(checkpoint: Checkpoint): DynamicsTrained['losses'] {
  const ends = Object.entries(checkpoint).map(([network, { losses }]) => {
    const tenth = Math.ceil(losses.length / 10);
    return [network, { first: mean(losses.subarray(0, tenth)), last: mean(losses.subarray(-tenth)) }];
  });
  return Object.fromEntries(ends);
}

/** A folder with a checkpoint in it is a run that was stopped, and may be written to again. */
async function checkRunFolder(folder: string, options: JobOptions): Promise<void> {
  if (!existsSync(join(folder, FILES.checkpoint))) await checkOutput(folder, 'folder', options);
}

async function trainInto(
  folder: string,
  capture: Capture,
  settings: DynamicsSettings,
  options: TrainDynamicsOptions,
): Promise<{ model: DynamicsModel; report: Omit<DynamicsTrained, 'warnings'> }> {
  const [path, saved, plot] = [FILES.model, FILES.checkpoint, FILES.plot].map((name) => join(folder, name));
  const fingerprint = fingerprintOf(capture, settings, options.seed);
  // A checkpoint of this very run is as good as starting again, so only another run's is dropped by force.
  const reading = existsSync(saved) ? parsed(saved, (bytes) => readCheckpoint(bytes, fingerprint)) : undefined;
  const found = await reading?.catch((error: unknown) =>
    options.force && isInputError(error) ? undefined : Promise.reject(error),
  );
  let checkpoint = found ?? {};
  const onCheckpoint = async (latest: Checkpoint): Promise<void> => {
    checkpoint = latest;
    await writeFileWhole(saved, writeCheckpoint(latest, fingerprint), { force: true });
    await writeFileWhole(plot, await nodeCodecs.encodePng(plotLosses(latest)), { force: true });
  };
  const model = await runStage('train', options, () =>
    trainModel(capture, settings, { ...options, checkpoint, onCheckpoint }),
  );
  await writeFileWhole(path, writeDynamicsModel(model), { force: true });
  return { model, report: { output: folder, model: path, plot, resumed: !!found, losses: lossesOf(checkpoint) } };
}

async function withCapture<Result>(
  folder: string,
  options: SizeOptions & OpenCaptureOptions,
  work: (capture: Capture) => Promise<Result>,
): Promise<Result & { warnings: string[] }> {
  const { vertices, textureSide, bodyPixels } = FILM_PRESETS[options.preset ?? 'small'];
  const capture = await openCapture(folder, { vertices, textureSide, bodyPixels, ...options });
  try {
    return { ...(await work(capture)), warnings: capture.warnings };
  } finally {
    await capture.close();
  }
}

/** Learns a character's dynamics from a capture. Run again after it was stopped, it goes on from its last checkpoint. */
export async function trainDynamics(
  input: string,
  folder: string,
  options: TrainDynamicsOptions = {},
): Promise<DynamicsTrained> {
  await checkRunFolder(folder, options);
  const settings = await readSettings(options);
  return withCapture(input, options, async (capture) => {
    const { report } = await trainInto(folder, capture, settings, options);
    await rm(join(folder, FILES.checkpoint));
    return report;
  });
}

async function measure(
  capture: Capture,
  model: DynamicsModel,
  options: EvaluateDynamicsOptions,
): Promise<Omit<DynamicsEvaluated, 'warnings'>> {
  const { compare } = options;
  const evaluation = await runStage('measure', options, () => evaluateModel(capture, model));
  if (compare !== undefined)
    await writeFileWhole(
      compare,
      await runStage('render', options, () => encodeMp4(comparisonFilm(capture, model))),
      options,
    );
  return { ...evaluation, compare };
}

/** Measures a trained model on the takes of its capture that were held out. */
export async function evaluateDynamics(
  input: string,
  model: string,
  options: EvaluateDynamicsOptions = {},
): Promise<DynamicsEvaluated> {
  if (options.compare !== undefined) {
    checkExtension(options.compare, '.mp4');
    await checkOutput(options.compare, 'file', options);
  }
  const trained = await parsed(model, readDynamicsModel);
  return withCapture(input, options, (capture) => namingFile(input, () => measure(capture, trained, options)));
}

/** Films a generated dancer in a skirt, trains on that, measures the result and writes a video of it. */
export async function demoDynamics(
  folder: string,
  options: DemoOptions = {},
): Promise<DynamicsTrained & DynamicsEvaluated & { character: string }> {
  const { preset = 'small' } = options;
  await checkRunFolder(folder, options);
  const settings = await readSettings(options);
  // The video comes last, and its encoder is better found missing now.
  await loadVideoCodecs();
  const [filmed, character, compare] = [FILES.capture, FILES.character, FILES.compare].map((name) =>
    join(folder, name),
  );
  const figure = dancer({ tiny: preset === 'tiny' });
  const capture = await runStage('cloth', options, () =>
    filmCapture(figure, { ...FILM_PRESETS[preset], codecs: nodeCodecs, keepViews: preset !== 'paper' }),
  );
  const { model, report } = await trainInto(folder, capture, settings, { ...options, ablation: true });
  const replacing = { ...options, force: true, compare };
  await runStage('views', options, () => writeCapture(filmed, capture, figure, replacing));
  await writeFileWhole(character, await writeGlb({ ...figure, clips: generateClips(figure).clips }), replacing);
  const measured = await measure(capture, model, replacing);
  await rm(join(folder, FILES.checkpoint));
  return { ...measured, ...report, character, warnings: [] };
}
