// The stored formats of plain data. Calibrations are only ever read.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { readCheckpoint, writeCheckpoint } from '../../src/dynamics/training/checkpoint-file.js';
import { NETWORKS } from '../../src/dynamics/training/networks.js';
import { readArchive, writeArchive } from '../../src/formats/array-archive.js';
import { bonesOf, checkKeyedClip, EASINGS } from '../../src/formats/motion/keyed.js';
import { readNpy, valueCount, writeNpy } from '../../src/formats/motion/npy.js';
import { readMotion } from '../../src/formats/motion/read.js';
import { isScene, parseScene, sceneSchema } from '../../src/formats/scene-file.js';
import { parseJson } from '../../src/formats/text.js';
import { isDescription, parseDescription } from '../../src/generate/description/file.js';
import { DESCRIPTION_SHAPE } from '../../src/generate/description/shape.js';
import { wearable } from '../../src/generate/description/wearable.js';
import * as quat from '../../src/math/quat.js';
import * as vec3 from '../../src/math/vec3.js';
import { samplePose } from '../../src/model/clip.js';
import { MOVE_SHAPE, readMove } from '../../src/motion/words/beats.js';
import { jsonBytes } from '../../src/pipeline/json.js';
import { formatMarkers, parseMarkers } from '../../src/rig/markers.js';
import { formatBoneMap, parseBoneMap } from '../../src/rig/roles/bone-map.js';
import { holds } from './holds.js';
import { between, exactly, fields, floats, name, rotation, skeleton, some, vector } from './values.js';

const hexColor = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
const text = name.filter((words) => /\S/.test(words));
const dictionary = (keys: fc.Arbitrary<string>, values) => fc.dictionary(keys, values, { noNullPrototype: true });

/** Any value that a JSON Schema allows, so that a field is covered from the day that it is added. */
function allowedBy(schema): fc.Arbitrary<unknown> {
  const { type, properties, required = [], prefixItems, items, minItems = 0, minimum = 0, maximum = 1 } = schema;
  if ('const' in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map(allowedBy));
  if (prefixItems) return fc.tuple(...prefixItems.map(allowedBy));
  if (type === 'array') return some(minItems, 3, allowedBy(items));
  if (type === 'object')
    return fields(Object.fromEntries(Object.entries(properties).map(([key, own]) => [key, allowedBy(own)])), required);
  if (type === 'integer') return fc.integer({ min: minimum, max: Math.min(maximum, 2 ** 31 - 1) });
  if (type === 'number') return between(minimum, maximum).map((value) => Math.min(value, maximum));
  return { string: schema.pattern ? hexColor : text, boolean: fc.boolean(), null: fc.constant(null) }[type];
}

it('markers come back to a ten-thousandth of their reach, in any unit', () => {
  const joint = fc.constantFrom('Hips', 'HeadTop_End', 'LeftHand', 'RightToe_End', 'LeftShoulder', 'RightHandPinky4');
  return holds(40, fc.tuple(dictionary(joint, vector(1)), between(-4, 4)), ([unscaled, power]) => {
    const given = Object.entries(unscaled).map(([own, point]) => [own, vec3.scale(point, 1.234567 * 10 ** power)]);
    const found = parseMarkers(formatMarkers(Object.fromEntries(given)));
    expect(Object.keys(found)).toEqual(Object.keys(unscaled));
    for (const [own, point] of given) expect(vec3.distance(found[own], point)).toBeLessThan(1e-4 * 10 ** power);
  });
});

it('a bone map comes back', () => {
  const names = dictionary(fc.constantFrom('hips', 'spine', 'leftHand', 'rightIndexDistal'), name);
  return holds(40, fields({ source: names, target: names }, []), (map) =>
    expect(parseBoneMap(formatBoneMap(map))).toEqual(map),
  );
});

it('a description is known for one, and comes back', () =>
  holds(40, allowedBy(z.toJSONSchema(DESCRIPTION_SHAPE)), (any) => {
    const { description } = wearable(any);
    expect(isDescription(jsonBytes(description))).toBe(true);
    expect(parseDescription(jsonBytes(description))).toEqual(description);
  }));

