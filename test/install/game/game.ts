// A game's use of every entry that runs in a browser.
import { type Character, generateClips, readAsset, rigAsset, writeGlb } from 'rigwright';
import { loadPackage } from 'rigwright/runtime';
import { loadDynamics } from 'rigwright/runtime/dynamics';
import { Scene } from 'three';

export async function rigged(bytes: Uint8Array): Promise<Uint8Array> {
  const { asset } = await readAsset(bytes, { name: 'dropped.glb' });
  const character: Character = (await rigAsset(asset)).character;
  return writeGlb({ ...character, clips: generateClips(character).clips });
}

export async function play(folder: string): Promise<string[]> {
  const hero = await loadPackage(folder);
  const character = hero.spawn();
  new Scene().add(character.object);
  character.update(1 / 60);
  // @ts-expect-error The types must be real ones, and not `any`.
  character.object.position.nowhere = 0;
  return hero.manifest.clips.map(({ name }) => name);
}

Object.assign(globalThis, { game: { rigged, play, loadDynamics } });
