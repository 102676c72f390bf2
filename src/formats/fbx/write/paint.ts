import { type Material, transformUvs } from '../../../model/material.js';
import { type Part, pickValues } from '../../../model/mesh.js';
import type { Warn } from '../../format.js';
import type { Swatches } from './swatches.js';

/** The values of one set at the corners of some of a part's faces; none if the part has no such set. */
export type CornerValues = (part: Part, set: number, vertices: Int32Array) => Float32Array | undefined;

export interface CornerPaint {
  uvsOf: CornerValues;
  colorsOf: CornerValues;
}

/** Importers disagree on what a texture's own transform means, so it is applied to the coordinates. */
function transformedUvs(materials: Material[], warn: Warn): CornerValues {
  return ({ uvs, material }, set, vertices) => {
    if (!uvs[set]) return undefined;
    const { name, textures } = materials[material];
    const uses = [textures.baseColor, ...Object.values(textures)].filter((use) => use?.uvSet === set);
    if (new Set(uses.map((use) => JSON.stringify(use?.transform))).size > 1)
      warn(`the maps of material "${name}" are each placed differently; in the FBX all lie as the first does`);
    return transformUvs(pickValues(uvs[set], vertices, 2), uses[0]?.transform);
  };
}

/** A part with swatches has no colours, or a program that does read those would apply them twice. */
export function cornerPaint(materials: Material[], swatches: Map<number, Swatches>, warn: Warn): CornerPaint {
  const ownUvsOf = transformedUvs(materials, warn);
  return {
    uvsOf: (part, set, vertices) =>
      (set === 0 ? swatches.get(part.material)?.uvsOf(part, vertices) : undefined) ?? ownUvsOf(part, set, vertices),
    colorsOf: ({ colors, material }, set, vertices) =>
      colors[set] && !swatches.has(material) ? pickValues(colors[set], vertices, 4) : undefined,
  };
}
