// The mesh and its materials, and the colour of one point of one triangle.

import { cross, dot, multiplyAdd, normalize, times, xOf, yOf, zOf } from '../shared/simd';
import { decodeSrgb } from './color';
import { lightSurface, measureShade, rollOff } from './lighting';
// biome-ignore lint/style/useImportType: AssemblyScript has no type-only imports.
import { sampleTexture, Texture } from './texture';

/** In pixels: samples of one pixel that lie this close in depth share their shadow and occlusion. */
const SAME_SURFACE: f32 = 2;

/** How one part looks. Any texture, and `colors`, may be 0. */
@unmanaged
export class Material {
  baseColor: v128;
  emissive: v128;
  metallic: f32;
  roughness: f32;
  normalScale: f32;
  /** Points with less alpha than this are left out of the opaque pass. */
  cutoff: f32;
  unlit: bool;
  /** Four floats a vertex, indexed by the mesh's vertex numbers. */
  colors: usize;
  baseColorMap: Texture;
  emissiveMap: Texture;
  metallicRoughnessMap: Texture;
  normalMap: Texture;
}

export function materialBytes(): usize {
  return offsetof<Material>();
}

/** `factors` holds the first twelve floats of a `Material`. */
export function setMaterial(
  record: Material,
  factors: usize,
  unlit: bool,
  colors: usize,
  baseColorMap: Texture,
  emissiveMap: Texture,
  metallicRoughnessMap: Texture,
  normalMap: Texture,
): void {
  memory.copy(changetype<usize>(record), factors, offsetof<Material>('unlit'));
  record.unlit = unlit;
  record.colors = colors;
  record.baseColorMap = baseColorMap;
  record.emissiveMap = emissiveMap;
  record.metallicRoughnessMap = metallicRoughnessMap;
  record.normalMap = normalMap;
}

let indices: usize = 0;
let materials: usize = 0;
let normals: usize = 0;

/** Three u32 indices and one material pointer a triangle, and four floats a vertex of normals in picture space. */
export function setMesh(meshIndices: usize, triangleMaterials: usize, vertexNormals: usize): void {
  indices = meshIndices;
  materials = triangleMaterials;
  normals = vertexNormals;
}

export function cornerOf(triangle: u32, corner: u32): usize {
  return load<u32>(indices + <usize>(triangle * 12 + corner * 4));
}

export function materialOf(triangle: u32): Material {
  return load<Material>(materials + <usize>triangle * 4);
}

// The point that `locate` last found. It is kept here because a kernel's functions cannot return records.
let material = changetype<Material>(0);
let vertexA: usize = 0;
let vertexB: usize = 0;
let vertexC: usize = 0;
let weightB: f32 = 0;
let weightC: f32 = 0;
let position = f32x4(0, 0, 0, 0);
/** From the first corner to the second and third. */
let edgeB = f32x4(0, 0, 0, 0);
let edgeC = f32x4(0, 0, 0, 0);
/** Twice the triangle's signed area in pixels. */
let area: f32 = 0;
/** The depth at which `measureShade` last looked in this pixel. */
let shadedDepth: f32 = 0;

function interpolate(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.add(times(f32x4.sub(b, a), weightB), times(f32x4.sub(c, a), weightC)));
}

function attribute(values: usize): v128 {
  const a = v128.load(values + vertexA * 16);
  return inline.always(interpolate(a, v128.load(values + vertexB * 16), v128.load(values + vertexC * 16)));
}

function areaBetween(a: v128, b: v128): f32 {
  return xOf(a) * yOf(b) - yOf(a) * xOf(b);
}

/** Finds the point of a triangle under (x, y). The projection is parallel, so attributes vary linearly. */
export function locate(vertices: usize, triangle: u32, x: f32, y: f32): void {
  vertexA = cornerOf(triangle, 0);
  vertexB = cornerOf(triangle, 1);
  vertexC = cornerOf(triangle, 2);
  material = materialOf(triangle);
  const origin = v128.load(vertices + vertexA * 16);
  edgeB = f32x4.sub(v128.load(vertices + vertexB * 16), origin);
  edgeC = f32x4.sub(v128.load(vertices + vertexC * 16), origin);
  const offset = f32x4.sub(f32x4(x, y, 0, 0), origin);
  area = inline.always(areaBetween(edgeB, edgeC));
  weightB = inline.always(areaBetween(offset, edgeC)) / area;
  weightC = inline.always(areaBetween(edgeB, offset)) / area;
  position = f32x4.add(origin, f32x4.add(times(edgeB, weightB), times(edgeC, weightC)));
}

