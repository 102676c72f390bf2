// Other ways to skin than three.js's own, as a patch to whatever material a mesh has.
import { type Material, MeshDepthMaterial, MeshDistanceMaterial, type Object3D } from 'three';
import type { SkinningMethod } from '../model/skinning.js';
import { isSkinned, nodesUnder } from './model.js';

/** As `Skinner` does it: any scale is blended linearly first, for a dual quaternion cannot hold one. */
const DUAL_QUATERNION = /* glsl */ `
vec4 rotationOf(mat3 m) {
  m = mat3(normalize(m[0]) * sign(determinant(m)), normalize(m[1]), normalize(m[2]));
  // Each of these is the rotation times one of its own components. The largest loses the least to rounding.
  vec4 squares = 1.0 + vec4(
    m[0][0] - m[1][1] - m[2][2], m[1][1] - m[0][0] - m[2][2],
    m[2][2] - m[0][0] - m[1][1], m[0][0] + m[1][1] + m[2][2]);
  vec3 sums = vec3(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
  vec3 gaps = vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  float most = max(max(squares.x, squares.y), max(squares.z, squares.w));
  if (most == squares.w) return normalize(vec4(gaps, most));
  if (most == squares.x) return normalize(vec4(most, sums.z, sums.y, gaps.x));
  if (most == squares.y) return normalize(vec4(sums.z, most, sums.x, gaps.y));
  return normalize(vec4(sums.y, sums.x, most, gaps.z));
}

mat3 matrixOf(vec4 q) {
  mat3 crossing = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
  return mat3(1.0) + 2.0 * (q.w * crossing + crossing * crossing);
}

mat4 blendBones() {
  vec4 heaviest = rotationOf(mat3(moveOf(heaviestSlot())));
  vec4 real = vec4(0.0);
  vec4 dual = vec4(0.0);
  mat3 stretch = mat3(0.0);
  for (int slot = 0; slot < 4; slot++) {
    float weight = skinWeight[slot];
    if (weight == 0.0) continue;
    mat4 move = moveOf(slot);
    vec4 q = rotationOf(mat3(move));
    if (dot(q, heaviest) < 0.0) q = -q;
    vec3 shift = move[3].xyz;
    real += weight * q;
    dual += weight * vec4(q.w * shift + cross(shift, q.xyz), -dot(shift, q.xyz));
    stretch += weight * (transpose(matrixOf(q)) * mat3(move));
  }
  dual /= length(real);
  real = normalize(real);
  mat4 blend = mat4(matrixOf(real) * stretch);
  blend[3].xyz = real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz);
  return blend;
}`;

const BLENDS = {
  'dual-quaternion': DUAL_QUATERNION,
  'one-hot': 'mat4 blendBones() { return moveOf(heaviestSlot()); }',
};
type Patch = keyof typeof BLENDS;

/** What takes the place of each of three.js's chunks. */
const chunksOf = (patch: Patch): Record<string, string> => ({
  skinning_pars_vertex: /* glsl */ `
    #include <skinning_pars_vertex>
    mat4 moveOf(int slot) { return bindMatrixInverse * getBoneMatrix(skinIndex[slot]) * bindMatrix; }
    int heaviestSlot() {
      int best = 0;
      for (int slot = 1; slot < 4; slot++) if (skinWeight[slot] > skinWeight[best]) best = slot;
      return best;
    }
    ${BLENDS[patch]}`,
  skinbase_vertex: 'mat4 skinMatrix = blendBones();',
  skinnormal_vertex: /* glsl */ `
    objectNormal = mat3(skinMatrix) * objectNormal;
    #ifdef USE_TANGENT
      objectTangent = mat3(skinMatrix) * objectTangent;
    #endif`,
  skinning_vertex: 'transformed = (skinMatrix * vec4(transformed, 1.0)).xyz;',
});

function patched<Kind extends Material>(material: Kind, patch: Patch, original: Material = material): Kind {
  const { onBeforeCompile } = original;
  const key = original.customProgramCacheKey();
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    for (const [chunk, code] of Object.entries(chunksOf(patch)))
      shader.vertexShader = shader.vertexShader.replace(`#include <${chunk}>`, `#ifdef USE_SKINNING\n${code}\n#endif`);
  };
  material.customProgramCacheKey = () => `${key} ${patch}`;
  return material;
}

interface Variant {
  surface: Material;
  depth: Material;
  distance: Material;
}

/** Made once for each material, whatever the number of characters, and disposed of with it. */
const variants = new WeakMap<Material, Partial<Record<Patch, Variant>>>();
const originals = new WeakMap<Material, Material>();

function variantOf(original: Material, patch: Patch): Variant {
  const made = variants.get(original) ?? {};
  variants.set(original, made);
  if (made[patch]) return made[patch];
  const variant = {
    surface: patched(original.clone(), patch, original),
    depth: patched(new MeshDepthMaterial(), patch),
    distance: patched(new MeshDistanceMaterial(), patch),
  };
  made[patch] = variant;
  originals.set(variant.surface, original);
  original.addEventListener('dispose', () => {
    for (const material of Object.values(variant)) material.dispose();
  });
  return variant;
}

/**
 * Sets how every skinned mesh under an object, and its shadow, is skinned by `WebGLRenderer`. For any method but
 * `linear`, the meshes get copies of their materials.
 */
export function setSkinning(object: Object3D, method: SkinningMethod): void {
  if (method !== 'linear' && !Object.hasOwn(BLENDS, method))
    throw new Error(`there is no skinning named "${method}": use linear, ${Object.keys(BLENDS).join(' or ')}`);
  for (const mesh of nodesUnder(object).filter(isSkinned)) {
    const own = [mesh.material].flat().map((material) => originals.get(material) ?? material);
    const chosen = method === 'linear' ? undefined : own.map((material) => variantOf(material, method));
    const surfaces = chosen?.map(({ surface }) => surface) ?? own;
    mesh.material = Array.isArray(mesh.material) ? surfaces : surfaces[0];
    mesh.customDepthMaterial = chosen?.[0].depth;
    mesh.customDistanceMaterial = chosen?.[0].distance;
  }
}
