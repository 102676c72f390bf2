import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { recalled, remember } from '../../src/node/cache.js';
import { workspace } from '../support/cli.js';

const { path } = workspace();

it('gives a result back only whole, and only for its own inputs', async () => {
  const [file, result] = [path('step'), { weights: new Float32Array(1000).fill(0.5) }];
  await remember(file, { height: 1, up: 'y' }, result);
  expect(await recalled(file, { up: 'y', height: 1 })).toEqual(result);
  expect(await recalled(file, { up: 'y', height: 2 })).toBeUndefined();
  const whole = readFileSync(file);
  for (const damaged of [whole.subarray(0, 2000), whole.with(2000, 7), new Uint8Array()]) {
    writeFileSync(file, damaged);
    expect(await recalled(file, { up: 'y', height: 1 })).toBeUndefined();
  }
});
