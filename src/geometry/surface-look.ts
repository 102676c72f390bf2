// What a mesh's materials show at any place on it.

import { srgbToLinear } from '../model/color.js';
import { partsOfVertices } from '../model/edit.js';
import { type Material, type RgbaImage, transformUvs, type Wrap } from '../model/material.js';
import { type Mesh, vertexCount } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';
import { type Spots, valuesAt } from './surface-index.js';
import { changeFrames, computeTangents } from './tangents.js';

type Slot = keyof Material['textures'];

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
const AS_STORED = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);

/** For each texture, how its bytes are read, and what multiplies them or stands in for them. */
const SLOTS: Record<Slot, { table: Float32Array; factor(material: Material): readonly number[] }> = {
  baseColor: { table: LINEAR, factor: ({ baseColor }) => baseColor },
  emissive: { table: LINEAR, factor: ({ emissive }) => emissive },
  metallicRoughness: { table: AS_STORED, factor: ({ roughness, metallic }) => [1, roughness, metallic] },
  occlusion: { table: AS_STORED, factor: () => [1, 1, 1] },
  normal: {
    table: AS_STORED.map((value) => 2 * value - 1),
    factor: ({ normalScale }) => [normalScale, normalScale, 1],
  },
};

function wrapped(texel: number, size: number, wrap: Wrap): number {
  if (texel >= 0 && texel < size) return texel;
  if (wrap === 'clamp') return texel < 0 ? 0 : size - 1;
  const period = wrap === 'mirror' ? 2 * size : size;
  const inside = ((texel % period) + period) % period;
  return inside < size ? inside : period - 1 - inside;
}

export class SurfaceLook {
  private readonly partOf: Uint32Array;
  /** Linear RGB for each vertex, which replaces the base colour's texture and factor. */
  private mended?: Float32Array;

  /** `images` are the mesh's own, decoded. */
  constructor(
    readonly mesh: Mesh,
    private readonly images: readonly (RgbaImage | undefined)[],
  ) {
    this.partOf = partsOfVertices(mesh);
  }

  /** The texture of a part, if it has one that can be read. */
  imageOf(part: number, slot: Slot): RgbaImage | undefined {
    const { material, uvs } = this.mesh.parts[part];
    const use = this.mesh.materials[material].textures[slot];
    return use && uvs[use.uvSet] && this.images[use.image];
  }

  has(slot: Slot): boolean {
    return this.mesh.parts.some((_, part) => this.imageOf(part, slot));
  }

  /** The coordinates of one kind of texture, for every vertex. */
  uvsOf(slot: Slot): Float32Array {
    const all = new Float32Array(2 * vertexCount(this.mesh));
    for (const { material, uvs, firstVertex } of this.mesh.parts) {
      const use = this.mesh.materials[material].textures[slot];
      if (use && uvs[use.uvSet]) all.set(transformUvs(uvs[use.uvSet], use.transform), 2 * firstVertex);
    }
    return all;
  }

  /** Three values for each spot: a texture times its factor. */
  read(slot: Slot, spots: Spots): Float32Array {
    const { mesh, partOf } = this;
    const { table, factor } = SLOTS[slot];
    const looks = mesh.parts.map(({ material }, part) => {
      const image = this.imageOf(part, slot);
      const factors = slot === 'normal' && !image ? [0, 0, 1] : factor(mesh.materials[material]);
      return { image, use: mesh.materials[material].textures[slot], factors };
    });
    const uvs = this.has(slot) ? valuesAt(spots, mesh.indices, this.uvsOf(slot), 2) : undefined;
    const values = new Float32Array(3 * spots.faces.length);
    for (let spot = 0; spot < spots.faces.length; spot++) {
      const { image, use, factors } = looks[partOf[mesh.indices[3 * spots.faces[spot]]]];
      if (!image || !use || !uvs) {
        for (let channel = 0; channel < 3; channel++) values[3 * spot + channel] = factors[channel];
        continue;
      }
      const x = uvs[2 * spot] * image.width - 0.5;
      const y = uvs[2 * spot + 1] * image.height - 0.5;
      const left = Math.floor(x);
      const top = Math.floor(y);
      const across = use.nearest ? Math.round(x - left) : x - left;
      const down = use.nearest ? Math.round(y - top) : y - top;
      for (let corner = 0; corner < 4; corner++) {
        const row = wrapped(top + (corner >> 1), image.height, use.wrapV);
        const at = 4 * (row * image.width + wrapped(left + (corner & 1), image.width, use.wrapU));
        const share = (corner & 1 ? across : 1 - across) * (corner & 2 ? down : 1 - down);
        for (let channel = 0; channel < 3; channel++)
          values[3 * spot + channel] += share * factors[channel] * table[image.pixels[at + channel]];
      }
    }
    return values;
  }

  /** From now on the base colour is blended from these, which are linear RGB for each vertex. */
  paintVertices(colors: Float32Array): void {
    this.mended = colors;
  }

  /** Linear RGB, with any colours of the vertices. */
  colorsAt(spots: Spots): Float32Array {
    const { mesh, mended } = this;
    if (mended) return valuesAt(spots, mesh.indices, mended);
    const colors = this.read('baseColor', spots);
    if (!mesh.parts.some((part) => part.colors.length)) return colors;
    const own = new Float32Array(4 * vertexCount(mesh)).fill(1);
    for (const part of mesh.parts) if (part.colors.length) own.set(part.colors[0], 4 * part.firstVertex);
    const tints = valuesAt(spots, mesh.indices, own, 4);
    for (let at = 0; at < colors.length; at++) colors[at] *= tints[at + Math.floor(at / 3)];
    return colors;
  }

  /** Unit normals, tilted by any normal map. */
  normalsAt(spots: Spots): Float32Array {
    const { mesh } = this;
    const normals = normalizeAll(valuesAt(spots, mesh.indices, mesh.normals));
    if (!this.has('normal')) return normals;
    const tangents = valuesAt(spots, mesh.indices, computeTangents(mesh, mesh.normals, this.uvsOf('normal')), 4);
    const tilted = this.read('normal', spots);
    changeFrames(tilted, normals, tangents, 'out');
    return normalizeAll(tilted);
  }
}
