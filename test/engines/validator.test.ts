import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manifestIn, packageFolder } from '../support/packages.js';
import { validateGlb } from '../support/validate.js';
import { jsonOfGlb } from './glb-json.js';

describe('the glTF Validator', () => {
  it.each(['humanoid', 'quadruped'] as const)('finds nothing wrong in any GLB of the %s', async (kind) => {
    const folder = await packageFolder(kind);
    const files = ['character.glb', 'character.web.glb', ...manifestIn(folder).lods.map(({ file }) => file)];
    expect(files.length).toBeGreaterThan(2);
    for (const file of files)
      expect(await validateGlb(await readFile(join(folder, file))), file).toEqual({ errors: [], warnings: [] });
  });

  it('finds weights that do not sum to one', async () => {
    const bytes = await readFile(join(await packageFolder('quadruped'), 'lods/lod3.glb'));
    const { meshes, accessors, bufferViews } = jsonOfGlb(bytes);
    const weights = accessors[meshes[0].primitives[0].attributes.WEIGHTS_0];
    const binaryStart = bytes.indexOf('BIN\0') + 4;
    const first = binaryStart + (bufferViews[weights.bufferView].byteOffset ?? 0) + (weights.byteOffset ?? 0);
    bytes.writeFloatLE(bytes.readFloatLE(first) / 2, first);
    expect((await validateGlb(bytes)).errors).toEqual([expect.stringContaining('WEIGHTS_NON_NORMALIZED')]);
  });
});