function uvOf(texture: Texture, vertex: usize): v128 {
  return v128.load64_zero(texture.uvs + vertex * 8);
}

function read(texture: Texture): v128 {
  const a = uvOf(texture, vertexA);
  const b = uvOf(texture, vertexB);
  const c = uvOf(texture, vertexC);
  const footprint = abs(inline.always(areaBetween(f32x4.sub(b, a), f32x4.sub(c, a))) / area);
  return sampleTexture(texture, inline.always(interpolate(a, b, c)), footprint);
}

function isPresent(texture: Texture): bool {
  return changetype<usize>(texture) !== 0;
}

/** The linear base colour and alpha at the located point. */
export function baseColor(): v128 {
  let color = material.baseColor;
  if (material.colors !== 0) color = f32x4.mul(color, attribute(material.colors));
  if (isPresent(material.baseColorMap)) color = f32x4.mul(color, decodeSrgb(read(material.baseColorMap)));
  return color;
}

/** The smooth normal on the side of the face that the eye sees, whichever way the face or its normals were made. */
function visibleNormal(): v128 {
  const face = times(inline.always(cross(edgeB, edgeC)), copysign<f32>(1, area));
  const smooth = inline.always(attribute(normals));
  const agreement = inline.always(dot(smooth, face));
  return inline.always(normalize(agreement === 0 ? face : times(smooth, copysign<f32>(1, agreement))));
}

/** Tilts a normal by a normal map, in the frame that the triangle's texture coordinates give. */
function bump(normal: v128, texture: Texture, scale: f32): v128 {
  const toB = f32x4.sub(uvOf(texture, vertexB), uvOf(texture, vertexA));
  const toC = f32x4.sub(uvOf(texture, vertexC), uvOf(texture, vertexA));
  const handedness = copysign<f32>(1, inline.always(areaBetween(toB, toC)));
  const alongU = times(f32x4.sub(times(edgeB, yOf(toC)), times(edgeC, yOf(toB))), handedness);
  const alongV = times(f32x4.sub(times(edgeC, xOf(toB)), times(edgeB, xOf(toC))), handedness);
  const right = inline.always(normalize(f32x4.sub(alongU, times(normal, inline.always(dot(alongU, normal))))));
  const across = inline.always(cross(normal, right));
  // Green points up the image, which is against V.
  const up = times(across, -copysign<f32>(1, inline.always(dot(across, alongV))));
  const tilt = multiplyAdd(f32x4.splat(-1), read(texture), f32x4.splat(2.0 / 255));
  const sideways = times(f32x4.add(times(right, xOf(tilt)), times(up, yOf(tilt))), scale);
  return inline.always(normalize(f32x4.add(sideways, times(normal, max<f32>(zOf(tilt), 0.1)))));
}

/** Call before shading a new pixel, so that it does not inherit the last one's shadow. */
export function beginPixel(): void {
  shadedDepth = Infinity;
}

/** The displayed linear colour of the located point, given its base colour, with an alpha of 1. */
export function shade(albedo: v128): v128 {
  if (material.unlit) return f32x4.replace_lane(albedo, 3, 1);
  let normal = visibleNormal();
  if (abs(zOf(position) - shadedDepth) > SAME_SURFACE) {
    measureShade(position, normal);
    shadedDepth = zOf(position);
  }
  if (isPresent(material.normalMap)) normal = bump(normal, material.normalMap, material.normalScale);
  const finish = isPresent(material.metallicRoughnessMap)
    ? times(read(material.metallicRoughnessMap), 1.0 / 255)
    : f32x4.splat(1);
  const lit = lightSurface(albedo, normal, material.metallic * zOf(finish), material.roughness * yOf(finish));
  const glow = isPresent(material.emissiveMap) ? decodeSrgb(read(material.emissiveMap)) : f32x4.splat(1);
  return f32x4.replace_lane(rollOff(multiplyAdd(lit, material.emissive, glow)), 3, 1);
}
