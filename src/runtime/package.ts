// A package that "rigwright make" wrote, loaded once for any number of characters.
import { Box3, Sphere, Texture, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { Character, type CharacterOptions, type Template } from './character.js';
import { fetchManifest, fetchModel, fileIn } from './files.js';
import { solesOf } from './legs.js';
import { fetchGeometries } from './lods.js';
import { isMesh, isSkinned, Model, nodesUnder } from './model.js';
import { Tracks } from './tracks.js';

export interface LoadOptions {
  /** The model's file in the folder. */
  model?: 'character.web.glb' | 'character.glb';
  /** Whether to fetch the lower levels of detail too. */
  lods?: boolean;
}

/** The radius that no pose leaves, as a multiple of the body's longest side. It spares three.js skinning on the CPU. */
const REACH = 1.25;

export class CharacterPackage {
  /** Packages come from `loadPackage`. */
  constructor(private readonly template: Template) {}

  get manifest(): Manifest {
    return this.template.manifest;
  }

  /** A new character, which shares the package's geometry, materials and clips. */
  spawn(options: CharacterOptions = {}): Character {
    return new Character(this.template, options);
  }

  /** Frees the geometry, materials and textures on the GPU. Dispose of its characters first. */
  dispose(): void {
    const { scene, levels } = this.template;
    for (const geometry of levels.flatMap(({ geometries }) => geometries)) geometry.dispose();
    for (const material of nodesUnder(scene).flatMap((node) => (isMesh(node) ? node.material : []))) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  }
}

/** `folder` is the address of the folder that holds manifest.json. */
export async function loadPackage(folder: string | URL, options: LoadOptions = {}): Promise<CharacterPackage> {
  const { model = 'character.web.glb', lods = false } = options;
  const manifest = await fetchManifest(fileIn(folder, 'manifest.json'));
  const { scene, animations } = await fetchModel(fileIn(folder, model));
  const meshes = nodesUnder(scene).filter(isMesh);
  const lower = await Promise.all(
    (lods ? manifest.lods : []).map(async ({ file, triangles }) => ({
      geometries: await fetchGeometries(fileIn(folder, file), meshes),
      triangles,
    })),
  );
  const levels = [{ geometries: meshes.map(({ geometry }) => geometry), triangles: manifest.triangles }, ...lower];
  const bounds = new Box3();
  for (const { geometry } of meshes) bounds.union(geometry.boundingBox ?? bounds);
  const size = Math.max(...bounds.getSize(new Vector3()));
  for (const mesh of meshes) {
    mesh.castShadow = true;
    mesh.receiveShadow = true;
    if (isSkinned(mesh)) mesh.boundingSphere = new Sphere(bounds.getCenter(new Vector3()), REACH * size);
  }
  try {
    const loaded = new CharacterPackage({
      manifest,
      scene,
      tracks: new Tracks(scene, animations, manifest),
      levels,
      soles: solesOf(new Model(scene), manifest),
      size,
    });
    // It looks up every bone that the manifest names.
    loaded.spawn().dispose();
    return loaded;
  } catch (cause) {
    throw new Error(`${fileIn(folder, model)} does not match its manifest: ${(cause as Error).message}`, { cause });
  }
}
