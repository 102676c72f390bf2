import { describe, expect, it } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import { range } from '../../src/math/scalar.js';
import { samplePose } from '../../src/model/clip.js';
import { InputError } from '../../src/model/errors.js';
import { NO_BONE, skeletonFromBones } from '../../src/model/skeleton.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { nodeNetworks } from '../../src/node/networks.js';
import { tasksWith } from '../../src/pipeline/tasks.js';
import { createImage } from '../../src/render/canvas.js';
import { clipBlocks } from '../../src/render/clip-blocks.js';
import { GLYPHS } from '../../src/render/glyphs.js';
import * as render from '../../src/render/index.js';
import { drawText } from '../../src/render/text.js';
import { imageOf, isGreen, meshOf, pixelAt, pixelsWhere, post, quad, slide, textureUse, UNLIT } from './fixtures.js';

const SMALL = { codecs, width: 96, height: 96 };
/** The floor is the top edge of row 220, and X = 0 the left edge of column 100. */
const SIDE = { ...render.VIEWS.side, target: [0, 1, 0], scale: 100, width: 200, height: 240 };

async function rendererOf(asset) {
  return new render.Renderer(await render.loadScene(asset, codecs));
}

describe('the floor', () => {
  it('is dark under a planted body and much lighter under a lifted one', async () => {
    const asset = post();
    const renderer = await rendererOf(asset);
    const under = (lift) => {
      const pose = samplePose(asset.rig.skeleton, slide('lift', [0, lift, 0]), 1);
      return pixelAt(renderer.draw({ camera: SIDE, pose }), 110, 221)[0];
    };
    expect(under(0)).toBeLessThan(70);
    expect(under(0.08)).toBeGreaterThan(130);
  });

  it('has ticks that slide back by the distance travelled', async () => {
    const renderer = await rendererOf(post());
    const longTicks = (distance) => {
      const image = renderer.draw({ camera: SIDE, travelled: [0, 0, distance] });
      return range(200).filter((x) => pixelAt(image, x, 229)[0] < 100);
    };
    expect(longTicks(0.105)).toEqual([89, 189]);
    expect(longTicks(0.405)).toEqual([59, 159]);
  });
});

describe('overlays', () => {
  it('draws a joint through the body where the pose puts it', async () => {
    const asset = post();
    const pose = samplePose(asset.rig.skeleton, slide('step', [0, 0, 0.5]), 1);
    const renderer = await rendererOf(asset);
    expect(pixelAt(renderer.draw({ camera: SIDE, pose }), 150, 70)).toEqual([0, 255, 0]);
    expect(pixelAt(renderer.draw({ camera: SIDE, pose, skeleton: true }), 150, 70)).toEqual([255, 255, 255]);
  });

  it('leaves out a handle that moves no skin', async () => {
    const asset = post();
    const handle = { name: 'handle', parent: 0, world: mat4.compose([0, 1, 0.7]) };
    const bones = [
      { name: 'root', parent: NO_BONE, world: mat4.IDENTITY },
      { ...handle, world: mat4.IDENTITY },
      handle,
    ];
    const drawn = async (carrier) => {
      const skin = { ...asset.rig.skin, joints: asset.rig.skin.joints.map(() => carrier) };
      const rig = { skeleton: skeletonFromBones(bones), skin, skinJoints: [0, 1, 2] };
      return pixelAt((await rendererOf({ ...asset, rig })).draw({ camera: SIDE, skeleton: true }), 170, 120);
    };
    expect(await drawn(2)).toEqual([255, 255, 255]);
    expect(await drawn(1)).not.toEqual([255, 255, 255]);
  });

  it('colours weights by mixing the bones, or by the heat of one', () => {
    const joints = Uint16Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0);
    const weights = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0);
    const mixed = render.weightColors({ joints, weights });
    expect(mixed.slice(0, 3)).not.toEqual(mixed.slice(3, 6));
    for (const k of range(3)) expect(mixed[6 + k]).toBeCloseTo((mixed[k] + mixed[3 + k]) / 2);
    expect(render.weightColors({ joints, weights }, 1)).toEqual(render.heatColors([0, 1, 0.5]));
  });
});

