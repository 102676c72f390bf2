// FBX2glTF is built on Autodesk's FBX SDK, as the importers of Unity and Unreal are. The SDK reads the file and
// evaluates its takes, and the tool writes the result as a GLB.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, copyFile, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { type } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { readAsset } from '../../src/formats/read.js';
import type { Asset } from '../../src/model/character.js';
import { jsonOfGlb } from './glb-json.js';
import { inScratch, PATIENCE_MS } from './scratch.js';
import { type Job, mapsOf, type Sighting, sightingOf } from './sighting.js';

const PACKAGE = dirname(createRequire(import.meta.url).resolve('fbx2gltf'));
const TOOL = join(PACKAGE, 'bin', type(), process.platform === 'win32' ? 'FBX2glTF.exe' : 'FBX2glTF');
const isSkipped = !(existsSync(TOOL) && process.arch === 'x64') && !process.env.CI;
if (isSkipped) console.warn("FBX2glTF has no build for this machine, so Autodesk's FBX SDK is not tested");
export const SDK = { isSkipped };

/** The tool samples takes at this rate, so only at those frames is its GLB the SDK's own pose. */
const FRAMES_A_SECOND = 30;
export const onSdkFrame = (seconds: number) => Math.floor(seconds * FRAMES_A_SECOND) / FRAMES_A_SECOND;

/** The tool gives a node to the scene's root, which the file does not have. */
const SCENE_ROOT = 'RootNode';

function converted(file: string): Promise<Buffer> {
  return inScratch(async (folder) => {
    // The SDK unpacks embedded images beside the file.
    await copyFile(file, join(folder, 'in.fbx'));
    await chmod(TOOL, 0o755);
    const args = ['--binary', '--anim-framerate', `bake${FRAMES_A_SECOND}`, '--input', 'in.fbx', '--output', 'out'];
    await promisify(execFile)(TOOL, args, { cwd: folder, timeout: PATIENCE_MS });
    return readFile(join(folder, 'out.glb'));
  });
}

/** The tool keeps each morph's name on its accessor. */
function nameMorphs({ mesh }: Asset, glb: Buffer): void {
  const { meshes, accessors } = jsonOfGlb(glb);
  for (const part of mesh.parts) {
    const [{ targets }] = meshes.find(({ name }) => name === part.name).primitives;
    for (const [at, morph] of part.morphs.entries()) morph.name = accessors[targets[at].POSITION].name;
  }
}

export async function seenBySdk({ file, moments }: Job): Promise<Sighting> {
  const glb = await converted(file);
  const { asset } = await readAsset(glb, { name: 'out.glb' });
  nameMorphs(asset, glb);
  const sighting = sightingOf(asset, moments);
  const bones = sighting.bones
    .filter(({ name }) => name !== SCENE_ROOT)
    .map((bone) => ({ ...bone, parent: bone.parent === SCENE_ROOT ? undefined : bone.parent }));
  return { ...sighting, bones, maps: await mapsOf(asset) };
}
