// Hands the server a model for the page, with its thumbnail and what the page must know of it.

import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { writeGlb } from '../../../formats/gltf/write.js';
import { readAsset } from '../../../formats/read.js';
import { boundsOf } from '../../../math/bounds.js';
import { type BodyMap, renumberedBody } from '../../../model/body.js';
import type { Character } from '../../../model/character.js';
import { triangleCount } from '../../../model/mesh.js';
import { nodeCodecs as codecs } from '../../../node/codecs.js';
import { sha256Of } from '../../../node/stored.js';
import { writeFileWhole } from '../../../node/write.js';
import { namesakes } from '../../../pipeline/keyed.js';
import { thumbnailOf } from '../../../pipeline/thumbnail.js';
import { rigOf } from '../../../render/pictures.js';
import { MODEL_FILES, type ModelFacts } from '../project.js';
import { jointsOf } from './joints.js';
import type { Work } from './order.js';

export type Told = Omit<ModelFacts, 'sha256' | 'clips' | 'body' | 'height' | 'triangles' | 'joints'>;

interface Model {
  character: Character;
  /** The same before its strokes, for the next ones to start from. */
  unpainted: Character;
  told: Told;
  isDraft: boolean;
}

/** A reader drops the bones that nothing uses, and may add a root. */
async function bodyAsRead({ rig, body }: Character, glb: Uint8Array): Promise<BodyMap> {
  const { asset } = await readAsset(glb, { name: MODEL_FILES.model });
  const twins = namesakes(rig.skeleton, rigOf(asset).skeleton);
  return renumberedBody(body, (bone) => twins[bone]);
}

export async function publish({ scratch, send }: Work, { character, unpainted, told, isDraft }: Model): Promise<void> {
  const [path, glb] = [await mkdtemp(join(scratch, 'model-')), await writeGlb(character)];
  const files = new Map<string, Uint8Array>([
    [MODEL_FILES.model, glb],
    [MODEL_FILES.thumbnail, await thumbnailOf(character, codecs)],
  ]);
  if (told.edits.strokes.length) files.set(MODEL_FILES.unpainted, await writeGlb(unpainted));
  await Promise.all(Array.from(files, ([name, bytes]) => writeFileWhole(join(path, name), bytes)));
  const { mesh, body, clips } = character;
  const facts = {
    ...told,
    sha256: sha256Of(glb),
    clips: clips.map(({ name }) => name),
    body: await bodyAsRead(character, glb),
    height: boundsOf(mesh.positions).max[1],
    triangles: triangleCount(mesh),
    joints: body.plan === 'humanoid' ? jointsOf(character) : undefined,
  };
  await send({ type: 'model', path, facts, isDraft });
}
