import { expect, test } from 'vitest';
import { Follower } from '../../../src/capture/live/follower.js';
import { clipOfRecording } from '../../../src/capture/live/record.js';
import { checkKeyedClip } from '../../../src/formats/motion/keyed.js';
import { readMotion } from '../../../src/formats/motion/read.js';
import { seededRandom } from '../../../src/math/random.js';
import { range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { limbsOf } from '../../../src/model/body.js';
import { samplePose } from '../../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../../src/model/skeleton.js';
import { jsonBytes } from '../../../src/pipeline/json.js';
import { withKeys, withMotions } from '../../../src/pipeline/retarget.js';
import { BULKY, boxCharacter } from '../../support/box-character.js';
import { ACTOR, observe, squatting } from './actor.js';

/** Three seconds of a squat, at an uneven 15 frames a second, with feet that the model lets wander. */
function recordSquat() {
  const [follower, random] = [new Follower(), seededRandom(3)];
  let time = 100;
  return range(60)
    .map((frame) => {
      const seconds = frame % 2 ? 0.05 : 0.0833;
      time += seconds;
      const error = (point: number): vec3.Vec3 => [0, 0, (point > 26 ? 0.05 : 0.02) * (random() - 0.5)];
      const drop = 0.35 * Math.sin((Math.PI * Math.max(0, time - 101)) / 3) ** 2;
      return { time, person: follower.next(observe(squatting(drop), { error }), seconds) };
    })
    .slice(14);
}

test.each([
  ['its own character', ACTOR],
  ['another', boxCharacter({ ...BULKY, scrambled: true })],
])('a recording is a keyed clip that squats with planted feet on %s', async (_, character) => {
  const stored = jsonBytes(checkKeyedClip(clipOfRecording(ACTOR, recordSquat(), 'take').clip));
  const { clips, unfilled } = await withMotions(character, [], [await readMotion(stored, { name: 'take.clip.json' })]);
  const [clip] = (await withKeys({ ...character, clips }, unfilled)).clips;
  expect(clip.name).toBe('take');
  expect(clip.duration).toBeCloseTo(3, 1);
  const { skeleton } = character.rig;
  const frames = range(61).map((at) => worldMatrices(skeleton, samplePose(skeleton, clip, (at * clip.duration) / 60)));
  const heights = frames.map((worlds) => jointPosition(worlds, character.body.pelvis)[1]);
  expect(heights[0] - Math.min(...heights)).toBeGreaterThan(0.2);
  for (const { end } of limbsOf(character.body, 'leg')) {
    const places = frames.map((worlds) => jointPosition(worlds, end));
    expect(Math.max(...places.map((place) => vec3.distance(place, places[0])))).toBeLessThan(0.005);
    expect(places[0][1]).toBeCloseTo(0.08, 2);
  }
});

test('a recording of one moment is refused', () => {
  expect(() => clipOfRecording(ACTOR, recordSquat().slice(0, 1), 'take')).toThrow(/too short/);
});
