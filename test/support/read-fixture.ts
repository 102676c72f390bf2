import { expect } from 'vitest';
import { readAsset } from '../../src/formats/read.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import type { Mesh, Surface } from '../../src/model/mesh.js';
import { Skinner } from '../../src/model/skinning.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { rounded } from './gltf-fixture.js';

type Content = string | Uint8Array;

export const bytesOf = (content: Content) => (typeof content === 'string' ? Buffer.from(content) : content);

/** Reads a file called "model", beside which lie others under exactly the given paths. */
export function read(content: Content, neighbours: Record<string, Content> = {}) {
  const resolve = async (path: string) => (path in neighbours ? bytesOf(neighbours[path]) : undefined);
  return readAsset(bytesOf(content), { name: 'model', resolve, codecs: nodeCodecs });
}

/** The mesh of a file that must read without a warning. */
export async function meshOf(content: Content, neighbours: Record<string, Content> = {}) {
  const { asset, warnings } = await read(content, neighbours);
  expect(warnings).toEqual([]);
  return asset.mesh;
}

/** Checks for an `InputError` that names the file, the cause and a mend. */
export async function expectRefusal(content: Content, cause: string | RegExp) {
  const error = await read(content).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toMatch(cause);
  expect(error.message).toMatch(/^model: .+; .+$/);
}

/** A PNG of one row of RGBA pixels. */
export function png(...pixels: number[][]) {
  return nodeCodecs.encodePng({ width: pixels.length, height: 1, pixels: Uint8Array.from(pixels.flat()) });
}

/** The bytes of the pixels of a texture of the first material. */
export async function pixelsOf(mesh: Mesh, slot: keyof Mesh['materials'][0]['textures'] = 'baseColor') {
  return [...(await nodeCodecs.decode(mesh.images[mesh.materials[0].textures[slot]?.image ?? -1])).pixels];
}

/** The area that each triangle shows towards +Z; negative for one that faces away. */
export function facingAreas({ positions, indices }: Surface) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, indices[3 * triangle + corner]));
    return vec3.cross(vec3.sub(b, a), vec3.sub(c, a))[2] / 2;
  });
}

/** The positions of an asset's vertices at a time in its first clip. */
export function posedAt({ mesh, rig, clips }: Asset, time: number) {
  if (!rig) throw new Error('no rig');
  return rounded(new Skinner(mesh, rig.skin, rig.skeleton).deform(samplePose(rig.skeleton, clips[0], time)).positions);
}

/** The ways in which editors and other systems save one text. */
export const RESAVES: [string, (text: string) => Content][] = [
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['bare returns', (text) => text.replaceAll('\n', '\r')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['no final line break', (text) => text.trimEnd()],
  ['padded and blank lines', (text) => text.replaceAll('\n', ' \t\n\n  ')],
  ['a title', (text) => `Exported: today, by hand\n${text}`],
];
