import * as mat4 from '../../src/math/mat4.js';
import { createMaterial } from '../../src/model/material.js';
import { NO_BONE, skeletonFromBones } from '../../src/model/skeleton.js';
import { emptySkin } from '../../src/model/skin.js';

export const UNLIT = { KHR_materials_unlit: { values: {}, textures: {} } };

/** A mesh from parts of loose triangles: `{ positions, normals?, uvs?, colors?, material? }`. */
export function meshOf(pieces, images = []) {
  let first = 0;
  const parts = pieces.map(({ positions, uvs = [], colors }, index) => {
    const count = positions.length / 3;
    first += count;
    return {
      name: `part ${index}`,
      firstVertex: first - count,
      vertexCount: count,
      firstIndex: first - count,
      indexCount: count,
      material: index,
      uvs: uvs.map((set) => Float32Array.from(set)),
      colors: colors ? [Float32Array.from(colors)] : [],
      morphs: [],
    };
  });
  return {
    positions: Float32Array.from(pieces.flatMap((piece) => piece.positions)),
    // Zero normals make the rasteriser use each face's own.
    normals: Float32Array.from(pieces.flatMap((piece) => piece.normals ?? piece.positions.map(() => 0))),
    indices: Uint32Array.from({ length: first }, (_, index) => index),
    parts,
    materials: pieces.map((piece) => createMaterial(piece.material)),
    images,
  };
}

export function sceneOf(pieces, images = []) {
  return { mesh: meshOf(pieces), images, size: 2, floorHeight: 0, warnings: [] };
}

/** A rectangle that faces +Z, with the whole of a texture upright on it. */
export function quad(left, bottom, right, top, z = 0) {
  const corners = [0, 1, 2, 0, 2, 3];
  const [xs, ys] = [
    [left, right, right, left],
    [bottom, bottom, top, top],
  ];
  return {
    positions: corners.flatMap((corner) => [xs[corner], ys[corner], z]),
    uvs: [corners.flatMap((corner) => [xs[corner] === left ? 0 : 1, ys[corner] === top ? 0 : 1])],
  };
}

export function box(min, max) {
  const positions = [];
  for (const axis of [0, 1, 2]) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const level of [min[axis], max[axis]]) {
      const face = quad(min[u], min[v], max[u], max[v], level).positions;
      for (let at = 0; at < face.length; at += 3) {
        const point = [];
        [point[u], point[v], point[axis]] = face.slice(at, at + 3);
        positions.push(...point);
      }
    }
  }
  return { positions };
}

export function textureUse(fields = {}) {
  return { image: 0, uvSet: 0, wrapU: 'repeat', wrapV: 'repeat', nearest: false, ...fields };
}

export function imageOf(width, height, texelAt) {
  const texels = Array.from({ length: width * height }, (_, at) => texelAt(at % width, Math.floor(at / width)));
  return { width, height, pixels: Uint8Array.from(texels.flat()) };
}

export function pixelAt({ width, pixels }, x, y) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return Array.from(pixels.subarray(at, at + 3));
}

export function pixelsWhere(image, test) {
  const found = [];
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) if (test(pixelAt(image, x, y))) found.push([x, y]);
  }
  return found;
}

export const isGreen = ([red, green, blue]) => green > 200 && red < 40 && blue < 40;

/** A clip that carries the root from the origin to `offset`. */
export function slide(name, offset, fields = {}) {
  const keys = { times: Float32Array.of(0, 1), values: Float32Array.of(0, 0, 0, ...offset), interpolation: 'linear' };
  const tracks = [{ bone: 0, path: 'translation', ...keys }];
  return { name, duration: 1, loop: false, tracks, morphTracks: [], ...fields };
}

/** A pure green post, `height` tall, with two bones up its middle. */
export function post(clips = [], height = 2) {
  const half = height / 8;
  const material = { baseColor: [0, 1, 0, 1], extensions: UNLIT };
  const mesh = meshOf([{ ...box([-half, 0, -half], [half, height, half]), material }]);
  const skeleton = skeletonFromBones([
    { name: 'root', parent: NO_BONE, world: mat4.IDENTITY },
    { name: 'top', parent: 0, world: mat4.compose([0, 0.75 * height, 0]) },
  ]);
  const skin = emptySkin(mesh.positions.length / 3);
  for (let slot = 0; slot < skin.weights.length; slot += 4) skin.weights[slot] = 1;
  return { mesh, rig: { skeleton, skin, skinJoints: [0, 1] }, clips };
}
