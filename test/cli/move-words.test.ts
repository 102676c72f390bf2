import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWordsMove, listMoves } from '../../src/cli/describe-words.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import * as mat4 from '../../src/math/mat4.js';
import { limbOf } from '../../src/model/body.js';
import { transformAsset } from '../../src/model/transform.js';
import { generateClips } from '../../src/motion/clips.js';
import { moveFromWords } from '../../src/node/move-words.js';
import { readAssetFile } from '../../src/node/read.js';
import { standInFor } from '../../src/pipeline/stand-in.js';
import { play, spanOf } from '../motion/playback.js';
import { boxCharacter } from '../support/box-character.js';
import { ACTOR, bvhText, captured } from '../support/captures.js';
import { workspace } from '../support/cli.js';
import { skinAt, widestGap } from '../support/posed.js';
import { serve } from '../support/servers.js';

const { path, run } = workspace();
const TIP_HAT = {
  version: 1,
  beats: [{ seconds: 0.5, head: [0, 10, 0], leftHand: { at: 'forehead', touch: 'fingertips', shape: 'grip' } }],
  hold: 0.2,
};

const move = (words, options = {}) =>
  moveFromWords(path('hero.glb'), words, path('out.glb'), { force: true, threads: 1, takes: 1, ...options });

/** Metres by which each wrist rises and falls in the last clip of a file. */
async function rises(file = 'out.glb') {
  const { asset } = await readAssetFile(path(file));
  const { character, fromFile } = standInFor(asset);
  const played = play(character, fromFile(asset.clips.at(-1)), 15);
  const rise = (side) => spanOf(played.path(limbOf(character.body, 'arm', side).end).map(([, y]) => y));
  return { left: rise('left'), right: rise('right') };
}

function serveModel(...answers) {
  return serve(({ path }) => {
    if (path === '/v1/models') return { data: [{ id: 'mock' }] };
    return path === '/v1/chat/completions' ? { choices: [{ message: { content: answers.shift() } }] } : undefined;
  });
}

beforeAll(async () => {
  const plain = boxCharacter({ scrambled: true });
  const hero = { ...plain, clips: generateClips(plain, { names: ['wave'] }).clips };
  // In centimetres, with Z up.
  const odd = mat4.compose([0, 0, 0], [Math.SQRT1_2, 0, 0, Math.SQRT1_2], [100, 100, 100]);
  writeFileSync(path('hero.glb'), await writeGlb(transformAsset(hero, odd)));
  mkdirSync(path('moves', 'more'), { recursive: true });
  writeFileSync(path('moves', 'more', 'Swagger.bvh'), bvhText(ACTOR.rig.skeleton, captured(ACTOR, 'walk', 1)));
  writeFileSync(path('moves', 'tip hat.beats.json'), JSON.stringify(TIP_HAT));
  writeFileSync(path('moves', 'future.beats.json'), JSON.stringify({ ...TIP_HAT, version: 2 }));
  writeFileSync(path('moves', 'broken.glb'), 'no model');
});

describe('the command', () => {
  it("adds a clip to an artist's file, leaves the rest of it alone, and says how it read the words", async () => {
    const { status, stdout } = run(
      'move',
      'hero.glb',
      '--words',
      'wave with the left hand',
      '--takes',
      '2',
      '--threads',
      '1',
      '-o',
      'waved.glb',
      '--json',
    );
    expect(status).toBe(0);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({
      name: 'wave_2',
      steps: [{ from: 0, moves: [{ name: 'wave', side: 'left', source: 'vocabulary' }] }],
    });
    expect(report.takes).toHaveLength(2);
    expect(describeWordsMove(report)).toMatch(/wave \(left side\)\nThe audit chose take \d of 2, which has /);
    const [{ asset: before }, { asset: after }] = [
      await readAssetFile(path('hero.glb')),
      await readAssetFile(path('waved.glb')),
    ];
    // In centimetres, and rounded by the trip through glTF's bind matrices.
    expect(widestGap(after.mesh.positions, before.mesh.positions)).toBeLessThan(1e-3);
    expect(after.rig.skeleton.names).toEqual(before.rig.skeleton.names);
    expect(after.rig.skeleton.rest).toEqual(before.rig.skeleton.rest);
    expect(after.clips.map(({ name }) => name)).toEqual(['wave', 'wave_2']);
    expect(widestGap(skinAt(after, 0, 0.4), skinAt(before, 0, 0.4))).toBeLessThan(1e-2);
    const { left, right } = await rises('waved.glb');
    expect(left).toBeGreaterThan(0.5);
    expect(right).toBeLessThan(0.06);
  });

  it('exits 2 with the nearest moves, and writes nothing', () => {
    const { status, stderr } = run('move', 'hero.glb', '--words', 'bow, then slaute', '-o', 'none.glb');
    expect([status, existsSync(path('none.glb'))]).toEqual([2, false]);
    expect(stderr).toMatch(/"slaute" is not understood\. The nearest moves are salute/);
  });

  it('lists the vocabulary', () => {
    expect(listMoves()).toMatch(/\n {2}look +glance, .*\[left, forward, right, up, down, back\]\n/);
  });
});

