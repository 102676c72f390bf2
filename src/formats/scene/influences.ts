import { InputError } from '../../model/errors.js';
import { emptySkin, MAX_INFLUENCES, normalizeWeights, offerInfluence, type Skin } from '../../model/skin.js';
import { EXPORT_AGAIN, type Warn } from '../format.js';
import type { Influences } from './scene.js';

/** Each vertex's four heaviest joints, summing to 1. The joints are still indices into the skin's own list. */
export function limitInfluences({ skin, perVertex, joints, weights }: Influences, warn: Warn): Skin {
  const count = weights.length / perVertex;
  const limited = emptySkin(count);
  // Some exporters name a joint twice for one vertex, so weights are totalled by joint first.
  const totals = new Float64Array(skin.joints.length);
  let mostUsed = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const [first, end] = [perVertex * vertex, perVertex * (vertex + 1)];
    for (let slot = first; slot < end; slot++) {
      if (!(weights[slot] > 0)) continue;
      if (weights[slot] === Infinity) throw new InputError(`a vertex has an infinite skin weight; ${EXPORT_AGAIN}`);
      if (joints[slot] >= totals.length)
        throw new InputError(`a vertex uses joint ${joints[slot]} of a skin of ${totals.length}; ${EXPORT_AGAIN}`);
      totals[joints[slot]] += weights[slot];
    }
    let used = 0;
    for (let slot = first; slot < end; slot++) {
      if (!(totals[joints[slot]] > 0)) continue;
      offerInfluence(limited, vertex, joints[slot], totals[joints[slot]]);
      totals[joints[slot]] = 0;
      used++;
    }
    mostUsed = Math.max(mostUsed, used);
  }
  if (mostUsed > MAX_INFLUENCES)
    warn(`some vertices follow more than ${MAX_INFLUENCES} bones; each keeps its ${MAX_INFLUENCES} heaviest`);
  if (normalizeWeights(limited) > 0) {
    warn('some vertices have no skin weight; they now follow the first bone of their skin');
    for (let first = 0; first < limited.weights.length; first += MAX_INFLUENCES) limited.weights[first] ||= 1;
  }
  return limited;
}

/** Every vertex wholly on joint 0. */
export function rigidSkin(vertexCount: number): Skin {
  const skin = emptySkin(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) skin.weights[MAX_INFLUENCES * vertex] = 1;
  return skin;
}

/** The joints that carry any weight, in increasing order. */
export function weightedJoints({ joints, weights }: Skin): number[] {
  const used: boolean[] = [];
  for (let slot = 0; slot < joints.length; slot++) if (weights[slot] > 0) used[joints[slot]] = true;
  return used.flatMap((_, joint) => [joint]);
}
