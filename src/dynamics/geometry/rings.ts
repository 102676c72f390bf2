import { type Graph, neighboursOf } from '../../math/graph.js';

/** Each node with all within some links of it, itself included. A link's strength is its share of the node's sum. */
export interface Rings extends Graph {
  /** For each link, the strength of the one that runs the other way. */
  reversed: Float32Array;
}

/** Shares fall off in a straight line with the number of links (Habermann et al. 2021, equation 6). */
export function ringsOf(graph: Graph, radius: number): Rings {
  const count = graph.starts.length - 1;
  const starts = new Uint32Array(count + 1);
  const [neighbours, nearness]: number[][] = [[], []];
  const totals = new Float32Array(count);
  const reachedFrom = new Int32Array(count).fill(-1);
  for (let node = 0; node < count; node++) {
    reachedFrom[node] = node;
    neighbours.push(node);
    nearness.push(radius + 1);
    for (let at = starts[node]; at < neighbours.length; at++) {
      totals[node] += nearness[at];
      for (const next of nearness[at] > 1 ? neighboursOf(graph, neighbours[at]) : []) {
        if (reachedFrom[next] === node) continue;
        reachedFrom[next] = node;
        neighbours.push(next);
        nearness.push(nearness[at] - 1);
      }
    }
    starts[node + 1] = neighbours.length;
  }
  const strengths = new Float32Array(neighbours.length);
  for (let node = 0; node < count; node++)
    for (let at = starts[node]; at < starts[node + 1]; at++) strengths[at] = nearness[at] / totals[node];
  const reversed = Float32Array.from(nearness, (near, at) => near / totals[neighbours[at]]);
  return { starts, neighbours: Uint32Array.from(neighbours), strengths, reversed };
}
