// A character of the library, fetched and read for drawing.
import { wrap } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Material } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Character } from '../../../model/character.js';
import { messageOf } from '../../../model/errors.js';
import { isMesh, nodesUnder } from '../../../runtime/model.js';
import type { CharacterDetail, CharacterEntry } from '../../api.js';
import type { Reader } from '../worker.js';
import { fetched, fileOf, request } from './server.js';

export interface Model {
  detail: CharacterDetail;
  character: Character;
  /** For each part of the mesh. */
  materials: Material[];
}

/** How many models are kept for a quick return. */
const KEPT = 6;

const reader = wrap<Reader>(new Worker('/worker.js', { type: 'module' }));
const cache = new Map<string, Promise<Model>>();

async function read(entry: CharacterEntry): Promise<Model> {
  const [detail, bytes] = await Promise.all([
    request<CharacterDetail>('GET', `/characters/${entry.id}`),
    fetched(fileOf(entry, 'model.glb')).then((response) => response.arrayBuffer()),
  ]);
  const [asset, { scene }] = await Promise.all([reader.read(bytes), new GLTFLoader().parseAsync(bytes, '')]);
  if (!asset.rig) throw new Error('its model has no skeleton');
  const materials = nodesUnder(scene).flatMap((node) => (isMesh(node) ? node.material : []));
  return { detail, character: { ...asset, rig: asset.rig, body: detail.body }, materials };
}

/** The entry must have a model: a revision above 0. */
export function loadModel(entry: CharacterEntry): Promise<Model> {
  const key = `${entry.id} ${entry.modelRevision}`;
  const model = cache.get(key) ?? read(entry);
  cache.delete(key);
  cache.set(key, model);
  model.catch(() => cache.delete(key));
  for (const old of [...cache.keys()].slice(0, -KEPT)) cache.delete(old);
  return model;
}

/** The latest model that has arrived. An older one is kept while a newer is fetched. */
export function useModel(entry: CharacterEntry): { model?: Model; error?: string } {
  const [loaded, setLoaded] = useState<{ model?: Model; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    if (entry.revision > 0)
      loadModel(entry).then(
        (model) => isWanted && setLoaded({ model }),
        (error) => isWanted && setLoaded(({ model }) => ({ model, error: messageOf(error) })),
      );
    return () => {
      isWanted = false;
    };
  }, [entry.id, entry.modelRevision]);
  return loaded;
}
