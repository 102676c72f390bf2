import { build } from 'esbuild';
import { Group, PerspectiveCamera, type SkinnedMesh, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { DynamicGeometry } from '../../../src/dynamics/model.js';
import { writeDynamicsModel } from '../../../src/dynamics/model-file.js';
import { TextureNet } from '../../../src/dynamics/texture/network.js';
import { writeGlb } from '../../../src/formats/gltf/write.js';
import * as quat from '../../../src/math/quat.js';
import { range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { carriedPose } from '../../../src/model/clip.js';
import { loadDynamics } from '../../../src/runtime/dynamics/index.js';
import { swaying, TUBE } from '../tube.js';
import { farthest, tubeAsset, tubeModel } from './support.js';

const model = await tubeModel();
const dynamics = await loadDynamics(writeDynamicsModel(model));
const glb = await writeGlb(tubeAsset());
const [SPEED, SCALE] = [1.5, 2];

/** The tube at twice its size, which `moveTo` sways and carries along Z. */
async function spawn(options = {}) {
  const { scene } = await new GLTFLoader().parseAsync(glb.slice().buffer, '');
  const object = new Group().add(scene);
  object.scale.setScalar(SCALE);
  const moveTo = (time: number) => {
    for (const [bone, name] of TUBE.skeleton.names.entries())
      scene.getObjectByName(name).quaternion.fromArray(swaying(time).rotations, 4 * bone);
    object.position.z = SCALE * SPEED * time;
  };
  const own = scene.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh;
  const [shared, cloth] = [own.geometry, dynamics.attach(object, options)];
  const play = (rate: number, camera?) => {
    for (const frame of range(rate + 1)) {
      moveTo(frame / rate);
      cloth.update(1 / rate, camera);
    }
  };
  const template = object.getObjectByName('dynamics') as SkinnedMesh;
  return {
    object,
    own,
    shared,
    cloth,
    template,
    play,
    shape: () => template.geometry.attributes.position.array.slice(),
  };
}

const ROUTE = { duration: 1, travel: { speed: SPEED, direction: vec3.Z } };
const WINDOW = range(model.window.past + 1).map((place) => {
  const time = 1 - (model.window.past - place) * model.window.spacing;
  return carriedPose(TUBE.skeleton, swaying(time), ROUTE, time);
});
const WANTED = new DynamicGeometry(model).deform(WINDOW);

it.each([30, 144])(
  'shows what the networks give for the motion and the camera, at %i frames a second',
  async (rate) => {
    const [{ own, template, play, shape }, camera] = [await spawn(), new PerspectiveCamera()];
    camera.position.set(4 * SCALE, SCALE, 0);
    camera.rotation.y = 1;
    play(rate, camera);
    const drawn = Array.from(template.geometry.index.array).flatMap((vertex) => vec3.read(shape(), vertex));
    const wanted = Array.from(TUBE.indices).flatMap((vertex) =>
      vec3.add(vec3.read(TUBE.positions, vertex), vec3.read(WANTED.offsets, vertex)),
    );
    expect(Math.max(...WANTED.offsets)).toBeGreaterThan(0.02);
    expect(farthest(drawn, wanted)).toBeLessThan(5e-4);
    const net = new TextureNet(TUBE, model.window, model.texture.shape, model.texture.weights);
    const { pixels } = net.predict(WINDOW, { position: [4, 1, 0], turn: quat.fromAxisAngle(vec3.Y, -1) });
    expect(farthest(pixels, TUBE.texture.pixels)).toBeGreaterThan(5);
    expect(farthest(template.material.map.image.data, pixels)).toBeLessThan(2);
    expect(own.visible).toBe(false);
  },
);

it('forgets its motion in a teleport, and leaves the character as it was', async () => {
  const { object, own, cloth, play, shape } = await spawn();
  play(30);
  const moving = shape();
  object.position.x += 20;
  cloth.update(1 / 30);
  const arrived = shape();
  cloth.update(5);
  expect(farthest(arrived, shape())).toBeLessThan(1e-5);
  expect(farthest(arrived, moving)).toBeGreaterThan(0.005);
  cloth.dispose();
  expect([own.visible, object.getObjectByName('dynamics')]).toEqual([true, undefined]);
});

it("moves the cloth of a character's own mesh, and not the geometry that it shares", async () => {
  const { own, shared, cloth, play } = await spawn({ mesh: 'own' });
  play(60);
  const shown = range(96).flatMap((vertex) =>
    own.localToWorld(own.getVertexPosition(vertex, new Vector3())).divideScalar(SCALE).toArray(),
  );
  // The last ring is rigid, and keeps its plain skinning.
  expect(farthest(shown.slice(0, -36), WANTED.positions.slice(0, -36))).toBeLessThan(5e-4);
  expect(farthest(shared.attributes.position.array, TUBE.positions)).toBe(0);
  cloth.dispose();
  expect(own.geometry).toBe(shared);
});

it('says what is wrong with a file or a character', async () => {
  await expect(loadDynamics(glb)).rejects.toThrow('it is not a model from');
  expect(() => dynamics.attach(new Group())).toThrow('no skinned mesh');
});

it('bundles for a browser with no training code and no framework', async () => {
  const { metafile, outputFiles } = await build({
    entryPoints: ['src/runtime/dynamics/index.ts'],
    external: ['three'],
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const files = Object.keys(metafile.inputs);
  const libraries = new Set(files.flatMap((file) => file.match(/node_modules\/([^/]+)/)?.[1] ?? []));
  expect([...libraries].sort()).toEqual(['fflate', 'zod']);
  expect(files.filter((file) => /train|learner|framework|studio|^src\/(rig|motion|pipeline)\//.test(file))).toEqual([]);
  expect(outputFiles[0].contents.length).toBeLessThan(200_000);
});