describe('a portrait', () => {
  it.each([0.002, 2, 2000])('fills the picture with an unrigged body %f tall', async (height) => {
    const { image } = await render.renderPortrait({ mesh: post([], height).mesh, clips: [] }, SMALL);
    const rows = pixelsWhere(image, isGreen).map(([, y]) => y);
    expect(Math.abs(Math.min(...rows) - 8)).toBeLessThanOrEqual(1);
    expect(Math.abs(Math.max(...rows) - 87)).toBeLessThanOrEqual(1);
  });

  const textured = (bytes) => {
    const material = { baseColor: [0, 1, 1, 1], textures: { baseColor: textureUse() }, extensions: UNLIT };
    const images = [{ name: 'skin', mimeType: 'image/png', bytes }];
    return { mesh: meshOf([{ ...quad(-1, 0, 1, 2), material }], images), clips: [] };
  };

  it('shows a texture upright', async () => {
    const png = await codecs.encodePng(imageOf(8, 8, (x, y) => (x < 4 && y < 4 ? [0, 255, 0, 255] : [0, 0, 0, 255])));
    const { image, warnings } = await render.renderPortrait(textured(png), SMALL);
    expect([pixelAt(image, 30, 30), pixelAt(image, 66, 30), pixelAt(image, 30, 66)].map(isGreen)).toEqual([
      true,
      false,
      false,
    ]);
    expect(warnings).toEqual([]);
  });

  it('warns of a damaged texture and draws the base colour', async () => {
    const { image, warnings } = await render.renderPortrait(textured(Uint8Array.of(1, 2, 3)), SMALL);
    expect(pixelAt(image, 48, 48)).toEqual([0, 255, 255]);
    expect(warnings).toEqual([expect.stringMatching(/"skin".*drawn without it/)]);
  });

  it.each([
    [{ clip: 'dance' }, /no clip is named "dance"; the clips are walk/],
    [{ clip: 'walk', time: 3 }, /runs from 0 to 1.00 s/],
    [{ time: 0.5 }, /needs a clip/],
    [{ width: 0 }, /whole pixels/],
    [{ colors: new Float32Array(3) }, /three a vertex/],
  ])('refuses %j', async (options, message) => {
    const picture = render.renderPortrait(post([slide('walk', [0, 0, 0])]), { ...SMALL, ...options });
    await expect(picture).rejects.toThrow(message);
    await expect(picture).rejects.toBeInstanceOf(InputError);
  });
});

describe('sheets', () => {
  it('holds every pose whole and at one scale, through a jump and a long run', async () => {
    const asset = post([slide('stand', [0, 0, 0]), slide('jump', [0, 1.5, 0]), slide('run', [3, 0, 9])]);
    const scene = await render.loadScene(asset, codecs);
    const blocks = clipBlocks(scene, asset.rig, asset.clips, { frameCount: 3, bodyPixels: 60, style: {} });
    const cells = blocks.flatMap((block) => block.rows.flatMap((row) => row.cells));
    expect(cells).toHaveLength(27);
    expect(new Set(cells.map(({ camera }) => camera.scale)).size).toBe(1);
    const renderer = new render.Renderer(scene);
    for (const cell of cells) {
      const { width, height } = cell.camera;
      const body = pixelsWhere(renderer.draw(cell), isGreen);
      expect(body.length).toBeGreaterThan(400);
      expect(body.filter(([x, y]) => x === 0 || y === 0 || x === width - 1 || y === height - 1)).toEqual([]);
    }
  });

  it('is the same when split over a pool whose workers get only copies', async () => {
    const asset = post([slide('walk', [0, 0.3, 0.5], { travel: { speed: 1, direction: [0, 0, 1] } })]);
    let calls = 0;
    const run = async (task, input) => {
      calls++;
      return tasksWith(codecs, nodeNetworks)
        .find(({ name }) => name === task.name)
        .run(structuredClone(input));
    };
    const alone = await render.renderContactSheet(asset, { codecs, frames: 3 });
    const split = await render.renderContactSheet(asset, { codecs, frames: 3, pool: { size: 4, run } });
    expect(calls).toBe(4);
    expect(Buffer.compare(split.image.pixels, alone.image.pixels)).toBe(0);
  });

  it('sets many clips in columns', async () => {
    const asset = post(range(18).map((index) => slide(`clip ${index}`, [0, 0, 0])));
    const { image } = await render.renderContactSheet(asset, { codecs, frames: 2 });
    expect(image.width / image.height).toBeGreaterThan(0.5);
    expect(image.width / image.height).toBeLessThan(2);
  });

  it('says what is missing or broken', async () => {
    await expect(render.renderContactSheet(post(), { codecs })).rejects.toThrow(/no clips/);
    await expect(render.renderContactSheet({ ...post(), rig: undefined }, { codecs })).rejects.toThrow(/no skeleton/);
    await expect(render.renderClipSheet(post([slide('bad', [NaN, 0, 0])]), 'bad', { codecs })).rejects.toThrow(
      /not finite/,
    );
  });
});

describe('text', () => {
  const style = { size: 14, ink: [0, 255, 0] };
  const written = (text, maxWidth) => {
    const image = createImage(120, 30, [0, 0, 0]);
    drawText(image, text, [2, 20], style, maxWidth);
    return image;
  };

  it('has a distinct glyph for every printable ASCII character', () => {
    const characters = range(94).map((index) => String.fromCharCode(33 + index));
    expect(characters.filter((character) => !GLYPHS[character])).toEqual([]);
    expect(new Set([' ', ...characters].map((character) => written(character).pixels.join())).size).toBe(95);
  });

  it('stays within the width that it is given', () => {
    const columns = pixelsWhere(written('a_very_long_clip_name', 70), isGreen).map(([x]) => x);
    expect(Math.max(...columns)).toBeGreaterThan(50);
    expect(Math.max(...columns)).toBeLessThan(72);
  });
});
