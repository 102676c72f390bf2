import { expect, it } from 'vitest';
import { DistortionMeter } from '../../src/audit/distortion.js';
import { extremePoses, scoreExtremePoses } from '../../src/audit/extreme-poses.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { boxCharacter } from '../support/box-character.js';

const triangle = (width: number, height: number) => Float32Array.of(0, 0, 0, width, 0, 0, 0, height, 0);
const meter = new DistortionMeter({ positions: triangle(1, 1), indices: Uint32Array.of(0, 1, 2) });

it.each([
  [1, 1, []],
  [0.72, 0.72, []],
  [0.7, 0.7, ['crushed']],
  [1.4, 1.4, []],
  [1.42, 1.42, ['stretched']],
  [1.9, 0.5, []],
  [2.1, 0.5, ['sheared']],
  [Number.NaN, 1, ['crushed']],
])('flags a face scaled by %f and %f', (width, height, flags) => {
  const found = meter.measure(triangle(width, height));
  expect(['crushed', 'stretched', 'sheared'].filter((flag) => found[flag].length)).toEqual(flags);
});

it('agrees with plain arithmetic on random faces, and skips one with no area', () => {
  const random = seededRandom(3);
  const faces = range(1001);
  const [rest, posed] = [0, 1].map(() => Float32Array.from(range(9 * faces.length), () => random()));
  rest.copyWithin(3, 0, 3);
  const metricOf = (points: Float32Array, face: number) => {
    const [u, v] = [1, 2].map((corner) => vec3.sub(vec3.read(points, 3 * face + corner), vec3.read(points, 3 * face)));
    return [vec3.dot(u, u), vec3.dot(u, v), vec3.dot(v, v)];
  };
  const stretches = faces.map((face) => {
    const [[e, f, g], [uu, uv, vv]] = [metricOf(rest, face), metricOf(posed, face)];
    const [half, product] = [(g * uu - 2 * f * uv + e * vv) / 2, uu * vv - uv * uv].map((top) => top / (e * g - f * f));
    return [1, -1].map((sign) => Math.sqrt(half + sign * Math.sqrt(half * half - product)));
  });
  const where = (test: (most: number, least: number) => boolean) =>
    faces.filter((face) => test(stretches[face][0], stretches[face][1]));
  const indices = Uint32Array.from(range(3 * faces.length));
  expect(new DistortionMeter({ positions: rest, indices }).measure(posed)).toMatchObject({
    crushed: where((most, least) => most * least < 0.5),
    stretched: where((most, least) => most * least > 2),
    sheared: where((most, least) => most / least > 4),
  });
});

it('scores a torn skin worse than a sound one in the ten poses', () => {
  const { mesh, rig, body } = boxCharacter();
  expect(extremePoses(rig.skeleton, body)).toHaveLength(10);
  const torn = { ...rig.skin, joints: rig.skin.joints.map((bone, slot) => (slot % 28 === 0 ? body.head : bone)) };
  const [sound, bad] = [rig.skin, torn].map((skin) => scoreExtremePoses(mesh, rig.skeleton, skin, body));
  for (const [pose, { distorted }] of sound.entries()) expect(bad[pose].distorted).toBeGreaterThan(distorted);
});
