// The materials that Blender, Unity and Unreal make from an FBX ignore vertex colours, and would show a mouth white.
// So a material that has nothing else gets a small map in their place, with a swatch for each way a face is coloured.
import { clamp, range } from '../../../math/scalar.js';
import type { ImageCodecs } from '../../../model/codecs.js';
import { linearToSrgb } from '../../../model/color.js';
import { type RgbaImage, textureUse } from '../../../model/material.js';
import type { Mesh, Part } from '../../../model/mesh.js';
import type { Warn } from '../../format.js';

/** In texels: one block of a compressed texture. A face's corners lie on the centres of three of the middle four. */
const SIDE = 4;
const CORNER_TEXELS = [
  [1, 1],
  [2, 1],
  [1, 2],
];
/** Faces with different swatches cannot share vertices, which would treble those of a scan. */
const MOST_SWATCHES = 4096;
const FULL = 255;

/** Linear RGBA. */
type Color = Float32Array;

const bytesOf = (color: ArrayLike<number>): number[] =>
  Array.from(color, (value, at) =>
    Math.round(FULL * (at === 3 ? clamp(value, 0, 1) : linearToSrgb(clamp(value, 0, 1)))),
  );

interface Shade {
  color: Color;
  key: string;
  brightness: number;
}

function shadeOf(color: Color): Shade {
  return { color, key: bytesOf(color).join(), brightness: color[0] + color[1] + color[2] };
}

/** For each vertex. Neighbours in a list mostly have one colour, and then share its shade. */
function shadesOf({ colors: [colors], vertexCount }: Part): Shade[] {
  let last = shadeOf(Float32Array.of(1, 1, 1, 1));
  return range(vertexCount).map((vertex) => {
    if (colors && last.color.some((value, at) => value !== colors[4 * vertex + at]))
      last = shadeOf(colors.subarray(4 * vertex, 4 * vertex + 4));
    return last;
  });
}

/** A face's colours, that of middle brightness first, so that the fourth texel of their plane stays in range. */
function swatchOf(shades: Shade[], vertices: ArrayLike<number>): { key: string; colors: Color[]; order: number[] } {
  const own = [shades[vertices[0]], shades[vertices[1]], shades[vertices[2]]];
  const [darkest, middle, lightest] = [0, 1, 2].sort((a, b) => own[a].brightness - own[b].brightness);
  const order = [middle, darkest, lightest];
  const key = `${own[middle].key} ${own[darkest].key} ${own[lightest].key}`;
  return { key, colors: order.map((corner) => own[corner].color), order };
}

/** The swatches of one material. */
export class Swatches {
  private readonly swatches = new Map<string, { index: number; colors: Color[] }>();

  /** Returns whether there is room for a part's faces. */
  add({ indices }: Mesh, part: Part): boolean {
    const shades = shadesOf(part);
    for (let at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
      const vertices = indices.subarray(at, at + 3).map((vertex) => vertex - part.firstVertex);
      const { key, colors } = swatchOf(shades, vertices);
      if (!this.swatches.has(key)) this.swatches.set(key, { index: this.swatches.size, colors });
      if (this.swatches.size > MOST_SWATCHES) return false;
    }
    return true;
  }

  /** The square map's side in texels, a power of two. */
  private get size(): number {
    return SIDE * 2 ** Math.ceil(Math.log2(Math.max(1, this.swatches.size)) / 2);
  }

  private originOf(index: number): [number, number] {
    return [(SIDE * index) % this.size, SIDE * Math.floor((SIDE * index) / this.size)];
  }

  /** For the corners of some of a part's faces. */
  uvsOf(part: Part, vertices: Int32Array): Float32Array {
    const [shades, uvs] = [shadesOf(part), new Float32Array(2 * vertices.length)];
    for (let at = 0; at < vertices.length; at += 3) {
      const { key, order } = swatchOf(shades, vertices.subarray(at, at + 3));
      const origin = this.originOf(this.swatches.get(key)?.index ?? 0);
      order.forEach((corner, place) => {
        const uv = CORNER_TEXELS[place].map((texel, axis) => (origin[axis] + texel + 0.5) / this.size);
        uvs.set(uv, 2 * (at + corner));
      });
    }
    return uvs;
  }

  draw(): RgbaImage {
    const { size } = this;
    const pixels = new Uint8Array(4 * size * size).fill(FULL);
    for (const { index, colors } of this.swatches.values()) {
      const [[left, top], [first, across, down]] = [this.originOf(index), colors];
      for (let texel = 0; texel < SIDE * SIDE; texel++) {
        const [x, y] = [texel % SIDE, Math.floor(texel / SIDE)];
        const [u, v] = [x, y].map((along) => Number(along >= SIDE / 2));
        const color = first.map((value, at) => value + u * (across[at] - value) + v * (down[at] - value));
        pixels.set(bytesOf(color), 4 * (size * (top + y) + left + x));
      }
    }
    return { width: size, height: size, pixels };
  }
}

/** None if the material has maps, its parts have coordinates or further sets of colours, or there are too many. */
function swatchesFor(levels: Mesh[], material: number): Swatches | undefined {
  if (Object.values(levels[0].materials[material].textures).some(Boolean)) return undefined;
  const swatches = new Swatches();
  const fits = levels.every((mesh) =>
    mesh.parts.every(
      (part) =>
        part.material !== material || (part.uvs.length === 0 && part.colors.length < 2 && swatches.add(mesh, part)),
    ),
  );
  return fits ? swatches : undefined;
}

/** The materials and images that all levels share, with the new maps, and by material the swatches of those. */
export async function withSwatches(
  levels: Mesh[],
  codecs: ImageCodecs,
  warn: Warn,
): Promise<Pick<Mesh, 'materials' | 'images'> & { swatches: Map<number, Swatches> }> {
  const [materials, images] = [[...levels[0].materials], [...levels[0].images]];
  const swatches = new Map<number, Swatches>();
  const colored = levels[0].parts.filter(({ colors }) => colors[0]?.some((value) => value !== 1));
  for (const index of new Set(colored.map(({ material }) => material))) {
    const [material, own] = [materials[index], swatchesFor(levels, index)];
    if (!own) {
      warn(`material "${material.name}" is coloured by its vertices; in the engine, give it a shader that reads those`);
      continue;
    }
    materials[index] = { ...material, textures: { baseColor: textureUse(images.length) } };
    images.push({ name: material.name, mimeType: 'image/png', bytes: await codecs.encodePng(own.draw()) });
    swatches.set(index, own);
  }
  return { materials, images, swatches };
}
