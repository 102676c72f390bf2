import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { mean } from '../../src/math/scalar.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { type RenderOptions, render } from '../../src/node/jobs.js';
import { boxCharacter } from '../support/box-character.js';
import { workspace } from '../support/cli.js';
import { decodeVideo } from '../support/video.js';

const { path, run } = workspace();
const [width, height] = [160, 90];
const walker = {
  name: 'Walker',
  character: { file: '..\\Cast\\box.glb' },
  position: [-2, 0, 0],
  facing: 90,
  clips: [{ clip: 'walk', seconds: 2 }],
};
const block = {
  name: 'Block',
  character: { builtIn: 'block' },
  position: [1.5, 0, -1],
  clips: [{ clip: 'walk', seconds: 1 }],
};

function save(name: string, tracks: object[]) {
  const camera = [{ time: 0, position: [0, 1, 5], target: [0, 0.9, 0] }];
  const scene = { format: 'rigwright-scene', version: 1, name, size: [width, height], fps: 5, tracks, camera };
  writeFileSync(path('scenes', name), JSON.stringify(scene));
  return path('scenes', name);
}

beforeAll(async () => {
  const box = boxCharacter();
  for (const folder of ['scenes', 'cast']) mkdirSync(path(folder));
  writeFileSync(
    path('cast', 'box.glb'),
    await writeGlb({ ...box, clips: generateClips(box, { names: ['walk'] }).clips }),
  );
  writeFileSync(path('cast', 'bare.glb'), await writeGlb({ mesh: box.mesh, clips: [] }));
});

it('films two characters, and a frame of the film is the picture of that moment', async () => {
  const scene = save('two.scene.json', [walker, block]);
  expect(run('render', scene, '--allow', 'cast', '-o', 'two.mp4')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('160 × 90 pixels, 10 frames'),
  });
  const frames = await decodeVideo(path('two.mp4'));
  expect(frames).toHaveLength(10);

  await render(scene, path('two.png'), { time: 1.6, threads: 1, allow: [path('cast')] });
  const { pixels } = await nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes: readFileSync(path('two.png')) });
  const lumaAt = (at: number) => 0.2126 * pixels[4 * at] + 0.7152 * pixels[4 * at + 1] + 0.0722 * pixels[4 * at + 2];
  const errors = frames.map((frame) => mean(frame.map((luma, at) => Math.abs(luma - lumaAt(at)))));
  expect(errors.indexOf(Math.min(...errors))).toBe(8);
  expect(errors[8]).toBeLessThan(2);
  // Somebody has moved in each half of the picture.
  for (const half of [0, 1]) {
    const own = frames[0].filter(
      (luma, at) => Math.floor((2 * (at % width)) / width) === half && Math.abs(luma - frames[4][at]) > 25,
    );
    expect(own.length).toBeGreaterThan(60);
  }
});

it.each<[string, object, RenderOptions, RegExp]>([
  ['png', { character: { file: 'gone.glb' } }, {}, /track "Walker": .*gone\.glb: there is no such file/],
  ['png', { character: { file: '../cast/bare.glb' } }, {}, /track "Walker": its character has no skeleton/],
  ['png', {}, { allow: [] }, /track "Walker": .*lies outside.*--allow \S+cast$/],
  ['png', { clips: [{ clip: 'dance' }] }, {}, /no clip named "dance"; its clips are walk/],
  [
    'png',
    { character: { prompt: 'a knight' }, clips: [{ clip: 'dance' }] },
    {},
    /no clip named "dance"; its clips are idle/,
  ],
  ['png', { facing: 'left' }, {}, /bad\.scene\.json: tracks\[0\]\.facing is "left"; give a number/],
  ['png', {}, { time: 3 }, /runs from 0 to 2\.00 s/],
  ['png', {}, { clip: 'walk' }, /leave out --clip/],
  ['mp4', {}, { time: 1 }, /leave out --time/],
  ['mp4', {}, { width: 161, height: 90 }, /even width/],
  ['mp4', { clips: [] }, {}, /nothing to film/],
])('refuses a %s of %j with %j', async (extension, changes, options, cause) => {
  const scene = save('bad.scene.json', [{ ...walker, ...changes }]);
  await expect(
    render(scene, path(`bad.${extension}`), { allow: [path('cast')], ...options, threads: 1 }),
  ).rejects.toThrow(cause);
});
