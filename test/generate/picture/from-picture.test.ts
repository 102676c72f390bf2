import { beforeAll, describe, expect, test } from 'vitest';
import { characterFromPicture, type PictureCharacter } from '../../../src/generate/picture/from-picture.js';
import { readFigure } from '../../../src/generate/picture/read-figure.js';
import { sampleBody } from '../../../src/generate/sample-body.js';
import { measureHealth } from '../../../src/geometry/health.js';
import { SurfaceIndex, valuesAt } from '../../../src/geometry/surface-index.js';
import { boundsOf } from '../../../src/math/bounds.js';
import { range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import type { RgbaImage } from '../../../src/model/material.js';
import type { Mesh } from '../../../src/model/mesh.js';
import { nodeCodecs } from '../../../src/node/codecs.js';
import { nodeNetworks } from '../../../src/node/networks.js';
import { createImage } from '../../../src/render/canvas.js';
import { resampled } from '../../../src/vision/color-map.js';
import {
  BADGE,
  BLACK,
  cartoon,
  HAIR,
  line,
  PERSON,
  renderedBody,
  SHIRT,
  stickFigure,
  WHITE,
} from '../../support/pictures.js';

const build = (image: RgbaImage, height?: number) =>
  characterFromPicture(image, { codecs: nodeCodecs, networks: nodeNetworks, height });
const cropped = (image: RgbaImage, top: number, bottom: number, left = 0) =>
  resampled(image, { left, top, right: image.width, bottom }, 1);

/** How thick a mesh is along an axis, on the line through a point inside it. */
function thickness(mesh: Mesh, point: vec3.Vec3, axis: vec3.Vec3): number {
  const ways = Float32Array.of(...axis, ...vec3.scale(axis, -1));
  const [first, second] = new SurfaceIndex(mesh).cast(Float32Array.of(...point, ...point), ways).distances;
  return first + second;
}

/** The texture's colours that rays meet from the front (1) or from behind (-1), between two heights. */
async function colorsSeen(mesh: Mesh, from: number, low: number, high: number): Promise<vec3.Vec3[]> {
  const { width, pixels } = await nodeCodecs.decode(mesh.images[0]);
  const origins = range(60 * 60).flatMap((at) => [((at % 60) - 30) / 250, low + ((high - low) * at) / 3600, 2 * from]);
  const hits = new SurfaceIndex(mesh).cast(
    Float32Array.from(origins),
    Float32Array.from(origins, (_, at) => (at % 3 === 2 ? -from : 0)),
  );
  const uvs = valuesAt(hits, mesh.indices, mesh.parts[0].uvs[0], 2).map((place) => Math.floor(place * width));
  return range(3600)
    .filter((at) => hits.faces[at] >= 0)
    .map((at) => vec3.read(pixels.subarray(4 * (uvs[2 * at] + width * uvs[2 * at + 1])), 0));
}

const shareLike = (colors: vec3.Vec3[], ink: vec3.Vec3) =>
  colors.filter((color) => vec3.distance(color, ink) < 45).length / colors.length;

describe('a cartoon with a raised arm and a bent leg', () => {
  let made: PictureCharacter;
  beforeAll(async () => {
    made = await build(cartoon(), 1.2);
  });

  test('is one closed surface of its height that lies on the picture', () => {
    const { min, max } = boundsOf(made.asset.mesh.positions);
    expect([min[1], max[1]]).toEqual([expect.closeTo(0, 5), expect.closeTo(1.2, 5)]);
    expect(measureHealth(made.asset.mesh)).toMatchObject({ shells: 1, openEdges: 0 });
    expect(made.frontIou).toBeGreaterThan(0.9);
    expect(made.warnings).toEqual([]);
  });

  test('stands in an A-pose on straight legs, with both soles on the floor and its toes forwards', () => {
    const { arms, legs } = made.known.joints;
    const { mesh } = made.asset;
    expect(legs.left.ankle).toEqual([expect.closeTo(-legs.right.ankle[0]), expect.closeTo(legs.right.ankle[1]), 0]);
    expect(arms.left.wrist[1]).toBeCloseTo(arms.right.wrist[1], 1);
    expect(arms.left.wrist[1]).toBeLessThan(arms.left.shoulder[1] - 0.1);
    for (const { hip, knee, ankle } of [legs.left, legs.right]) {
      expect(vec3.angle(vec3.sub(knee, hip), vec3.sub(ankle, knee))).toBeLessThan(0.1);
      const points = range(mesh.positions.length / 3).map((at) => vec3.read(mesh.positions, at));
      const sole = boundsOf(points.filter(([x, y]) => y < 0.004 && x * ankle[0] > 0).flat());
      expect(sole.max[2]).toBeGreaterThan(Math.max(0.06, -2 * sole.min[2]));
    }
  });

  test('has round limbs and a round head', () => {
    const { legs, head, crown } = made.known.joints;
    for (const point of [legs.left.knee, legs.right.knee, vec3.lerp(head, crown, 0.35)]) {
      const ratio = thickness(made.asset.mesh, point, vec3.Z) / thickness(made.asset.mesh, point, vec3.X);
      expect(ratio).toBeGreaterThan(0.8);
      expect(ratio).toBeLessThan(1.25);
    }
  });

  test('has its face and its badge on the front only, and no backdrop anywhere', async () => {
    const { spine, neck, head } = made.known.joints;
    const [face, hair] = await Promise.all([1, -1].map((from) => colorsSeen(made.asset.mesh, from, head[1], 1.2)));
    const [chest, back] = await Promise.all(
      [1, -1].map((from) => colorsSeen(made.asset.mesh, from, spine[0][1], neck[1])),
    );
    expect(shareLike(face, BLACK)).toBeGreaterThan(0.005);
    expect(shareLike(chest, BADGE)).toBeGreaterThan(0.03);
    expect([
      shareLike(hair, BLACK),
      shareLike(back, BADGE),
      shareLike([face, hair, chest, back].flat(), WHITE),
    ]).toEqual([0, 0, 0]);
    expect(shareLike(hair, HAIR)).toBeGreaterThan(0.5);
    expect(shareLike(back, SHIRT)).toBeGreaterThan(0.7);
  });
});

test('a rendered person gets about their true joints and depth, fingers and a face map', async () => {
  const truth = sampleBody(PERSON);
  const { asset, known, pose, frontIou } = await build(
    await renderedBody(PERSON),
    boundsOf(truth.mesh.positions).max[1],
  );
  expect(pose).toBe('landmarks');
  expect(frontIou).toBeGreaterThan(0.9);
  expect(vec3.distance(known.joints.legs.left.knee, truth.joints.LeftLeg)).toBeLessThan(0.07);
  expect(vec3.distance(known.joints.arms.right.shoulder, truth.joints.RightArm)).toBeLessThan(0.07);
  const depth = thickness(asset.mesh, truth.joints.Spine1, vec3.Z) / thickness(truth.mesh, truth.joints.Spine1, vec3.Z);
  expect(Math.abs(depth - 1)).toBeLessThan(0.25);
  expect(known.digits.left).toHaveLength(5);
  const { eyes, seam, chin } = known.face;
  expect(eyes.left.upper[0][0]).toBeGreaterThan(0);
  expect(seam[5][1]).toBeGreaterThan(chin);
  expect(seam[5][1]).toBeLessThan(eyes.left.lower[4][1]);
  expect(Math.max(...new SurfaceIndex(asset.mesh).nearest(Float32Array.from(seam.flat())).distances)).toBeLessThan(
    0.004,
  );
});

test('a stick figure gets limbs that can bend, and is told that it no longer fits its lines', async () => {
  const { asset, known, pose, frontIou, warnings } = await build(stickFigure());
  expect(pose).toBe('outline');
  expect(thickness(asset.mesh, known.joints.arms.left.elbow, vec3.Z)).toBeGreaterThan(0.03);
  expect(measureHealth(asset.mesh).shells).toBe(1);
  expect(frontIou).toBeLessThan(0.9);
  expect(warnings).toEqual([expect.stringMatching(/thickened/)]);
});

describe('reading a figure', () => {
  test('one with no neck has no head of its own', async () => {
    const image = line(
      createImage(400, 400, WHITE),
      [
        [200, 110],
        [200, 220],
      ],
      70,
      SHIRT,
    );
    for (const way of [-1, 1]) {
      line(
        image,
        [
          [200, 170],
          [200 + 150 * way, 200],
        ],
        7,
        SHIRT,
      );
      line(
        image,
        [
          [200 + 30 * way, 250],
          [200 + 40 * way, 370],
        ],
        8,
        SHIRT,
      );
    }
    const { pose } = await readFigure(image, nodeNetworks);
    expect(pose).toMatchObject({ source: 'outline', head: undefined, areLegsParted: true });
  });

  test('a hand and feet may touch the edge', async () => {
    const { pose } = await readFigure(cropped(cartoon(), 0, 382, 72), nodeNetworks);
    expect(pose.warnings).toEqual([]);
  });

  test.each([
    [
      'a blob',
      () =>
        line(
          createImage(300, 300, WHITE),
          [
            [150, 120],
            [150, 190],
          ],
          70,
          SHIRT,
        ),
      /no whole figure/,
    ],
    ['a speck', () => line(createImage(300, 300, WHITE), [[150, 150]], 6, SHIRT), /only \d+ pixels/],
    ['two figures', () => cartoon(cartoon(createImage(800, 400, WHITE)), 400), /shows 2 /],
    ['a figure with no head', () => cropped(cartoon(), 112, 400), /head is cut off/],
    ['a person down to the thighs', async () => cropped(await renderedBody(PERSON), 0, 380), /legs are cut off/],
  ])('%s is refused', async (_, draw, reason) => {
    await expect(readFigure(await draw(), nodeNetworks)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(reason),
    });
  });
});

test('a dark figure on an even grey backdrop keeps its colours', async () => {
  const image = cartoon(createImage(400, 400, [128, 128, 128]));
  const dark = {
    ...image,
    pixels: image.pixels.map((value, at) => (value === 128 || at % 4 === 3 ? value : value / 2.2)),
  };
  const { subject } = await readFigure(dark, nodeNetworks);
  expect(subject.method).toBe('backdrop');
  const { width, values } = subject.colors[1];
  expect(values[Math.floor(values.length / width / 2) * width + Math.floor(width / 4)]).toBeLessThan(0.55);
});
