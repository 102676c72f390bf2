import { emptySkin, MAX_INFLUENCES, normalizeWeights, offerInfluence, type Skin } from '../../model/skin.js';
import type { Patches } from './patches.js';

/** Weights below this are dropped, and the rest lowered by it, so that a bone's influence ends without a step. */
const FAINTEST_WEIGHT = 0.025;

/** The four heaviest of each row of a dense table of weights, each less the fifth, so that a change of four is smooth. */
export function heaviestFour(table: Float32Array, bones: readonly number[]): Skin {
  const rows = table.length / bones.length;
  const skin = emptySkin(rows);
  for (let row = 0; row < rows; row++) {
    const first = MAX_INFLUENCES * row;
    let fifth = FAINTEST_WEIGHT;
    for (let column = 0; column < bones.length; column++) {
      const weight = table[row * bones.length + column];
      fifth = Math.max(fifth, Math.min(weight, skin.weights[first + MAX_INFLUENCES - 1]));
      offerInfluence(skin, row, bones[column], weight);
    }
    // Where five bones tie, lowering by the fifth would leave nothing.
    const floor = Math.min(fifth, 0.9 * skin.weights[first]);
    for (let slot = first; slot < first + MAX_INFLUENCES; slot++) {
      skin.weights[slot] = Math.max(0, skin.weights[slot] - floor);
      if (skin.weights[slot] === 0) skin.joints[slot] = 0;
    }
  }
  normalizeWeights(skin);
  return skin;
}

/** Carries the patches' weights to their vertices, blending with neighbouring patches so that no patch's edge shows. */
export function weightsAtVertices(positions: Float32Array, patches: Patches, coarse: Skin, boneCount: number): Skin {
  const { patchOf, centres, spreads, graph } = patches;
  const skin = emptySkin(patchOf.length);
  const totals = new Float32Array(boneCount);
  const touched = new Uint16Array(boneCount);
  let touchedCount = 0;

  const gather = (vertex: number, patch: number, spread: number): void => {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (positions[3 * vertex + axis] - centres[3 * patch + axis]) ** 2;
    // A bell curve about as wide as the vertex's own patch, without the cost of an exponential.
    const base = spread > 0 ? 1 + squared / (8 * spread) : 1;
    const cube = base * base * base;
    const nearness = 1 / (cube * cube);
    for (let slot = MAX_INFLUENCES * patch; slot < MAX_INFLUENCES * (patch + 1) && coarse.weights[slot] > 0; slot++) {
      if (totals[coarse.joints[slot]] === 0) touched[touchedCount++] = coarse.joints[slot];
      totals[coarse.joints[slot]] += Math.max(1e-20, nearness * coarse.weights[slot]);
    }
  };

  for (let vertex = 0; vertex < patchOf.length; vertex++) {
    const patch = patchOf[vertex];
    const spread = spreads[patch];
    gather(vertex, patch, spread);
    for (let at = graph.starts[patch]; spread > 0 && at < graph.starts[patch + 1]; at++)
      gather(vertex, graph.neighbours[at], spread);
    for (; touchedCount > 0; touchedCount--) {
      const bone = touched[touchedCount - 1];
      offerInfluence(skin, vertex, bone, totals[bone]);
      totals[bone] = 0;
    }
  }
  normalizeWeights(skin);
  return skin;
}
