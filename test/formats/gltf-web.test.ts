import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeWebGlb } from '../../src/formats/gltf/write-web.js';
import { readAsset } from '../../src/formats/read.js';
import { mean, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { packageFolder } from '../support/packages.js';
import { skinAt } from '../support/posed.js';
import { validateGlb } from '../support/validate.js';

/** The furthest that a point lies from all of the others, up to `most`. The web file's vertices are in another order. */
function strayOf(points, others, most) {
  const cells = new Map();
  const keyOf = (point) => point.map((value) => Math.floor(value / (2 * most))).join();
  for (const at of range(others.length / 3)) {
    const point = vec3.read(others, at);
    const corners = range(8).map((corner) => point.map((value, axis) => value + ((corner >> axis) & 1 ? most : -most)));
    for (const key of new Set(corners.map(keyOf))) cells.set(key, [...(cells.get(key) ?? []), point]);
  }
  return range(points.length / 3).reduce((stray, at) => {
    const point = vec3.read(points, at);
    const near = cells.get(keyOf(point)) ?? [];
    return Math.max(stray, Math.min(most, ...near.map((other) => vec3.distance(point, other))));
  }, 0);
}

function smiling({ positions, parts }) {
  const moved = positions.slice();
  for (const { morphs, firstVertex } of parts)
    for (const [at, move] of (morphs.find(({ name }) => name === 'smile')?.positions ?? []).entries())
      moved[3 * firstVertex + at] += move;
  return moved;
}

describe.each(['humanoid', 'quadruped'])("a %s's web GLB", async (kind) => {
  const folder = await packageFolder(kind);
  const files = ['character.glb', 'character.web.glb'].map((name) => readFileSync(join(folder, name)));
  const [plain, web] = await Promise.all(files.map(async (bytes) => (await readAsset(bytes, { name: kind })).asset));

  it('is valid, and under half the size', async () => {
    expect((await validateGlb(files[1])).errors).toEqual([]);
    expect(files[1].length).toBeLessThan(files[0].length / 2);
  });

  it('has the same bones, morphs and triangles', () => {
    const listed = ({ rig, mesh }) => [
      rig.skeleton.names,
      mesh.parts.map(({ name, indexCount, morphs }) => [name, indexCount, morphs.map((morph) => morph.name)]),
    ];
    expect(listed(web)).toEqual(listed(plain));
    expect(strayOf(smiling(web.mesh), smiling(plain.mesh), 0.002)).toBeLessThan(0.0002);
  });

  it('moves within a millimetre of the plain one', () => {
    for (const name of ['walk', 'turn_left', 'jump']) {
      const clip = plain.clips.findIndex((each) => each.name === name);
      expect(strayOf(skinAt(web, clip, 0.4), skinAt(plain, clip, 0.4), 0.002), name).toBeLessThan(0.001);
    }
  });

  it('has WebP textures of nearly the same colours', async () => {
    const images = [plain, web].map(({ mesh }) => mesh.images[mesh.materials[0].textures.baseColor.image]);
    expect(images[1].mimeType).toBe('image/webp');
    const [one, other] = await Promise.all(images.map((image) => codecs.decode(image)));
    expect(mean(Array.from(one.pixels, (value, index) => Math.abs(value - other.pixels[index])))).toBeLessThan(2);
  });

  it('keeps a palette as it is', async () => {
    const pixels = Uint8Array.from(range(4 * 64 * 64), (at) => (at * 7919) % 251);
    const palette = {
      name: '',
      mimeType: 'image/png',
      bytes: await codecs.encodePng({ width: 64, height: 64, pixels }),
    };
    const mesh = { ...plain.mesh, images: plain.mesh.images.map(() => palette) };
    const { asset } = await readAsset(await writeWebGlb({ mesh, clips: [] }, { codecs }), { name: kind });
    expect(Buffer.from(asset.mesh.images[0].bytes).equals(palette.bytes)).toBe(true);
  });
});
