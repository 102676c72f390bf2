// The surface of least area that parts two regions of a solid.
import { type Grid, sideSteps } from '../../geometry/grid.js';
import { diffuse } from '../../kernels/diffusion.js';
import { GraphBuilder } from '../../math/graph.js';

/** A cell to be given to one side. `pull` is what it costs to overrule `side`, in faces of a cell. */
export interface Vote {
  cell: number;
  side: 1 | -1;
  pull: number;
}

const ROUNDS = 8;
/** Of the values, which run from -1 to 1: a slope under this counts as none. */
const FLAT = 0.03;
const LEAST_PULL = 1e-3;

/**
 * For each vote, a value that is positive on one side of the cut and negative on the other. The least total slope is
 * the least area (Chan and Esedoglu 2006), and is reached by diffusing again with links that weaken where it is steep.
 */
export function leastCut(grid: Grid, votes: readonly Vote[]): Float32Array {
  const nodeOf = new Map(votes.map(({ cell }, node) => [cell, node]));
  const builder = new GraphBuilder(votes.length);
  votes.forEach(({ cell }, node) => {
    for (const step of sideSteps(grid).slice(0, 3)) {
      const other = nodeOf.get(cell + step);
      if (other !== undefined) builder.link(node, other, 1);
    }
  });
  const graph = builder.build();
  const { starts, neighbours, strengths } = graph;
  const targets = Float32Array.from(votes, ({ side }) => side);
  let values: Float32Array = new Float32Array(votes.length);
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = values.map((value, node) => {
      let squares = 0;
      for (let at = starts[node]; at < starts[node + 1]; at++) squares += (values[neighbours[at]] - value) ** 2;
      return round ? Math.sqrt(squares / 2 + FLAT ** 2) : 1;
    });
    slopes.forEach((slope, node) => {
      for (let at = starts[node]; at < starts[node + 1]; at++) strengths[at] = 2 / (slope + slopes[neighbours[at]]);
    });
    const pulls = values.map((value, node) => LEAST_PULL + votes[node].pull / (Math.abs(value - targets[node]) + FLAT));
    values = diffuse(graph, pulls, targets, 1);
  }
  return values;
}