it('beats come back', () =>
  holds(40, allowedBy(z.toJSONSchema(MOVE_SHAPE)), (move) =>
    expect({ version: 1, ...readMove(parseJson(jsonBytes(move))) }).toEqual(move),
  ));

it('a scene is known for one, keeps all that it says, and comes back once its defaults are filled in', () => {
  const casting = fc.oneof(fields({ file: text }), fields({ prompt: text, seed: fc.nat() }, ['prompt']));
  return holds(40, fc.tuple(allowedBy(sceneSchema()), casting), ([any, character]) => {
    const tracks = any.tracks.map((track) => ({ ...track, character }));
    const camera = any.camera?.map((key, time) => ({
      ...key,
      time,
      target: vec3.scale(key.position, 0.5).with(1, 0.25),
    }));
    const given = { ...any, tracks, ...(camera && { camera }) };
    const scene = parseScene(jsonBytes(given));
    expect(isScene(jsonBytes(scene))).toBe(true);
    expect(scene).toMatchObject(given);
    expect(parseScene(jsonBytes(scene))).toEqual(scene);
  });
});

it('a keyed clip comes back, and as motion it passes through its keys', () => {
  const key = fields({ time: between(0, 0.9), easing: fc.constantFrom(...Object.keys(EASINGS)), turn: rotation });
  const keys = fc.uniqueArray(key, { minLength: 1, maxLength: 4, selector: ({ time }) => time });
  return holds(20, fields({ name: text, loop: fc.boolean(), bones: skeleton.map(bonesOf), keys }), async (own) => {
    const clip = {
      format: 'rigwright-clip',
      version: 1,
      duration: 1,
      ...own,
      keys: own.keys
        .map(({ turn, ...rest }) => ({ ...rest, bones: [{ bone: 0, rotation: turn }] }))
        .sort((a, b) => a.time - b.time),
    };
    expect(checkKeyedClip(parseJson(jsonBytes(clip)))).toEqual(clip);
    const { skeleton: found, clips } = (await readMotion(jsonBytes(clip), { name: 'keyed' })).recording;
    expect([clips[0].name, found.names]).toEqual([clip.name, clip.bones.map((bone) => bone.name)]);
    for (const { time, bones } of clip.keys) {
      const { rotations } = samplePose(found, clips[0], Math.fround(time));
      expect(quat.angle(quat.read(rotations, 0), bones[0].rotation)).toBeLessThan(1e-4);
    }
  });
});

it('an npy comes back to the bit, in any shape', () => {
  const array = some(0, 4, fc.nat(3)).chain((shape) =>
    exactly(valueCount(shape), fc.double()).map((values) => ({ shape, values: Float64Array.from(values) })),
  );
  return holds(40, array, (given) => expect(readNpy(writeNpy(given), 'array')).toEqual(given));
});

it('an array archive comes back, with views into larger arrays too', () => {
  const array = fc.oneof(fc.float32Array(), fc.uint32Array(), fc.int32Array(), fc.uint16Array(), fc.uint8Array());
  const leaf = fc.oneof(
    array,
    array.map((values) => values.subarray(1)),
    name,
    fc.integer(),
    fc.constant(null),
  );
  const field = fc.constantFrom('weights', 'names', 'shape', 'é');
  return holds(40, dictionary(field, fc.oneof(leaf, some(0, 3, leaf), dictionary(field, leaf))), (data) =>
    expect(readArchive(writeArchive(data), 'an archive')).toEqual(data),
  );
});

it('a checkpoint of training comes back', () => {
  const state = fields({
    step: fc.nat(),
    weights: floats(3, -9, 9),
    moments: floats(6, -9, 9),
    losses: floats(2, 0, 9),
  });
  return holds(20, fc.tuple(dictionary(fc.constantFrom(...Object.keys(NETWORKS)), state), name), ([networks, run]) =>
    expect(readCheckpoint(writeCheckpoint(networks, run), run)).toEqual(networks),
  );
});
