// Brings the latest model's motions and strokes up to date, and leaves the rest of it as it is.
import { join } from 'node:path';
import { readAsset } from '../../../formats/read.js';
import type { Character } from '../../../model/character.js';
import { readInputFile } from '../../../node/read.js';
import { painted } from '../../../pipeline/make.js';
import { runStage } from '../../../pipeline/progress.js';
import { withKeys, withMotions } from '../../../pipeline/retarget.js';
import { rigOf } from '../../../render/pictures.js';
import { movedStrokes } from '../edits.js';
import { latestFolder, latestModel, MODEL_FILES, type ModelFacts, type StoredMotion } from '../project.js';
import { readMotions } from './inputs.js';
import type { Work } from './order.js';
import { publish } from './publish.js';

type Animated = { character: Character } & Pick<ModelFacts, 'motions' | 'warnings'>;

/** A keyed clip replaces its own earlier copy, and a file one of the same name. */
function wantedMotions({ project, job }: Work): StoredMotion[] {
  const added = job.motions ?? [];
  const sourceOf = ({ keyed, files }: StoredMotion): string => (keyed ? `keyed/${keyed}` : `file/${files[0]}`);
  return [...project.motions.filter((own) => !added.some((motion) => sourceOf(motion) === sourceOf(own))), ...added];
}

async function readUnpainted({ project, folder }: Work, { edits, body }: ModelFacts): Promise<Character> {
  const name = edits.strokes.length ? MODEL_FILES.unpainted : MODEL_FILES.model;
  const { asset } = await readAsset(await readInputFile(join(folder, latestFolder(project), name)), { name });
  return { ...asset, rig: rigOf(asset), body };
}

async function withWantedMotions(work: Work, character: Character, model: ModelFacts): Promise<Animated> {
  const wanted = wantedMotions(work);
  const kept = model.motions.filter(({ id }) => wanted.some((motion) => motion.id === id));
  const gone = model.motions.filter((built) => !kept.includes(built)).flatMap(({ clips }) => clips);
  const clips = character.clips.filter(({ name }) => !gone.includes(name));
  const warnings = model.warnings.filter((warning) => !gone.some((name) => warning.startsWith(`${name}:`)));
  const missing = wanted.filter(({ id }) => !kept.some((built) => built.id === id));
  if (!missing.length) return { character: { ...character, clips }, motions: kept, warnings };
  const { motions } = await readMotions(work, missing);
  const taken = kept.flatMap((built) => built.clips);
  const made = await runStage('retarget', work, () => withMotions(character, clips, motions, { taken }));
  return {
    character: await withKeys({ ...character, clips: made.clips }, made.unfilled),
    motions: wanted.map(
      (motion) =>
        kept.find(({ id }) => id === motion.id) ?? { id: motion.id, clips: made.names[missing.indexOf(motion)] },
    ),
    warnings: [...warnings, ...made.warnings],
  };
}

export async function touchUp(work: Work): Promise<void> {
  const { project } = work;
  const model = latestModel(project);
  if (!model) throw new Error('a model was touched up before it was built');
  const { character: unpainted, ...rest } = await withWantedMotions(work, await readUnpainted(work, model), model);
  const { strokes } = project.edits;
  await runStage('write', work, () => {
    const { character, warnings } = painted(
      { character: unpainted, warnings: rest.warnings },
      movedStrokes(strokes, model.toModel),
    );
    const told = {
      ...model,
      edits: { ...model.edits, strokes },
      motions: rest.motions,
      warnings: [...new Set(warnings)],
    };
    return publish(work, { character, unpainted, told, isDraft: !!project.draft });
  });
}
