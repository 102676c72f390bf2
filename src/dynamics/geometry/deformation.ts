// Embedded deformation in the rest pose, and its gradients. A node's parameters are three Euler angles and a shift.
import { type EmbeddedGraph, NODES_A_VERTEX } from './embedded-graph.js';

export const NODE_PARAMETERS = 6;
/** A node's move is three rows of four: its rotation less the identity, beside its shift. */
const MOVE = 12;
/** Metres: the L1 norm is rounded off within this of zero, so that it has a gradient there. */
const ROUNDING = 1e-3;

/** The rotation Z · Y · X by rows, for three angles. */
function rotationOf(x: number, y: number, z: number): number[] {
  const [sx, cx, sy, cy, sz, cz] = [Math.sin(x), Math.cos(x), Math.sin(y), Math.cos(y), Math.sin(z), Math.cos(z)];
  return [
    cz * cy,
    cz * sy * sx - sz * cx,
    cz * sy * cx + sz * sx,
    sz * cy,
    sz * sy * sx + cz * cx,
    sz * sy * cx - cz * sx,
    -sy,
    cy * sx,
    cy * cx,
  ];
}

export function movesOf(parameters: Float32Array): Float32Array {
  const moves = new Float32Array((MOVE * parameters.length) / NODE_PARAMETERS);
  for (let from = 0, to = 0; from < parameters.length; from += NODE_PARAMETERS) {
    const rotation = rotationOf(parameters[from], parameters[from + 1], parameters[from + 2]);
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) moves[to++] = rotation[3 * row + column] - Number(row === column);
      moves[to++] = parameters[from + 3 + row];
    }
  }
  return moves;
}

/** The gradient by the parameters, from that by their moves. */
export function movesBack(parameters: Float32Array, byMoves: Float32Array): Float32Array {
  const gradient = new Float32Array(parameters.length);
  for (let at = 0, move = 0; at < parameters.length; at += NODE_PARAMETERS, move += MOVE) {
    const r = rotationOf(parameters[at], parameters[at + 1], parameters[at + 2]);
    // The torque on the node's three axes. Each angle turns about an axis of its own, and takes that part of it.
    let [x, y, z] = [0, 0, 0];
    for (let column = 0; column < 3; column++) {
      const g = move + column;
      x += r[3 + column] * byMoves[g + 8] - r[6 + column] * byMoves[g + 4];
      y += r[6 + column] * byMoves[g] - r[column] * byMoves[g + 8];
      z += r[column] * byMoves[g + 4] - r[3 + column] * byMoves[g];
    }
    gradient[at] = x * r[0] + y * r[3] + z * r[6];
    gradient[at + 1] = y * Math.cos(parameters[at + 2]) - x * Math.sin(parameters[at + 2]);
    gradient[at + 2] = z;
    for (let row = 0; row < 3; row++) gradient[at + 3 + row] = byMoves[move + 4 * row + 3];
  }
  return gradient;
}

/** How far the nodes' moves take each of the template's `positions` (equation 2 of the paper). */
export function offsetsOf(
  { vertices, owners, shares }: EmbeddedGraph,
  positions: Float32Array,
  moves: Float32Array,
): Float32Array {
  const offsets = new Float32Array(positions.length);
  for (let slot = 0; slot < owners.length; slot++) {
    const own = 3 * Math.floor(slot / NODES_A_VERTEX);
    const node = 3 * vertices[owners[slot]];
    const x = positions[own] - positions[node];
    const y = positions[own + 1] - positions[node + 1];
    const z = positions[own + 2] - positions[node + 2];
    for (let axis = 0, row = MOVE * owners[slot]; axis < 3; axis++, row += 4)
      offsets[own + axis] += shares[slot] * (moves[row] * x + moves[row + 1] * y + moves[row + 2] * z + moves[row + 3]);
  }
  return offsets;
}

/** The gradient by the moves, from that by the offsets. */
export function offsetsBack(
  { vertices, owners, shares }: EmbeddedGraph,
  positions: Float32Array,
  byOffsets: Float32Array,
): Float32Array {
  const byMoves = new Float32Array(MOVE * vertices.length);
  for (let slot = 0; slot < owners.length; slot++) {
    const own = 3 * Math.floor(slot / NODES_A_VERTEX);
    const node = 3 * vertices[owners[slot]];
    for (let axis = 0, row = MOVE * owners[slot]; axis < 3; axis++, row += 4) {
      const slope = shares[slot] * byOffsets[own + axis];
      if (slope === 0) continue;
      for (let column = 0; column < 3; column++)
        byMoves[row + column] += slope * (positions[own + column] - positions[node + column]);
      byMoves[row + 3] += slope;
    }
  }
  return byMoves;
}

/**
 * As rigid as possible (equation 9): the mean over links, in metres, of how far a node would take its neighbour from
 * where that one goes. Its gradient, times `weight`, is added to `byMoves`.
 */
export function arapLoss(
  { vertices, links }: EmbeddedGraph,
  positions: Float32Array,
  moves: Float32Array,
  weight: number,
  byMoves: Float32Array,
): number {
  let loss = 0;
  for (let node = 0; node < vertices.length; node++) {
    for (let link = links.starts[node]; link < links.starts[node + 1]; link++) {
      const other = links.neighbours[link];
      const share = (weight * links.strengths[link]) / links.neighbours.length;
      const x = positions[3 * vertices[other]] - positions[3 * vertices[node]];
      const y = positions[3 * vertices[other] + 1] - positions[3 * vertices[node] + 1];
      const z = positions[3 * vertices[other] + 2] - positions[3 * vertices[node] + 2];
      for (let row = MOVE * node, shift = MOVE * other + 3; row < MOVE * (node + 1); row += 4, shift += 4) {
        const miss = moves[row] * x + moves[row + 1] * y + moves[row + 2] * z + moves[row + 3] - moves[shift];
        const size = Math.sqrt(miss * miss + ROUNDING * ROUNDING);
        const slope = (share * miss) / size;
        loss += share * (size - ROUNDING);
        byMoves[row] += slope * x;
        byMoves[row + 1] += slope * y;
        byMoves[row + 2] += slope * z;
        byMoves[row + 3] += slope;
        byMoves[shift] -= slope;
      }
    }
  }
  return loss;
}
