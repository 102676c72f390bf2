import { type Material, transformUvs } from '../../../model/material.js';
import { pickValues } from '../../../model/mesh.js';
import type { Warn } from '../../format.js';
import type { CornerUvs } from './geometry.js';

/** Importers disagree on what a texture's own transform means, so it is applied to the coordinates. */
export function transformedUvs(materials: Material[], warn: Warn): CornerUvs {
  return ({ uvs, material }, set, vertices) => {
    if (!uvs[set]) return undefined;
    const { name, textures } = materials[material];
    const uses = [textures.baseColor, ...Object.values(textures)].filter((use) => use?.uvSet === set);
    if (new Set(uses.map((use) => JSON.stringify(use?.transform))).size > 1)
      warn(`the maps of material "${name}" are each placed differently; in the FBX all lie as the first does`);
    return transformUvs(pickValues(uvs[set], vertices, 2), uses[0]?.transform);
  };
}
