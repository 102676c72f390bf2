import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, range } from '../../src/math/scalar.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import { movedPose } from '../../src/model/clip.js';
import { createMaterial, type RgbaImage } from '../../src/model/material.js';
import { identityPose } from '../../src/model/skeleton.js';
import { emptySkin, offerInfluence } from '../../src/model/skin.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { loadScene } from '../../src/render/scene.js';
import { StageRenderer } from '../../src/render/stage.js';

const [width, height] = [240, 160];
const skeleton = { names: ['root'], parents: Int32Array.of(-1), rest: identityPose(1) };
const lens = { position: [1, 1.6, 5] as Vec3, target: [0, 0.6, 0] as Vec3, fov: 40 };

/** A board one metre square that stands on the origin, with a morph that lifts it by a metre. */
async function board(color: Vec3) {
  const positions = Float32Array.of(-0.5, 0, 0, 0.5, 0, 0, 0.5, 1, 0, -0.5, 1, 0);
  const morphs = [{ name: 'lift', weight: 0, positions: positions.map((_, at) => Number(at % 3 === 1)) }];
  const part = { name: '', positions, indices: Uint32Array.of(0, 1, 2, 0, 2, 3), material: 0, morphs };
  const mesh = assembleMesh([part], [{ ...createMaterial(), baseColor: [...color, 1] }]);
  const skin = emptySkin(4);
  for (const vertex of range(4)) offerInfluence(skin, vertex, 0, 1);
  const scene = await loadScene({ mesh, rig: { skeleton, skin, skinJoints: [0] }, clips: [] }, nodeCodecs);
  return { scene, morphs: [morphs] };
}

const at = (place: Vec3, degrees = 0) =>
  movedPose(skeleton, skeleton.rest, mat4.compose(place, quat.fromAxisAngle(vec3.Y, degrees * DEGREE)));

/** The pixel at which the Studio's three.js shows a point. */
function pixelAt({ pixels }: RgbaImage, point: Vec3) {
  const camera = new PerspectiveCamera(lens.fov, width / height);
  camera.position.fromArray(lens.position);
  camera.lookAt(...lens.target);
  camera.updateMatrixWorld();
  const { x, y } = new Vector3(...point).project(camera);
  const first = 4 * (Math.floor(((1 - y) * height) / 2) * width + Math.floor(((1 + x) * width) / 2));
  return pixels.subarray(first, first + 3);
}

function colorAt(image: RgbaImage, point: Vec3) {
  const [red, green] = pixelAt(image, point);
  return red > 1.5 * green ? 'red' : green > 1.5 * red ? 'green' : 'grey';
}

describe('a stage', async () => {
  const renderer = new StageRenderer([await board([1, 0, 0]), await board([0, 1, 0])]);
  const draw = (...figures: Parameters<StageRenderer['draw']>[0]['figures']) =>
    renderer.draw({ lens, width, height, figures });

  it.each([[[-1.5, 0, -3]], [[1.2, 0, 1.5]]] as [Vec3][])('shows a body at %j where three.js does', (place) => {
    const image = draw({ body: 0, pose: at(place, 40) });
    const corners = (reach: number) =>
      range(4).map((corner) => {
        const offset: Vec3 = [corner & 1 ? reach : -reach, 0.5 + (corner & 2 ? reach : -reach), 0];
        return colorAt(image, vec3.add(place, quat.rotate(quat.fromAxisAngle(vec3.Y, 40 * DEGREE), offset)));
      });
    expect(corners(0.43)).toEqual(Array(4).fill('red'));
    expect(corners(0.57)).toEqual(Array(4).fill('grey'));
  });

  it('hides each of two crossed bodies behind the other', () => {
    const image = draw({ body: 0, pose: at([0, 0, 0], 45) }, { body: 1, pose: at([0, 0, 0.05], -30) });
    expect([-0.2, 0.2].map((x) => colorAt(image, [x, 0.5, 0]))).toEqual(['red', 'green']);
  });

  it('casts a shadow away from the sun, and draws nothing of a body behind the eye', () => {
    const [empty, shaded] = [draw(), draw({ body: 0, pose: at([0, 0, 0]) })];
    const darkening = (point: Vec3) => pixelAt(empty, point)[1] - pixelAt(shaded, point)[1];
    expect(darkening([-0.8, 0, -0.55])).toBeGreaterThan(10);
    expect(darkening([0, 0, 0.5])).toBe(0);
    expect(Buffer.compare(draw({ body: 0, pose: at([1, 0, 9]) }).pixels, empty.pixels)).toBe(0);
  });

  it('draws morphs', () => {
    const image = draw({ body: 0, pose: at([0, 0, 0]), morphs: [[0.6]] });
    expect([0.4, 1.4].map((y) => colorAt(image, [0, y, 0]))).toEqual(['grey', 'red']);
  });
});
