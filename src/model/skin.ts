export const MAX_INFLUENCES = 4;

/** Four bones and weights a vertex, heaviest first, summing to 1. Unused slots hold bone 0 with weight 0. */
export interface Skin {
  joints: Uint16Array;
  weights: Float32Array;
}

export function emptySkin(vertexCount: number): Skin {
  return {
    joints: new Uint16Array(MAX_INFLUENCES * vertexCount),
    weights: new Float32Array(MAX_INFLUENCES * vertexCount),
  };
}

/** The bone that carries most of a vertex. */
export function ownerOf(skin: Skin, vertex: number): number {
  return skin.joints[MAX_INFLUENCES * vertex];
}

/** Offers a vertex one more bone, which it keeps if it is among its four heaviest. Finish with `normalizeWeights`. */
export function offerInfluence({ joints, weights }: Skin, vertex: number, bone: number, weight: number): void {
  const first = MAX_INFLUENCES * vertex;
  let slot = first + MAX_INFLUENCES - 1;
  if (!(weight > weights[slot])) return;
  for (; slot > first && weights[slot - 1] < weight; slot--) {
    weights[slot] = weights[slot - 1];
    joints[slot] = joints[slot - 1];
  }
  weights[slot] = weight;
  joints[slot] = bone;
}

/** Scales each vertex's weights to sum to 1, in place. Returns how many vertices have no weight to scale. */
export function normalizeWeights({ weights }: Skin): number {
  let unweighted = 0;
  for (let first = 0; first < weights.length; first += MAX_INFLUENCES) {
    const total = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    if (total > 0) for (let slot = first; slot < first + MAX_INFLUENCES; slot++) weights[slot] /= total;
    else unweighted++;
  }
  return unweighted;
}

/** The weights of chosen vertices, in the order given. */
export function pickWeights(source: Skin, vertices: ArrayLike<number>): Skin {
  const skin = emptySkin(vertices.length);
  for (let vertex = 0; vertex < vertices.length; vertex++) {
    for (let slot = 0; slot < MAX_INFLUENCES; slot++) {
      skin.joints[MAX_INFLUENCES * vertex + slot] = source.joints[MAX_INFLUENCES * vertices[vertex] + slot];
      skin.weights[MAX_INFLUENCES * vertex + slot] = source.weights[MAX_INFLUENCES * vertices[vertex] + slot];
    }
  }
  return skin;
}

/** Each bone's weight at a vertex. */
export function weightsOf({ joints, weights }: Skin, vertex: number): Map<number, number> {
  const own = new Map<number, number>();
  for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++)
    if (weights[slot] > 0) own.set(joints[slot], (own.get(joints[slot]) ?? 0) + weights[slot]);
  return own;
}

/** Gives a vertex the four heaviest of some bones, scaled to sum to 1, in place. */
export function setWeights(skin: Skin, vertex: number, given: ReadonlyMap<number, number>): void {
  const [first, end] = [MAX_INFLUENCES * vertex, MAX_INFLUENCES * (vertex + 1)];
  const own = { joints: skin.joints.subarray(first, end).fill(0), weights: skin.weights.subarray(first, end).fill(0) };
  for (const [bone, weight] of given) offerInfluence(own, 0, bone, weight);
  normalizeWeights(own);
}

/** Gives a vertex the weights that lie `share` of the way between two others', in place. */
export function blendWeights(skin: Skin, vertex: number, from: number, to: number, share: number): void {
  const blended = new Map(Array.from(weightsOf(skin, from), ([bone, weight]) => [bone, (1 - share) * weight]));
  for (const [bone, weight] of weightsOf(skin, to)) blended.set(bone, (blended.get(bone) ?? 0) + share * weight);
  setWeights(skin, vertex, blended);
}
