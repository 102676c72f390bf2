import * as mat4 from '../../math/mat4.js';
import { flipWinding, type PartSource } from '../../model/assemble.js';
import { normalizeAll } from '../../model/normals.js';
import { MAX_INFLUENCES, type Skin } from '../../model/skin.js';

/** Moves the xyz at the start of each vertex's values by that vertex's blend of matrices. `w` is 0 for directions. */
function blend(values: Float32Array, stride: number, w: number, palette: Float64Array, skin: Skin): Float32Array {
  const { joints, weights } = skin;
  const out = values.slice();
  for (let at = 0, first = 0; at < values.length; at += stride, first += MAX_INFLUENCES) {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    // A morph leaves most vertices alone.
    if (w === 0 && x === 0 && y === 0 && z === 0) continue;
    for (let row = 0; row < 3; row++) {
      let total = 0;
      for (let slot = first; slot < first + MAX_INFLUENCES && weights[slot] > 0; slot++) {
        const m = 16 * joints[slot] + row;
        total += weights[slot] * (palette[m] * x + palette[m + 4] * y + palette[m + 8] * z + palette[m + 12] * w);
      }
      out[at + row] = total;
    }
  }
  return out;
}

/** The transform for normals, without the overall scale, so that morph offsets stay in step with unit normals. */
function unscaledNormalMatrix(matrix: mat4.Mat4): mat4.Mat4 {
  const scale = Math.cbrt(Math.abs(mat4.determinant(matrix)));
  return Array.from(mat4.normalMatrix(matrix), (value) => value * scale);
}

function pack(matrices: readonly mat4.Mat4[]): Float64Array {
  return Float64Array.from(matrices.flatMap((matrix) => Array.from(matrix)));
}

/** Carries a part into model space, given a matrix for each joint of its skin. A mirrored part still faces outwards. */
export function bakePart(source: PartSource, skin: Skin, matrices: readonly mat4.Mat4[]): PartSource {
  const [forPoints, forNormals] = [pack(matrices), pack(matrices.map(unscaledNormalMatrix))];
  const mirrored = mat4.determinant(matrices[skin.joints[0]]) < 0;
  const tangents = source.tangents && normalizeAll(blend(source.tangents, 4, 0, forPoints, skin), 4);
  for (let at = 3; tangents && at < tangents.length; at += 4) tangents[at] = tangents[at] < 0 !== mirrored ? -1 : 1;
  return {
    ...source,
    indices: mirrored ? flipWinding(source.indices) : source.indices,
    positions: blend(source.positions, 3, 1, forPoints, skin),
    normals: source.normals && normalizeAll(blend(source.normals, 3, 0, forNormals, skin)),
    tangents,
    morphs: source.morphs?.map((morph) => ({
      ...morph,
      positions: blend(morph.positions, 3, 0, forPoints, skin),
      ...(morph.normals && { normals: blend(morph.normals, 3, 0, forNormals, skin) }),
    })),
  };
}
