// The rasteriser in plain TypeScript, by brute force: every triangle is tried at every sample of every pixel.
// It leaves out shadow, occlusion and normal maps, so lit scenes match it only where they are flat and open.
import * as mat4 from '../../src/math/mat4.js';
import { clamp, range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { axesOf, pictureMatrix } from '../../src/render/camera.js';
import { GROUND, LIGHTS, SKY } from '../../src/render/lights.js';

const SAMPLES = [
  [0.375, 0.125],
  [0.875, 0.375],
  [0.125, 0.625],
  [0.625, 0.875],
];

const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const toSrgb = (value) => (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
const roundHalfToEven = (value) => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));
const mix = (a, b, share) => a.map((value, k) => value + (b[k] - value) * share);
const area = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const weightsAt = ([a, b, c], p) => [area(p, b, c), area(a, p, c), area(a, b, p)].map((part) => part / area(a, b, c));
const blend = (corners, weights) => corners[0].map((_, k) => sum(corners.map((corner, i) => corner[k] * weights[i])));

function wrap(index, size, mode) {
  if (mode === 'clamp') return clamp(index, 0, size - 1);
  const tile = Math.floor(index / size);
  return mode === 'mirror' && tile % 2 !== 0 ? (tile + 1) * size - 1 - index : index - tile * size;
}

function texel({ width, pixels }, x, y) {
  return Array.from(pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 4));
}

function halve(image) {
  const [width, height] = [Math.ceil(image.width / 2), Math.ceil(image.height / 2)];
  const pixels = range(width * height).flatMap((at) => {
    const [x, y] = [2 * (at % width), 2 * Math.floor(at / width)];
    const four = range(4).map((k) =>
      texel(image, Math.min(x + (k % 2), image.width - 1), Math.min(y + (k >> 1), image.height - 1)),
    );
    const total = sum(four.map((color) => color[3] + 1));
    const weights = four.map((color) => (color[3] + 1) / total);
    return [...blend(four, weights).slice(0, 3), total / 4 - 1].map(roundHalfToEven);
  });
  return { width, height, pixels: Uint8Array.from(pixels) };
}

function mipsOf(image) {
  return image.width * image.height > 1 ? [image, ...mipsOf(halve(image))] : [image];
}

function sampleTexture(mips, use, uv, footprint) {
  const detail = Math.floor(Math.log2(footprint * mips[0].width * mips[0].height) / 2);
  const image = mips[clamp(detail, 0, mips.length - 1)];
  const at = (x, y) => texel(image, wrap(x, image.width, use.wrapU), wrap(y, image.height, use.wrapV));
  const [x, y] = [uv[0] * image.width, uv[1] * image.height];
  if (use.nearest && detail <= 0) return at(Math.floor(x), Math.floor(y));
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const row = (line) => mix(at(left, line), at(left + 1, line), x - 0.5 - left);
  return mix(row(top), row(top + 1), y - 0.5 - top);
}

function transformUv([u, v], { offset, rotation, scale } = { offset: [0, 0], rotation: 0, scale: [1, 1] }) {
  const turned = mat4.compose([...offset, 0], [0, 0, Math.sin(-rotation / 2), Math.cos(rotation / 2)], [...scale, 1]);
  return mat4.transformPoint(turned, [u, v, 0]);
}

function baseColor({ part, material, vertices, corners }, weights, mips) {
  const read = (values, width) =>
    vertices.map((vertex) => range(width).map((k) => values[width * (vertex - part.firstVertex) + k]));
  const factors = [material.baseColor];
  if (part.colors.length) factors.push(blend(read(part.colors[0], 4), weights));
  const use = material.textures.baseColor;
  if (use) {
    const uvs = read(part.uvs[use.uvSet], 2).map((uv) => transformUv(uv, use.transform));
    const stored = sampleTexture(mips[use.image], use, blend(uvs, weights), Math.abs(area(...uvs) / area(...corners)));
    factors.push(stored.map((value, k) => (k < 3 ? toLinear(value / 255) : value / 255)));
  }
  return factors.reduce((product, factor) => product.map((value, k) => value * factor[k]));
}

