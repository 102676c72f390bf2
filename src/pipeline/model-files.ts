// The files of a package that hold the character.
import { type FbxOptions, writeFbx } from '../formats/fbx/write/write.js';
import { writeGlb } from '../formats/gltf/write.js';
import { writeWebGlb } from '../formats/gltf/write-web.js';
import { inlinePool, type Pool, type Task } from '../kernels/pool.js';
import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import type { Target } from '../model/engines.js';
import { FBX_CONVENTIONS } from './fit.js';
import { readBack } from './read-back.js';

export interface ModelFiles {
  /** By their paths in the package. */
  files: Map<string, Uint8Array>;
  warnings: string[];
}

interface ModelInput {
  asset: Asset;
  levels: readonly Asset[];
  target?: Target;
}

const [GLB, WEB_GLB, FBX] = ['character.glb', 'character.web.glb', 'character.fbx'];

export function lodPath(index: number): string {
  return `lods/lod${index + 1}.glb`;
}

export async function checkedGlb(name: string, asset: Asset): Promise<Uint8Array> {
  const bytes = await writeGlb(asset);
  await readBack(name, bytes, asset);
  return bytes;
}

export async function checkedFbx(
  name: string,
  asset: Asset,
  { target, ...options }: Pick<FbxOptions, 'levels' | 'codecs'> & { target?: Target },
): Promise<Omit<Awaited<ReturnType<typeof writeFbx>>, 'takes'>> {
  const { takes, ...written } = await writeFbx(asset, { ...(target && FBX_CONVENTIONS[target]), ...options });
  await readBack(name, written.bytes, {
    ...asset,
    clips: asset.clips.map((clip, at) => ({ ...clip, name: takes[at] })),
  });
  return written;
}

async function glbFiles({ asset, levels }: ModelInput, codecs: ImageCodecs): Promise<ModelFiles> {
  const web = await writeWebGlb(asset, { codecs });
  await readBack(WEB_GLB, web, asset);
  const files = new Map([
    [GLB, await checkedGlb(GLB, asset)],
    [WEB_GLB, web],
  ]);
  for (const [at, level] of levels.entries()) files.set(lodPath(at), await checkedGlb(lodPath(at), level));
  return { files, warnings: [] };
}

async function fbxFiles({ asset, levels, target }: ModelInput, codecs: ImageCodecs): Promise<ModelFiles> {
  const { bytes, textures, warnings } = await checkedFbx(FBX, asset, { levels, target, codecs });
  const maps = Array.from(textures, ([name, image]) => [`textures/${name}`, image] as const);
  return { files: new Map([[FBX, bytes], ...maps]), warnings: warnings.map((warning) => `${FBX}: ${warning}`) };
}

/** Codecs cannot be sent to a worker, so each side brings its own. */
export function modelTasks(codecs: ImageCodecs): Task<ModelInput, ModelFiles>[] {
  return [
    { name: 'writeGlbs', run: (input) => glbFiles(input, codecs) },
    { name: 'writeFbx', run: (input) => fbxFiles(input, codecs) },
  ];
}

export async function modelFiles(
  input: ModelInput,
  { codecs, pool = inlinePool }: { codecs: ImageCodecs; pool?: Pool },
): Promise<ModelFiles> {
  const written = await Promise.all(modelTasks(codecs).map((task) => pool.run(task, input)));
  return {
    files: new Map(written.flatMap(({ files }) => [...files])),
    warnings: written.flatMap(({ warnings }) => warnings),
  };
}
