// Keyed clips as files of motion, which is how both the Studio's jobs and the command line take them.
import { expect, it } from 'vitest';
import { type KeyedClip, keyedPoseAt, skeletonOf } from '../../src/formats/motion/keyed.js';
import { readMotion } from '../../src/formats/motion/read.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { type Clip, samplePose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { transformAsset } from '../../src/model/transform.js';
import { jsonBytes } from '../../src/pipeline/json.js';
import { withKeys, withMotions } from '../../src/pipeline/retarget.js';
import { boxCharacter } from '../support/box-character.js';
import { limbError, retargeted, seen } from '../support/captures.js';
import { EVERY_EASING, keyedOn } from './server-fixtures.js';

const person = boxCharacter();
const scaled = (character: Character, size: number) =>
  transformAsset(character, mat4.compose(vec3.ZERO, undefined, [size, size, size]));
const motionOf = (clip: KeyedClip) => readMotion(jsonBytes(clip), { name: 'file.clip.json' });

function creature(rename = (name: string) => name): Character {
  const body = { ...person.body, plan: 'biped' as const };
  const skeleton = { ...person.rig.skeleton, names: person.rig.skeleton.names.map(rename) };
  return { ...person, body, rig: { ...person.rig, skeleton, creature: body } };
}

/** The farthest that any joint is from where the keys put it, at the keys and all between. */
function strayOf({ rig: { skeleton } }: Character, clip: Clip, keyed: KeyedClip, size = 1) {
  const source = skeletonOf(keyed);
  const times = [
    ...keyed.keys.map(({ time }) => Math.fround(time) + 1e-6),
    ...range(200).map((step) => 0.003 + step / 100),
  ];
  const gaps = times.flatMap((time) => {
    const wanted = worldMatrices(source, keyedPoseAt(source, keyed, time));
    const found = worldMatrices(skeleton, samplePose(skeleton, clip, time));
    return source.names.map((_, bone) =>
      vec3.distance(vec3.scale(jointPosition(wanted, bone), size), jointPosition(found, bone)),
    );
  });
  return Math.max(...gaps);
}

it.each([false, true])('is its keys on its own skeleton, with loop %s', async (loop) => {
  const keyed = keyedOn(person, EVERY_EASING, { loop });
  const { clip, warnings } = await retargeted(person, await motionOf(keyed));
  expect(clip).toMatchObject({ name: 'salute', duration: 2, loop });
  expect(strayOf(person, clip, keyed)).toBeLessThan(0.002);
  expect(warnings).toEqual([]);
});

it('is its keys in a file of other units, and in a package', async () => {
  const [keyed, large] = [keyedOn(person, EVERY_EASING), scaled(person, 100)];
  const motion = await motionOf(keyed);
  expect(strayOf(large, (await retargeted(large, motion)).clip, keyed, 100)).toBeLessThan(0.2);
  const { clips, unfilled } = await withMotions(person, [], [motion]);
  expect(strayOf(person, (await withKeys({ ...person, clips }, unfilled)).clips[0], keyed)).toBeLessThan(0.002);
});

it('keeps its length, its opening stance and its travel on another humanoid', async () => {
  const other = scaled(person, 1.5);
  const keyed = keyedOn(person, [
    { time: 0, easing: 'hold' },
    { time: 0.2, easing: 'smooth', swing: 70 },
    { time: 2, easing: 'smooth', swing: 30, shift: [0, 0, 0.6] },
  ]);
  const motion = await motionOf(keyed);
  const { clips, warnings } = await withMotions(other, [], [motion]);
  const [first, last] = [0, 2].map((time) => seen(other, clips[0], time).at(other.body.pelvis));
  expect(clips[0].duration).toBeCloseTo(2, 5);
  expect(last[2] - first[2]).toBeCloseTo(0.9, 1);
  expect(limbError([person, motion.recording.clips[0]], [other, clips[0]], ['arm'] as never)).toBeLessThan(15);
  expect(warnings.join()).not.toContain('stance');
});

it('stays a loop on another humanoid, and names the keys that have no role there', async () => {
  const other = scaled(person, 0.8);
  const keyed = keyedOn(person, EVERY_EASING, { loop: true });
  const jaw = keyed.bones.push({ ...keyed.bones[person.body.head], name: 'Jaw', parent: person.body.head }) - 1;
  keyed.keys[1].bones.push({ bone: jaw, rotation: quat.fromAxisAngle(vec3.X, 20 * DEGREE) });
  const { clip, warnings } = await retargeted(other, await motionOf(keyed));
  expect(clip.loop).toBe(true);
  expect(clip.duration).toBeCloseTo(2, 5);
  expect(warnings).toContain('salute: it was keyed on another body, so its keys for "Jaw" were left out');
});

it("goes by bones' names on a creature, and is refused by one that lacks them", async () => {
  const keyed = keyedOn(creature(), EVERY_EASING);
  const [motion, large] = [await motionOf(keyed), scaled(creature(), 2)];
  expect(strayOf(large, (await retargeted(large, motion)).clip, keyed, 2)).toBeLessThan(0.004);
  await expect(
    retargeted(
      creature((name) => `${name}x`),
      motion,
    ),
  ).rejects.toThrow(/file.clip.json: it was keyed on another kind of body, and this one lacks its bones "/);
});

it('keeps the length of a clip that never leaves the rest pose', async () => {
  const { clip } = await retargeted(person, await motionOf(keyedOn(person, [{ time: 0, easing: 'smooth' }])));
  expect(clip.tracks[0].times.at(-1)).toBe(2);
});

it('reads one that an editor has saved again, and says what is wrong with a bad one', async () => {
  const keyed = keyedOn(person, EVERY_EASING);
  const sorted = JSON.stringify(Object.fromEntries(Object.entries(keyed).sort()), undefined, 8).replaceAll(
    '\n',
    '\r\n',
  );
  expect(await readMotion(Buffer.from(`\ufeff${sorted}`, 'utf16le'), { name: 'file.clip.json' })).toEqual(
    await motionOf(keyed),
  );
  await expect(motionOf({ ...keyed, version: 2 as 1 })).rejects.toThrow('update Rigwright');
  await expect(motionOf({ ...keyed, keys: keyed.keys.toReversed() })).rejects.toThrow('in order of time');
});
