// A character's learned dynamics: a trained model that is kept beside it, and that no build touches.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readDynamicsModel } from '../../dynamics/model-file.js';
import { Binding } from '../../dynamics/use/binding.js';
import { placeOn } from '../../dynamics/use/cloth-spots.js';
import { readAsset } from '../../formats/read.js';
import { InputError, namingFile } from '../../model/errors.js';
import { worldMatrices } from '../../model/skeleton.js';
import { movedSurface } from '../../model/transform.js';
import { rename } from '../../node/rename.js';
import { removeScrap } from '../../node/stored.js';
import { writeFileWhole } from '../../node/write.js';
import { DYNAMICS_FILE } from '../api.js';
import { latestFolder, latestModel, MODEL_FILES } from './project.js';
import { Refusal } from './refusal.js';
import type { Studio } from './studio.js';
import type { Upload } from './uploads.js';

/** Throws unless the bytes are a model of the character as it now is. */
async function checkFit({ characters }: Studio, id: string, { path, bytes }: Upload): Promise<void> {
  const project = characters.get(id);
  if (!latestModel(project)) throw new Refusal(409, 'it has no model yet; wait for its build');
  const glb = await readFile(characters.path(id, latestFolder(project), MODEL_FILES.model));
  const { mesh, rig } = (await readAsset(glb, { name: MODEL_FILES.model })).asset;
  if (!rig) throw new Error('its model has no skeleton');
  await namingFile(path, () => {
    const { template } = readDynamicsModel(bytes);
    const { toModel } = new Binding(template, rig.skeleton.names, worldMatrices(rig.skeleton));
    placeOn(template, movedSurface(mesh, toModel));
  });
}

/** One that it had goes to the trash. */
export async function giveDynamics(studio: Studio, id: string, files: readonly Upload[] = []): Promise<void> {
  if (files.length !== 1) throw new InputError('a character has one model of its dynamics; give one .dynamics file');
  const [{ characters, workspace }, [{ path: name, bytes }]] = [studio, files];
  const staged = await workspace.scratch();
  try {
    await writeFileWhole(join(staged, DYNAMICS_FILE), bytes);
    await studio.inTurn(async () => {
      await checkFit(studio, id, files[0]);
      await workspace.discard(characters.path(id, DYNAMICS_FILE));
      await rename(join(staged, DYNAMICS_FILE), characters.path(id, DYNAMICS_FILE));
      await characters.update(id, { dynamics: { name, sha256: createHash('sha256').update(bytes).digest('hex') } });
    });
  } finally {
    await removeScrap(staged);
  }
}

export function removeDynamics(studio: Studio, id: string): Promise<void> {
  return studio.inTurn(async () => {
    await studio.characters.update(id, { dynamics: undefined });
    await studio.workspace.discard(studio.characters.path(id, DYNAMICS_FILE));
  });
}
