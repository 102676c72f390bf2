// Copies a scene's materials and textures into the rasteriser's memory.
import type { Pointer } from '../kernels/kernel.js';
import { createMaterial, type Material, type TextureUse, transformUvs, type Wrap } from '../model/material.js';
import { type Part, triangleCount, vertexCount } from '../model/mesh.js';
import { type MipChain, putMipChain } from './mipmaps.js';
import type { RasterKernel } from './raster-kernel.js';
import { DRAWN_TEXTURES, type Scene } from './scene.js';

/** One way to dress the whole mesh. */
export interface Look {
  /** A material pointer for each triangle. */
  materials: Pointer;
  /** The triangles that may be translucent. */
  blended: Uint32Array;
}

const WRAP_CODES: Record<Wrap, number> = { repeat: 0, clamp: 1, mirror: 2 };
/** Exporters mark whole bodies as blended. Points with this much alpha count as solid, and so sort exactly. */
const SOLID_ALPHA = 0.98;
const FLOAT_BYTES = 4;

/** Copies one of a part's own arrays, and returns the pointer at which the mesh's vertex numbers index it. */
function putPartArray(kernel: RasterKernel, part: Part, values: Float32Array, floatsPerVertex: number): Pointer {
  // Kernel addresses wrap round, so the result may be negative; it must only not be 0, which means "absent".
  const pointer = kernel.put(values) - part.firstVertex * floatsPerVertex * FLOAT_BYTES;
  return pointer || putPartArray(kernel, part, values, floatsPerVertex);
}

function putTexture(kernel: RasterKernel, part: Part, use: TextureUse, { levels, levelCount }: MipChain): Pointer {
  const uvs = putPartArray(kernel, part, transformUvs(part.uvs[use.uvSet], use.transform), 2);
  const texture = kernel.allocate(kernel.call.textureBytes());
  kernel.call.setTexture(texture, levels, levelCount, uvs, WRAP_CODES[use.wrapU], WRAP_CODES[use.wrapV], use.nearest);
  return texture;
}

function putMaterial(kernel: RasterKernel, material: Material, colors: Pointer, textures: Pointer[]): Pointer {
  const { baseColor, metallic, roughness, normalScale, extensions } = material;
  const cutoff = { opaque: 0, mask: material.alphaCutoff, blend: SOLID_ALPHA }[material.alphaMode];
  // The factor of an emissive texture is usually white: without the texture it would bleach the part.
  const glowLost = material.textures.emissive && !textures[DRAWN_TEXTURES.indexOf('emissive')];
  const strength = glowLost ? 0 : Number(extensions.KHR_materials_emissive_strength?.values.emissiveStrength ?? 1);
  const emissive = material.emissive.map((channel) => channel * strength);
  const factors = kernel.put(Float32Array.of(...baseColor, ...emissive, 0, metallic, roughness, normalScale, cutoff));
  const pointer = kernel.allocate(kernel.call.materialBytes());
  kernel.call.setMaterial(pointer, factors, 'KHR_materials_unlit' in extensions, colors, ...textures);
  return pointer;
}

/** The scene's own materials. */
export function putNaturalLook(kernel: RasterKernel, { mesh, images }: Scene): Look {
  const chains = images.map((image) => image && putMipChain(kernel, image));
  const materials = new Uint32Array(triangleCount(mesh));
  const blended: number[] = [];
  for (const part of mesh.parts) {
    const material = mesh.materials[part.material];
    const textures = DRAWN_TEXTURES.map((slot) => {
      const use = material.textures[slot];
      const chain = use && part.uvs[use.uvSet] && chains[use.image];
      return chain ? putTexture(kernel, part, use, chain) : 0;
    });
    const colors = part.colors.length ? putPartArray(kernel, part, part.colors[0], 4) : 0;
    const [first, end] = [part.firstIndex / 3, (part.firstIndex + part.indexCount) / 3];
    materials.fill(putMaterial(kernel, material, colors, textures), first, end);
    if (material.alphaMode === 'blend') for (let triangle = first; triangle < end; triangle++) blended.push(triangle);
  }
  return { materials: kernel.put(materials), blended: Uint32Array.from(blended) };
}

/** Matt clay in the colours that are written to `colors`, four floats a vertex. */
export function putPaintedLook(kernel: RasterKernel, { mesh }: Scene): Look & { colors: Pointer } {
  const colors = kernel.allocate(4 * FLOAT_BYTES * vertexCount(mesh));
  const noTextures = DRAWN_TEXTURES.map(() => 0);
  const clay = putMaterial(kernel, createMaterial(), colors, noTextures);
  return { materials: kernel.put(new Uint32Array(triangleCount(mesh)).fill(clay)), blended: new Uint32Array(), colors };
}