/** `normal` is right, up and towards the eye. */
function light(albedo, normal, { metallic, roughness, emissive }) {
  const rough = Math.max(roughness, 0.4);
  return range(3).map((k) => {
    const room = (up) => GROUND[k] + (SKY[k] - GROUND[k]) * (0.5 + 0.5 * up);
    const diffuse = albedo[k] * (1 - 0.45 * metallic);
    const reflectance = 0.04 + (albedo[k] - 0.04) * metallic;
    const sheen = reflectance + 0.3 * (1 - Math.abs(normal[2])) ** 3 * (1 - rough / 2);
    let total = emissive[k] + diffuse * room(normal[1]) + sheen * room(2 * normal[1] * normal[2]);
    for (const { direction, color } of LIGHTS) {
      const aligned = vec3.dot(normal, vec3.normalize(vec3.add(direction, vec3.Z)));
      const distribution = rough ** 4 / (aligned ** 2 * (rough ** 4 - 1) + 1) ** 2;
      const arriving = color[k] * clamp((vec3.dot(normal, direction) + 0.15) / 1.15, 0, 1);
      total += arriving * (diffuse + (reflectance * distribution) / 4);
    }
    return total < 0.75 ? total : 0.75 + (total - 0.75) / (1 + 4 * (total - 0.75));
  });
}

function trianglesOf(mesh, camera) {
  const matrix = pictureMatrix(camera);
  const { right, up, towardEye } = axesOf(camera);
  return mesh.parts.flatMap((part) =>
    range(part.indexCount / 3).map((face) => {
      const vertices = range(3).map((corner) => mesh.indices[part.firstIndex + 3 * face + corner]);
      const corners = vertices.map((vertex) => mat4.transformPoint(matrix, vec3.read(mesh.positions, vertex)));
      const normals = vertices.map((vertex) =>
        [right, up, towardEye].map((axis) => vec3.dot(axis, vec3.read(mesh.normals, vertex))),
      );
      const depth = sum(corners.map((corner) => corner[2]));
      return { part, material: mesh.materials[part.material], vertices, corners, normals, depth };
    }),
  );
}

function shadePixel(triangles, mips, x, y, behind) {
  const samples = SAMPLES.map(([dx, dy]) => ({ point: [x + dx, y + dy], depth: -Infinity }));
  const depthOf = ({ corners }, { point }) => blend(corners, weightsAt(corners, point))[2];
  const samplesIn = ({ corners }) =>
    samples.filter(({ point }) => weightsAt(corners, point).every((weight) => weight > 0));
  const visibleSamples = (triangle) => samplesIn(triangle).filter((sample) => depthOf(triangle, sample) > sample.depth);
  const colorOf = (triangle, covered) => {
    const centre = range(2).map((axis) => sum(covered.map(({ point }) => point[axis])) / covered.length);
    const weights = weightsAt(triangle.corners, centre);
    const albedo = baseColor(triangle, weights, mips);
    if (triangle.material.extensions.KHR_materials_unlit) return albedo;
    return [...light(albedo, vec3.normalize(blend(triangle.normals, weights)), triangle.material), albedo[3]];
  };

  for (const triangle of triangles) {
    const covered = visibleSamples(triangle);
    const cutoff = { opaque: 0, mask: triangle.material.alphaCutoff, blend: 0.98 }[triangle.material.alphaMode];
    if (!covered.length || colorOf(triangle, samplesIn(triangle))[3] < cutoff) continue;
    for (const sample of covered) Object.assign(sample, { triangle, depth: depthOf(triangle, sample) });
  }
  for (const sample of samples) {
    const sharing = samples.filter((other) => other.triangle === sample.triangle);
    sample.color = sample.triangle ? colorOf(sample.triangle, sharing).slice(0, 3) : behind;
  }
  const translucent = triangles.filter(({ material }) => material.alphaMode === 'blend');
  for (const triangle of translucent.sort((a, b) => a.depth - b.depth)) {
    const covered = visibleSamples(triangle);
    const color = covered.length && colorOf(triangle, covered);
    for (const sample of covered) sample.color = mix(sample.color, color, color[3]);
  }
  return range(3).map((k) => sum(samples.map(({ color }) => color[k])) / samples.length);
}

/** The RGBA bytes of a scene drawn over one sRGB colour. */
export function drawByOracle({ mesh, images }, camera, background) {
  const [triangles, mips] = [trianglesOf(mesh, camera), images.map(mipsOf)];
  const behind = background.map((byte) => toLinear(byte / 255));
  return range(camera.width * camera.height).flatMap((at) => {
    const color = shadePixel(triangles, mips, at % camera.width, Math.floor(at / camera.width), behind);
    return [...color.map((value) => Math.round(255 * toSrgb(value))), 255];
  });
}
