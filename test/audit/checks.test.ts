import { expect, it } from 'vitest';
import { faultsOf } from '../../src/audit/checks.js';

it.each([
  [0.0223, /22\.30 mm.*\(limit 22\.00 mm\)/],
  [0.03, /30 mm.*\(limit 22 mm\)/],
])('words a depth of %f so that it does not read as its limit', (value, message) => {
  const clip = { name: 'walk', motion: {}, skin: { linear: { floor: { value } }, 'dual-quaternion': {} } };
  expect(faultsOf(clip, { floor: 0.022 })).toMatchObject([{ message: expect.stringMatching(message) }]);
});
