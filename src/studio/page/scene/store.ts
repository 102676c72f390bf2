// The workspace's scenes: opening, making, importing and downloading them.
import {
  type Casting,
  checkScene,
  parseScene,
  SCENE_FORMAT,
  SCENE_VERSION,
  type SceneFile,
} from '../../../formats/scene-file.js';
import { namingFile } from '../../../model/errors.js';
import { unusedName } from '../../../model/words.js';
import { type CharacterDetail, castFile, type NewCharacter } from '../../api.js';
import { describeWords } from '../library/description.js';
import { attempt } from '../state/notices.js';
import { go } from '../state/route.js';
import { saveJson } from '../state/save-file.js';
import { entryOf, request, studio } from '../state/server.js';
import { SceneEditor } from './editor.js';

const LIBRARY_FILE = /(?:^|[\\/])characters[\\/]([^\\/]+)[\\/]model\.glb$/;

/** By id, so that a look at another view keeps a scene's undo. */
const editors = new Map<string, SceneEditor>();
/** The ids of the characters that this page has asked for, which say nothing of themselves until they are built. */
const ordered = new Map<string, string>();

/** The id that a track's file has in the library, if it is one of its files. */
export function libraryId({ file }: Casting): string | undefined {
  return file?.match(LIBRARY_FILE)?.[1];
}

export async function openScene(id: string): Promise<SceneEditor> {
  const known = editors.get(id);
  if (known && known.saver.status.peek() !== 'saved') return known;
  const scene = checkScene(await request('GET', `/scenes/${id}`));
  // Its file may have been changed by hand since.
  const isSame = known && JSON.stringify(checkScene(known.scene)) === JSON.stringify(scene);
  if (isSame) return known;
  const editor = new SceneEditor(id, scene);
  // It has become a copy, because another tab changed the scene.
  editor.saver.id.subscribe((stored) => stored !== id && editors.delete(id) && go('scene', stored));
  editors.set(id, editor);
  return editor;
}

async function addScene(scene: SceneFile): Promise<void> {
  const name = unusedName(scene.name, (each) => !!studio.value?.scenes.some((other) => other.name === each));
  go('scene', (await request<{ id: string }>('POST', '/scenes', { ...scene, name, $schema: undefined })).id);
}

export function newScene(): Promise<void> {
  return addScene(checkScene({ format: SCENE_FORMAT, version: SCENE_VERSION, name: 'Untitled', tracks: [] }));
}

export async function deleteScene(id: string): Promise<void> {
  await editors.get(id)?.saver.flush();
  await request('DELETE', `/scenes/${id}`);
  editors.delete(id);
  // The server's own word of this may come later, and until then the view would open the scene again.
  const state = studio.value;
  if (state) studio.value = { ...state, scenes: state.scenes.filter((other) => other.id !== id) };
  go('scene');
}

async function twinOf(wanted: NewCharacter): Promise<string | undefined> {
  const characters = studio.value?.characters.filter(({ problem }) => !problem) ?? [];
  if ('builtIn' in wanted) return characters.find(({ kind }) => kind === 'block')?.id;
  for (const { id } of characters.filter(({ kind, revision }) => kind === 'words' && revision > 0)) {
    const { description } = await request<CharacterDetail>('GET', `/characters/${id}`);
    if (JSON.stringify(description) === JSON.stringify(wanted.description)) return id;
  }
  return undefined;
}

/** The same character as a file of the library. One that words name is built, unless it is there already. */
export async function inLibrary(casting: Casting): Promise<Casting> {
  const { file, prompt, seed } = casting;
  if (file !== undefined) {
    const entry = entryOf(libraryId(casting));
    return entry ? { file: castFile(entry.id) } : casting;
  }
  const wanted: NewCharacter =
    prompt === undefined ? { builtIn: 'block' } : { description: (await describeWords(prompt, seed)).description };
  const key = JSON.stringify(wanted);
  const id =
    entryOf(ordered.get(key))?.id ??
    (await twinOf(wanted)) ??
    (await request<{ id: string }>('POST', '/characters', wanted)).id;
  ordered.set(key, id);
  return { file: castFile(id) };
}

/** A character that cannot be made is told of, and its track is kept for another to be chosen. */
async function adopt(scene: SceneFile): Promise<void> {
  const cast = new Map<string, Casting>();
  for (const { name, character } of scene.tracks) {
    const key = JSON.stringify(character);
    if (!cast.has(key)) cast.set(key, (await attempt(() => namingFile(name, () => inLibrary(character)))) ?? character);
  }
  const tracks = scene.tracks.map((track) => ({
    ...track,
    character: cast.get(JSON.stringify(track.character)) ?? track.character,
  }));
  await addScene({ ...scene, tracks });
}

export async function importScenes(files: readonly File[]): Promise<void> {
  for (const file of files)
    await attempt(async () =>
      adopt(await namingFile(file.name, async () => parseScene(new Uint8Array(await file.arrayBuffer())))),
    );
}

export async function openExample(): Promise<void> {
  const example = checkScene(await request('GET', '/example'));
  const copy = studio.value?.scenes.find(({ name }) => name === example.name);
  if (copy) go('scene', copy.id);
  else await adopt(example);
}

/** It names the library's files by their whole paths, so that `rigwright render` finds them from any folder. */
export function downloadScene(scene: SceneFile): void {
  const tracks = scene.tracks.map((track) => {
    const id = entryOf(libraryId(track.character))?.id;
    return id ? { ...track, character: { file: `${studio.value?.workspace}/characters/${id}/model.glb` } } : track;
  });
  saveJson({ ...scene, tracks }, `${scene.name}.scene.json`);
}
