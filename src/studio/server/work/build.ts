// The same way as `makePackage`, with a model for the page as soon as the rig stands and again when it is whole.
import { join } from 'node:path';
import type { Pool } from '../../../kernels/pool.js';
import { generateClips } from '../../../motion/clips.js';
import { nodeCodecs as codecs } from '../../../node/codecs.js';
import { withPool } from '../../../node/job.js';
import { nodeNetworks as networks } from '../../../node/networks.js';
import { writeFolderWhole } from '../../../node/write.js';
import type { FitOptions } from '../../../pipeline/fit.js';
import { withDescription } from '../../../pipeline/generate.js';
import {
  type Completed,
  completeCharacter,
  type MakeOptions,
  type Package,
  packageOf,
  painted,
} from '../../../pipeline/make.js';
import { runStage } from '../../../pipeline/progress.js';
import { joinedOrigin } from '../../../pipeline/provenance.js';
import { descriptionOf, movedStrokes } from '../edits.js';
import { latestModel, rigKey } from '../project.js';
import { readMotions } from './inputs.js';
import type { Work } from './order.js';
import { publish } from './publish.js';
import { type Rigging, riggingOf, trialRigging } from './rig.js';

/** Enough to judge a joint by. */
const FIRST_CLIPS = ['idle', 'walk'];

interface Whole {
  unpainted: Completed;
  completed: Completed;
  options: MakeOptions;
}

async function publishFirstLook(work: Work, { rigged, toModel, warnings }: Omit<Rigging, 'origin'>): Promise<void> {
  const { edits } = work.project;
  const names = rigged.character.body.plan === 'humanoid' ? FIRST_CLIPS : undefined;
  const unpainted = { ...rigged.character, clips: generateClips(rigged.character, { names }).clips };
  // A stroke on a bone that is still to come is no cause for a warning yet.
  const { character } = painted({ character: unpainted, warnings: [] }, movedStrokes(edits.strokes, toModel));
  const bare = { motions: [], shapes: {}, colliders: [], correctives: [] };
  const told = { ...bare, edits, toModel, keptRig: rigged.keptRig, warnings: [...warnings, ...rigged.warnings] };
  await publish(work, { character, unpainted, told, isDraft: true });
}

export async function wholeOf(work: Work, rigging: Rigging, given: FitOptions & { pool: Pool }): Promise<Whole> {
  const { project, onProgress } = work;
  const { rigged, toModel, known, warnings } = rigging;
  const { motions, inputs } = await readMotions(work, project.motions);
  const asked = { ...rigging.origin.options, target: given.target, rest: given.rest };
  const origin = joinedOrigin(rigging.origin, { inputs, options: asked });
  const options = { ...given, title: project.name, codecs, networks, onProgress, known, motions, origin, warnings };
  const unpainted = await completeCharacter(rigged, options);
  return { unpainted, completed: painted(unpainted, movedStrokes(project.edits.strokes, toModel)), options };
}

function publishWhole(work: Work, { toModel, warnings }: Rigging, { completed, unpainted }: Whole): Promise<void> {
  const { edits, motions } = work.project;
  const { character, rigged, finish, motionClips } = completed;
  const told = {
    edits,
    toModel,
    motions: motions.map(({ id }, at) => ({ id, clips: motionClips[at] })),
    keptRig: rigged.keptRig,
    shapes: finish.face?.shapes ?? {},
    colliders: finish.colliders ?? [],
    correctives: finish.correctives ?? [],
    warnings: [...warnings, ...rigged.warnings, ...completed.warnings],
  };
  return publish(work, { character, unpainted: unpainted.character, told, isDraft: false });
}

export async function packaged({ project }: Work, { completed, options }: Whole): Promise<Package> {
  const [made, description] = [await packageOf(completed, options), descriptionOf(project.edits)];
  return description ? withDescription(made, description) : made;
}

export function build(work: Work): Promise<void> {
  const [model, { edits }] = [latestModel(work.project), work.project];
  return withPool({}, async (pool) => {
    const isNewRig = !model || rigKey(model.edits) !== rigKey(edits);
    const trial = isNewRig ? await trialRigging(work) : undefined;
    if (trial) await publishFirstLook(work, trial);
    const rigging = await riggingOf(work, pool);
    if (isNewRig && !trial) await publishFirstLook(work, rigging);
    const whole = await wholeOf(work, rigging, { pool });
    await publishWhole(work, rigging, whole);
    const [{ files }, path] = [await packaged(work, whole), join(work.scratch, 'package')];
    await runStage('write', work, () => writeFolderWhole(path, files));
    await work.send({ type: 'package', path });
  });
}
