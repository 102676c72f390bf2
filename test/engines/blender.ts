import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { program } from '../support/programs.js';
import { inScratch, PATIENCE_MS } from './scratch.js';
import type { Job, Sighting } from './sighting.js';

export const BLENDER = program('blender', 'what it makes of our files');
const SCRIPT = fileURLToPath(new URL('blender_sighting.py', import.meta.url));

const unpacked = (text: string) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);

/** Reads what the script wrote. */
function parseSighting(json: string): Sighting {
  return JSON.parse(json, (key, value) => {
    if (key === 'skins') return value.map(unpacked);
    return ['vertices', 'normals', 'uvs'].includes(key) ? unpacked(value) : value;
  });
}

export function seenByBlender(job: Job): Promise<Sighting> {
  return inScratch(async (folder) => {
    const [input, output] = [join(folder, 'job.json'), join(folder, 'sighting.json')];
    await writeFile(input, JSON.stringify(job));
    const flags = ['--background', '--factory-startup', '--threads', '1', '--python-exit-code', '1'];
    await promisify(execFile)(BLENDER.path, [...flags, '--python', SCRIPT, '--', input, output], {
      timeout: PATIENCE_MS,
    });
    return parseSighting(await readFile(output, 'utf8'));
  });
}
