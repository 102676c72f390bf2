// A quick slice of `npm run fuzz`.
import { unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { range } from '../../src/math/scalar.js';
import { InputError } from '../../src/model/errors.js';
import { caseOf, runCase, verdictOn } from './cases.js';
import { smallAsset } from './mesh-samples.js';
import { checkAsset } from './results.js';
import { allSamples } from './samples.js';

const samples = await allSamples();

it('starts from files that are all read', async () => {
  for (const sample of samples)
    expect([sample.parser, await runCase(sample)]).toEqual([sample.parser, { ending: 'result', message: '' }]);
});

it('ends each of 93 mutated files in a result or a refusal, and many in each', async () => {
  const endings: string[] = [];
  for (const index of range(93)) {
    const { ending, message } = await runCase(caseOf(samples, 1, index));
    endings.push(ending === 'fault' ? `case ${index}: ${message}` : ending);
  }
  expect(new Set(endings)).toEqual(new Set(['result', 'refused']));
  expect(endings.filter((ending) => ending === 'result').length).toBeGreaterThan(endings.length / 3);
  expect(caseOf(samples, 1, 4)).toEqual(caseOf(samples, 1, 4));
});

it('sees a slip behind a refusal, and a NaN in a result', async () => {
  expect(verdictOn(new InputError('it is damaged', { cause: new TypeError('x is null') })).ending).toBe('fault');
  const asset = await smallAsset();
  asset.clips[0].tracks[0].values[1] = Number.NaN;
  await expect(checkAsset(asset)).rejects.toThrow('not finite');
});

it('refuses a capture whose triangles name a vertex that it lacks', async () => {
  const sample = samples.find(({ reader }) => reader === 'capture');
  const arrays = unzipSync(sample.files['arrays.npz']);
  arrays['indices.npy'].fill(0x7f, -4);
  const { message } = await runCase({
    ...sample,
    files: { ...sample.files, 'arrays.npz': zipSync(arrays, { level: 0 }) },
  });
  expect(message).toContain('its array "indices" is damaged');
});