describe('the job', () => {
  it('warns of the words that it could not use', async () => {
    expect(await move('nod at the king')).toMatchObject({
      unused: ['king'],
      warnings: ['these words could not be used: "king"'],
    });
  });

  it('writes the same bytes for the same seed, and others for another', async () => {
    const bytesFor = async (seed) => readFileSync((await move('nod', { seed })).output);
    const first = await bytesFor(3);
    expect([first.equals(await bytesFor(3)), first.equals(await bytesFor(4))]).toEqual([true, false]);
  });

  it.each([
    [{ takes: 0 }, /cannot be 0 takes/],
    [{ name: ' ' }, /name of a clip cannot be empty/],
    [{ llmModel: 'big' }, /needs --llm/],
    [{ library: path('nowhere') }, /no such folder/],
  ])('refuses %j', async (options, message) => {
    await expect(move('nod', options)).rejects.toThrow(message);
  });
});

describe('--library', () => {
  it('gives recordings and beats as steps, and says what it could not read', async () => {
    const { steps, rootMotion, warnings } = await move('swagger, then tip your hat', { library: path('moves') });
    expect(steps.flatMap(({ moves }) => moves)).toMatchObject([
      { name: 'Swagger', source: 'library', file: path('moves', 'more', 'Swagger.bvh') },
      { name: 'tip hat', source: 'library' },
    ]);
    expect(rootMotion).toBe(true);
    expect(warnings[0]).toMatch(/left out of the library: .*broken\.glb/);
    expect((await rises()).left).toBeGreaterThan(0.5);
  });

  it('refuses beats of another version, by their file', async () => {
    await expect(move('future', { library: path('moves') })).rejects.toThrow(
      /future\.beats\.json: it is of version 2.*update Rigwright/,
    );
  });
});

describe('--llm', () => {
  it('is asked only for what the vocabulary lacks, and again if its answer does not fit', async () => {
    const wrong = JSON.stringify({ beats: [{ seconds: 99 }] });
    const { url, heard } = await serveModel(
      wrong,
      `<think>{ a hat }</think>\`\`\`json\n${JSON.stringify({ ...TIP_HAT, cycle: null })}\n\`\`\``,
    );
    const { steps, warnings } = await move('nod, then doff your cap twice', { llm: url });
    expect(steps.flatMap(({ moves }) => moves)).toMatchObject([
      { source: 'vocabulary' },
      { source: 'model', name: 'doff your cap', count: 2, beats: TIP_HAT },
    ]);
    expect(warnings[0]).toMatch(/only the model read "doff your cap twice"/);
    const [first, second] = heard.filter((call) => call.json).map(({ json }) => json);
    expect(first.messages.at(-1).content).toMatch(/^Move: doff your cap\n/);
    expect(first.response_format.json_schema).toMatchObject({
      name: 'move',
      strict: false,
      schema: { required: ['version', 'beats'] },
    });
    expect(second.messages.at(-1).content).toMatch(/beats\[0\]\.seconds is 99; give at most 10/);
    expect((await rises()).left).toBeGreaterThan(0.5);
  });

  it('gives up on a model that does not answer in beats', async () => {
    const { url } = await serveModel('Sure!', 'Of course.');
    await expect(move('doff your cap', { llm: url })).rejects.toThrow(
      /beats for "doff your cap" cannot be used.*\n.*not JSON/,
    );
  });
});
