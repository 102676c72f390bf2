import { readFileSync, writeFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { generateClips } from '../../src/motion/clips.js';
import { boxCharacter } from '../support/box-character.js';
import { workspace } from '../support/cli.js';

const { path, run } = workspace();
const character = boxCharacter();
const { clips } = generateClips(character, { names: ['walk', 'wave'], rootMotion: true });

beforeAll(async () => writeFileSync(path('box.glb'), await writeGlb({ ...character, clips })));

it('films a clip as H.264 at its own length, the same each time', async () => {
  const film = (name: string) =>
    run('render', 'box.glb', '--clip', 'walk', '--loops', '2', '--size', '160x120', '-o', name);
  expect(film('one.mp4').stderr).toBe('');
  const input = new Input({ source: new BufferSource(readFileSync(path('one.mp4'))), formats: ALL_FORMATS });
  const track = await input.getPrimaryVideoTrack();
  expect([track?.codec, track?.codedWidth, track?.codedHeight]).toEqual(['avc', 160, 120]);
  expect(await input.computeDuration()).toBeCloseTo(2 * clips[0].duration, 1);
  film('two.mp4');
  expect(readFileSync(path('two.mp4')).equals(readFileSync(path('one.mp4')))).toBe(true);
});

it.each([
  ['-o a.mp4', /--clip: walk, wave/],
  ['-o a.mp4 --clip walk --size 101', /even width/],
  ['-o a.mp4 --clip walk --time 1', /whole clip/],
  ['-o a.png --fps 24', /\.mp4/],
])('refuses "%s"', (options, cause) => {
  expect(run('render', 'box.glb', ...options.split(' '))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(cause),
  });
});
