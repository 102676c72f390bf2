import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readAsset } from '../../src/formats/read.js';
import { boundsOf } from '../../src/math/bounds.js';
import { workspace } from '../support/cli.js';
import { smplFile } from '../support/smpl-model.js';

const { path, run } = workspace();

it('writes the block character, and takes --betas only for an SMPL model', async () => {
  expect(run('sample', '--block', '-o', 'block.glb').stdout).toMatch(/24 bones/);
  const refused = run('export', 'block.glb', '--betas', '1', '--skeleton', 'smpl', '-o', 'no.glb');
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringMatching(/block.glb: betas shape only an SMPL/)]);

  writeFileSync(path('model.pkl'), smplFile('pkl'));
  expect(run('rig', 'model.pkl', '--betas', '-2,1', '-o', 'short.glb').status).toBe(0);
  const { asset } = await readAsset(readFileSync(path('short.glb')), { name: 'short.glb' });
  // The test model's first direction adds 4 % to its 1.75 m.
  expect(boundsOf(asset.mesh.positions).max[1]).toBeCloseTo(1.75 * 0.92, 1);
});
