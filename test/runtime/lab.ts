// Runs in the browser: the runtime, and ways to measure a character that do not ask the runtime how it did.
import * as THREE from 'three';
import * as runtime from '../../src/runtime/index.js';

export { runtime, THREE };

const loaded = new Map();

export async function spawn(folder: string, options = {}, load = {}) {
  const key = JSON.stringify([folder, load]);
  if (!loaded.has(key)) loaded.set(key, await runtime.loadPackage(folder, load));
  const found = loaded.get(key);
  const character = found.spawn(options);
  character.face.blinks = false;
  return Object.assign(character, { manifest: found.manifest });
}

export const placeOf = (node) => new THREE.Vector3().setFromMatrixPosition(node.matrixWorld);
export const meshesOf = ({ object }) => object.getObjectsByProperty('isSkinnedMesh', true);

/** Calls `each` after every frame. */
export function run(character, seconds: number, each?: (time: number) => void, rate = 60) {
  for (let frame = 1; frame <= Math.round(seconds * rate); frame++) {
    character.update(1 / rate);
    each?.(frame / rate);
  }
}

/** For each foot, a function that gives the skin of its sole in the world, as three.js skins it. */
export function solesOf(character): (() => THREE.Vector3[])[] {
  const { feet, height } = character.manifest;
  return feet.map((name) => {
    const bones = character.bone(name).getObjectsByProperty('isBone', true);
    const all = meshesOf(character).flatMap((mesh) => {
      const { position, skinIndex } = mesh.geometry.attributes;
      return Array.from({ length: position.count }, (_, vertex) => ({ mesh, vertex })).filter(
        ({ vertex }) =>
          position.getY(vertex) < 0.01 * height && bones.includes(mesh.skeleton.bones[skinIndex.getX(vertex)]),
      );
    });
    return () =>
      all.map(({ mesh, vertex }) => {
        const rest = new THREE.Vector3().fromBufferAttribute(mesh.geometry.attributes.position, vertex);
        return mesh.localToWorld(mesh.applyBoneTransform(vertex, rest));
      });
  });
}

/**
 * Runs for a while and watches the soles. A foot is down while its lowest point is within 0.2 % of the body's height
 * of the ground, or under it. `slip` is how far that point went between two such frames, over how far the body did.
 */
export function watchFeet(character, seconds: number, rate = 60, ground = (_x, _z) => 0) {
  const [soles, touching] = [solesOf(character), 0.002 * character.manifest.height];
  const gapOf = ({ x, y, z }) => y - ground(x, z);
  const over = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
  let [slid, went, down, frames] = [0, 0, 0, 0];
  let before = { place: placeOf(character.object), soles: soles.map((sole) => sole()) };
  const lowest = soles.map(() => Infinity);
  const watch = () => {
    const now = { place: placeOf(character.object), soles: soles.map((sole) => sole()) };
    now.soles.forEach((points, foot) => {
      const gaps = points.map((point, at) => Math.max(gapOf(point), gapOf(before.soles[foot][at])));
      const at = gaps.indexOf(Math.min(...gaps));
      lowest[foot] = Math.min(lowest[foot], ...points.map(gapOf));
      frames++;
      if (gaps[at] > touching) return;
      down++;
      slid += over(points[at], before.soles[foot][at]);
      went += over(now.place, before.place);
    });
    before = now;
  };
  run(character, seconds, watch, rate);
  return { slip: slid / went, duty: down / frames, lowest };
}

let renderer: THREE.WebGLRenderer;

/** Draws a scene on black, and returns its RGBA. */
export function draw(scene, camera, width: number, height: number) {
  renderer ??= new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  renderer.render(scene, camera);
  const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * width * height)];
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}
