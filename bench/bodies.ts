import { writeFileSync } from 'node:fs';
import { writeGlb } from '../src/formats/gltf/write.js';
import { sampleBody } from '../src/generate/sample-body.js';
import type { Asset } from '../src/model/character.js';
import { triangleCount } from '../src/model/mesh.js';
import { scratch } from './processes.js';

/** A dressed adult of about so many triangles. */
export function adultOf(triangles: number): Asset {
  const at = (detail: number): Asset['mesh'] =>
    sampleBody({ height: 1.75, headsTall: 7.2, headwear: 'hair', extras: ['belt', 'boots'], detail }).mesh;
  return { mesh: at(Math.sqrt(triangles / triangleCount(at(1)))), clips: [] };
}

export async function saved(name: string, asset: Asset): Promise<string> {
  writeFileSync(scratch(name), await writeGlb(asset));
  return scratch(name);
}
