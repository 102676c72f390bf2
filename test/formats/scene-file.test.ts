import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkScene, isScene, parseScene, sceneSchema } from '../../src/formats/scene-file.js';
import { describe as describeWords } from '../../src/generate/words/describe.js';
import { sum } from '../../src/math/scalar.js';
import { CLIP_NAMES } from '../../src/motion/clips.js';

const track = { name: 'Zoë', character: { file: 'Hero 2.glb' }, clips: [{ clip: 'Walk' }] };
const least = { format: 'rigwright-scene', version: 1, name: '1984', tracks: [track] };
const key = { time: 1, position: [0, 1, 4], target: [0, 1, 0] };
const withTrack = (changes: object) => ({ ...least, tracks: [{ ...track, ...changes }] });

it('fills in what a scene leaves out, puts its keys in order, and reads its own result', () => {
  const scene = checkScene({ ...least, camera: [{ ...key, time: '2.5', move: 'Cut' }, key] });
  expect(scene).toEqual({
    ...least,
    size: [1280, 720],
    fps: 30,
    tracks: [{ ...track, position: [0, 0, 0], facing: 0, clips: [{ clip: 'Walk', blend: 0.3, rate: 1, turn: 0 }] }],
    camera: [
      { ...key, fov: 35, move: 'ease' },
      { ...key, time: 2.5, fov: 35, move: 'cut' },
    ],
  });
  expect(checkScene(JSON.parse(JSON.stringify(scene)))).toEqual(scene);
});

it('reads a scene as Windows saves it', () => {
  const text = JSON.stringify(least, undefined, '\t').replaceAll('\n', '\r\n');
  for (const bytes of [
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
  ]) {
    expect(isScene(bytes)).toBe(true);
    expect(parseScene(bytes)).toEqual(checkScene(least));
  }
  expect(isScene(Buffer.from('{ "asset": {}, "extras": { "tracks": [] } }'))).toBe(false);
});

it.each([
  [null, /not a scene/],
  [{ ...least, version: 2, lights: [] }, /version 2.*update Rigwright/],
  [{ ...least, fps: 0 }, /fps is 0; give at least 1/],
  [withTrack({ clips: [{ clip: 'walk', secs: 2 }] }), /tracks\[0\]\.clips\[0\] has no field "secs"/],
  [withTrack({ clips: [{ seconds: 2 }] }), /clips\[0\]\.clip is missing/],
  [withTrack({ position: [1, 2] }), /position is \[1,2\]; give at least 3 items/],
  [withTrack({ position: '1, 0, 2' }), /position is .*; give a list in \[ \]/],
  [withTrack({ character: { file: 'a.glb', prompt: 'a fox' } }), /give one of "file", "builtIn" and "prompt"/],
  [withTrack({ character: { file: 'a.glb', seed: 1 } }), /only with a "prompt"/],
  [{ ...least, camera: [key, key] }, /two camera keys are at 1 s/],
  [{ ...least, camera: [{ ...key, target: key.position }] }, /at its own target/],
  [{ ...least, camera: [{ ...key, move: 'pan' }] }, /choose from ease, linear, cut/],
])('refuses a bad scene, and says why: %#', (json, cause) => {
  expect(() => checkScene(json)).toThrow(cause);
});

it('publishes its schema', () => {
  expect(JSON.parse(readFileSync('schema/scene.schema.json', 'utf8'))).toEqual(sceneSchema());
});

it('ships an example of two characters and 30 seconds, whose words and clips are all known', () => {
  const { tracks } = parseScene(readFileSync('examples/two-friends.scene.json'));
  expect(tracks).toHaveLength(2);
  for (const { character, clips } of tracks) {
    expect(describeWords(character.prompt ?? '').unused).toEqual([]);
    expect(CLIP_NAMES).toEqual(expect.arrayContaining(clips.map(({ clip }) => clip)));
    expect(sum(clips.map(({ seconds = 0 }) => seconds))).toBeGreaterThanOrEqual(30);
  }
});
