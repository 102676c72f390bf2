// `rigwright dynamics`: film a character's cloth, learn it, measure it and bake it.

import { type Command, Option } from 'commander';
import type { Preset } from '../dynamics/settings.js';
import { NETWORKS } from '../dynamics/training/networks.js';
import type { StepReport } from '../dynamics/training/train.js';
import type { JobOptions } from '../node/jobs.js';
import { describeBake } from './describe-bake.js';
import { describeCapture, describeEvaluation, describeTraining } from './describe-dynamics.js';
import { withAllow } from './options.js';
import { type CommonFlags, runs } from './running.js';
import { showStatus } from './terminal.js';
import { countValue, listValue, numbersValue, wholeValue } from './values.js';

interface DynamicsFlags extends CommonFlags {
  preset?: Preset;
  model: string;
  clip?: string[];
  cameras?: number[];
  holdOut?: number[];
  frames?: number;
}

const PRESET_NAMES: readonly Preset[] = ['tiny', 'small', 'paper'];
const CAPTURE = 'a folder from "dynamics capture", or one in the DynaCap layout';
/** How often in a network's training its progress is shown, on a terminal and in a log. */
const REPORTS = { terminal: 200, log: 10 };

const loadJobs = (): Promise<typeof import('../node/dynamics.js')> => import('../node/dynamics.js');

function showStep({ network, step, steps, loss }: StepReport): void {
  const every = Math.ceil(steps / (process.stderr.isTTY ? REPORTS.terminal : REPORTS.log));
  if (step % every === 0 || step === steps)
    showStatus(
      `    ${NETWORKS[network].padEnd(14)}step ${step} of ${steps}, loss ${loss.toPrecision(3)}`,
      step === steps,
    );
}

/** The flags under the library's names. */
function optionsOf({ cameras, holdOut, frames, ...flags }: DynamicsFlags & JobOptions): JobOptions {
  const own = { cameraNames: cameras, heldOutNames: holdOut, mostFrames: frames, onStep: flags.onProgress && showStep };
  return { ...flags, ...own };
}

function withPreset(command: Command): Command {
  return command.addOption(
    new Option('--preset <size>', 'the sizes of everything (default: small)').choices(PRESET_NAMES),
  );
}

function withRealCapture(command: Command): Command {
  return withPreset(withAllow(command))
    .option(
      '--cameras <numbers>',
      'which cameras of a real capture to use, such as 0,10,20 (default: all)',
      numbersValue,
    )
    .option('--hold-out <numbers>', 'which of those to keep from training (default: the last)', numbersValue)
    .option('--frames <count>', 'use only the first frames of a real capture', countValue)
    .option('--cache <folder>', "keep a real capture's decoded frames there, for the next run");
}

function withTraining(command: Command): Command {
  return command
    .requiredOption('-o, --output <folder>', 'where to write; a run that was stopped there goes on')
    .option('--settings <file>', "a JSON file that changes any of the preset's sizes")
    .option('--seed <number>', 'another order of frames (default: 0)', wholeValue)
    .addOption(new Option('--device <name>', 'where to train the texture (default: cpu)').choices(['cpu', 'webgpu']));
}

function addCapture(dynamics: Command): void {
  const command = dynamics
    .command('capture')
    .description("simulate a character's skirt or cape as cloth, and film it")
    .argument('<rigged>', 'a humanoid with a skeleton and something loose')
    .requiredOption('-o, --output <folder>', 'where to write the capture')
    .option('--clip <name>', 'film only this of its own clips beside the routine; give it again for more', listValue);
  runs(
    withPreset(withAllow(command)),
    async (_, input, flags: Omit<DynamicsFlags, 'cameras'>) =>
      (await loadJobs()).captureDynamics(input, flags.output, { ...flags, clips: flags.clip }),
    describeCapture,
  );
}

function addTrain(dynamics: Command): void {
  const command = dynamics
    .command('train')
    .description('learn deformation and texture from a capture')
    .argument('<capture>', CAPTURE)
    .option('--ablation', 'also train a network with one shared filter, for eval to compare with');
  runs(
    withRealCapture(withTraining(command)),
    async (_, input, flags: DynamicsFlags) => (await loadJobs()).trainDynamics(input, flags.output, optionsOf(flags)),
    describeTraining,
  );
}

function addEval(dynamics: Command): void {
  const command = dynamics
    .command('eval')
    .description('measure a model on held-out motions and cameras')
    .argument('<capture>', CAPTURE)
    .requiredOption('--model <file>', 'the .dynamics file to measure')
    .option('--compare <file>', 'also write an MP4 of the film beside plain skinning and the model');
  runs(
    withRealCapture(command),
    async (_, input, flags: DynamicsFlags) => (await loadJobs()).evaluateDynamics(input, flags.model, optionsOf(flags)),
    describeEvaluation,
  );
}

function addBake(dynamics: Command): void {
  const command = dynamics
    .command('bake')
    .description("write a model's cloth into a character's clips, as morph targets")
    .argument('<rigged>', 'the character that was filmed')
    .requiredOption('--model <file>', 'its .dynamics file')
    .requiredOption('-o, --output <file>', 'the GLB to write')
    .option('--clip <name>', 'bake only this clip; give it again for more', listValue)
    .option('--targets <count>', 'how many morph targets to add', countValue);
  runs(
    withAllow(command),
    async (_, input, flags: DynamicsFlags) => (await loadJobs()).bakeDynamics(input, flags.model, flags.output, flags),
    describeBake,
  );
}

function addDemo(dynamics: Command): void {
  const command = dynamics
    .command('demo')
    .description('film, train and measure a generated dancer in a skirt, in some minutes');
  runs(
    withPreset(withTraining(command)),
    async (_jobs, _input, flags: DynamicsFlags) => (await loadJobs()).demoDynamics(flags.output, optionsOf(flags)),
    (result) => `${describeTraining(result)}\n${describeEvaluation(result)}`,
  );
}

export function addDynamics(program: Command): void {
  const dynamics = program
    .command('dynamics')
    .description('learn clothes that swing, and a texture that changes, from film');
  for (const add of [addDemo, addCapture, addTrain, addEval, addBake]) add(dynamics);
}
