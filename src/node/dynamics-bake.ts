// The job that bakes a trained model's cloth into a character's clips.
import { namingFile } from '../model/errors.js';
import type { BakeOptions, BakeReport } from '../pipeline/bake-dynamics.js';
import { runStage } from '../pipeline/progress.js';
import { checkExtension, type JobOptions, type Written, writeMesh } from './job.js';
import { readAssetFile, readInputFile } from './read.js';
import { checkOutput } from './write.js';

export interface BakeDynamicsOptions extends BakeOptions, JobOptions {}

export interface BakeResult extends Written, BakeReport {}

/** Writes a rigged character as a GLB whose clips play the cloth of a `.dynamics` file as morph targets. */
export async function bakeDynamics(
  input: string,
  model: string,
  output: string,
  options: BakeDynamicsOptions = {},
): Promise<BakeResult> {
  const [{ bakeable, bakeDynamicsInto, checkTargets }, { readDynamicsModel }] = await Promise.all([
    import('../pipeline/bake-dynamics.js'),
    import('../dynamics/model-file.js'),
  ]);
  checkExtension(output, '.glb');
  checkTargets(options.targets);
  await checkOutput(output, 'file', options);
  const [read, trained] = await runStage('read', options, async () => {
    const [character, bytes] = [await readAssetFile(input, options), await readInputFile(model)];
    return [character, await namingFile(model, () => readDynamicsModel(bytes))] as const;
  });
  await namingFile(input, () => bakeable(read.asset, options));
  const { asset, ...report } = await runStage('motion', options, () =>
    namingFile(model, () => bakeDynamicsInto(read.asset, trained, options)),
  );
  await writeMesh(output, asset, [], options);
  return { output, ...report, warnings: read.warnings };
}
