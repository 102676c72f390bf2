import { expect, it } from 'vitest';
import { CRUSHED, DistortionMeter, SHEARED, STRETCHED } from '../../src/audit/distortion.js';
import { extremePoses, scoreExtremePoses } from '../../src/audit/extreme-poses.js';
import { boxCharacter } from '../support/box-character.js';

const triangle = (width: number, height: number) => Float32Array.of(0, 0, 0, width, 0, 0, 0, height, 0);
const meter = new DistortionMeter({ positions: triangle(1, 1), indices: Uint32Array.of(0, 1, 2) });

it.each([
  [1, 1, 0],
  [0.72, 0.72, 0],
  [0.7, 0.7, CRUSHED],
  [1.4, 1.4, 0],
  [1.42, 1.42, STRETCHED],
  [1.9, 0.5, 0],
  [2.1, 0.5, SHEARED],
])('flags a face scaled by %f and %f', (width, height, flags) => {
  expect(meter.measure(triangle(width, height)).flags[0]).toBe(flags);
});

it('scores a torn skin worse than a sound one in the ten poses', () => {
  const { mesh, rig, body } = boxCharacter();
  expect(extremePoses(rig.skeleton, body)).toHaveLength(10);
  const torn = { ...rig.skin, joints: rig.skin.joints.map((bone, slot) => (slot % 28 === 0 ? body.head : bone)) };
  const [sound, bad] = [rig.skin, torn].map((skin) => scoreExtremePoses(mesh, rig.skeleton, skin, body));
  for (const [pose, { distorted }] of sound.entries()) expect(bad[pose].distorted).toBeGreaterThan(distorted);
});
